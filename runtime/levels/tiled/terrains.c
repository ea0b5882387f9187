#include "levels/tiled/terrains.h"

#include "levels/tiled/tiled.h"

#include <limits.h>
#include <string.h>

/* Tiled flips a tile diagonally first. */
static void flip_colors(const uint8_t *colors, uint32_t flags, uint8_t *flipped) {
    for (int side = 0; side < TERRAIN_SIDES; side++) {
        int to = side;
        if (flags & CELL_FLIP_DIAGONAL) to = 6 - to;
        if (flags & CELL_FLIP_X) to = -to;
        if (flags & CELL_FLIP_Y) to = 4 - to;
        flipped[(to + 2 * TERRAIN_SIDES) % TERRAIN_SIDES] = colors[side];
    }
}

bool terrain_colors_of(const TerrainSet *set, uint32_t number, uint8_t colors[TERRAIN_SIDES]) {
    const MapSlot *slot =
        cell_art(number) ? map_find(&set->tile_by_number, cell_art(number)) : NULL;
    memset(colors, 0, TERRAIN_SIDES);
    if (slot) flip_colors(set->tiles.items[slot->number].colors, number, colors);
    return slot != NULL;
}

static bool allows(Reading *reading, const XmlNode *transformations, uint32_t flags) {
    bool across = read_flag(reading, transformations, "hflip", false);
    bool down = read_flag(reading, transformations, "vflip", false);
    bool x = flags & CELL_FLIP_X, y = flags & CELL_FLIP_Y, diagonal = flags & CELL_FLIP_DIAGONAL;
    bool is_mirrored = x ^ y ^ diagonal;
    if (read_flag(reading, transformations, "rotate", false)) return !is_mirrored || across || down;
    return !diagonal && (!x || across) && (!y || down);
}

static void add_flips(Reading *reading, TerrainSet *set, TerrainTile tile, const XmlNode *tileset) {
    const XmlNode *transformations = xml_child(tileset, "transformations");
    if (!transformations) return;
    if (read_flag(reading, transformations, "preferuntransformed", false)) tile.chance = 0;
    for (uint32_t flags = CELL_FLIP_DIAGONAL; flags; flags += CELL_FLIP_DIAGONAL) {
        TerrainTile flipped = {tile.number | flags, .chance = tile.chance};
        flip_colors(tile.colors, flags, flipped.colors);
        if (allows(reading, transformations, flags)) array_push(&set->tiles, flipped);
    }
}

static void add_tile(Reading *reading, TerrainSet *set, TilesetUse use, const XmlNode *node) {
    uint32_t id = read_integer(reading, node, "tileid", 0, 0, INT_MAX);
    const XmlNode *own = map_get(&use.tileset->node_by_id, id + 1ULL);
    TerrainTile tile = {cell_art(use.first_gid + id),
                        .chance = own ? read_within(reading, own, "probability", 1, 0, 1e9) : 1};
    const char *text = xml_attribute(node, "wangid");
    int side = 0;
    for (Span word; text && side < TERRAIN_SIDES && text_next(&text, ",", &word); side++) {
        unsigned long color = strtoul(word.start, NULL, 10);
        bool is_used = side % 2 ? set->has_corners : set->has_edges;
        if (is_used && color <= set->color_count) tile.colors[side] = (uint8_t)color;
    }
    if (side < TERRAIN_SIDES || !tile.number) return;
    map_insert(&set->tile_by_number, tile.number)->number = set->tiles.count;
    array_push(&set->tiles, tile);
    add_flips(reading, set, tile, use.tileset->node);
}

/* The first that has the most of it. */
static uint32_t fullest_tile(const TerrainSet *set, uint8_t color) {
    uint32_t number = 0;
    int most = 0;
    array_each (tile, &set->tiles) {
        int count = 0;
        for (int side = 0; side < TERRAIN_SIDES; side++)
            count += tile->colors[side] == color;
        if (count > most) number = tile->number;
        if (count > most) most = count;
    }
    return number;
}

static void add_set(Reading *reading, Terrains *terrains, TilesetUse use, const XmlNode *node) {
    enum { MIXED, CORNER, EDGE };
    int type = read_choice(reading, node, "type", NAME_LIST("mixed", "corner", "edge"), MIXED);
    TerrainSet set = {.has_edges = type != CORNER, .has_corners = type != EDGE};
    for (const XmlNode *child = node->children; child; child = child->next)
        set.color_count += xml_is(child, "wangcolor") && set.color_count < TERRAIN_MAX_COLORS;
    for (const XmlNode *child = node->children; child; child = child->next)
        if (xml_is(child, "wangtile")) add_tile(reading, &set, use, child);
    uint8_t color = 0;
    for (const XmlNode *child = node->children; child; child = child->next) {
        if (!xml_is(child, "wangcolor") || color == set.color_count) continue;
        Terrain terrain = {read_name(reading, child, "name"), terrains->sets.count, ++color};
        if (!terrain.name) terrain.name = read_name(reading, node, "name");
        if (!terrain.name) terrain.name = names_intern(reading->names, "Terrain");
        terrain.picture = fullest_tile(&set, color);
        if (terrain.picture) array_push(&terrains->all, terrain);
    }
    array_push(&terrains->sets, set);
}

/* Reading the level has reported what is wrong with its tilesets. */
Terrains level_terrains(Content *content, const Level *level) {
    Terrains terrains = {0};
    if (!level->tilesets || !level->path) return terrains;
    Diagnostics unheard = {0};
    Reading reading = {content->files, content->names, &unheard, level->files.items[0],
                       level_empty()};
    Tiled tiled = {&reading};
    Scope scope = tiled_read_tilesets(&tiled, reading.file, level->tilesets);
    for (size_t i = 0; i < scope.tileset_count; i++) {
        const XmlNode *tileset = scope.tilesets[i].tileset->node;
        const XmlNode *sets = tileset ? xml_child(tileset, "wangsets") : NULL;
        for (const XmlNode *set = sets ? sets->children : NULL; set; set = set->next)
            add_set(&reading, &terrains, scope.tilesets[i], set);
    }
    tiled_free_tilesets(&tiled);
    reading_end(&reading);
    level_free(reading.level);
    diagnostics_free(&unheard);
    return terrains;
}

void terrains_free(Terrains *terrains) {
    array_each (set, &terrains->sets) {
        array_free(&set->tiles);
        map_free(&set->tile_by_number);
    }
    array_free(&terrains->sets);
    array_free(&terrains->all);
}
