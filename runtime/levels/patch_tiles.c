/* A patch's <Tiles>, which changes cells in a level of any format. */
#include "content/xml_values.h"
#include "levels/patching.h"
#include "levels/tile_names.h"
#include "levels/xml/legend.h"

#include <limits.h>
#include <math.h>

enum { UNCHANGED = '?', NO_SHAPE = -1 };

typedef struct {
    int column, row;
} Spot;

typedef struct {
    Reading *reading;
    Layer *only; /* NULL: the layers that collide */
    Legend legend;
    /* For each character with a <Key like>: that cell's shape, then its art in every layer. They
     * are taken first, since the patch may go on to cover it. */
    int64_t *copies[UCHAR_MAX + 1];
} TilePatch;

static int cells_across(double distance, double cell_size) {
    return (int)lround(distance / cell_size);
}

static uint16_t *grid_cell_at(const Level *level, Spot spot) {
    const CollisionGrid *grid = &level->grid;
    if (!grid->cells) return NULL;
    int64_t column = (int64_t)spot.column - cells_across(grid->left, grid->cell_width);
    int64_t row = (int64_t)spot.row - cells_across(grid->top, grid->cell_height);
    bool is_inside = column >= 0 && column < grid->columns && row >= 0 && row < grid->rows;
    return is_inside ? &grid->cells[row * grid->columns + column] : NULL;
}

/* A layer that collides is counted in the grid's cells, and any other in its own. */
static Cell *layer_cell_at(const Layer *layer, Spot spot) {
    if (layer->kind != LAYER_TILES) return NULL;
    int64_t column = spot.column, row = spot.row;
    if (layer->collides) {
        column -= cells_across(layer->offset_x, layer->projection.cell_width);
        row -= cells_across(layer->offset_y, layer->projection.cell_height);
    }
    return range_holds(layer->range, column, row) ? layer_cell(layer, (int)column, (int)row) : NULL;
}

static bool is_patched(const TilePatch *patch, const Layer *layer) {
    return patch->only ? layer - layer->stacked == patch->only : layer->collides;
}

static uint16_t *patched_grid_cell(const TilePatch *patch, Spot spot) {
    if (patch->only && !patch->only->collides) return NULL;
    return grid_cell_at(patch->reading->level, spot);
}

static bool is_in_level(const TilePatch *patch, Spot spot) {
    if (patch->only) return layer_cell_at(patch->only, spot);
    return grid_cell_at(patch->reading->level, spot);
}

/* ---- <Key like="12,7"> ---- */

static bool read_spot(Reading *reading, const XmlNode *key, Spot *spot) {
    static const Property PAIR = {"like", PROPERTY_LIST, .item_type = PROPERTY_INTEGER,
                                  .min = INT_MIN, .max = INT_MAX};
    Value pair = NIL_VALUE;
    Buffer why = {0};
    bool fine =
        property_parse(&PAIR, xml_attribute(key, "like"), &pair, &why) && value_count(pair) == 2;
    if (fine)
        *spot = (Spot){(int)value_item(pair, 0).integer, (int)value_item(pair, 1).integer};
    else
        report_error(reading->diagnostics, key->source,
                     "'like' must be a column and a row, such as \"12,7\"");
    value_release(pair);
    buffer_free(&why);
    return fine;
}

static void copy_cell(TilePatch *patch, const XmlNode *key, unsigned char symbol) {
    Reading *reading = patch->reading;
    const Level *level = reading->level;
    Spot spot;
    if (!read_spot(reading, key, &spot)) return;
    if (!is_in_level(patch, spot)) {
        report_error(reading->diagnostics, key->source, "the level has no cell at %d,%d",
                     spot.column, spot.row);
        return;
    }
    int64_t *copy = arena_zeroed(&reading->scratch, level->layers.count + 1, sizeof *copy);
    const uint16_t *shape = grid_cell_at(level, spot);
    copy[0] = shape ? *shape : NO_SHAPE;
    for (size_t i = 0; i < level->layers.count; i++) {
        const Cell *cell = layer_cell_at(&level->layers.items[i], spot);
        copy[i + 1] = cell ? *cell : 0;
    }
    patch->copies[symbol] = copy;
}

static void read_patch_keys(TilePatch *patch, const XmlNode *parent) {
    legend_read_keys(patch->reading, parent, &patch->legend, "like");
    for (const XmlNode *key = parent->children; key; key = key->next) {
        const char *symbol = xml_is(key, "Key") ? xml_attribute(key, "char") : NULL;
        if (!symbol) continue;
        patch->copies[(unsigned char)*symbol] = NULL;
        if (xml_attribute(key, "like")) copy_cell(patch, key, (unsigned char)*symbol);
    }
}

/* ---- Cells ---- */

