/* The cells of a tile layer, in each of Tiled's encodings. */
#include "base/bytes.h"
#include "levels/decompress.h"
#include "levels/tiled/tiled.h"
#include "levels/tiled/tiled_blocks.h"

#include <ctype.h>
#include <string.h>

enum { RECENT_GIDS = 1024, BLOCK_SIDE = 16 };

typedef struct {
    Reading *reading;
    int encoding, compression;
    const XmlNode *node; /* the <data>, or one <chunk> of it */
    CellRange range;
    uint32_t *gids;
    size_t count;
} Block;

static bool check_size(const Block *block, Decompressed result) {
    if (result == DECOMPRESSED_EXACTLY) return true;
    report_error(block->reading->diagnostics, block->node->source,
                 "the tile data %s its %d by %d cells", decompressed_fault(result),
                 block->range.columns, block->range.rows);
    return false;
}

static bool check_count(const Block *block, size_t found, size_t wanted) {
    if (found == wanted) return true;
    return check_size(block, found < wanted ? DECOMPRESSED_LESS : DECOMPRESSED_MORE);
}

static bool refuse_text(const Block *block, const char *at, const char *wanted) {
    Source source = block->node->source;
    for (const char *next = block->node->text; next < at; next++)
        source.line += *next == '\n';
    report_error(block->reading->diagnostics, source, "the tile data has '%.*s' where %s belongs",
                 (int)lesser(12, (double)strcspn(at, "\r\n")), at, wanted);
    return false;
}

static const char *skip_space(const char *text) {
    while (*text == ' ' || *text == '\n' || *text == '\r' || *text == '\t')
        text++;
    return text;
}

static bool read_csv(const Block *block) {
    size_t found = 0;
    for (const char *next = skip_space(block->node->text); *next; found++) {
        const char *start = next;
        uint64_t gid = 0;
        for (; *next >= '0' && *next <= '9' && gid <= UINT32_MAX; next++)
            gid = gid * 10 + (*next - '0');
        if (next == start || gid > UINT32_MAX) return refuse_text(block, start, "a tile number");
        if (found < block->count) block->gids[found] = (uint32_t)gid;
        /* A program may write 12 as 12.0 in JSON. */
        if (next[0] == '.' && next[1] == '0' && !isdigit((unsigned char)next[2])) next += 2;
        if (*next != ',') next = skip_space(next);
        if (*next == ',') next = skip_space(next + 1);
    }
    return check_count(block, found, block->count);
}

static bool read_elements(const Block *block) {
    size_t found = 0;
    for (const XmlNode *tile = block->node->children; tile; tile = tile->next) {
        if (!xml_is(tile, "tile")) continue;
        double gid = read_within(block->reading, tile, "gid", 0, 0, UINT32_MAX);
        if (found < block->count) block->gids[found] = (uint32_t)gid;
        found++;
    }
    /* Tiled takes a layer with no data as empty. */
    return (!found && !*skip_space(block->node->text)) || check_count(block, found, block->count);
}

static bool decode_base64(const Block *block, Buffer *bytes) {
    uint8_t digit_plus_one[256] = {0};
    for (uint8_t i = 0; BASE64_DIGITS[i]; i++)
        digit_plus_one[(uint8_t)BASE64_DIGITS[i]] = i + 1;
    const char *text = block->node->text;
    char *out = buffer_extend(bytes, strlen(text));
    uint32_t bits = 0;
    int bit_count = 0;
    for (; *text; text++) {
        uint8_t digit = digit_plus_one[(uint8_t)*text];
        if (!digit && (*text == '=' || isspace((unsigned char)*text))) continue;
        if (!digit) return refuse_text(block, text, "base64");
        bits = bits << 6 | (digit - 1U);
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        *out++ = (char)(bits >> bit_count);
    }
    buffer_truncate(bytes, out - bytes->bytes);
    return true;
}

static bool unpack(const Block *block, Packed packed) {
    size_t size = block->count * sizeof *block->gids;
    if (block->compression == COMPRESSION_ZSTD)
        return check_size(block, decompress_zstd(packed, block->gids, size));
    if (block->compression != COMPRESSION_NONE)
        return check_size(block, decompress_zlib(packed, block->gids, size));
    if (packed.size == size && size) memcpy(block->gids, packed.bytes, size);
    return check_count(block, packed.size, size);
}

static bool read_base64(const Block *block) {
    Buffer bytes = {0};
    bool fine = decode_base64(block, &bytes) && unpack(block, (Packed){bytes.bytes, bytes.size});
    buffer_free(&bytes);
    for (size_t i = 0; fine && i < block->count; i++)
        block->gids[i] = (uint32_t)little_endian(&block->gids[i], sizeof *block->gids);
    return fine;
}

static bool read_gids(const Block *block) {
    if (block->encoding == ENCODING_CSV) return read_csv(block);
    return block->encoding == ENCODING_BASE64 ? read_base64(block) : read_elements(block);
}

static Cell use_tile(Tiled *tiled, Layer *layer, uint32_t gid) {
    Cell cell = tiled_cell(tiled, &tiled->scope, gid, layer->source);
    layer_make_room(layer, &tiled->reading->level->arts.items[cell_art(cell)]);
    return cell;
}

