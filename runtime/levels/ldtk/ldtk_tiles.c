/* Layers of tiles. LDtk lists tiles from the back, anywhere and with any opacity, and a Layer has
 * one for each cell. So they go into a stack of Layers, each as low as what it covers allows. */
#include "base/color.h"
#include "base/hash.h"
#include "levels/ldtk/ldtk.h"
#include "levels/tile_names.h"

#include <math.h>

enum { MAX_STACK = UINT8_MAX, MAX_REACH = 8 };

typedef struct {
    CellRange cells;
    uint8_t height;
} Cover;

typedef struct {
    Ldtk *ldtk;
    LdtkLayer from;
    size_t lowest; /* among the level's layers */
    Map shifted_arts;
    uint8_t *floors; /* for each cell, how low in the stack a tile that reaches it may go */
    /* The tiles of one rule come in no order, so they raise the floors only once it is over. */
    json_int_t rule;
    ARRAY(Cover) covers;
} Stack;

TileArt ldtk_tileset_image(Ldtk *ldtk, const json_t *tileset) {
    if (!tileset) return (TileArt){0};
    const TileArt *known = map_get(&ldtk->image_by_tileset, map_key(tileset));
    if (known) return *known;
    Reading *reading = ldtk->reading;
    const char *path = json_file_text(ldtk->defs, tileset, "relPath", NULL);
    TileArt image = {0};
    if (path)
        image = reading_image(reading, reading->file, path, json_file_source(ldtk->defs, tileset));
    map_put(&ldtk->image_by_tileset, map_key(tileset),
            arena_copy(&reading->scratch, &image, sizeof image));
    return image;
}

static const TileSheet *read_sheet(Ldtk *ldtk, const LdtkLayer *from, const json_t *tileset) {
    JsonFile *json = ldtk->defs;
    int size = (int)json_file_integer(json, tileset, "tileGridSize", 16, 1, CELL_MAX_SIZE);
    TileSheet sheet = {
        .image = ldtk_tileset_image(ldtk, tileset).frame,
        .tile_size = size,
        .columns = (int)json_file_integer(json, tileset, "__cWid", 0, 0, CELL_MAX_SIZE),
        .rows = (int)json_file_integer(json, tileset, "__cHei", 0, 0, CELL_MAX_SIZE),
        .spacing = (int)json_file_integer(json, tileset, "spacing", 0, 0, CELL_MAX_SIZE),
        .padding = (int)json_file_integer(json, tileset, "padding", 0, 0, CELL_MAX_SIZE),
        .scale = from->scale,
    };
    double room = (from->grid_size - size) * from->scale;
    sheet.corner.x = room * clamp(json_file_number(json, from->definition, "tilePivotX", 0), 0, 1);
    sheet.corner.y = room * clamp(json_file_number(json, from->definition, "tilePivotY", 0), 0, 1);
    return arena_copy(&ldtk->reading->level->arena, &sheet, sizeof sheet);
}

static Layer *layer_at(const Stack *stack, size_t height) {
    return &stack->ldtk->reading->level->layers.items[stack->lowest + height];
}

static size_t stack_height(const Stack *stack) {
    return stack->ldtk->reading->level->layers.count - stack->lowest;
}

static Cell shifted_art(Stack *stack, Cell plain, Point shift) {
    if (shift.x == 0 && shift.y == 0) return plain;
    Reading *reading = stack->ldtk->reading;
    MapSlot *known = map_insert(&stack->shifted_arts, hash_bytes(&shift, sizeof shift, plain) | 1);
    if (known->number) return (Cell)known->number;
    TileArt art = reading->level->arts.items[plain];
    art.offset_x += shift.x * stack->from.scale;
    art.offset_y += shift.y * stack->from.scale;
    known->number = reading_add_art(reading, art);
    return (Cell)known->number;
}

static int nearest_cell(double pixels, int size, int count) {
    return (int)clamp(floor(pixels / size + 0.5), 0, count - 1);
}

/* Those that a tile's picture reaches, up to MAX_REACH each way. */
static CellRange cells_under(const Stack *stack, Point at) {
    const LdtkLayer *from = &stack->from;
    const TileSheet *sheet = from->look.cut_from;
    double grid = from->grid_size;
    double left = (at.x + sheet->corner.x / from->scale) / grid;
    double top = (at.y + sheet->corner.y / from->scale) / grid;
    double side = lesser(sheet->tile_size / grid, MAX_REACH);
    int column = (int)clamp(floor(left), 0, from->range.columns - 1);
    int row = (int)clamp(floor(top), 0, from->range.rows - 1);
    return (CellRange){column, row,
                       (int)clamp(ceil(left + side), column + 1, from->range.columns) - column,
                       (int)clamp(ceil(top + side), row + 1, from->range.rows) - row};
}

/* Raises the floors of the cells to at least that height, and returns the highest of them. */
static uint8_t raise_floors(const Stack *stack, Cover cover) {
    uint8_t highest = 0;
    for (int row = cover.cells.row; row < cover.cells.row + cover.cells.rows; row++) {
        uint8_t *floors = &stack->floors[(size_t)row * stack->from.range.columns];
        for (int column = cover.cells.column; column < cover.cells.column + cover.cells.columns;
             column++) {
            if (floors[column] < cover.height) floors[column] = cover.height;
            if (floors[column] > highest) highest = floors[column];
        }
    }
    return highest;
}

