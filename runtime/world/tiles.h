/* The level's collision cells as the game has changed them. */
#pragma once
#include "base/map.h"
#include "levels/level.h"

typedef struct World World;

typedef struct {
    CollisionGrid grid; /* the level's, with its own copy of the cells */
    Map changed;        /* cell index + 1 to shape, where that differs from the level's */
} Tiles;

static inline uint16_t tiles_shape_at(const Tiles *tiles, int column, int row) {
    const CollisionGrid *grid = &tiles->grid;
    if ((unsigned)column >= (unsigned)grid->columns || (unsigned)row >= (unsigned)grid->rows)
        return SHAPE_EMPTY;
    return grid->cells[(size_t)row * grid->columns + column];
}

/* `shape` is one of the basic ones. False outside the grid. */
bool tiles_set(World *world, int column, int row, uint16_t shape);