/* The block's gids may be the layer's own cells. */
static void store_cells(Tiled *tiled, Layer *layer, const Block *block) {
    struct {
        uint32_t number;
        Cell art;
    } recent[RECENT_GIDS] = {0};
    const uint32_t *gid = block->gids;
    for (int row = 0; row < block->range.rows; row++) {
        Cell *cell = layer_cell(layer, block->range.column, block->range.row + row);
        for (int column = 0; column < block->range.columns; column++, gid++, cell++) {
            uint32_t number = cell_art(*gid);
            size_t slot = number % RECENT_GIDS;
            if (recent[slot].number != number) {
                recent[slot].number = number;
                recent[slot].art = use_tile(tiled, layer, number);
            }
            *cell = (recent[slot].art | (*gid & CELL_FLAGS)) * (number != 0); /* without a branch */
        }
    }
}

static CellRange range_of(Reading *reading, const XmlNode *node, CellRange otherwise) {
    return (CellRange){read_integer(reading, node, "x", 0, -TILED_MAX_INDEX, TILED_MAX_INDEX),
                       read_integer(reading, node, "y", 0, -TILED_MAX_INDEX, TILED_MAX_INDEX),
                       read_integer(reading, node, "width", otherwise.columns, 0, TILED_MAX_INDEX),
                       read_integer(reading, node, "height", otherwise.rows, 0, TILED_MAX_INDEX)};
}

/* Tiled measures an infinite map in its own blocks, whatever the size of the file's chunks. */
static void note_painted(Tiled *tiled, const Block *block) {
    CellRange range = block->range;
    for (int row = range.row; row < range.row + range.rows; row++) {
        const uint32_t *gid = &block->gids[(size_t)(row - range.row) * range.columns];
        for (int column = range.column; column < range.column + range.columns; column++, gid++) {
            if (!*gid) continue;
            CellRange own = {column & -BLOCK_SIDE, row & -BLOCK_SIDE, BLOCK_SIDE, BLOCK_SIDE};
            tiled->painted = range_union(tiled->painted, own);
        }
    }
}

static void read_chunks(Tiled *tiled, const XmlNode *data, Layer *layer, Block block) {
    Reading *reading = tiled->reading;
    CellRange whole = {0};
    double area = 0;
    for (const XmlNode *chunk = data->children; chunk; chunk = chunk->next) {
        CellRange range = range_of(reading, chunk, (CellRange){0});
        whole = range_union(whole, range);
        area += (double)range.columns * range.rows;
    }
    if (area > (double)whole.columns * whole.rows) {
        report_error(reading->diagnostics, data->source, "the layer's chunks overlap");
        return;
    }
    if (!reading_make_cells(reading, layer, whole)) return;
    for (block.node = data->children; block.node; block.node = block.node->next) {
        block.range = range_of(reading, block.node, (CellRange){0});
        block.count = (size_t)block.range.columns * block.range.rows;
        if (!block.count) continue;
        block.gids = memory_zeroed(block.count, sizeof *block.gids);
        if (read_gids(&block)) {
            store_cells(tiled, layer, &block);
            note_painted(tiled, &block);
        }
        free(block.gids);
    }
}

static int read_option(Reading *reading, const XmlNode *data, const char *name,
                       const char *const *choices) {
    const char *text = xml_attribute(data, name);
    return text && *text ? read_choice(reading, data, name, choices, -1) : 0;
}

static Block block_of(Reading *reading, const XmlNode *data) {
    return (Block){
        .reading = reading,
        .encoding = read_option(reading, data, "encoding", NAME_LIST("xml", "csv", "base64")),
        .compression =
            read_option(reading, data, "compression", NAME_LIST("none", "zlib", "gzip", "zstd")),
        .node = data,
    };
}

TiledFormat tiled_format_of(const XmlNode *data) {
    Diagnostics unheard = {0};
    Block block = block_of(&(Reading){.diagnostics = &unheard}, data);
    diagnostics_free(&unheard);
    return (TiledFormat){block.encoding, block.compression};
}

bool tiled_unpack_block(TiledFormat format, const XmlNode *node, uint32_t *gids, size_t count) {
    Diagnostics unheard = {0};
    Block block = {&(Reading){.diagnostics = &unheard}, format.encoding, format.compression, node,
                   .count = count};
    block.gids = gids;
    bool fine = read_gids(&block);
    diagnostics_free(&unheard);
    return fine;
}

void tiled_read_cells(Tiled *tiled, const XmlNode *node, Layer *layer) {
    Reading *reading = tiled->reading;
    const XmlNode *data = xml_child(node, "data");
    if (!data) return;
    Block block = block_of(reading, data);
    if (block.encoding < 0 || block.compression < 0) return;
    if (xml_child(data, "chunk")) {
        read_chunks(tiled, data, layer, block);
        return;
    }
    if (tiled->infinite && !data->children && !*skip_space(data->text)) return;
    block.range = range_of(reading, node, tiled->range);
    if (!reading_make_cells(reading, layer, block.range)) return;
    block.gids = layer->cells;
    block.count = (size_t)block.range.columns * block.range.rows;
    if (read_gids(&block) && block.count)
        store_cells(tiled, layer, &block);
    else
        layer->range = (CellRange){0};
}
