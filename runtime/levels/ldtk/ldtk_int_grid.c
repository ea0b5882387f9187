/* IntGrid layers: their values, and the collision of those that are named after a kind of it. */
#include "levels/ldtk/ldtk.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum { MAX_VALUE = LEVEL_MAX_ARTS / 16, PLAIN_CELL_SIZE = 16 };

static const uint32_t UNDEFINED_COLOR = 0xff00ff80;

static uint16_t shape_named(const char *name, uint16_t otherwise) {
    for (uint16_t shape = 0; name && SHAPE_NAMES[shape]; shape++)
        if (names_alike(name, SHAPE_NAMES[shape])) return shape;
    return otherwise;
}

static uint16_t shape_of(Ldtk *ldtk, const json_t *named, uint16_t otherwise) {
    return shape_named(json_file_text(ldtk->defs, named, "identifier", NULL), otherwise);
}

static Cell add_value_art(Ldtk *ldtk, const Layer *layer, uint32_t number, uint32_t color) {
    return reading_add_art(ldtk->reading,
                           (TileArt){.sheet = layer->sheet, .number = number, .color = color});
}

/* A value's own name counts first, then its group's, then the layer's. */
static void define_values(Ldtk *ldtk, const LdtkLayer *from, Layer *layer, IntGrid *grid,
                          Map *art_by_number) {
    JsonFile *json = ldtk->defs;
    Map group_by_uid = {0};
    const json_t *groups = json_file_objects(json, from->definition, "intGridValuesGroups");
    for (size_t i = 0; i < json_array_size(groups); i++) {
        json_t *group = json_array_get(groups, i);
        map_put(&group_by_uid, json_file_integer(json, group, "uid", 0, 0, INT_MAX) + 1, group);
    }
    const json_t *values = json_file_objects(json, from->definition, "intGridValues");
    for (size_t i = 0; i < json_array_size(values) && i < MAX_VALUE; i++) {
        const json_t *value = json_array_get(values, i);
        uint32_t number = (uint32_t)json_file_integer(json, value, "value", 1, 1, MAX_VALUE);
        const json_t *group =
            map_get(&group_by_uid, json_file_integer(json, value, "groupUid", 0, 0, INT_MAX) + 1);
        uint16_t shape =
            shape_of(ldtk, value, shape_of(ldtk, group, shape_named(from->look.name, 0)));
        if (shape) map_insert(&grid->shape_by_number, number)->number = shape;
        Cell art =
            add_value_art(ldtk, layer, number, ldtk_color(json, value, "color", OPAQUE_WHITE));
        map_insert(art_by_number, number)->number = art;
        if (shape && !layer->changed_art[shape]) layer->changed_art[shape] = art;
    }
    map_free(&group_by_uid);
}

static void read_values(Ldtk *ldtk, const LdtkLayer *from, Layer *layer, Map *art_by_number) {
    const json_t *numbers = json_file_list(ldtk->json, from->json, "intGridCsv");
    size_t count = (size_t)layer->range.columns * layer->range.rows;
    if (json_array_size(numbers) != count) {
        json_file_error(ldtk->json, from->json, "intGridCsv",
                        "\"intGridCsv\" has %zu values for %d by %d cells",
                        json_array_size(numbers), layer->range.columns, layer->range.rows);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const json_t *value = json_array_get(numbers, i);
        double number = json_is_number(value) ? json_number_value(value) : -1;
        if (number < 0 || number > MAX_VALUE || number != floor(number)) {
            json_file_error(ldtk->json, from->json, "intGridCsv",
                            "item %zu of \"intGridCsv\" must be a whole number from 0 to %d", i + 1,
                            MAX_VALUE);
            return;
        }
        if (number == 0) continue;
        MapSlot *art = map_insert(art_by_number, (uint64_t)number);
        if (!art->number)
            art->number = add_value_art(ldtk, layer, (uint32_t)number, UNDEFINED_COLOR);
        layer->cells[i] = (Cell)art->number;
    }
}

/* With a tileset, its rules' tiles take the layer's name, and the values are hidden. */
void ldtk_read_int_grid(Ldtk *ldtk, const LdtkLayer *from, const json_t *tileset) {
    Level *level = ldtk->reading->level;
    if (level->arts.count >= LEVEL_MAX_ARTS) {
        json_file_error(ldtk->json, from->json, NULL, "a level can use at most %d different tiles",
                        LEVEL_MAX_ARTS);
        return;
    }
    IntGrid grid = {level->layers.count};
    ldtk_read_tiles(ldtk, from, tileset, "autoLayerTiles");
    grid.values = level->layers.count;
    Layer *layer = ldtk_add_layer(ldtk, from, LAYER_TILES);
    if (!layer) return;
    layer->sheet = (uint32_t)grid.values;
    Map art_by_number = {0};
    define_values(ldtk, from, layer, &grid, &art_by_number);
    read_values(ldtk, from, layer, &art_by_number);
    map_free(&art_by_number);
    if (tileset) {
        char name[NAME_MAX_LENGTH];
        snprintf(name, sizeof name, "%.900s.values", layer->name ? layer->name : "");
        layer->name = names_intern(ldtk->reading->names, name);
        layer->visible = false;
    }
    array_push(&ldtk->int_grids, grid);
}

/* ---- Collision ---- */

static Layer *values_of(const Ldtk *ldtk, const IntGrid *grid) {
    return &ldtk->reading->level->layers.items[grid->values];
}

