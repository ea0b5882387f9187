#include "content/images/aseprite_document.h"

#include "base/bytes.h"
#include "content/images/formats.h"
#include "content/images/image_size.h"

#include <string.h>

enum { HEADER_SIZE = 128, FILE_SIGNATURE = 0xa5e0, FRAME_SIGNATURE = 0xf1fa };
enum { FILE_HAS_OPACITY = 1, FILE_COMPOSES_GROUPS = 2 };
enum { LAYER_VISIBLE = 1, LAYER_BACKGROUND = 8, LAYER_REFERENCE = 64 };
enum { CEL_RAW, CEL_LINKED, CEL_PACKED, CEL_TILEMAP };
enum { SLICE_HAS_CENTRE = 1, SLICE_HAS_PIVOT = 2 };
enum { TILESET_HAS_LINK = 1, TILESET_HAS_TILES = 2 };
enum { COLOR_HAS_NAME = 1 };
enum {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_OLDEST_PALETTE = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023,
};

typedef struct {
    AseDocument *document;
    Names *names;
    Sheet *sheet;
    const char *start, *place; /* of the file, and of what is being read */
    unsigned flags;
    bool has_new_palette;
    bool is_open[ASEPRITE_MAX_DEPTH + 1]; /* whether the layers at each depth can be seen */
    Map tileset_by_id;                    /* both plus one */
    uint64_t tileset_pixels, painted;
} Parser;

