/* The level's cells as the game has changed them: what collides, and what each layer shows. */
#pragma once
#include "base/map.h"
#include "levels/tile_names.h"

typedef struct World World;

typedef struct {
    const Layer *layer; /* NULL for a cell of the grid, which shows in every layer that collides */
    int column, row;
} TileChange;

enum { RECENT_TILE_CHANGES = 256 };

typedef struct {
    const Level *level;
    TileLayers layers;
    CollisionGrid grid; /* the level's, with its own copy of the cells */
    Map changed;        /* cell index + 1 to shape, where that differs from the level's */
    Map painted;        /* layer and cell index to Cell, where a script chose the art */
    /* For those who keep what they made of the tiles. Change n is at n % RECENT_TILE_CHANGES. */
    uint64_t change_count;
    TileChange recent[RECENT_TILE_CHANGES];
} Tiles;

static inline uint16_t tiles_shape_at(const Tiles *tiles, int column, int row) {
    const CollisionGrid *grid = &tiles->grid;
    if ((unsigned)column >= (unsigned)grid->columns || (unsigned)row >= (unsigned)grid->rows)
        return SHAPE_EMPTY;
    return grid->cells[(size_t)row * grid->columns + column];
}

/* `shape` is one of the basic ones. False outside the grid. */
bool tiles_set(World *world, int column, int row, uint16_t shape);

/* In these, the cell must be in the layer's range, and the layer of the last two in `layers`. */
Cell tiles_cell(const Tiles *tiles, const Layer *layer, int column, int row); /* as it shows now */
TileName tiles_shown(const Tiles *tiles, const Layer *layer, int column, int row);
/* Changes only the art. False if the layer has no such tile. */
bool tiles_paint(World *world, Layer *layer, int column, int row, TileName tile);
/* The first of `layers` with that name, or NULL. */
Layer *tiles_layer_named(const Tiles *tiles, const char *name);
