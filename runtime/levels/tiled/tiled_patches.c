/* A patch's <Tiles encoding="csv">. They are put in before collision is cut, so that they collide
 * as they would in the map's own file. */
#include "content/xml_values.h"
#include "levels/tiled/tiled.h"
#include "levels/xml/legend.h"

#include <ctype.h>

static bool read_tile_number(Span word, uint32_t *gid) {
    uint64_t number = 0;
    for (size_t i = 0; i < word.length; i++) {
        if (!isdigit((unsigned char)word.start[i])) return false;
        number = number * 10 + (word.start[i] - '0');
        if (number > UINT32_MAX) return false;
    }
    *gid = (uint32_t)number;
    return true;
}

static bool patch_cell(Tiled *tiled, Layer *layer, Span word, CellRange at, Source source) {
    Reading *reading = tiled->reading;
    uint32_t gid;
    if (word.length == 1 && *word.start == '?') return true;
    if (!read_tile_number(word, &gid)) {
        report_error(reading->diagnostics, source, "'%.*s' is neither a tile's number nor ?",
                     (int)lesser((double)word.length, 20), word.start);
        return false;
    }
    if (!range_holds(layer->range, at.column, at.row)) {
        report_error(reading->diagnostics, source, "the layer has no cell at %d,%d", at.column,
                     at.row);
        return false;
    }
    Cell cell = tiled_cell(tiled, &tiled->scope, gid, source);
    layer_make_room(layer, &reading->level->arts.items[cell_art(cell)]);
    *layer_cell(layer, at.column, at.row) = cell;
    return true;
}

static bool patch_row(Tiled *tiled, Layer *layer, const TileRow *row, CellRange at, Name file) {
    const char *text = arena_copy(&tiled->reading->scratch, row->text, row->length);
    for (Span word; text_next(&text, "," WHITESPACE, &word); at.column++)
        if (!patch_cell(tiled, layer, word, at, (Source){file, row->line})) return false;
    return true;
}

static void patch_block(Tiled *tiled, const XmlNode *node) {
    Reading *reading = tiled->reading;
    size_t errors = reading->diagnostics->errors;
    xml_check_attributes(reading->diagnostics, node, "column row layer encoding");
    read_choice(reading, node, "encoding", NAME_LIST("csv"), 0);
    if (!xml_attribute(node, "layer") || !xml_attribute(node, "column") ||
        !xml_attribute(node, "row"))
        report_error(reading->diagnostics, node->source,
                     "<Tiles> by number need a 'layer', a 'column' and a 'row'");
    CellRange at = {read_integer(reading, node, "column", 0, -TILED_MAX_INDEX, TILED_MAX_INDEX),
                    read_integer(reading, node, "row", 0, -TILED_MAX_INDEX, TILED_MAX_INDEX)};
    Layer *layer = reading->diagnostics->errors > errors ? NULL : reading_find_layer(reading, node);
    if (!layer) return;
    TileRows rows = {0};
    split_tile_rows(node, &rows);
    array_each (row, &rows) {
        if (!patch_row(tiled, layer, row, at, node->source.file)) break;
        at.row++;
    }
    array_free(&rows);
}

void tiled_patch_cells(Tiled *tiled) {
    array_each (patch, &tiled->reading->patches)
        for (const XmlNode *node = (*patch)->children; node; node = node->next)
            if (xml_is(node, "Tiles") && xml_attribute(node, "encoding")) patch_block(tiled, node);
}
