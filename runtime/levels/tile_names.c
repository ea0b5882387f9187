#include "levels/tile_names.h"

#include "levels/reading.h"

TileName level_tile_name(const Level *level, Cell cell) {
    const TileArt *art = &level->arts.items[cell_art(cell)];
    if (art->tileset_frame) return (TileName){art->tileset_frame};
    if (art->number) return (TileName){art->number | (cell & CELL_FLAGS)};
    return (TileName){.shape = art->shape < BASIC_SHAPE_COUNT ? art->shape : SHAPE_EMPTY};
}

/* An XML level has no sheets, and an art for each pair of frame and shape. */
static uint64_t key_of(const TileArt *art) {
    if (art->tileset_frame) return (uint64_t)art->shape << 32 | art->tileset_frame;
    return (uint64_t)art->sheet << 32 | art->number;
}

static Cell find_art(Level *level, const TileArt *wanted) {
    for (; level->indexed_arts < level->arts.count; level->indexed_arts++) {
        const TileArt *art = &level->arts.items[level->indexed_arts];
        if (!art->tileset_frame && !art->number) continue;
        /* One that is shifted in its cell comes after the plain one. */
        MapSlot *slot = map_insert(&level->art_by_number, key_of(art));
        if (!slot->number) slot->number = level->indexed_arts;
    }
    const MapSlot *slot = map_find(&level->art_by_number, key_of(wanted));
    return slot ? (Cell)slot->number : 0;
}

static Cell find_frame(Level *level, Content *content, const Layer *layer, TileArt art) {
    if (art.tileset_frame > content_image(content, layer->tileset, layer->source)->frame_count)
        return 0;
    if (!find_art(level, &art)) array_push(&level->arts, art);
    return find_art(level, &art);
}

/* Reading the level has reported what is wrong with them. */
static void read_tilesets(Level *level, Content *content, const Layer *layer) {
    Diagnostics unheard = {0};
    const File *file = level->path ? level->files.items[0] : NULL;
    Reading reading = {content->files, content->names, &unheard, file, level};
    size_t file_count = level->files.count;
    tiled_add_every_tile(&reading, level->tilesets, layer->projection);
    level->files.count = file_count;
    level->has_every_tile = true;
    reading_end(&reading);
    diagnostics_free(&unheard);
}

static Cell find_numbered(Level *level, Content *content, const Layer *layer, uint32_t number) {
    TileArt wanted = {.sheet = layer->sheet, .number = cell_art(number)};
    if (!wanted.number) return 0;
    if (!find_art(level, &wanted) && level->tilesets && !level->has_every_tile)
        read_tilesets(level, content, layer);
    Cell art =
        layer->cut_from ? level_cut_tile(level, layer, wanted.number) : find_art(level, &wanted);
    return art ? art | (number & CELL_FLAGS) : 0;
}

Cell level_cut_tile(Level *level, const Layer *layer, uint32_t number) {
    const TileSheet *sheet = layer->cut_from;
    TileArt art = {.sheet = layer->sheet, .number = number};
    if (!sheet->image.file || !number || number > (uint64_t)sheet->columns * sheet->rows) return 0;
    Cell known = find_art(level, &art);
    if (known) return known;
    int stride = sheet->tile_size + sheet->spacing;
    art.frame =
        frame_crop(&sheet->image, sheet->padding + (int)(number - 1) % sheet->columns * stride,
                   sheet->padding + (int)(number - 1) / sheet->columns * stride, sheet->tile_size,
                   sheet->tile_size);
    art.width = art.height = art.largest_side = sheet->tile_size * sheet->scale;
    art.offset_x = sheet->corner.x;
    art.offset_y = sheet->corner.y + art.height - layer->projection.cell_height;
    array_push(&level->arts, art);
    return find_art(level, &art);
}

bool level_find_tile(Level *level, Content *content, Layer *layer, TileName name, uint16_t shape,
                     Cell *cell) {
    if (!name.number)
        *cell = layer->changed_art[name.shape] ? layer->changed_art[name.shape] : name.shape;
    else if (layer->tileset)
        *cell = find_frame(level, content, layer,
                           (TileArt){.tileset_frame = name.number, .shape = shape});
    else
        *cell = level->legend ? 0 : find_numbered(level, content, layer, name.number);
    layer_make_room(layer, &level->arts.items[cell_art(*cell)]);
    return *cell || !name.number;
}

static int compare_orders(const void *a, const void *b) {
    return layers_compare_order(*(Layer *const *)a, *(Layer *const *)b);
}

TileLayers level_tile_layers(const Level *level) {
    TileLayers layers = {0};
    array_each (layer, &level->layers)
        if (layer->kind == LAYER_TILES && !layer->stacked) array_push(&layers, layer);
    array_sort(&layers, compare_orders);
    return layers;
}
