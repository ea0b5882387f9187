/* A WWD file's planes, and the attributes that make their tiles collide. */
#include "base/hash.h"
#include "content/images/image_size.h"
#include "levels/claw/claw.h"

#include <ctype.h>
#include <string.h>

enum { HEADER_TILE_FOLDER = 464, TILE_FOLDER_SIZE = 128, HEADER_ATTRIBUTES = 740 };

enum {
    PLANE_FLAGS = 8,
    PLANE_NAME = 16,
    PLANE_NAME_SIZE = 64,
    PLANE_TILE_WIDTH = 88,
    PLANE_TILE_HEIGHT = 92,
    PLANE_COLUMNS = 96,
    PLANE_ROWS = 100,
    PLANE_SCROLL_X = 112,
    PLANE_SCROLL_Y = 116,
    PLANE_SET_COUNT = 124,
    PLANE_CELLS = 132,
    PLANE_SETS = 136,
    PLANE_Z = 144,
};

enum { FLAG_MAIN = 1, FLAG_HIDDEN = 2, FLAG_REPEAT_X = 4, FLAG_REPEAT_Y = 8 };
enum {
    TABLE_HEADER_SIZE = 32,
    TABLE_COUNT = 8,
    RECORD_HEADER_SIZE = 16,
    RECORD_WIDTH = 8,
    RECORD_HEIGHT = 12
};
enum { RECORD_UNIFORM = 1, RECORD_RECTANGLE, RECORD_MASK };
enum { TILE_NUMBERS = 1 << 16, MAX_IMAGE_SETS = 16, LARGEST_SPECK = 3 };

static const uint32_t CELL_EMPTY = 0xffffffff;
static const uint32_t CELL_FILLED = 0xeeeeeeee;
static const uint32_t FILL_COLOR = 0x14161fff;
static const uint32_t SCENERY_COLOR = 0x8fa3d900;

typedef struct {
    Claw *claw;
    ARRAY(const uint8_t *) records; /* by tile number */
    TilePieces pieces;
    /* Of the plane being read: */
    Layer *layer;
    uint32_t set_count;
    Map file_by_cell, art_by_cell; /* both keyed by a cell's value + 1 */
} Planes;

static bool index_attributes(Planes *planes) {
    const Claw *claw = planes->claw;
    uint64_t offset = claw_unsigned(claw->bytes + HEADER_ATTRIBUTES);
    if (!offset) return true;
    const uint8_t *table = claw_part(claw, offset, TABLE_HEADER_SIZE, "the tile attributes");
    if (!table) return false;
    offset += TABLE_HEADER_SIZE;
    for (uint32_t tile = 0; tile < claw_unsigned(table + TABLE_COUNT) && tile < TILE_NUMBERS;
         tile++) {
        const uint8_t *record = claw_part(claw, offset, RECORD_HEADER_SIZE, "a tile's attributes");
        if (!record) return false;
        uint32_t kind = claw_unsigned(record);
        if (kind < RECORD_UNIFORM || kind > RECORD_MASK) {
            report_error(claw->reading->diagnostics, claw->source,
                         "the attributes of tile %u are of an unknown kind, %u", tile, kind);
            return false;
        }
        uint64_t size =
            (uint64_t)claw_unsigned(record + RECORD_WIDTH) * claw_unsigned(record + RECORD_HEIGHT);
        if (kind != RECORD_MASK) size = (kind == RECORD_UNIFORM ? 1 : 6) * sizeof(uint32_t);
        offset += RECORD_HEADER_SIZE;
        if (!claw_part(claw, offset, size, "a tile's attributes")) return false;
        offset += size;
        array_push(&planes->records, record);
    }
    return true;
}

static Collision collision_of(const Planes *planes, uint32_t attribute) {
    return attribute < CLAW_ATTRIBUTES ? planes->claw->collision_of[attribute] : COLLISION_NONE;
}

