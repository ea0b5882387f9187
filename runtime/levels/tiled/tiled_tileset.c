/* Tilesets, and the art of each tile that the map uses. */
#include "levels/tiled/tiled.h"

#include <limits.h>

static const uint32_t MISSING_COLOR = 0xff00ff80;

TileArt tiled_read_image(Tiled *tiled, const File *from, const XmlNode *image) {
    Reading *reading = tiled->reading;
    if (!xml_attribute(image, "source")) {
        report_error(reading->diagnostics, image->source,
                     "an <image> needs a 'source'; embedded images are not supported");
        return (TileArt){0};
    }
    TileArt art = reading_image(reading, from, xml_attribute(image, "source"), image->source);
    art.frame.color_key = tiled_color(tiled, image->source, xml_attribute(image, "trans"), 0);
    return art;
}

static int tiles_across(const Tileset *tileset, int image_size, int tile_size) {
    int room = image_size - tileset->margin + tileset->spacing;
    return room > 0 ? room / (tile_size + tileset->spacing) : 0;
}

static void read_tileset(Tiled *tiled, Tileset *tileset) {
    Reading *reading = tiled->reading;
    const XmlNode *node = tileset->node;
    const XmlNode *image = xml_child(node, "image");
    tileset->is_collection = !image;
    tileset->fits_grid = read_choice(reading, node, "tilerendersize", NAME_LIST("tile", "grid"), 0);
    tileset->keeps_aspect =
        read_choice(reading, node, "fillmode", NAME_LIST("stretch", "preserve-aspect-fit"), 0);
    tileset->alignment =
        read_choice(reading, node, "objectalignment",
                    NAME_LIST("unspecified", "topleft", "top", "topright", "left", "center",
                              "right", "bottomleft", "bottom", "bottomright"),
                    0);
    if (image) {
        const Projection *map = &tiled->projection;
        tileset->sheet = tiled_read_image(tiled, tileset->file, image);
        tileset->tile_width =
            read_integer(reading, node, "tilewidth", (int)map->cell_width, 1, CELL_MAX_SIZE);
        tileset->tile_height =
            read_integer(reading, node, "tileheight", (int)map->cell_height, 1, CELL_MAX_SIZE);
        tileset->margin = read_integer(reading, node, "margin", 0, 0, CELL_MAX_SIZE);
        tileset->spacing = read_integer(reading, node, "spacing", 0, 0, CELL_MAX_SIZE);
        tileset->columns = tiles_across(tileset, tileset->sheet.frame.width, tileset->tile_width);
        tileset->rows = tiles_across(tileset, tileset->sheet.frame.height, tileset->tile_height);
    }
    for (const XmlNode *child = node->children; child; child = child->next) {
        if (xml_is(child, "tileoffset")) {
            tileset->sheet.offset_x =
                read_within(reading, child, "x", 0, -CELL_MAX_SIZE, CELL_MAX_SIZE);
            tileset->sheet.offset_y =
                read_within(reading, child, "y", 0, -CELL_MAX_SIZE, CELL_MAX_SIZE);
        }
        if (!xml_is(child, "tile")) continue;
        uint64_t id = read_integer(reading, child, "id", 0, 0, INT_MAX);
        map_put(&tileset->node_by_id, id + 1, (void *)child);
        const XmlNode *own_image = xml_child(child, "image");
        if (own_image && xml_attribute(own_image, "source"))
            tiled_find_file(tiled, tileset->file, own_image, "source", "image");
    }
}

static Tileset *add_tileset(Tiled *tiled, const File *file, const XmlNode *node) {
    Tileset *tileset = arena_zeroed(&tiled->reading->scratch, 1, sizeof *tileset);
    *tileset = (Tileset){file, node};
    array_push(&tiled->tilesets, tileset);
    if (node) read_tileset(tiled, tileset);
    return tileset;
}

static Tileset *open_tileset(Tiled *tiled, const File *from, const XmlNode *node) {
    if (!xml_attribute(node, "source")) return add_tileset(tiled, from, node);
    const File *file = tiled_find_file(tiled, from, node, "source", "tileset");
    if (!file) return add_tileset(tiled, NULL, NULL);
    Tileset *tileset = map_get(&tiled->tileset_by_file, map_key(file));
    if (tileset) return tileset;
    tileset = add_tileset(tiled, file, reading_parse_root(tiled->reading, file, "tileset"));
    map_put(&tiled->tileset_by_file, map_key(file), tileset);
    return tileset;
}

