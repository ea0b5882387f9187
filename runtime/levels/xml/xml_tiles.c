/* An XML level's layers of <Tiles>, and the collision grid that they make. */
#include "content/xml_values.h"
#include "levels/xml/legend.h"
#include "levels/xml/xml_level.h"

enum { FURTHEST_CELL = 1 << 24 };

static void fill_row(Reading *reading, Layer *layer, Legend *legend, TileRow text, int row) {
    double size = layer->projection.cell_width;
    Cell *cells = layer_cell(layer, layer->range.column, row);
    Source source = {layer->source.file, text.line};
    for (int column = 0; column < text.length; column++) {
        unsigned char symbol = text.text[column];
        Meaning *meaning = &legend->of[symbol];
        if (!meaning->known) meaning = legend_meaning(reading, legend, symbol, source, column);
        cells[column] = meaning->art;
        if (!meaning->spawn.type) continue;
        meaning->spawn.use++;
        Placement placement =
            meaning_placed(meaning, layer->range.column + column, row, (Point){size, size});
        placement.symbol = (char)symbol;
        placement.tiles = (uint32_t)reading->level->layers.count;
        reading->level->object_count++;
        reading_place(reading, placement);
    }
}

static void read_layer_attributes(Reading *reading, const XmlNode *node, Layer *layer) {
    xml_check_attributes(
        reading->diagnostics, node,
        "size tileset z decoration tint visible parallax_x parallax_y name column row");
    int size = read_integer(reading, node, "size", 32, 1, CELL_MAX_SIZE);
    layer->projection = (Projection){.cell_width = size, .cell_height = size};
    layer->name = read_name(reading, node, "name");
    layer->tileset = read_name(reading, node, "tileset");
    layer->z = read_number(reading, node, "z", 0);
    layer->collides = !read_flag(reading, node, "decoration", false);
    layer->visible = read_flag(reading, node, "visible", true);
    layer->tint = xml_level_color(reading, node, "tint", OPAQUE_WHITE);
    layer->parallax_x = read_within(reading, node, "parallax_x", 1, -100, 100);
    layer->parallax_y = read_within(reading, node, "parallax_y", 1, -100, 100);
    if (layer->collides && (layer->parallax_x != 1 || layer->parallax_y != 1)) {
        report_error(reading->diagnostics, node->source,
                     "tiles that collide cannot have parallax; add decoration=\"true\"");
        layer->collides = false;
    }
}

static void read_layer(Reading *reading, const XmlNode *node, Legend legend) {
    Layer *layer = reading_add_layer(reading, LAYER_TILES, node->source);
    if (!layer) return;
    read_layer_attributes(reading, node, layer);
    for (const XmlNode *child = node->children; child; child = child->next)
        if (!xml_is(child, "Key")) xml_report_unexpected(reading->diagnostics, child, "Key");
    legend_read_keys(reading, node, &legend, "");
    TileRows rows = {0};
    int columns = split_tile_rows(node, &rows);
    CellRange range = {read_integer(reading, node, "column", 0, -FURTHEST_CELL, FURTHEST_CELL),
                       read_integer(reading, node, "row", 0, -FURTHEST_CELL, FURTHEST_CELL),
                       columns, (int)rows.count};
    if (reading_make_cells(reading, layer, range))
        for (size_t row = 0; row < rows.count; row++)
            fill_row(reading, layer, &legend, rows.items[row], range.row + (int)row);
    array_free(&rows);
}

/* Returns the first layer that collides, and stretches `range` over all that can share its grid. */
static const Layer *measure_grid(Reading *reading, CellRange *range) {
    const Layer *first = NULL;
    array_each (layer, &reading->level->layers) {
        if (!layer->collides) continue;
        if (!first) first = layer;
        CellRange both = range_union(*range, layer->range);
        layer->collides = layer->projection.cell_width == first->projection.cell_width &&
                          (uint64_t)both.columns * both.rows <= LAYER_MAX_CELLS;
        if (layer->collides)
            *range = both;
        else
            report_error(reading->diagnostics, layer->source,
                         "tiles that collide must match the size of those on line %d; for "
                         "scenery, add decoration=\"true\"",
                         first->source.line);
    }
    return first;
}

static void add_to_grid(GridBuilder *grid, const Layer *layer) {
    const TileArt *arts = grid->level->arts.items;
    CellRange range = layer->range;
    const Cell *cell = layer->cells;
    for (int row = range.row; row < range.row + range.rows; row++) {
        uint16_t *shape = grid->level->grid.cells + (range.column - grid->range.column) +
                          (size_t)(row - grid->range.row) * grid->range.columns;
        for (int i = 0; i < range.columns; i++, cell++) {
            if (shape[i])
                grid_add_shape(grid, range.column + i, row, arts[*cell].shape);
            else
                shape[i] = arts[*cell].shape;
        }
    }
}

static void build_grid(Reading *reading) {
    Level *level = reading->level;
    CellRange range = {0};
    const Layer *first = measure_grid(reading, &range);
    if (!first) {
        array_each (layer, &level->layers)
            level->bounds =
                box_union(level->bounds, projection_bounds(&layer->projection, layer->range));
        return;
    }
    double size = first->projection.cell_width;
    grid_begin(&reading->grid, size, size);
    grid_cover(&reading->grid, range);
    level->bounds = projection_bounds(&first->projection, range);
    array_each (layer, &level->layers)
        if (layer->collides) add_to_grid(&reading->grid, layer);
}

void xml_level_read_tiles(Reading *reading, const XmlNode *root) {
    Legend legend = basic_legend();
    legend_read_keys(reading, root, &legend, "");
    reading->level->legend = arena_copy(&reading->level->arena, &legend, sizeof legend);
    for (const XmlNode *node = root->children; node; node = node->next)
        if (xml_is(node, "Tiles")) read_layer(reading, node, legend);
    build_grid(reading);
}