static void add_box(Planes *planes, Collision kind, Box box) {
    if (kind != COLLISION_NONE && box.left < box.right && box.top < box.bottom)
        array_push(&planes->pieces, piece_of_box(kind, box));
}

static void cut_rectangle(Planes *planes, const uint8_t *values, Point size) {
    Collision outside = collision_of(planes, claw_unsigned(values));
    Collision inside = collision_of(planes, claw_unsigned(values + 4));
    Box box = {clamp(claw_signed(values + 8), 0, size.x),
               clamp(claw_signed(values + 12), 0, size.y)};
    box.right = clamp(claw_signed(values + 16) + 1.0, box.left, size.x); /* these are inclusive */
    box.bottom = clamp(claw_signed(values + 20) + 1.0, box.top, size.y);
    if (inside == outside) box = (Box){0, 0, size.x, size.y};
    add_box(planes, inside, box);
    add_box(planes, outside, (Box){0, 0, box.left, size.y});
    add_box(planes, outside, (Box){box.left, 0, box.right, box.top});
    add_box(planes, outside, (Box){box.left, box.bottom, box.right, size.y});
    add_box(planes, outside, (Box){box.right, 0, size.x, size.y});
}

/* Some editors leave stray memory in masks. It shows as bytes that are no attribute, and also
 * leaves specks of wall and death, on which a player would snag. */
static size_t smallest_real_box(const Planes *planes, const uint8_t *mask, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (mask[i] && !planes->claw->collision_of[mask[i]]) return LARGEST_SPECK + 1;
    return 1;
}

/* Each column's runs of one kind are boxes, which widen for as long as the next column is alike. */
static void cut_mask(Planes *planes, const uint8_t *mask, size_t width, size_t height, Point size) {
    const Collision *kinds = planes->claw->collision_of;
    size_t smallest = smallest_real_box(planes, mask, width * height);
    Point scale = {size.x / (double)width, size.y / (double)height};
    for (size_t left = 0, right = 1; right <= width && planes->pieces.count <= CELL_MAX_PIECES;
         right++) {
        size_t y = 0;
        while (right < width && y < height &&
               kinds[mask[y * width + left]] == kinds[mask[y * width + right]])
            y++;
        if (y == height) continue;
        for (size_t top = 0, bottom = 1; bottom <= height; bottom++) {
            Collision kind = kinds[mask[top * width + left]];
            if (bottom < height && kinds[mask[bottom * width + left]] == kind) continue;
            if ((right - left) * (bottom - top) >= smallest)
                add_box(planes, kind,
                        (Box){left * scale.x, top * scale.y, right * scale.x, bottom * scale.y});
            top = bottom;
        }
        left = right;
    }
}

static uint16_t shape_of(Planes *planes, uint32_t tile) {
    if (tile >= planes->records.count) return SHAPE_EMPTY;
    const uint8_t *record = planes->records.items[tile];
    const uint8_t *values = record + RECORD_HEADER_SIZE;
    Point size = {planes->layer->projection.cell_width, planes->layer->projection.cell_height};
    uint32_t width = claw_unsigned(record + RECORD_WIDTH);
    uint32_t height = claw_unsigned(record + RECORD_HEIGHT);
    planes->pieces.count = 0;
    if (claw_unsigned(record) == RECORD_UNIFORM)
        add_box(planes, collision_of(planes, claw_unsigned(values)), (Box){0, 0, size.x, size.y});
    else if (claw_unsigned(record) == RECORD_RECTANGLE)
        cut_rectangle(planes, values, size);
    else if (width && height)
        cut_mask(planes, values, width, height, size);
    return grid_shape(&planes->claw->reading->grid, planes->pieces.items, planes->pieces.count);
}

