/* The rows of <Tiles>, and the legend that gives their characters a meaning. */
#include "base/text.h"
#include "content/xml_values.h"
#include "levels/xml/xml_level.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

typedef struct {
    bool known;
    Cell art;
    Placement spawn; /* with no type if it places nothing; x and y are offsets */
} Meaning;

typedef struct {
    Meaning of[UCHAR_MAX + 1];
} Legend;

typedef struct {
    const char *text;
    int length, line;
} Row;

typedef ARRAY(Row) Rows;

static void add_basic_meanings(Legend *legend) {
    static const unsigned char BY_SHAPE[] = ".#=H^/\\";
    for (Cell shape = 0; shape < BASIC_SHAPE_COUNT; shape++)
        legend->of[BY_SHAPE[shape]] = (Meaning){true, shape};
    legend->of[' '].known = true;
}

static Meaning read_meaning(Reading *reading, const XmlNode *key) {
    Meaning meaning = {true, read_choice(reading, key, "collision", SHAPE_NAMES, SHAPE_EMPTY)};
    uint32_t frame = read_integer(reading, key, "frame", 0, 1, INT_MAX);
    if (frame)
        meaning.art =
            reading_add_art(reading, (TileArt){.tileset_frame = frame, .shape = meaning.art});
    Name type = read_name(reading, key, "spawn");
    if (!type && key->children)
        report_error(reading->diagnostics, key->source, "a <Key> with components needs a 'spawn'");
    if (!type) return meaning;
    meaning.spawn = xml_level_placement(reading, key);
    meaning.spawn.type = type;
    meaning.spawn.x = read_number(reading, key, "offset_x", 0);
    meaning.spawn.y = read_number(reading, key, "offset_y", 0);
    meaning.spawn.has_x = meaning.spawn.has_y = true;
    return meaning;
}

static void read_keys(Reading *reading, const XmlNode *parent, Legend *legend) {
    int line_of[UCHAR_MAX + 1] = {0};
    for (const XmlNode *key = parent->children; key; key = key->next) {
        if (!xml_is(key, "Key")) continue;
        xml_check_attributes(reading->diagnostics, key,
                             "char spawn frame collision align offset_x offset_y name tags");
        const char *text = xml_attribute(key, "char");
        unsigned char symbol = text ? text[0] : 0;
        if (!text || !isgraph(symbol) || text[1]) {
            report_error(reading->diagnostics, key->source,
                         "a <Key> needs a 'char' of one ASCII letter, digit or sign");
        } else if (line_of[symbol]) {
            report_error(reading->diagnostics, key->source, "'%c' already has a <Key>, on line %d",
                         symbol, line_of[symbol]);
        } else {
            line_of[symbol] = key->source.line;
            legend->of[symbol] = read_meaning(reading, key);
        }
    }
}

static int count_lines(const XmlNode *node) {
    int count = 0;
    for (const char *next = node->text; *next; next++)
        count += *next == '\n';
    for (const XmlNode *child = node->children; child; child = child->next)
        count += count_lines(child);
    return count;
}

/* Returns the length of the longest. */
static int split_rows(const XmlNode *node, Rows *rows) {
    int line = node->source.line;
    int longest = 0;
    const XmlNode *key = node->children;
    for (const char *next = node->text; *next; line++) {
        for (; key && key->source.line <= line; key = key->next)
            line += count_lines(key);
        const char *first = next;
        const char *end = text_until(first, '\n');
        next = *end ? end + 1 : end;
        while (first < end && isspace((unsigned char)*first))
            first++;
        while (first < end && isspace((unsigned char)end[-1]))
            end--;
        if (first == end) continue;
        array_push(rows, {first, (int)(end - first), line});
        if (end - first > longest) longest = (int)(end - first);
    }
    return longest;
}

static void report_unknown(Reading *reading, Source source, unsigned char symbol, int column) {
    if (isgraph(symbol))
        report_error(reading->diagnostics, source,
                     "'%c' in column %d is not a tile; give it a <Key>, or use . # = H ^ / \\",
                     symbol, column + 1);
    else
        report_error(reading->diagnostics, source,
                     "column %d holds %s; a tile is one ASCII letter, digit or sign", column + 1,
                     symbol == '\t' ? "a tab" : "a special character");
}

static void fill_row(Reading *reading, Layer *layer, Legend *legend, const Row *text, int row) {
    double size = layer->projection.cell_width;
    for (int column = 0; column < text->length; column++) {
        unsigned char symbol = text->text[column];
        Meaning *meaning = &legend->of[symbol <= SCHAR_MAX ? symbol : UCHAR_MAX];
        if (!meaning->known)
            report_unknown(reading, (Source){layer->source.file, text->line}, symbol, column);
        meaning->known = true;
        *layer_cell(layer, column, row) = meaning->art;
        if (!meaning->spawn.type) continue;
        meaning->spawn.use++;
        Placement placement = meaning->spawn;
        placement.symbol = (char)symbol;
        placement.tiles = (uint32_t)reading->level->layers.count;
        placement.x += (column + 0.5) * size;
        placement.y += (row + (placement.on_floor ? 1 : 0.5)) * size;
        reading->level->object_count++;
        reading_place(reading, placement);
    }
}

static void read_layer_attributes(Reading *reading, const XmlNode *node, Layer *layer) {
    xml_check_attributes(reading->diagnostics, node,
                         "size tileset z decoration tint visible parallax_x parallax_y name");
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
    read_keys(reading, node, &legend);
    Rows rows = {0};
    int columns = split_rows(node, &rows);
    if (reading_make_cells(reading, layer, (CellRange){0, 0, columns, (int)rows.count}))
        for (size_t row = 0; row < rows.count; row++)
            fill_row(reading, layer, &legend, &rows.items[row], (int)row);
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
                          (size_t)both.columns * both.rows <= LAYER_MAX_CELLS;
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
    array_each (layer, &level->layers) {
        for (int row = 0; layer->collides && row < layer->range.rows; row++)
            for (int column = 0; column < layer->range.columns; column++)
                grid_add_shape(&reading->grid, column, row,
                               level->arts.items[*layer_cell(layer, column, row)].shape);
    }
}

void xml_level_read_tiles(Reading *reading, const XmlNode *root) {
    Legend legend = {0};
    add_basic_meanings(&legend);
    read_keys(reading, root, &legend);
    for (const XmlNode *node = root->children; node; node = node->next)
        if (xml_is(node, "Tiles")) read_layer(reading, node, legend);
    build_grid(reading);
}
