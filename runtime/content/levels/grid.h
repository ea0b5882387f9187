/* Builds a level's collision grid. Equal shapes are kept once, and shapes that meet in a cell are
 * merged. Past a limit it sets `overflowed` and leaves the rest out. */
#pragma once
#include "content/levels/level.h"
#include "content/levels/polygon.h"

enum { GRID_MAX_SHAPES = UINT16_MAX, CELL_MAX_PIECES = 4096, GRID_MAX_PIECES = 1 << 22 };

/* The basic shapes' names, ending in NULL. The first five are the kinds of Collision too. */
extern const char *const SHAPE_NAMES[];

typedef ARRAY(TilePiece) TilePieces;

typedef struct {
    Level *level;
    ARRAY(TileShape) shapes;
    Map shape_by_hash, shape_by_pair;
    TilePieces merging;
    size_t piece_count, cut_count;
    bool overflowed;
} GridBuilder;

/* A level has one grid: call this once, and before the rest. */
void grid_begin(GridBuilder *builder, double cell_width, double cell_height, CellRange range);
uint16_t grid_shape(GridBuilder *builder, const TilePiece *pieces, size_t count);
TilePiece piece_of_box(Collision kind, Box box);
/* Columns and rows count from the grid's first; outside it, nothing is added. */
void grid_add_shape(GridBuilder *builder, int column, int row, uint16_t shape);
void grid_add_trapezoid(GridBuilder *builder, Collision kind, const Trapezoid *trapezoid);
void grid_end(GridBuilder *builder);