/* A game supplies tile 12 of the set ACTION as, say, assets/LEVEL1/TILES/ACTION/012.png. */
static void list_images(Planes *planes, Name set, uint64_t set_index) {
    const Claw *claw = planes->claw;
    Name folder = claw_text(claw, claw->bytes + HEADER_TILE_FOLDER, TILE_FOLDER_SIZE);
    Buffer path = {0};
    buffer_printf(&path, "assets/%s/%s", folder + (*folder == '\\'), set);
    FileList images = {0};
    if (*folder && *set) files_list(claw->reading->files, path.bytes, NULL, &images);
    array_each (image, &images) {
        const char *name = strrchr((*image)->path, '/') + 1;
        unsigned long number = strtoul(name, NULL, 10);
        if (isdigit((unsigned char)*name) && number < TILE_NUMBERS)
            map_put(&planes->file_by_cell, set_index * TILE_NUMBERS + number + 1, (void *)*image);
    }
    array_free(&images);
    buffer_free(&path);
}

static bool read_image_sets(Planes *planes, const uint8_t *plane) {
    const Claw *claw = planes->claw;
    uint64_t offset = claw_unsigned(plane + PLANE_SETS);
    planes->set_count = (uint32_t)lesser(claw_unsigned(plane + PLANE_SET_COUNT), MAX_IMAGE_SETS);
    for (uint32_t i = 0; i < planes->set_count; i++) {
        const uint8_t *text = claw_part(claw, offset, 1, "a plane's image sets");
        if (!text) return false;
        size_t length =
            strnlen((const char *)text, (size_t)lesser(NAME_MAX_LENGTH, claw->size - offset));
        list_images(planes, claw_text(claw, text, length), i);
        offset += length + 1;
    }
    return true;
}

/* Scenery is a faint patchwork, and is left out where it would hide the action. */
static uint32_t placeholder_color(const Planes *planes, uint32_t value, uint16_t shape) {
    const Layer *layer = planes->layer;
    if (layer->z > 0 || shape == SHAPE_SOLID) return 0;
    if (value == CELL_FILLED) return FILL_COLOR;
    return SCENERY_COLOR | (uint32_t)((layer->collides ? 24 : 3) + hash_integer(value + 1) % 8);
}

static Cell art_of(Planes *planes, uint32_t value) {
    Reading *reading = planes->claw->reading;
    Layer *layer = planes->layer;
    /* A value that names no image set is drawn like a filled cell. */
    if (value >= TILE_NUMBERS && value / TILE_NUMBERS >= planes->set_count) value = CELL_FILLED;
    MapSlot *known = map_insert(&planes->art_by_cell, value + 1ULL);
    if (known->number) return (Cell)known->number;
    if (reading->level->arts.count >= LEVEL_MAX_ARTS) return 0;
    TileArt art = {.sheet = layer->sheet, .number = cell_art(value) + 1};
    if (value == CELL_FILLED) art.number = 0;
    if (layer->collides && value != CELL_FILLED) art.shape = shape_of(planes, value % TILE_NUMBERS);
    art.color = placeholder_color(planes, value, art.shape);
    const File *file = map_get(&planes->file_by_cell, value + 1ULL);
    if (file && image_size_of(reading->files, file, &art.frame.width, &art.frame.height)) {
        reading_uses_file(reading, file);
        art.frame.file = file;
        art.width = layer->projection.cell_width;
        art.height = layer->projection.cell_height;
    }
    known->number = reading_add_art(reading, art);
    return (Cell)known->number;
}

static void fill_cells(Planes *planes, const uint8_t *values) {
    Reading *reading = planes->claw->reading;
    Layer *layer = planes->layer;
    layer->sheet = (uint32_t)reading->level->layers.count;
    for (int row = 0; row < layer->range.rows; row++) {
        for (int column = 0; column < layer->range.columns; column++, values += sizeof(uint32_t)) {
            if (claw_unsigned(values) == CELL_EMPTY) continue;
            Cell art = art_of(planes, claw_unsigned(values));
            *layer_cell(layer, column, row) = art;
            grid_add_shape(&reading->grid, column, row, reading->level->arts.items[art].shape);
        }
    }
}