static int compare_uses(const void *a, const void *b) {
    uint32_t left = ((const TilesetUse *)a)->first_gid;
    uint32_t right = ((const TilesetUse *)b)->first_gid;
    return (left > right) - (left < right);
}

Scope tiled_read_tilesets(Tiled *tiled, const File *file, const XmlNode *parent) {
    ARRAY(TilesetUse) uses = {0};
    for (const XmlNode *node = parent->children; node; node = node->next) {
        if (!xml_is(node, "tileset")) continue;
        uint32_t first_gid = read_integer(tiled->reading, node, "firstgid", 1, 1, INT_MAX);
        array_push(&uses, {first_gid, open_tileset(tiled, file, node)});
    }
    array_sort(&uses, compare_uses);
    Scope scope = {
        file, arena_copy(&tiled->reading->scratch, uses.items, uses.count * sizeof *uses.items),
        uses.count};
    array_free(&uses);
    return scope;
}

Cell tiled_add_art(Tiled *tiled, TileArt art, TileOrigin origin) {
    array_push(&tiled->origins, origin);
    return reading_add_art(tiled->reading, art);
}

static TileArt art_without_image(const Tiled *tiled) {
    return (TileArt){.width = tiled->projection.cell_width,
                     .height = tiled->projection.cell_height,
                     .color = MISSING_COLOR};
}

static Cell missing_art(Tiled *tiled) {
    if (!tiled->missing_art)
        tiled->missing_art = tiled_add_art(tiled, art_without_image(tiled), (TileOrigin){0});
    return tiled->missing_art;
}

static TileArt cut_from_sheet(const Tileset *tileset, uint32_t id) {
    TileArt art = tileset->sheet;
    int column = (int)(id % tileset->columns);
    int row = (int)(id / tileset->columns);
    art.frame.x = tileset->margin + column * (tileset->tile_width + tileset->spacing);
    art.frame.y = tileset->margin + row * (tileset->tile_height + tileset->spacing);
    art.frame.width = tileset->tile_width;
    art.frame.height = tileset->tile_height;
    return art;
}

static TileArt read_own_image(Tiled *tiled, const Tileset *tileset, const XmlNode *tile) {
    Reading *reading = tiled->reading;
    TileArt art = tiled_read_image(tiled, tileset->file, xml_child(tile, "image"));
    ImageFrame *frame = &art.frame;
    if (!frame->file) return art;
    frame->x = read_integer(reading, tile, "x", 0, 0, frame->width - 1);
    frame->y = read_integer(reading, tile, "y", 0, 0, frame->height - 1);
    int width = frame->width - frame->x;
    int height = frame->height - frame->y;
    frame->width = read_integer(reading, tile, "width", width, 1, width);
    frame->height = read_integer(reading, tile, "height", height, 1, height);
    art.offset_x = tileset->sheet.offset_x;
    art.offset_y = tileset->sheet.offset_y;
    return art;
}

static void set_drawn_size(const Tiled *tiled, const Tileset *tileset, TileArt *art) {
    art->width = art->frame.width;
    art->height = art->frame.height;
    if (!tileset->fits_grid) return;
    Point cell = {tiled->projection.cell_width, tiled->projection.cell_height};
    Point scale = {cell.x / art->width, cell.y / art->height};
    if (tileset->keeps_aspect) scale.x = scale.y = lesser(scale.x, scale.y);
    art->width *= scale.x;
    art->height *= scale.y;
    art->offset_x = art->offset_x * scale.x + (cell.x - art->width) / 2;
    art->offset_y = art->offset_y * scale.y - (cell.y - art->height) / 2;
}

/* The tile's own picture, whether or not it is animated. */
static Cell still_art(Tiled *tiled, Tileset *tileset, uint32_t id, Source source) {
    const MapSlot *known = map_find(&tileset->art_by_id, id + 1ULL);
    if (known) return (Cell)known->number;
    const XmlNode *tile = map_get(&tileset->node_by_id, id + 1ULL);
    TileArt art = {0};
    if (tile && xml_child(tile, "image")) {
        art = read_own_image(tiled, tileset, tile);
    } else if (id < (uint64_t)tileset->columns * tileset->rows) {
        art = cut_from_sheet(tileset, id);
    } else if (tileset->node && (tileset->is_collection || tileset->sheet.frame.file)) {
        const char *name = xml_attribute(tileset->node, "name");
        if (!tileset->lacks_tile)
            report_warning(tiled->reading->diagnostics, source, "the tileset '%s' has no tile %u",
                           name ? name : "", id);
        tileset->lacks_tile = true;
    }
    if (!art.frame.file && !tile) return missing_art(tiled);
    if (tiled->origins.count >= LEVEL_MAX_ARTS) {
        report_error(tiled->reading->diagnostics, tiled->source,
                     "a level can use at most %d different tiles", LEVEL_MAX_ARTS);
        return missing_art(tiled);
    }
    if (art.frame.file)
        set_drawn_size(tiled, tileset, &art);
    else
        art = art_without_image(tiled);
    Cell cell = tiled_add_art(tiled, art, (TileOrigin){tileset, tile});
    map_insert(&tileset->art_by_id, id + 1ULL)->number = cell;
    return cell;
}

