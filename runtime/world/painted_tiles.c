#include "world/painted_tiles.h"

#include "world/world.h"

#include <math.h>

/* A stack of layers is painted as one. */
static uint64_t key_of(const Layer *layer, int column, int row) {
    uint64_t index = (uint64_t)(layer_cell(layer, column, row) - layer->cells);
    return (uint64_t)(layer->order - layer->stacked + 1) << 32 | index;
}

static const Layer *top_of_stack(const Level *level, const Layer *layer) {
    while (layer < &array_last(&level->layers) && layer[1].stacked)
        layer++;
    return layer;
}

/* Where the cell 0,0 of a layer that collides is in the grid. */
static Point place_in_grid(const CollisionGrid *grid, const Layer *layer) {
    return (Point){round((layer->offset_x - grid->left) / grid->cell_width),
                   round((layer->offset_y - grid->top) / grid->cell_height)};
}

static Cell unpainted_cell(const Tiles *tiles, const Layer *layer, int column, int row) {
    if (layer->collides && tiles->changed.count) {
        const CollisionGrid *grid = &tiles->level->grid;
        Point first = place_in_grid(grid, layer);
        size_t index = (size_t)(row + (int)first.y) * grid->columns + column + (int)first.x;
        uint16_t shape = tiles->grid.cells[index];
        if (shape != grid->cells[index] && shape < BASIC_SHAPE_COUNT)
            return layer->changed_art[shape];
    }
    return *layer_cell(layer, column, row);
}

Cell tiles_cell(const Tiles *tiles, const Layer *layer, int column, int row) {
    const MapSlot *painted =
        tiles->painted.count ? map_find(&tiles->painted, key_of(layer, column, row)) : NULL;
    if (!painted) return unpainted_cell(tiles, layer, column, row);
    return layer->stacked ? 0 : (Cell)painted->number;
}

TileName tiles_shown(const Tiles *tiles, const Layer *layer, int column, int row) {
    const Layer *top = top_of_stack(tiles->level, layer);
    while (top > layer && !tiles_cell(tiles, top, column, row))
        top--;
    return level_tile_name(tiles->level, tiles_cell(tiles, top, column, row));
}

void tiles_note_change(Tiles *tiles, TileChange change) {
    tiles->recent[tiles->change_count++ % RECENT_TILE_CHANGES] = change;
}

bool tiles_paint(World *world, Layer *layer, int column, int row, TileName tile) {
    Tiles *tiles = &world->tiles;
    Level *level = world->level;
    Cell under = unpainted_cell(tiles, layer, column, row);
    uint16_t shape = level->arts.items[cell_art(under)].shape;
    Cell cell;
    if (!level_find_tile(level, world->content, layer, tile, shape, &cell)) return false;
    const Layer *top = top_of_stack(level, layer);
    if (top == layer && tile_names_equal(tile, level_tile_name(level, under)))
        map_remove(&tiles->painted, key_of(layer, column, row));
    else
        map_insert(&tiles->painted, key_of(layer, column, row))->number = cell;
    for (const Layer *each = layer; each <= top; each++)
        tiles_note_change(tiles, (TileChange){each, column, row});
    return true;
}

void tiles_unpaint(Tiles *tiles, int column, int row) {
    if (!tiles->painted.count) return;
    array_each (layer, &tiles->layers) {
        if (!(*layer)->collides) continue;
        Point first = place_in_grid(&tiles->grid, *layer);
        int own_column = column - (int)first.x;
        int own_row = row - (int)first.y;
        if (range_holds((*layer)->range, own_column, own_row))
            map_remove(&tiles->painted, key_of(*layer, own_column, own_row));
    }
}

Layer *tiles_layer_named(const Tiles *tiles, const char *name) {
    array_each (layer, &tiles->layers)
        if ((*layer)->name && names_alike((*layer)->name, name)) return *layer;
    return NULL;
}

/* ---- Saves and reloads ---- */

static int compare_keys(const void *a, const void *b) {
    uint64_t left = ((const MapSlot *)a)->key;
    uint64_t right = ((const MapSlot *)b)->key;
    return (left > right) - (left < right);
}

MapSlots tiles_in_order(const Map *cells) {
    MapSlots slots = {0};
    for (size_t i = 0; i < cells->capacity; i++)
        if (cells->slots[i].key) array_push(&slots, cells->slots[i]);
    array_sort(&slots, compare_keys);
    return slots;
}

PaintedTiles tiles_painted(const Tiles *tiles) {
    MapSlots slots = tiles_in_order(&tiles->painted);
    PaintedTiles all = {0};
    size_t index = 0;
    array_each (slot, &slots) {
        while (tiles->layers.items[index]->order + 1 != slot->key >> 32)
            index++;
        const Layer *layer = tiles->layers.items[index];
        int cell = (int)(uint32_t)slot->key;
        array_push(&all, {layer->name, index, layer->range.column + cell % layer->range.columns,
                          layer->range.row + cell / layer->range.columns,
                          level_tile_name(tiles->level, (Cell)slot->number)});
    }
    array_free(&slots);
    return all;
}

static Layer *layer_of(const Tiles *tiles, const PaintedTile *painted) {
    size_t index = painted->layer_index;
    if (index < tiles->layers.count && tiles->layers.items[index]->name == painted->layer_name)
        return tiles->layers.items[index];
    return painted->layer_name ? tiles_layer_named(tiles, painted->layer_name) : NULL;
}

/* Moves it along with the rows and columns of tiles. NULL if its layer or its cell has gone. */
static Layer *locate(const Tiles *tiles, PaintedTile *painted, const TileShift *shift) {
    Layer *layer = layer_of(tiles, painted);
    if (!layer) return NULL;
    Point centre = projection_centre(&layer->projection, painted->column, painted->row);
    Point before = {centre.x + layer->offset_x, centre.y + layer->offset_y};
    Point now = tile_shift_point(shift, before);
    if (tile_shift_removes(shift, before)) return NULL;
    centre = (Point){now.x - layer->offset_x, now.y - layer->offset_y};
    bool is_inside = projection_cell_at(&layer->projection, layer->range, centre, &painted->column,
                                        &painted->row);
    return is_inside ? layer : NULL;
}

void tiles_paint_again(World *world, PaintedTile painted, const TileShift *shift) {
    Layer *layer = locate(&world->tiles, &painted, shift);
    if (layer) tiles_paint(world, layer, painted.column, painted.row, painted.tile);
}

static TileName tile_in_file(const Tiles *tiles, const Layer *layer, const PaintedTile *at) {
    return level_tile_name(tiles->level, *layer_cell(layer, at->column, at->row));
}

void tiles_keep_painted(World *world, const Tiles *old, const TileShift *shift) {
    PaintedTiles all = tiles_painted(old);
    array_each (painted, &all) {
        TileName before = tile_in_file(old, old->layers.items[painted->layer_index], painted);
        Layer *layer = locate(&world->tiles, painted, shift);
        if (layer && tile_names_equal(before, tile_in_file(&world->tiles, layer, painted)))
            tiles_paint(world, layer, painted->column, painted->row, painted->tile);
    }
    array_free(&all);
}
