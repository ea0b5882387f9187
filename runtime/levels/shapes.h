/* What a level collides with: a grid of cells, each of which names a shape. */
#pragma once
#include <stddef.h>
#include <stdint.h>

typedef enum {
    COLLISION_NONE,
    COLLISION_SOLID,
    COLLISION_ONE_WAY,
    COLLISION_LADDER,
    COLLISION_DEADLY
} Collision;

/* A trapezoid with upright sides, in pixels from its cell's top left corner, and inside the cell.
 * Readers cut every colliding tile, mask and object into these. */
typedef struct {
    Collision kind;
    float left, right;
    float top_left, top_right, bottom_left, bottom_right;
} TilePiece;

typedef struct {
    const TilePiece *pieces;
    size_t piece_count;
} TileShape;

/* Every grid's first shapes are these, which `physics.set_tile` can name. */
enum {
    SHAPE_EMPTY,
    SHAPE_SOLID,
    SHAPE_ONE_WAY,
    SHAPE_LADDER,
    SHAPE_DEADLY,
    SHAPE_SLOPE_UP,
    SHAPE_SLOPE_DOWN,
    BASIC_SHAPE_COUNT
};

/* Outside it is empty. A level without tiles has no cells, but has a cell size and the shapes. */
typedef struct {
    double left, top, cell_width, cell_height;
    int columns, rows;
    uint16_t *cells; /* indexes into `shapes`, row by row */
    const TileShape *shapes;
    size_t shape_count;
} CollisionGrid;
