/* Builds a level's collision grid. Equal shapes are kept once, and shapes that meet in a cell are
 * merged. Past a limit it sets `overflowed` and leaves the rest out. */
#pragma once
#include "levels/level.h"
#include "levels/polygon.h"

enum {
    GRID_MAX_SHAPES = UINT16_MAX,
    CELL_MAX_PIECES = 4096,
    GRID_MAX_PIECES = 1 << 22,
    GRID_MAX_CUTS = 1 << 24
};

/* The basic shapes' names, ending in NULL. The first five are the kinds of Collision too. */
extern const char *const SHAPE_NAMES[];

typedef ARRAY(TilePiece) TilePieces;

typedef struct {
    Level *level;
    CellRange range;
    ARRAY(TileShape) shapes;
    Map shape_by_hash, shape_by_pair;
    TilePieces merging;
    size_t piece_count, cut_count;
    bool overflowed;
} GridBuilder;

/* A shape in a cell. */
typedef struct {
    int column, row;
    uint16_t shape;
} Cut;

typedef ARRAY(Cut) Cuts;

/* A level has one grid: call this once, and before the rest. Cell 0,0 is at the origin. */
void grid_begin(GridBuilder *builder, double cell_width, double cell_height);
void grid_cover(GridBuilder *builder, CellRange range); /* once, and before anything is added */
uint16_t grid_shape(GridBuilder *builder, const TilePiece *pieces, size_t count);
TilePiece piece_of_box(Collision kind, Box box);
bool grid_spend(GridBuilder *builder, size_t cuts); /* false once it has overflowed */
/* Appends the trapezoid's part in each cell that it touches. */
void grid_cut(GridBuilder *builder, Collision kind, const Trapezoid *trapezoid, Cuts *cuts);
void grid_add_shape(GridBuilder *builder, int column, int row, uint16_t shape); /* if covered */
void grid_end(GridBuilder *builder);
