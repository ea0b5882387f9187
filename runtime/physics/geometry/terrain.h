/* The world's collision grid, seen as convex pieces in world space. */
#pragma once
#include "physics/geometry/convex.h"
#include "world/world.h"

/* Sets of Collision kinds. */
enum {
    TILES_SOLID = 1 << COLLISION_SOLID,
    TILES_ONE_WAY = 1 << COLLISION_ONE_WAY,
    TILES_LADDER = 1 << COLLISION_LADDER,
    TILES_DEADLY = 1 << COLLISION_DEADLY,
    TILES_STOPPING_RAYS = TILES_SOLID | TILES_ONE_WAY,
    TILES_ALL = TILES_SOLID | TILES_ONE_WAY | TILES_LADDER | TILES_DEADLY,
    TILES_PARTLY_SOLID = 1 << 7 /* no kind of piece: marks a shape that is solid only in part */
};

typedef struct {
    const CollisionGrid *grid;
    double columns_per_pixel, rows_per_pixel;
    uint8_t *shape_kinds; /* by shape: the kinds of its pieces */
    unsigned kinds;       /* every kind that may be in the grid */
    uint32_t version;     /* grows with each change, from 1 */
} Terrain;

void terrain_reset(Terrain *terrain, const CollisionGrid *grid);
void terrain_note_change(Terrain *terrain, int column, int row);
void terrain_free(Terrain *terrain);

/* From -1, for anything before the first cell, to `count`, for anything past the last. */
static inline int cell_index(double cells, int count) {
    return (int)(clamp(cells, -1, count) + 1) - 1;
}

static inline int terrain_column(const Terrain *terrain, double x) {
    const CollisionGrid *grid = terrain->grid;
    return cell_index((x - grid->left) * terrain->columns_per_pixel, grid->columns);
}

static inline int terrain_row(const Terrain *terrain, double y) {
    const CollisionGrid *grid = terrain->grid;
    return cell_index((y - grid->top) * terrain->rows_per_pixel, grid->rows);
}

/* Inclusive, and within the grid; a first is past its last if there are none. */
typedef struct {
    int first_column, last_column, first_row, last_row;
} CellSpan;

static inline CellSpan terrain_within_grid(const Terrain *terrain, CellSpan cells) {
    const CollisionGrid *grid = terrain->grid;
    if (cells.first_column < 0) cells.first_column = 0;
    if (cells.first_row < 0) cells.first_row = 0;
    if (cells.last_column >= grid->columns) cells.last_column = grid->columns - 1;
    if (cells.last_row >= grid->rows) cells.last_row = grid->rows - 1;
    return cells;
}

static inline CellSpan terrain_cells(const Terrain *terrain, Box box) {
    CellSpan cells = {terrain_column(terrain, box.left), terrain_column(terrain, box.right),
                      terrain_row(terrain, box.top), terrain_row(terrain, box.bottom)};
    return terrain_within_grid(terrain, cells);
}

static inline uint16_t terrain_shape(const Terrain *terrain, int column, int row) {
    const CollisionGrid *grid = terrain->grid;
    if ((unsigned)column >= (unsigned)grid->columns || (unsigned)row >= (unsigned)grid->rows)
        return SHAPE_EMPTY;
    return grid->cells[(size_t)row * grid->columns + column];
}

static inline Box terrain_cell_box(const Terrain *terrain, int column, int row) {
    const CollisionGrid *grid = terrain->grid;
    double left = grid->left + column * grid->cell_width;
    double top = grid->top + row * grid->cell_height;
    return (Box){left, top, left + grid->cell_width, top + grid->cell_height};
}

static inline bool terrain_is_clear(const Terrain *terrain, CellSpan cells, unsigned kinds) {
    const CollisionGrid *grid = terrain->grid;
    unsigned found = 0;
    for (int row = cells.first_row; row <= cells.last_row && !(found & kinds); row++)
        for (int column = cells.first_column; column <= cells.last_column; column++)
            found |= terrain->shape_kinds[grid->cells[(size_t)row * grid->columns + column]];
    return !(found & kinds);
}

/* Visits the pieces of some kinds, row by row:
 *     PieceScan scan;
 *     for (scan_start(&scan, terrain, cells, kinds); scan_next(&scan);) ... scan.shape ... */
typedef struct {
    const Terrain *terrain;
    CellSpan cells;
    unsigned kinds;
    int column, row;
    size_t piece, piece_count;
    Collision kind;
    Convex shape;
} PieceScan;

void scan_start(PieceScan *scan, const Terrain *terrain, CellSpan cells, unsigned kinds);
bool scan_next(PieceScan *scan);
/* Whether the piece in hand can be stood on from above: one-way, or a ladder's top. */
bool scan_is_platform(const PieceScan *scan);

bool terrain_holds(const Terrain *terrain, Point point, unsigned kinds);
/* Gives the bounds of the first piece that overlaps, if `found` is not NULL. */
bool terrain_overlaps(const Terrain *terrain, Box box, unsigned kinds, Box *found);
/* As `convex_ray`, against solid pieces and the tops of one-way ones. */
double terrain_ray(const Terrain *terrain, Point from, Point delta, Point *normal);

/* Most rays are short and in the open, which the cells at the corners of their bounds tell at a
 * glance. False is no answer. */
static inline bool terrain_surely_misses(const Terrain *terrain, Box bounds) {
    const CollisionGrid *grid = terrain->grid;
    double left = (bounds.left - SKIN - grid->left) * terrain->columns_per_pixel;
    double top = (bounds.top - SKIN - grid->top) * terrain->rows_per_pixel;
    double right = (bounds.right + SKIN - grid->left) * terrain->columns_per_pixel;
    double bottom = (bounds.bottom + SKIN - grid->top) * terrain->rows_per_pixel;
    if (!(left >= 0 && top >= 0 && right < grid->columns && bottom < grid->rows)) return false;
    CellSpan cells = {(int)left, (int)right, (int)top, (int)bottom};
    if (cells.last_column - cells.first_column > 1 || cells.last_row - cells.first_row > 1)
        return false;
    const uint16_t *upper = &grid->cells[(size_t)cells.first_row * grid->columns];
    const uint16_t *lower = &grid->cells[(size_t)cells.last_row * grid->columns];
    return (upper[cells.first_column] | upper[cells.last_column] | lower[cells.first_column] |
            lower[cells.last_column]) == SHAPE_EMPTY;
}

/* The basic shape that is most like the one in a cell. */
uint16_t terrain_basic_shape(const Terrain *terrain, int column, int row);
