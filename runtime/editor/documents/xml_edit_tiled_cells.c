/* Paints a Tiled layer, in the encoding that it has. */
#include "editor/documents/xml_edit_cells.h"
#include "levels/tiled/tiled_blocks.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { USUAL_CHUNK_SIDE = 16 };

/* Counts the layers as the reader does. */
static const XmlNode *find_layer(const XmlNode *parent, uint32_t *order) {
    for (const XmlNode *node = parent->children; node; node = node->next) {
        const XmlNode *found = xml_is(node, "group") ? find_layer(node, order) : NULL;
        if (found) return found;
        if ((xml_is(node, "layer") || xml_is(node, "imagelayer") || xml_is(node, "objectgroup")) &&
            (*order)-- == 0)
            return node;
    }
    return NULL;
}

static const XmlNode *find_data(const Job *job, const Layer *layer) {
    uint32_t order = layer->order;
    const XmlNode *node = find_layer(xml_text_root(job->text), &order);
    return node ? xml_child(node, "data") : NULL;
}

static CellRange range_of_chunk(const XmlNode *chunk) {
    return (CellRange){(int)number_in(chunk, "x"), (int)number_in(chunk, "y"),
                       (int)number_in(chunk, "width"), (int)number_in(chunk, "height")};
}

static bool holds(CellRange range, const PaintedCell *cell) {
    return range_holds(range, cell->column, cell->row);
}

static size_t index_in(CellRange range, const PaintedCell *cell) {
    return (size_t)(cell->row - range.row) * range.columns + (cell->column - range.column);
}

static inline bool number_follows(const char *at) {
    return ((uint8_t)(at[0] - '0') > 9) & ((uint8_t)(at[1] - '0') <= 9);
}

/* From a number's first digit to that of the one that many further on. */
static const char *skip_numbers(const char *at, const char *end, size_t count) {
    enum { STRIDE = 128 }; /* a fixed length, which the compiler counts with vectors */
    for (; count > STRIDE && end - at > STRIDE; at += STRIDE) {
        uint8_t passed = 0;
        for (int i = 0; i < STRIDE; i++)
            passed += number_follows(at + i);
        count -= passed;
    }
    for (; count && *at; at++)
        count -= number_follows(at);
    return at;
}

static bool paint_csv(Job *job, const XmlNode *block, CellRange range, const PaintedCells *cells) {
    static const char DIGITS[] = "0123456789";
    const char *number = block->text + strcspn(block->text, DIGITS);
    const char *end = number + strlen(number);
    size_t index = 0;
    array_each (cell, cells) {
        if (!holds(range, cell)) continue;
        number = skip_numbers(number, end, index_in(range, cell) - index);
        index = index_in(range, cell);
        char text[sizeof "4294967295"];
        snprintf(text, sizeof text, "%" PRIu32, cell->tile.code);
        if (!xml_text_replace(job->text, block, (Span){number, strspn(number, DIGITS)}, text))
            return false;
    }
    return true;
}

static bool paint_elements(Job *job, const XmlNode *block, CellRange range,
                           const PaintedCells *cells) {
    const XmlNode *tile = block->children;
    size_t index = 0;
    array_each (cell, cells) {
        if (!holds(range, cell)) continue;
        for (; tile && index < index_in(range, cell); index++)
            tile = tile->next;
        if (!tile) return false;
        job_set_number(job, tile, "gid", cell->tile.code);
    }
    return true;
}

static bool paint_base64(Job *job, TiledFormat format, const XmlNode *block, CellRange range,
                         const PaintedCells *cells) {
    size_t count = (size_t)range.columns * range.rows;
    uint32_t *gids = memory_zeroed(count, sizeof *gids);
    TiledPacker *packer = &job->editing->documents->packer;
    bool fine = tiled_packer_recall(packer, format, block->text, gids, count) ||
                tiled_unpack_block(format, block, gids, count);
    bool differs = false;
    array_each (cell, cells) {
        if (!holds(range, cell)) continue;
        differs |= gids[index_in(range, cell)] != cell->tile.code;
        gids[index_in(range, cell)] = cell->tile.code;
    }
    if (fine && differs)
        xml_text_set_content(job->text, block, tiled_packer_pack(packer, format, gids, count));
    free(gids);
    return fine;
}