static void animate(Tiled *tiled, Tileset *tileset, Cell cell) {
    TileOrigin *origin = &tiled->origins.items[cell];
    const XmlNode *animation = origin->node ? xml_child(origin->node, "animation") : NULL;
    origin->animation_read = true;
    if (!animation) return;
    Reading *reading = tiled->reading;
    ARRAY(ArtStep) steps = {0};
    double until = 0;
    for (const XmlNode *frame = animation->children; frame; frame = frame->next) {
        uint32_t id = read_integer(reading, frame, "tileid", 0, 0, INT_MAX);
        until += read_within(reading, frame, "duration", 100, 0, INT_MAX) / 1000;
        array_push(&steps, {still_art(tiled, tileset, id, frame->source), until});
        TileArt *arts = reading->level->arts.items;
        arts[cell].largest_side =
            greater(arts[cell].largest_side, arts[array_last(&steps).art].largest_side);
    }
    TileArt *art = &reading->level->arts.items[cell];
    art->steps = arena_copy(&reading->level->arena, steps.items, steps.count * sizeof *steps.items);
    art->step_count = steps.count;
    array_free(&steps);
}

Cell tiled_cell(Tiled *tiled, const Scope *scope, uint32_t gid, Source source) {
    uint32_t number = cell_art(gid);
    if (!number) return 0;
    size_t low = 0;
    for (size_t high = scope->tileset_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (scope->tilesets[middle].first_gid <= number)
            low = middle + 1;
        else
            high = middle;
    }
    if (!low) {
        if (!tiled->lacks_tileset)
            report_error(tiled->reading->diagnostics, source, "tile %u is in no tileset", number);
        tiled->lacks_tileset = true;
        return missing_art(tiled);
    }
    const TilesetUse *use = &scope->tilesets[low - 1];
    Cell cell = still_art(tiled, use->tileset, number - use->first_gid, source);
    if (!tiled->origins.items[cell].animation_read) animate(tiled, use->tileset, cell);
    if (scope == &tiled->scope && cell != tiled->missing_art)
        tiled->reading->level->arts.items[cell].number = number;
    return cell | (gid & CELL_FLAGS);
}

void tiled_free_tilesets(Tiled *tiled) {
    array_each (tileset, &tiled->tilesets) {
        map_free(&(*tileset)->node_by_id);
        map_free(&(*tileset)->art_by_id);
    }
    array_free(&tiled->tilesets);
    map_free(&tiled->tileset_by_file);
}

static void add_tiles_of(Tiled *tiled, TilesetUse use) {
    const Tileset *tileset = use.tileset;
    uint64_t in_sheet = (uint64_t)tileset->columns * tileset->rows;
    for (uint32_t id = 0; id < in_sheet && tiled->origins.count < LEVEL_MAX_ARTS; id++)
        tiled_cell(tiled, &tiled->scope, use.first_gid + id, NO_SOURCE);
    if (!tileset->is_collection || !tileset->node) return;
    for (const XmlNode *tile = tileset->node->children; tile; tile = tile->next) {
        if (!xml_is(tile, "tile")) continue;
        uint32_t id = read_integer(tiled->reading, tile, "id", 0, 0, INT_MAX);
        tiled_cell(tiled, &tiled->scope, use.first_gid + id, NO_SOURCE);
    }
}

void tiled_add_every_tile(Reading *reading, const XmlNode *tilesets, Projection projection) {
    Tiled tiled = {reading, .projection = projection};
    for (size_t art = 0; art < reading->level->arts.count; art++)
        array_push(&tiled.origins, {0});
    tiled.scope = tiled_read_tilesets(&tiled, reading->file, tilesets);
    for (size_t i = 0; i < tiled.scope.tileset_count; i++)
        add_tiles_of(&tiled, tiled.scope.tilesets[i]);
    tiled_free_tilesets(&tiled);
    array_free(&tiled.origins);
}