static bool read_size(const Claw *claw, const uint8_t *plane, Layer *layer, CellRange *range) {
    uint32_t width = claw_unsigned(plane + PLANE_TILE_WIDTH);
    uint32_t height = claw_unsigned(plane + PLANE_TILE_HEIGHT);
    *range = (CellRange){0, 0, claw_signed(plane + PLANE_COLUMNS), claw_signed(plane + PLANE_ROWS)};
    layer->projection = (Projection){.cell_width = width, .cell_height = height};
    if (lesser(width, height) > 0 && greater(width, height) <= CELL_MAX_SIZE &&
        lesser(range->columns, range->rows) >= 0 &&
        greater(range->columns, range->rows) <= LAYER_MAX_CELLS)
        return true;
    report_error(claw->reading->diagnostics, claw->source,
                 "the plane '%s' has an impossible size: %d by %d tiles of %u by %u pixels",
                 layer->name, range->columns, range->rows, width, height);
    return false;
}

static bool read_plane(Planes *planes, const uint8_t *plane, bool is_main) {
    Claw *claw = planes->claw;
    Reading *reading = claw->reading;
    Layer *layer = planes->layer = reading_add_layer(reading, LAYER_TILES, claw->source);
    if (!layer) return false;
    uint32_t flags = claw_unsigned(plane + PLANE_FLAGS);
    layer->name = claw_text(claw, plane + PLANE_NAME, PLANE_NAME_SIZE);
    layer->z = (double)claw_signed(plane + PLANE_Z) - claw->main_z;
    layer->visible = !(flags & FLAG_HIDDEN);
    layer->collides = is_main;
    CellRange range;
    if (!read_size(claw, plane, layer, &range)) return false;
    const uint8_t *values =
        claw_part(claw, claw_unsigned(plane + PLANE_CELLS),
                  (uint64_t)range.columns * range.rows * sizeof(uint32_t), "a plane's tiles");
    if (!values || !read_image_sets(planes, plane) || !reading_make_cells(reading, layer, range))
        return false;
    if (is_main) {
        grid_begin(&reading->grid, layer->projection.cell_width, layer->projection.cell_height);
        grid_cover(&reading->grid, range);
        reading->level->bounds = projection_bounds(&layer->projection, range);
    } else {
        layer->repeat_x = flags & FLAG_REPEAT_X;
        layer->repeat_y = flags & FLAG_REPEAT_Y;
        layer->parallax_x = clamp(claw_signed(plane + PLANE_SCROLL_X) / 100.0, -100, 100);
        layer->parallax_y = clamp(claw_signed(plane + PLANE_SCROLL_Y) / 100.0, -100, 100);
    }
    fill_cells(planes, values);
    return true;
}

bool claw_read_planes(Claw *claw, const uint8_t *first, uint32_t count) {
    const uint8_t *end = first + (size_t)count * CLAW_PLANE_SIZE;
    const uint8_t *main_plane = first;
    while (main_plane < end && !(claw_unsigned(main_plane + PLANE_FLAGS) & FLAG_MAIN))
        main_plane += CLAW_PLANE_SIZE;
    if (main_plane == end) {
        report_error(claw->reading->diagnostics, claw->source, "the level has no main plane");
        return false;
    }
    claw->main_z = claw_signed(main_plane + PLANE_Z);
    Planes planes = {claw};
    bool fine = index_attributes(&planes);
    for (const uint8_t *plane = first; fine && plane < end; plane += CLAW_PLANE_SIZE) {
        fine = read_plane(&planes, plane, plane == main_plane);
        map_free(&planes.file_by_cell);
        map_free(&planes.art_by_cell);
    }
    array_free(&planes.records);
    array_free(&planes.pieces);
    return fine;
}
