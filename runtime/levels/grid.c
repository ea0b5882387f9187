#include "levels/grid.h"

#include "base/hash.h"

#include <math.h>
#include <string.h>

enum { FARTHEST_CELL = 1 << 28 };

const char *const SHAPE_NAMES[] = {"none",   "solid",    "one_way",    "ladder",
                                   "deadly", "slope_up", "slope_down", NULL};

TilePiece piece_of_box(Collision kind, Box box) {
    return (TilePiece){kind, box.left, box.right, box.top, box.top, box.bottom, box.bottom};
}

uint16_t grid_shape(GridBuilder *builder, const TilePiece *pieces, size_t count) {
    if (!count) return SHAPE_EMPTY;
    size_t size = count * sizeof *pieces;
    uint64_t hash = hash_bytes(pieces, size, 0) | 1;
    const MapSlot *known = map_find(&builder->shape_by_hash, hash);
    if (known) return (uint16_t)known->number;
    if (builder->shapes.count >= GRID_MAX_SHAPES || count > CELL_MAX_PIECES ||
        builder->piece_count + count > GRID_MAX_PIECES) {
        builder->overflowed = true;
        return SHAPE_EMPTY;
    }
    builder->piece_count += count;
    map_insert(&builder->shape_by_hash, hash)->number = builder->shapes.count;
    array_push(&builder->shapes, {arena_copy(&builder->level->arena, pieces, size), count});
    return (uint16_t)(builder->shapes.count - 1);
}

void grid_begin(GridBuilder *builder, double cell_width, double cell_height) {
    builder->level->grid = (CollisionGrid){.cell_width = cell_width, .cell_height = cell_height};
    array_push(&builder->shapes, {0});
    for (Collision kind = COLLISION_SOLID; kind <= COLLISION_DEADLY; kind++) {
        TilePiece whole = piece_of_box(kind, (Box){0, 0, cell_width, cell_height});
        grid_shape(builder, &whole, 1);
    }
    TilePiece slope = piece_of_box(COLLISION_SOLID, (Box){0, 0, cell_width, cell_height});
    slope.top_left = slope.bottom_left;
    grid_shape(builder, &slope, 1);
    slope.top_left = 0;
    slope.top_right = slope.bottom_right;
    grid_shape(builder, &slope, 1);
}

void grid_cover(GridBuilder *builder, CellRange range) {
    if (range.columns <= 0 || range.rows <= 0) return;
    CollisionGrid *grid = &builder->level->grid;
    builder->range = range;
    grid->left = range.column * grid->cell_width;
    grid->top = range.row * grid->cell_height;
    grid->columns = range.columns;
    grid->rows = range.rows;
    grid->cells = memory_zeroed((size_t)range.columns * range.rows, sizeof *grid->cells);
}

/* One piece in place of two that lie side by side with the same flat top and bottom. */
static bool join_pieces(TilePiece *first, const TilePiece *next) {
    float top = first->top_left;
    float bottom = first->bottom_left;
    bool alike = first->kind == next->kind && first->right == next->left &&
                 first->top_right == top && next->top_left == top && next->top_right == top &&
                 first->bottom_right == bottom && next->bottom_left == bottom &&
                 next->bottom_right == bottom;
    if (alike) first->right = next->right;
    return alike;
}

static uint16_t merge_shapes(GridBuilder *builder, uint16_t under, uint16_t over) {
    uint64_t pair = (uint64_t)under << 16 | over;
    const MapSlot *known = map_find(&builder->shape_by_pair, pair);
    if (known) return (uint16_t)known->number;
    TilePieces *pieces = &builder->merging;
    pieces->count = 0;
    TileShape both[] = {builder->shapes.items[under], builder->shapes.items[over]};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        for (size_t j = 0; j < both[i].piece_count; j++) {
            const TilePiece *piece = &both[i].pieces[j];
            bool buried = piece->kind == COLLISION_SOLID && (i ? under : over) == SHAPE_SOLID;
            if (buried || (pieces->count && join_pieces(&array_last(pieces), piece))) continue;
            array_push(pieces, *piece);
        }
    }
    uint16_t merged = grid_shape(builder, pieces->items, pieces->count);
    map_insert(&builder->shape_by_pair, pair)->number = merged;
    return merged;
}