static void put_copy(const TilePatch *patch, Spot spot, const int64_t *copy) {
    const Level *level = patch->reading->level;
    uint16_t *shape = patched_grid_cell(patch, spot);
    if (shape && copy[0] != NO_SHAPE) *shape = (uint16_t)copy[0];
    for (size_t i = 0; i < level->layers.count; i++) {
        const Layer *layer = &level->layers.items[i];
        Cell *cell = is_patched(patch, layer) ? layer_cell_at(layer, spot) : NULL;
        if (cell) *cell = (Cell)copy[i + 1];
    }
}

static Cell art_in_layer(Level *level, Layer *layer, Cell art) {
    TileArt meant = level->arts.items[art];
    if (meant.tileset_frame && layer->tileset) return art;
    if (!meant.tileset_frame || !layer->cut_from) return layer->changed_art[meant.shape];
    Cell cut = level_cut_tile(level, layer, meant.tileset_frame);
    layer_make_room(layer, &level->arts.items[cut]);
    return cut;
}

/* The first layer that has art for the shape shows it, and the others in sight are emptied. */
static void put_art(const TilePatch *patch, Spot spot, Cell art) {
    Level *level = patch->reading->level;
    uint16_t shape = level->arts.items[art].shape;
    uint16_t *collision = patched_grid_cell(patch, spot);
    if (collision) *collision = shape;
    bool is_shown = false;
    array_each (layer, &level->layers) {
        Cell *cell = is_patched(patch, layer) ? layer_cell_at(layer, spot) : NULL;
        if (!cell) continue;
        *cell = is_shown && layer->visible ? 0 : art_in_layer(level, layer, art);
        is_shown = is_shown || (*cell && layer->visible);
    }
}

static void put_spawn(const TilePatch *patch, Spot spot, const Meaning *meaning) {
    const CollisionGrid *grid = &patch->reading->level->grid;
    Point size = {grid->cell_width, grid->cell_height};
    if (patch->only)
        size = (Point){patch->only->projection.cell_width, patch->only->projection.cell_height};
    reading_place(patch->reading, meaning_placed(meaning, spot.column, spot.row, size));
}

static void put_row(TilePatch *patch, const TileRow *row, Spot first, Name file) {
    for (int i = 0; i < row->length; i++) {
        unsigned char symbol = row->text[i];
        if (symbol == UNCHANGED && !patch->legend.of[symbol].known) continue;
        Source source = {file, row->line};
        const Meaning *meaning = legend_meaning(patch->reading, &patch->legend, symbol, source, i);
        Spot spot = {first.column + i, first.row};
        if (!is_in_level(patch, spot)) {
            report_error(patch->reading->diagnostics, source, "the level has no cell at %d,%d",
                         spot.column, spot.row);
            return;
        }
        if (patch->copies[symbol])
            put_copy(patch, spot, patch->copies[symbol]);
        else
            put_art(patch, spot, meaning->art);
        if (meaning->spawn.type) put_spawn(patch, spot, meaning);
    }
}

static bool find_layer(TilePatch *patch, const XmlNode *node) {
    if (!xml_attribute(node, "layer")) return true;
    patch->only = reading_find_layer(patch->reading, node);
    return patch->only;
}

static bool read_corner(Reading *reading, const XmlNode *node, Spot *corner) {
    enum { FURTHEST = 1 << 30 };
    size_t errors = reading->diagnostics->errors;
    xml_check_attributes(reading->diagnostics, node, "column row layer");
    if (!xml_attribute(node, "column") || !xml_attribute(node, "row"))
        report_error(reading->diagnostics, node->source,
                     "a patch's <Tiles> needs a 'column' and a 'row'");
    corner->column = read_integer(reading, node, "column", 0, -FURTHEST, FURTHEST);
    corner->row = read_integer(reading, node, "row", 0, -FURTHEST, FURTHEST);
    for (const XmlNode *child = node->children; child; child = child->next)
        if (!xml_is(child, "Key")) xml_report_unexpected(reading->diagnostics, child, "Key");
    return reading->diagnostics->errors == errors;
}

void patch_tiles(Reading *reading, const XmlNode *patch_node, const XmlNode *node) {
    if (xml_attribute(node, "encoding")) { /* the map's reader has taken them */
        if (!reading->level->tilesets)
            report_error(reading->diagnostics, node->source,
                         "only a Tiled map has tiles by number; use characters, and no 'encoding'");
        return;
    }
    TilePatch *patch = memory_zeroed(1, sizeof *patch);
    patch->reading = reading;
    patch->legend = reading->level->legend ? *reading->level->legend : basic_legend();
    Spot corner;
    if (read_corner(reading, node, &corner) && find_layer(patch, node)) {
        read_patch_keys(patch, patch_node);
        read_patch_keys(patch, node);
        TileRows rows = {0};
        split_tile_rows(node, &rows);
        array_each (row, &rows) {
            put_row(patch, row, corner, node->source.file);
            corner.row++;
        }
        array_free(&rows);
    }
    free(patch);
}