static uint16_t shape_at(const Ldtk *ldtk, const IntGrid *grid, int column, int row) {
    Cell cell = *layer_cell(values_of(ldtk, grid), column, row);
    if (!cell) return SHAPE_EMPTY;
    const MapSlot *shape =
        map_find(&grid->shape_by_number, ldtk->reading->level->arts.items[cell].number);
    return shape ? (uint16_t)shape->number : SHAPE_EMPTY;
}

static bool can_collide(Ldtk *ldtk, const IntGrid *grid) {
    const Layer *layer = values_of(ldtk, grid);
    if (!grid->shape_by_number.count) return false;
    if (layer->parallax_x == 1 && layer->parallax_y == 1) return true;
    report_error(ldtk->reading->diagnostics, layer->source,
                 "a layer with parallax cannot have collision");
    return false;
}

/* Of the cells of the level's grid. */
static CellRange range_under(const Layer *layer, double size) {
    Box box = projection_bounds(&layer->projection, layer->range);
    double left = floor(layer->offset_x / size);
    double top = floor(layer->offset_y / size);
    return (CellRange){(int)left, (int)top,
                       (int)lesser(ceil((layer->offset_x + box.right) / size) - left, 1 << 28),
                       (int)lesser(ceil((layer->offset_y + box.bottom) / size) - top, 1 << 28)};
}

/* For a cell that is not one of the grid's. */
static void cut_cell(GridBuilder *builder, const Layer *layer, Point cell, uint16_t shape,
                     Cuts *cuts) {
    double size = layer->projection.cell_width;
    double left = layer->offset_x + cell.x * size;
    double top = layer->offset_y + cell.y * size;
    Trapezoid whole = {left, left + size, top, top, top + size, top + size};
    if (shape == SHAPE_SLOPE_UP) whole.top_left = top + size;
    if (shape == SHAPE_SLOPE_DOWN) whole.top_right = top + size;
    cuts->count = 0;
    grid_cut(builder, shape <= SHAPE_DEADLY ? (Collision)shape : COLLISION_SOLID, &whole, cuts);
    array_each (cut, cuts)
        grid_add_shape(builder, cut->column, cut->row, cut->shape);
}

/* `physics.set_tile` will show the tile that most cells of each shape have, if one has a majority,
 * and else one of theirs. A shape that no cell has is shown plain. */
static void choose_changed_art(const Ldtk *ldtk, const IntGrid *grid, Layer *tiles) {
    size_t leads[BASIC_SHAPE_COUNT] = {0};
    for (Cell shape = 0; shape < BASIC_SHAPE_COUNT; shape++)
        if (!tiles->changed_art[shape]) tiles->changed_art[shape] = shape;
    if (!tiles->cut_from) return;
    for (int row = 0; row < tiles->range.rows; row++) {
        for (int column = 0; column < tiles->range.columns; column++) {
            uint16_t shape = shape_at(ldtk, grid, column, row);
            Cell art = cell_art(*layer_cell(tiles, column, row));
            if (!shape || !art) continue;
            if (!leads[shape]) tiles->changed_art[shape] = art;
            leads[shape] = tiles->changed_art[shape] == art ? leads[shape] + 1 : leads[shape] - 1;
        }
    }
}

static void add_collision(Ldtk *ldtk, const IntGrid *grid, double size) {
    GridBuilder *builder = &ldtk->reading->grid;
    Layer *values = values_of(ldtk, grid);
    bool lies_on_grid = values->projection.cell_width == size &&
                        fmod(values->offset_x, size) == 0 && fmod(values->offset_y, size) == 0;
    CellRange under = range_under(values, size);
    Cuts cuts = {0};
    for (int row = 0; row < values->range.rows; row++) {
        for (int column = 0; column < values->range.columns; column++) {
            uint16_t shape = shape_at(ldtk, grid, column, row);
            if (lies_on_grid)
                grid_add_shape(builder, under.column + column, under.row + row, shape);
            else if (shape)
                cut_cell(builder, values, (Point){column, row}, shape, &cuts);
        }
    }
    array_free(&cuts);
    for (size_t i = grid->first; lies_on_grid && i <= grid->values; i++) {
        Layer *layer = &ldtk->reading->level->layers.items[i];
        layer->collides = true;
        if (layer->visible && !layer->stacked) choose_changed_art(ldtk, grid, layer);
    }
}

/* The smallest that collides; without one, that of the lowest layer of tiles. */
static double choose_cell_size(Ldtk *ldtk) {
    double size = INFINITY;
    array_each (grid, &ldtk->int_grids)
        if (can_collide(ldtk, grid))
            size = lesser(size, values_of(ldtk, grid)->projection.cell_width);
    array_each (layer, &ldtk->reading->level->layers)
        if (isinf(size) && layer->kind == LAYER_TILES && layer->parallax_x == 1)
            size = layer->projection.cell_width;
    return isinf(size) ? PLAIN_CELL_SIZE : size;
}

void ldtk_build_grid(Ldtk *ldtk) {
    Reading *reading = ldtk->reading;
    double size = choose_cell_size(ldtk);
    grid_begin(&reading->grid, size, size);
    CellRange extent = {0, 0, (int)ceil(ldtk->size.x / size), (int)ceil(ldtk->size.y / size)};
    array_each (grid, &ldtk->int_grids)
        if (can_collide(ldtk, grid))
            extent = range_union(extent, range_under(values_of(ldtk, grid), size));
    bool fits = reading_cover(reading, extent, json_file_source(ldtk->json, ldtk->json->root));
    array_each (grid, &ldtk->int_grids) {
        if (fits && can_collide(ldtk, grid)) add_collision(ldtk, grid, size);
        map_free(&grid->shape_by_number);
    }
    array_free(&ldtk->int_grids);
}