static void begin_rule(Stack *stack, const json_t *tile) {
    const json_t *origin = json_object_get(tile, "d"); /* a rule and a cell, or only a cell */
    json_int_t rule =
        json_array_size(origin) > 1 ? json_integer_value(json_array_get(origin, 0)) : 0;
    if (rule == stack->rule) return;
    array_each (cover, &stack->covers)
        raise_floors(stack, *cover);
    stack->covers.count = 0;
    stack->rule = rule;
}

/* The lowest from `height` up that has this tint and room in the cell. NULL after a report. */
static Layer *find_room(Stack *stack, size_t height, int column, int row, uint32_t tint) {
    for (; height < stack_height(stack); height++) {
        Layer *layer = layer_at(stack, height);
        if (layer->tint == tint && !*layer_cell(layer, column, row)) return layer;
    }
    if (height == MAX_STACK) {
        report_error(stack->ldtk->reading->diagnostics, stack->from.look.source,
                     "a layer's tiles can be stacked at most %d deep", MAX_STACK);
        return NULL;
    }
    Layer *layer = ldtk_add_layer(stack->ldtk, &stack->from, LAYER_TILES);
    if (!layer) return NULL;
    layer->stacked = (uint32_t)height;
    layer->tint = tint;
    return layer;
}

/* Zero if the tile is not in the tileset, or after a report. */
static Cell read_plain_art(const Stack *stack, JsonFile *json) {
    const json_t *tile = json->root;
    Level *level = stack->ldtk->reading->level;
    if (!json_file_require(json, tile, "px") || !json_file_require(json, tile, "t")) return 0;
    int64_t id = json_file_integer(json, tile, "t", -1, 0, cell_art(UINT32_MAX) - 1);
    if (id < 0) return 0;
    if (level->arts.count >= LEVEL_MAX_ARTS) {
        json_file_error(json, tile, NULL, "a level can use at most %d different tiles",
                        LEVEL_MAX_ARTS);
        return 0;
    }
    return level_cut_tile(level, layer_at(stack, 0), (uint32_t)id + 1);
}

/* False after an error. */
static bool add_tile(Stack *stack, JsonFile *json) {
    const json_t *tile = json->root;
    Reading *reading = stack->ldtk->reading;
    const LdtkLayer *from = &stack->from;
    size_t errors = reading->diagnostics->errors;
    Cell plain = read_plain_art(stack, json);
    Point at = ldtk_pair(json, tile, "px", (Point){0});
    int64_t flips = json_file_integer(json, tile, "f", 0, 0, 3);
    uint32_t tint = color_faded(from->look.tint, clamp(json_file_number(json, tile, "a", 1), 0, 1));
    if (reading->diagnostics->errors > errors) return false;
    if (!plain) {
        report_warning(reading->diagnostics, from->look.source,
                       "some of this layer's tiles are outside its tileset, and are left out");
        return true;
    }
    int column = nearest_cell(at.x, from->grid_size, from->range.columns);
    int row = nearest_cell(at.y, from->grid_size, from->range.rows);
    begin_rule(stack, tile);
    Cover cover = {cells_under(stack, at)};
    Layer *layer = find_room(stack, raise_floors(stack, cover), column, row, tint);
    if (!layer) return false;
    Point shift = {at.x - (double)column * from->grid_size, at.y - (double)row * from->grid_size};
    Cell art = shifted_art(stack, plain, shift);
    *layer_cell(layer, column, row) =
        art | (flips & 1 ? CELL_FLIP_X : 0) | (flips & 2 ? CELL_FLIP_Y : 0);
    layer_make_room(layer, &reading->level->arts.items[art]);
    cover.height = (uint8_t)(layer->stacked + 1);
    array_push(&stack->covers, cover);
    return true;
}

void ldtk_read_tiles(Ldtk *ldtk, const LdtkLayer *from, const json_t *tileset, const char *key) {
    if (!tileset) return;
    Stack stack = {ldtk, *from, ldtk->reading->level->layers.count};
    stack.from.look.sheet = (uint32_t)stack.lowest;
    stack.from.look.cut_from = read_sheet(ldtk, from, tileset);
    if (!ldtk_add_layer(ldtk, &stack.from, LAYER_TILES)) return;
    if (!json_file_list(ldtk->json, from->json, key)) return;
    const JsonPart *tiles = split_json_part(ldtk->layers, from->json, key);
    if (!json_is_string(json_object_get(tileset, "relPath")))
        report_warning(ldtk->reading->diagnostics, from->look.source,
                       "this layer is not drawn: its tileset has no image file");
    if (!tiles || !stack.from.look.cut_from->image.file) return;
    stack.floors = memory_zeroed((size_t)from->range.columns * from->range.rows, 1);
    JsonObjects objects = {*tiles};
    while (split_json_next_object(ldtk->layers, &objects))
        if (!add_tile(&stack, &objects.item)) break;
    json_objects_free(&objects);
    free(stack.floors);
    array_free(&stack.covers);
    map_free(&stack.shifted_arts);
}
