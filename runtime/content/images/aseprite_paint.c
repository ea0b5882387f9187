/* Flattens the layers of each frame of an Aseprite file. */
#include "base/bytes.h"
#include "content/images/aseprite_document.h"

#include <string.h>
#include <zlib.h>

enum { TILE_SIZE = 4 };

/* One frame's worth of pixels. */
typedef struct {
    uint32_t *pixels;
    size_t stride;
} Surface;

typedef struct {
    const AseDocument *document;
    size_t frame;
    Buffer cel;
    Buffer *tilesets;
    ARRAY(uint32_t) row;
} Painter;

/* What is painted next: a cel, or a whole group. */
typedef struct {
    size_t layer;
    int z;
} Coat;

/* zlib makes at most this many bytes of one, so a false size is seen before memory is taken. */
enum { MAX_PACKING = 1032 };

static bool unpack(Reader data, bool is_packed, size_t size, Buffer *out) {
    buffer_truncate(out, 0);
    if (!size) return true;
    if (reader_left(&data) < (is_packed ? size / MAX_PACKING : size)) return false;
    if (!is_packed) {
        buffer_append(out, data.next, size);
        return true;
    }
    uLongf made = size;
    Bytef *bytes = (Bytef *)buffer_extend(out, size);
    return uncompress(bytes, &made, (const Bytef *)data.next, reader_left(&data)) == Z_OK &&
           made == size;
}

static uint32_t color_at(const Painter *painter, const AseLayer *layer, const Buffer *pixels,
                         size_t index) {
    const AseDocument *document = painter->document;
    const uint8_t *bytes = (const uint8_t *)pixels->bytes + index * document->pixel_size;
    if (document->pixel_size == 4) return ase_color_of_bytes(bytes);
    if (document->pixel_size == 2) return (uint32_t)bytes[1] << 24 | bytes[0] * 0x010101U;
    if (*bytes == document->clear_index && !layer->is_background) return 0;
    return document->palettes.items[document->frames.items[painter->frame].palette].colors[*bytes];
}

static uint32_t tile_color_at(const Painter *painter, const AseLayer *layer, const AseCel *cel,
                              int x, int y) {
    const AseTileset *tileset = &painter->document->tilesets.items[layer->tileset];
    int width = tileset->tile_width, height = tileset->tile_height;
    size_t cell = (size_t)(y / height) * cel->width + x / width;
    uint32_t tile = little_endian(painter->cel.bytes + cell * TILE_SIZE, TILE_SIZE);
    int across = tile & cel->flip_x_mask ? width - 1 - x % width : x % width;
    int down = tile & cel->flip_y_mask ? height - 1 - y % height : y % height;
    int column = tile & cel->flip_diagonal_mask ? down : across;
    int row = tile & cel->flip_diagonal_mask ? across : down;
    size_t index = tile & cel->tile_mask;
    if (index >= tileset->tile_count || column >= width || row >= height) return 0;
    return color_at(painter, layer, &painter->tilesets[layer->tileset],
                    (index * height + row) * width + column);
}

/* Grey has no hue, so those modes are normal there. */
static AseBlend blend_of(const AseDocument *document, const AseLayer *layer) {
    bool takes_hue = layer->blend >= ASE_HUE && layer->blend <= ASE_LUMINOSITY;
    return document->pixel_size == 2 && takes_hue ? ASE_NORMAL : layer->blend;
}

static bool paint_cel(Painter *painter, size_t index, Surface surface) {
    const AseDocument *document = painter->document;
    const AseLayer *layer = &document->layers.items[index];
    const AseCel *cel = ase_document_cel(document, painter->frame, index);
    const AseTileset *tileset =
        layer->kind == ASE_TILEMAP_LAYER ? &document->tilesets.items[layer->tileset] : NULL;
    size_t size = (size_t)cel->width * cel->height * (tileset ? TILE_SIZE : document->pixel_size);
    if (!unpack(cel->data, cel->is_packed, size, &painter->cel)) {
        report_error(document->diagnostics, (Source){document->file->label},
                     "frame %zu, layer %zu: the cel's pixels are damaged", painter->frame + 1,
                     index + 1);
        return false;
    }
    double width = (double)cel->width * (tileset ? tileset->tile_width : 1);
    double height = (double)cel->height * (tileset ? tileset->tile_height : 1);
    int left = cel->x > 0 ? cel->x : 0, right = (int)lesser(cel->x + width, document->width);
    int top = cel->y > 0 ? cel->y : 0, bottom = (int)lesser(cel->y + height, document->height);
    for (int y = top; y < bottom && left < right; y++) {
        size_t row_start = (size_t)(y - cel->y) * cel->width;
        for (int x = left; x < right; x++)
            painter->row.items[x - left] =
                tileset ? tile_color_at(painter, layer, cel, x - cel->x, y - cel->y)
                        : color_at(painter, layer, &painter->cel, row_start + (x - cel->x));
        ase_blend_row(surface.pixels + y * surface.stride + left, painter->row.items, right - left,
                      blend_of(document, layer), ase_multiply(cel->opacity, layer->opacity));
    }
    return true;
}