static bool refuse(const Parser *parser, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

static bool refuse(const Parser *parser, const char *format, ...) {
    const AseDocument *document = parser->document;
    Buffer message = {0};
    if (document->frames.count)
        buffer_printf(&message, "frame %zu, byte %zu: ", document->frames.count,
                      (size_t)(parser->place - parser->start));
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    report_error(document->diagnostics, (Source){document->file->label}, "%s", message.bytes);
    buffer_free(&message);
    return false;
}

static uint32_t take_number(Reader *reader, int size) {
    const char *bytes = reader_take(reader, size);
    return bytes ? (uint32_t)little_endian(bytes, size) : 0;
}

static int take_byte(Reader *reader) {
    return (int)take_number(reader, 1);
}

static int take_word(Reader *reader) {
    return (int)take_number(reader, 2);
}

static uint32_t take_dword(Reader *reader) {
    return take_number(reader, 4);
}

static Reader take_part(Reader *reader, size_t size) {
    const char *bytes = reader_take(reader, size);
    return bytes ? reader_of(bytes, size) : (Reader){.failed = true};
}

static Reader take_text(Reader *reader) {
    return take_part(reader, take_word(reader));
}

/* NULL if it is too long, or holds a zero. */
static Name take_name(const Parser *parser, Reader *reader) {
    Reader text = take_text(reader);
    return text.failed ? "" : names_admit(parser->names, text.next, reader_left(&text));
}

static bool add_painted(Parser *parser, uint64_t pixels) {
    parser->painted += pixels;
    return parser->painted <= ASEPRITE_MAX_PAINTED ||
           refuse(parser, "all layers of all frames may hold at most %d pixels",
                  ASEPRITE_MAX_PAINTED);
}

/* ---- Layers and cels ---- */

static bool place_layer(Parser *parser, AseLayer *layer, int flags) {
    const AseDocument *document = parser->document;
    const AseLayer *before = document->layers.count ? &array_last(&document->layers) : NULL;
    if (layer->depth > (before ? before->depth + (before->kind == ASE_GROUP) : 0))
        return refuse(parser, "a layer is inside a group that is not there");
    if (layer->depth >= ASEPRITE_MAX_DEPTH)
        return refuse(parser, "groups may be nested at most %d deep", ASEPRITE_MAX_DEPTH);
    layer->is_shown =
        parser->is_open[layer->depth] && (flags & LAYER_VISIBLE) && !(flags & LAYER_REFERENCE);
    parser->is_open[layer->depth + 1] = layer->is_shown;
    size_t frame_count = parser->sheet->frames.count;
    if ((document->layers.count + 1) * (uint64_t)frame_count > ASEPRITE_MAX_CELS)
        return refuse(parser, "frames times layers may be at most %d", ASEPRITE_MAX_CELS);
    if (layer->kind != ASE_GROUP || !document->composes_groups || !layer->is_shown) return true;
    uint64_t area = (uint64_t)document->width * document->height;
    if (area * (layer->depth + 1) > ASEPRITE_MAX_PIXELS)
        return refuse(parser, "groups are nested too deep for frames of this size");
    return add_painted(parser, area * frame_count);
}

static bool read_layer(Parser *parser, Reader *chunk) {
    AseDocument *document = parser->document;
    int flags = take_word(chunk);
    int kind = take_word(chunk);
    AseLayer layer = {.depth = take_word(chunk), .is_background = flags & LAYER_BACKGROUND};
    reader_take(chunk, 4);
    int blend = take_word(chunk);
    layer.opacity = take_byte(chunk);
    reader_take(chunk, 3);
    take_text(chunk);
    if (kind > ASE_TILEMAP_LAYER) return refuse(parser, "a layer is of the unknown kind %d", kind);
    if (blend >= ASE_BLEND_COUNT)
        return refuse(parser, "a layer has the unknown blend mode %d", blend);
    layer.kind = kind;
    layer.blend = layer.is_background ? ASE_NORMAL : blend;
    if (layer.is_background || !(parser->flags & FILE_HAS_OPACITY)) layer.opacity = 255;
    if (kind == ASE_TILEMAP_LAYER) {
        const MapSlot *slot = map_find(&parser->tileset_by_id, (uint64_t)take_dword(chunk) + 1);
        if (!slot) return refuse(parser, "a tilemap layer's tileset is not in the file");
        layer.tileset = slot->number - 1;
    }
    if (!place_layer(parser, &layer, flags)) return false;
    array_push(&document->layers, layer);
    return true;
}

const AseCel *ase_document_cel(const AseDocument *document, size_t frame, size_t layer) {
    const MapSlot *slot = map_find(&document->frames.items[frame].cels, layer + 1);
    return slot ? &document->cels.items[slot->number - 1] : NULL;
}

static bool read_cel_contents(Parser *parser, Reader *chunk, size_t layer, int kind, AseCel *cel) {
    const AseDocument *document = parser->document;
    if (kind == CEL_LINKED) {
        size_t frame = take_word(chunk);
        const AseCel *linked =
            frame < document->frames.count ? ase_document_cel(document, frame, layer) : NULL;
        if (!linked)
            return refuse(parser, "a cel is linked to frame %zu, which has none", frame + 1);
        *cel = *linked;
        return true;
    }
    AseLayerKind layer_kind = kind == CEL_TILEMAP ? ASE_TILEMAP_LAYER : ASE_IMAGE_LAYER;
    if (kind > CEL_TILEMAP || document->layers.items[layer].kind != layer_kind)
        return refuse(parser, "layer %zu cannot hold a cel of kind %d", layer + 1, kind);
    cel->width = take_word(chunk);
    cel->height = take_word(chunk);
    cel->is_packed = kind != CEL_RAW;
    if (kind == CEL_TILEMAP) {
        int bits = take_word(chunk);
        if (bits != 32) return refuse(parser, "a tilemap has %d bits a tile, and not 32", bits);
        cel->tile_mask = take_dword(chunk);
        cel->flip_x_mask = take_dword(chunk);
        cel->flip_y_mask = take_dword(chunk);
        cel->flip_diagonal_mask = take_dword(chunk);
        reader_take(chunk, 10);
    }
    cel->data = *chunk;
    return true;
}

static bool read_cel(Parser *parser, Reader *chunk) {
    AseDocument *document = parser->document;
    size_t index = take_word(chunk);
    int x = (int16_t)take_word(chunk);
    int y = (int16_t)take_word(chunk);
    int opacity = take_byte(chunk);
    int kind = take_word(chunk);
    int z = (int16_t)take_word(chunk);
    reader_take(chunk, 5);
    if (index >= document->layers.count)
        return refuse(parser, "a cel is on layer %zu, which is not there", index + 1);
    AseCel cel = {0};
    if (!read_cel_contents(parser, chunk, index, kind, &cel)) return false;
    cel.x = x;
    cel.y = y;
    cel.z = z;
    cel.opacity = opacity;
    array_push(&document->cels, cel);
    map_insert(&array_last(&document->frames).cels, index + 1)->number = document->cels.count;

    const AseLayer *layer = &document->layers.items[index];
    if (!layer->is_shown) return true;
    uint64_t pixels = (uint64_t)cel.width * cel.height;
    if (layer->kind == ASE_TILEMAP_LAYER) {
        const AseTileset *tileset = &document->tilesets.items[layer->tileset];
        pixels *= (uint64_t)tileset->tile_width * tileset->tile_height;
    }
    if (pixels > ASEPRITE_MAX_PIXELS)
        return refuse(parser, "a cel may hold at most %d pixels", ASEPRITE_MAX_PIXELS);
    return add_painted(parser, pixels);
}

static bool read_tileset(Parser *parser, Reader *chunk) {
    uint64_t id = take_dword(chunk);
    uint32_t flags = take_dword(chunk);
    AseTileset tileset = {.tile_count = take_dword(chunk)};
    tileset.tile_width = take_word(chunk);
    tileset.tile_height = take_word(chunk);
    reader_take(chunk, 16);
    take_text(chunk);
    if (flags & TILESET_HAS_LINK) reader_take(chunk, 8);
    if (!(flags & TILESET_HAS_TILES))
        return refuse(parser, "a tileset's tiles are in another file, which Troupe does not read");
    tileset.packed = take_part(chunk, take_dword(chunk));
    uint64_t area = (uint64_t)tileset.tile_width * tileset.tile_height;
    if (!area) return refuse(parser, "a tileset's tiles have no size");
    parser->tileset_pixels += area * tileset.tile_count;
    if (parser->tileset_pixels > ASEPRITE_MAX_PIXELS)
        return refuse(parser, "tilesets may hold at most %d pixels", ASEPRITE_MAX_PIXELS);
    array_push(&parser->document->tilesets, tileset);
    map_insert(&parser->tileset_by_id, id + 1)->number = parser->document->tilesets.count;
    return true;
}

/* ---- Palettes ---- */

/* This frame's own, which later frames keep. */
static uint32_t *colors_to_change(AseDocument *document) {
    AseFrame *frame = &array_last(&document->frames);
    if (document->frames.count > 1 && frame[-1].palette == frame->palette) {
        array_push(&document->palettes, array_last(&document->palettes));
        frame->palette++;
    }
    return array_last(&document->palettes).colors;
}

static void read_palette(Parser *parser, Reader *chunk) {
    uint32_t *colors = colors_to_change(parser->document);
    take_dword(chunk);
    uint32_t first = take_dword(chunk);
    uint32_t last = take_dword(chunk);
    reader_take(chunk, 8);
    for (uint32_t index = first; index <= last && index < 256; index++) {
        int flags = take_word(chunk);
        const char *color = reader_take(chunk, 4);
        if (color) colors[index] = ase_color_of_bytes((const uint8_t *)color);
        if (flags & COLOR_HAS_NAME) take_text(chunk);
    }
    parser->has_new_palette = true;
}

static void read_old_palette(Parser *parser, Reader *chunk, bool has_six_bits) {
    if (parser->has_new_palette) return;
    uint32_t *colors = colors_to_change(parser->document);
    size_t index = 0;
    for (int packets = take_word(chunk); packets > 0 && !chunk->failed; packets--) {
        index += take_byte(chunk);
        int count = take_byte(chunk);
        for (int i = 0; i < (count ? count : 256); i++, index++) {
            uint8_t color[4] = {[3] = 255};
            for (int channel = 0; channel < 3; channel++) {
                int value = take_byte(chunk);
                color[channel] = has_six_bits ? value << 2 | value >> 4 : value;
            }
            if (index < 256) colors[index] = ase_color_of_bytes(color);
        }
    }
}

/* ---- Tags and slices ---- */

static bool read_tags(Parser *parser, Reader *chunk) {
    int count = take_word(chunk);
    reader_take(chunk, 8);
    for (int i = 0; i < count; i++) {
        TagDef tag = {.from = take_word(chunk)};
        tag.to = take_word(chunk);
        int direction = take_byte(chunk);
        tag.direction = direction <= TAG_PING_PONG_REVERSE ? direction : TAG_FORWARD;
        tag.repeats = take_word(chunk);
        reader_take(chunk, 10);
        tag.name = take_name(parser, chunk);
        if (chunk->failed) break;
        if (!tag.name) return refuse(parser, "a tag's name is too long, or is not text");
        /* Aseprite itself may leave a tag reaching past the last frame. */
        uint32_t last = parser->sheet->frames.count - 1;
        if (tag.from <= last && tag.to > last) tag.to = last;
        const char *fault = sheet_add_tag(parser->sheet, tag);
        if (fault) return refuse(parser, "tag '%s': %s", tag.name, fault);
    }
    return true;
}

static bool read_slice(Parser *parser, Reader *chunk) {
    uint32_t count = take_dword(chunk);
    uint32_t flags = take_dword(chunk);
    take_dword(chunk);
    Name name = take_name(parser, chunk);
    if (!name) return refuse(parser, "a slice's name is too long, or is not text");
    if (count) sheet_add_slice(parser->sheet, name);
    for (uint32_t i = 0; i < count; i++) {
        SliceKey key = {.frame = take_dword(chunk)};
        key.x = (int32_t)take_dword(chunk);
        key.y = (int32_t)take_dword(chunk);
        key.width = (int32_t)take_dword(chunk);
        key.height = (int32_t)take_dword(chunk);
        if (flags & SLICE_HAS_CENTRE) reader_take(chunk, 16);
        if (flags & SLICE_HAS_PIVOT) {
            key.pivot_x = (float)((int32_t)take_dword(chunk) - key.width / 2.0);
            key.pivot_y = (float)((int32_t)take_dword(chunk) - key.height / 2.0);
        }
        if (chunk->failed) break;
        const char *fault = sheet_add_slice_key(parser->sheet, key);
        if (fault) return refuse(parser, "slice '%s': %s", name, fault);
    }
    return true;
}

/* ---- The file ---- */

/* Chunks of other kinds, such as colour profiles and user data, change no pixel. */
static bool read_chunk(Parser *parser, int kind, Reader *chunk) {
    switch (kind) {
    case CHUNK_LAYER: return read_layer(parser, chunk);
    case CHUNK_CEL: return read_cel(parser, chunk);
    case CHUNK_TILESET: return read_tileset(parser, chunk);
    case CHUNK_TAGS: return !parser->names || read_tags(parser, chunk);
    case CHUNK_SLICE: return !parser->names || read_slice(parser, chunk);
    case CHUNK_PALETTE: read_palette(parser, chunk); return true;
    case CHUNK_OLD_PALETTE:
    case CHUNK_OLDEST_PALETTE:
        read_old_palette(parser, chunk, kind == CHUNK_OLDEST_PALETTE);
        return true;
    default: return true;
    }
}

/* A frame or a chunk, whose size counts its own four bytes. */
static Reader take_block(Parser *parser, Reader *reader) {
    parser->place = reader->next;
    uint32_t size = take_dword(reader);
    return take_part(reader, size >= 4 ? size - 4 : SIZE_MAX);
}

static bool read_frame(Parser *parser, Reader *file, ImageFrame *shown) {
    AseDocument *document = parser->document;
    array_push(&document->frames, (AseFrame){document->palettes.count - 1});
    Reader frame = take_block(parser, file);
    int signature = take_word(&frame);
    uint32_t few_chunks = take_word(&frame);
    int milliseconds = take_word(&frame);
    reader_take(&frame, 2);
    uint32_t chunks = take_dword(&frame);
    if (frame.failed) return refuse(parser, "the file is cut short");
    if (signature != FRAME_SIGNATURE) return refuse(parser, "the frame's header is damaged");
    if (milliseconds) shown->milliseconds = milliseconds;
    for (uint32_t left = chunks ? chunks : few_chunks; left > 0; left--) {
        Reader chunk = take_block(parser, &frame);
        int kind = take_word(&chunk);
        if (chunk.failed) return refuse(parser, "a chunk reaches past the end of its frame");
        if (!read_chunk(parser, kind, &chunk)) return false;
        if (chunk.failed) return refuse(parser, "a chunk of kind 0x%04x is cut short", kind);
    }
    return true;
}

/* As near to a square as may be, which suits the textures of a graphics card. */
static bool lay_out_frames(Parser *parser, int count, int milliseconds) {
    AseDocument *document = parser->document;
    int64_t width = document->width, height = document->height;
    if (!count || !width || !height) return refuse(parser, "the sprite has no frames, or no size");
    int64_t columns = 1;
    while (columns < count && (columns + 1) * width <= IMAGE_MAX_SIDE &&
           columns * columns * width < count * height)
        columns++;
    int64_t rows = (count + columns - 1) / columns;
    if (width * height * count > ASEPRITE_MAX_PIXELS || width > IMAGE_MAX_SIDE ||
        rows * height > IMAGE_MAX_SIDE)
        return refuse(parser,
                      "the sprite is %dx%d in %d frames; the limits are %d a side and %d pixels "
                      "in all",
                      document->width, document->height, count, IMAGE_MAX_SIDE,
                      ASEPRITE_MAX_PIXELS);
    document->columns = (int)columns;
    document->rows = (int)rows;
    for (int i = 0; i < count; i++)
        array_push(&parser->sheet->frames,
                   (ImageFrame){document->file, i % columns * width, i / columns * height, width,
                                height, .milliseconds = milliseconds});
    return true;
}

static bool read_header(Parser *parser, Reader *file) {
    AseDocument *document = parser->document;
    Reader header = take_part(file, HEADER_SIZE);
    reader_take(&header, 6);
    int frame_count = take_word(&header);
    document->width = take_word(&header);
    document->height = take_word(&header);
    int bits = take_word(&header);
    parser->flags = take_dword(&header);
    int milliseconds = take_word(&header);
    reader_take(&header, 8);
    document->clear_index = take_byte(&header);
    document->pixel_size = bits / 8;
    document->composes_groups = parser->flags & FILE_COMPOSES_GROUPS;
    if (header.failed) return refuse(parser, "the file is cut short in its header");
    if (bits != 8 && bits != 16 && bits != 32)
        return refuse(parser, "the header gives %d bits a pixel, and not 8, 16 or 32", bits);
    return lay_out_frames(parser, frame_count, milliseconds);
}

bool ase_document_read(AseDocument *document, const Buffer *bytes, Names *names, Sheet *sheet) {
    Parser parser = {document, names, sheet, buffer_text(bytes), .is_open = {true}};
    Reader file = reader_of(parser.start, bytes->size);
    array_push(&document->palettes, (AsePalette){0});
    bool fine = read_header(&parser, &file);
    for (size_t i = 0; fine && i < sheet->frames.count; i++)
        fine = read_frame(&parser, &file, &sheet->frames.items[i]);
    map_free(&parser.tileset_by_id);
    return fine;
}

void ase_document_free(AseDocument *document) {
    array_each (frame, &document->frames)
        map_free(&frame->cels);
    array_free(&document->layers);
    array_free(&document->tilesets);
    array_free(&document->cels);
    array_free(&document->palettes);
    array_free(&document->frames);
}

bool file_is_aseprite(const File *file) {
    char start[6];
    return path_is_aseprite(file->path) && files_peek(file, start, sizeof start) == sizeof start &&
           little_endian(start + 4, 2) == FILE_SIGNATURE;
}

bool aseprite_read_sheet(const File *file, const Buffer *bytes, Names *names,
                         Diagnostics *diagnostics, Sheet *sheet) {
    AseDocument document = {file, diagnostics};
    bool fine = ase_document_read(&document, bytes, names, sheet);
    ase_document_free(&document);
    return fine;
}