void grid_add_shape(GridBuilder *builder, int column, int row, uint16_t shape) {
    const CollisionGrid *grid = &builder->level->grid;
    column -= builder->range.column;
    row -= builder->range.row;
    if (!shape || column < 0 || row < 0 || column >= grid->columns || row >= grid->rows) return;
    uint16_t *cell = &grid->cells[(size_t)row * grid->columns + column];
    if (!*cell) {
        *cell = shape;
    } else if (*cell != shape && !builder->overflowed) {
        uint16_t merged = merge_shapes(builder, *cell, shape);
        if (merged) *cell = merged;
    }
}

/* Rounding makes the cuts of one slope, or of equal objects, come out as equal shapes. */
static float snapped(double pixels) {
    return (float)(round(pixels * 256) / 256) + 0.0F;
}

static uint16_t shape_in_cell(GridBuilder *builder, Collision kind, const Trapezoid *strip,
                              int column, int row) {
    const CollisionGrid *grid = &builder->level->grid;
    double left = column * grid->cell_width;
    double top = row * grid->cell_height;
    Trapezoid parts[5];
    TilePiece pieces[5];
    size_t part_count = trapezoid_clip(strip, top, top + grid->cell_height, parts);
    size_t count = 0;
    for (const Trapezoid *part = parts; part < parts + part_count; part++) {
        TilePiece piece = {kind,
                           snapped(part->left - left),
                           snapped(part->right - left),
                           snapped(part->top_left - top),
                           snapped(part->top_right - top),
                           snapped(part->bottom_left - top),
                           snapped(part->bottom_right - top)};
        /* A one-way platform is only its top; the cuts further down must not be ledges too. */
        bool below_top =
            greater(strip->top_left, strip->top_right) < top ||
            (piece.top_left == 0 && piece.top_right == 0 && strip->top_left != strip->top_right);
        if (piece.left < piece.right && !(kind == COLLISION_ONE_WAY && below_top))
            pieces[count++] = piece;
    }
    return grid_shape(builder, pieces, count);
}

bool grid_spend(GridBuilder *builder, size_t cuts) {
    builder->cut_count += cuts;
    builder->overflowed |= builder->cut_count > GRID_MAX_CUTS;
    return !builder->overflowed;
}

static int cell_index(double cells) {
    return (int)clamp(cells, -FARTHEST_CELL, FARTHEST_CELL);
}

void grid_cut(GridBuilder *builder, Collision kind, const Trapezoid *trapezoid, Cuts *cuts) {
    double width = builder->level->grid.cell_width;
    double height = builder->level->grid.cell_height;
    int end = cell_index(ceil(trapezoid->right / width));
    for (int column = cell_index(floor(trapezoid->left / width)); column < end; column++) {
        Trapezoid strip = trapezoid_between(trapezoid, greater(trapezoid->left, column * width),
                                            lesser(trapezoid->right, (column + 1) * width));
        int row = cell_index(floor(lesser(strip.top_left, strip.top_right) / height));
        int end_row = cell_index(ceil(greater(strip.bottom_left, strip.bottom_right) / height));
        if (!grid_spend(builder, 1 + (size_t)abs(end_row - row))) return;
        for (; row < end_row; row++) {
            uint16_t shape = shape_in_cell(builder, kind, &strip, column, row);
            if (shape) array_push(cuts, {column, row, shape});
        }
    }
}

void grid_end(GridBuilder *builder) {
    Level *level = builder->level;
    if (!builder->shapes.count) grid_begin(builder, 32, 32);
    level->grid.shape_count = builder->shapes.count;
    level->grid.shapes = arena_copy(&level->arena, builder->shapes.items,
                                    builder->shapes.count * sizeof *builder->shapes.items);
    array_free(&builder->shapes);
    array_free(&builder->merging);
    map_free(&builder->shape_by_hash);
    map_free(&builder->shape_by_pair);
}