static bool paint_layers(Painter *painter, size_t first, int depth, Surface surface);

static bool paint_group(Painter *painter, size_t index, Surface surface) {
    const AseDocument *document = painter->document;
    const AseLayer *group = &document->layers.items[index];
    size_t width = document->width;
    Surface own = {memory_zeroed(width * document->height, sizeof *own.pixels), width};
    bool fine = paint_layers(painter, index + 1, group->depth + 1, own);
    for (int y = 0; y < document->height; y++)
        ase_blend_row(surface.pixels + y * surface.stride, own.pixels + y * width, width,
                      blend_of(document, group), group->opacity);
    free(own.pixels);
    return fine;
}

/* A cel's z-index moves it past that many layers. */
static int compare_coats(const void *a, const void *b) {
    const Coat *left = a;
    const Coat *right = b;
    int order = ((int)left->layer + left->z) - ((int)right->layer + right->z);
    return order ? order : left->z - right->z;
}

/* Those from `first` to the end of the group that they are in. */
static bool paint_layers(Painter *painter, size_t first, int depth, Surface surface) {
    const AseDocument *document = painter->document;
    ARRAY(Coat) coats = {0};
    for (size_t i = first; i < document->layers.count; i++) {
        const AseLayer *layer = &document->layers.items[i];
        if (layer->depth < depth) break;
        if (!layer->is_shown || (document->composes_groups && layer->depth > depth)) continue;
        const AseCel *cel = ase_document_cel(document, painter->frame, i);
        if (cel || (layer->kind == ASE_GROUP && document->composes_groups))
            array_push(&coats, (Coat){i, cel ? cel->z : 0});
    }
    array_sort(&coats, compare_coats);
    bool fine = true;
    array_each (coat, &coats) {
        bool is_group = document->layers.items[coat->layer].kind == ASE_GROUP;
        fine = fine && (is_group ? paint_group : paint_cel)(painter, coat->layer, surface);
    }
    array_free(&coats);
    return fine;
}

static bool unpack_tilesets(Painter *painter) {
    const AseDocument *document = painter->document;
    for (size_t i = 0; i < document->tilesets.count; i++) {
        const AseTileset *tileset = &document->tilesets.items[i];
        size_t pixels = tileset->tile_count * tileset->tile_width * tileset->tile_height;
        if (unpack(tileset->packed, true, pixels * document->pixel_size, &painter->tilesets[i]))
            continue;
        report_error(document->diagnostics, (Source){document->file->label},
                     "tileset %zu: its pixels are damaged", i + 1);
        return false;
    }
    return true;
}

static bool paint_frames(const AseDocument *document, const Sheet *sheet,
                         AsepritePicture *picture) {
    picture->width = document->columns * document->width;
    picture->height = document->rows * document->height;
    size_t stride = picture->width;
    picture->pixels = memory_zeroed(stride * picture->height, sizeof *picture->pixels);
    Painter painter = {document};
    painter.tilesets = memory_zeroed(document->tilesets.count, sizeof *painter.tilesets);
    array_reserve(&painter.row, (size_t)document->width);
    bool fine = unpack_tilesets(&painter);
    for (; fine && painter.frame < sheet->frames.count; painter.frame++) {
        const ImageFrame *place = &sheet->frames.items[painter.frame];
        Surface surface = {picture->pixels + place->y * stride + place->x, stride};
        fine = paint_layers(&painter, 0, 0, surface);
    }
    for (size_t i = 0; i < document->tilesets.count; i++)
        buffer_free(&painter.tilesets[i]);
    free(painter.tilesets);
    buffer_free(&painter.cel);
    array_free(&painter.row);
    return fine;
}

bool aseprite_paint(const File *file, const Buffer *bytes, Diagnostics *diagnostics,
                    AsepritePicture *picture) {
    *picture = (AsepritePicture){0};
    AseDocument document = {file, diagnostics};
    Sheet sheet = {0};
    bool fine = ase_document_read(&document, bytes, NULL, &sheet) &&
                paint_frames(&document, &sheet, picture);
    sheet_free(&sheet);
    ase_document_free(&document);
    return fine;
}
