#include "world/internal.h"
#include "world/painted_tiles.h"

static size_t cell_count(const CollisionGrid *grid) {
    return (size_t)grid->columns * grid->rows;
}

static bool inside(const CollisionGrid *grid, int column, int row) {
    return column >= 0 && column < grid->columns && row >= 0 && row < grid->rows;
}

static void change_cell(World *world, int column, int row, uint16_t shape) {
    Tiles *tiles = &world->tiles;
    size_t cell = (size_t)row * tiles->grid.columns + column;
    tiles->grid.cells[cell] = shape;
    if (shape == world->level->grid.cells[cell]) {
        map_remove(&tiles->changed, cell + 1);
    } else {
        map_insert(&tiles->changed, cell + 1)->number = shape;
    }
}

bool tiles_set(World *world, int column, int row, uint16_t shape) {
    if (!inside(&world->tiles.grid, column, row)) return false;
    if (tiles_shape_at(&world->tiles, column, row) == shape) return true;
    change_cell(world, column, row, shape);
    tiles_unpaint(&world->tiles, column, row);
    tiles_note_change(&world->tiles, (TileChange){NULL, column, row});
    if (world->physics.tile_changed)
        world->physics.tile_changed(world->physics.context, column, row);
    return true;
}

/* What the game changed stays, except in the cells that the edit changed too. */
static void keep_changes(World *world, const Map *changed, const CollisionGrid *old_grid,
                         const TileShift *shift) {
    const CollisionGrid *grid = &world->level->grid;
    for (size_t i = 0; i < changed->capacity; i++) {
        if (!changed->slots[i].key) continue;
        size_t cell = changed->slots[i].key - 1;
        int column = (int)(cell % old_grid->columns);
        int row = (int)(cell / old_grid->columns);
        if (tile_shift_cell(shift, &column, &row) && inside(grid, column, row) &&
            tiles_shape_at(&world->tiles, column, row) == old_grid->cells[cell])
            change_cell(world, column, row, changed->slots[i].number);
    }
}

void tiles_free(Tiles *tiles) {
    free(tiles->grid.cells);
    array_free(&tiles->layers);
    map_free(&tiles->changed);
    map_free(&tiles->painted);
}

void tiles_follow_edit(World *world, const CollisionGrid *before, const TileShift *shift) {
    Tiles old = world->tiles;
    const CollisionGrid *grid = &world->level->grid;
    world->tiles = (Tiles){world->level, level_tile_layers(world->level), *grid};
    world->tiles.grid.cells = memory_copy(grid->cells, cell_count(grid) * sizeof *grid->cells);
    if (before) keep_changes(world, &old.changed, before, shift);
    if (before) tiles_keep_painted(world, &old, shift);
    tiles_free(&old);
    world->level_version++;
    if (world->physics.tiles_replaced) world->physics.tiles_replaced(world->physics.context);
}

void tiles_install(World *world) {
    tiles_follow_edit(world, NULL, NULL);
}