static bool paint_block(Job *job, TiledFormat format, const XmlNode *block, CellRange range,
                        const PaintedCells *cells) {
    bool is_touched = false;
    array_each (cell, cells)
        is_touched = is_touched || holds(range, cell);
    if (!is_touched) return true;
    bool fine;
    if (format.encoding == ENCODING_BASE64)
        fine = paint_base64(job, format, block, range, cells);
    else if (format.encoding == ENCODING_CSV)
        fine = paint_csv(job, block, range, cells);
    else
        fine = paint_elements(job, block, range, cells);
    return fine || job_refuse(job, "the layer's data cannot be read; save the map in Tiled first");
}

static void append_empty_chunk(Buffer *markup, TiledFormat format, CellRange range) {
    uint32_t *gids = memory_zeroed((size_t)range.columns * range.rows, sizeof *gids);
    buffer_printf(markup, "%s<chunk x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\">",
                  markup->size ? "\n   " : "", range.column, range.row, range.columns, range.rows);
    tiled_pack_block(format, gids, range.columns, range.rows, markup);
    buffer_append_text(markup, "</chunk>");
    free(gids);
}

static bool add_missing_chunks(Job *job, const XmlNode *data, const PaintedCells *cells) {
    ARRAY(CellRange) chunks = {0};
    for (const XmlNode *chunk = data->children; chunk; chunk = chunk->next)
        array_push(&chunks, range_of_chunk(chunk));
    CellRange range = {0, 0, USUAL_CHUNK_SIDE, USUAL_CHUNK_SIDE};
    if (chunks.count && chunks.items[0].columns && chunks.items[0].rows) range = chunks.items[0];
    array_each (cell, cells) {
        bool is_held = !cell->tile.code;
        for (size_t i = chunks.count; !is_held && i-- > 0;)
            is_held = holds(chunks.items[i], cell);
        if (is_held) continue;
        range.column = (int)floor((double)cell->column / range.columns) * range.columns;
        range.row = (int)floor((double)cell->row / range.rows) * range.rows;
        array_push(&chunks, range);
        append_empty_chunk(&job->markup, tiled_format_of(data), range);
    }
    array_free(&chunks);
    if (!job->markup.size) return true;
    xml_text_add_child(job->text, data, job->markup.bytes);
    return job_reopen(job);
}

static bool paint_finite(Job *job, const Layer *layer, const PaintedCells *cells) {
    const XmlNode *map = xml_text_root(job->text);
    CellRange range = layer->range;
    if (!job_stretch_over(job, &range, cells)) return false;
    if (range.columns > layer->range.columns || range.rows > layer->range.rows) {
        range = range_union(
            range, (CellRange){0, 0, (int)number_in(map, "width"), (int)number_in(map, "height")});
        if (!job_resize_map(job, range)) return false;
    }
    const XmlNode *data = find_data(job, layer);
    return paint_block(job, tiled_format_of(data), data, range, cells);
}

bool job_paint_tiled(Job *job, const Layer *layer, const PaintedCells *cells) {
    const XmlNode *data = find_data(job, layer);
    if (!data) return job_refuse(job, "the layer has no data; save the map in Tiled first");
    if (!cells->items[0].tile.is_number)
        return job_refuse(job, "a tile here is Tiled's number for it, or 0 for none");
    if (!xml_child(data, "chunk") && !job->editing->level->is_infinite)
        return paint_finite(job, layer, cells);
    TiledFormat format = tiled_format_of(data);
    if (!add_missing_chunks(job, data, cells)) return false;
    for (const XmlNode *chunk = find_data(job, layer)->children; chunk; chunk = chunk->next)
        if (!paint_block(job, format, chunk, range_of_chunk(chunk), cells)) return false;
    return true;
}
