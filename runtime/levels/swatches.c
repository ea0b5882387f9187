#include "levels/swatches.h"

#include "levels/tiled/tiled.h"
#include "levels/xml/legend.h"

static void add_characters(Swatches *swatches, const Legend *legend, const Level *with_arts) {
    for (uint32_t symbol = '!'; symbol <= '~'; symbol++) {
        const Meaning *meaning = &legend->of[symbol];
        if (meaning->known)
            array_push(&swatches->all,
                       (Swatch){symbol, with_arts->arts.items[meaning->art], meaning->spawn.type});
    }
}

static void add_keys(Swatches *swatches, Reading *reading, const XmlNode *root, uint32_t order) {
    Legend legend = basic_legend();
    legend_read_keys(reading, root, &legend, "");
    for (const XmlNode *node = root->children; node; node = node->next)
        if (xml_is(node, "Tiles") && order-- == 0) legend_read_keys(reading, node, &legend, "");
    add_characters(swatches, &legend, reading->level);
    swatches->growth = GROWS_RIGHT_AND_DOWN;
}

static void add_tile(Swatches *swatches, Tiled *tiled, uint32_t gid) {
    Cell cell = tiled_cell(tiled, &tiled->scope, gid, NO_SOURCE);
    TileArt art = tiled->reading->level->arts.items[cell];
    art.steps = NULL;
    art.step_count = 0;
    array_push(&swatches->all, (Swatch){gid, art});
}

static void add_tilesets(Swatches *swatches, Reading *reading, const XmlNode *root,
                         const Layer *layer) {
    Tiled tiled = {reading, .projection = layer->projection};
    for (size_t art = 0; art < reading->level->arts.count; art++)
        array_push(&tiled.origins, {0});
    tiled.scope = tiled_read_tilesets(&tiled, reading->file, root);
    for (size_t i = 0; i < tiled.scope.tileset_count; i++) {
        TilesetUse use = tiled.scope.tilesets[i];
        const Tileset *tileset = use.tileset;
        uint64_t in_sheet = (uint64_t)tileset->columns * tileset->rows;
        for (uint32_t id = 0; id < in_sheet && swatches->all.count < LEVEL_MAX_ARTS; id++)
            add_tile(swatches, &tiled, use.first_gid + id);
        if (!tileset->is_collection || !tileset->node) continue;
        for (const XmlNode *tile = tileset->node->children; tile; tile = tile->next)
            if (xml_is(tile, "tile"))
                add_tile(swatches, &tiled,
                         use.first_gid + read_integer(reading, tile, "id", 0, 0, INT_MAX));
    }
    swatches->are_numbers = true;
    if (read_flag(reading, root, "infinite", false)) swatches->growth = GROWS_EVERY_WAY;
    tiled_free_tilesets(&tiled);
    array_free(&tiled.origins);
}

Swatches level_swatches(Content *content, const Level *level, const Layer *layer, bool for_patch) {
    Swatches swatches = {0};
    if (for_patch || !level->path) {
        Legend legend = level->legend ? *level->legend : basic_legend();
        add_characters(&swatches, &legend, level);
        return swatches;
    }
    /* Reading the level has reported what is wrong with it. */
    Diagnostics unheard = {0};
    Reading reading = {content->files, content->names, &unheard, level->files.items[0],
                       level_empty()};
    const XmlNode *root = reading_parse_file(&reading, reading.file);
    if (root && xml_is(root, "map"))
        add_tilesets(&swatches, &reading, root, layer);
    else if (root)
        add_keys(&swatches, &reading, root, layer->order);
    reading_end(&reading);
    level_free(reading.level);
    diagnostics_free(&unheard);
    return swatches;
}

const Swatch *swatch_of_cell(const Swatches *swatches, const Level *level, Cell cell) {
    const TileArt *art = &level->arts.items[cell_art(cell)];
    const Swatch *alike = NULL;
    array_each (swatch, &swatches->all) {
        const TileArt *own = &swatch->art;
        if (swatch->spawn) continue;
        if (own->frame.file == art->frame.file && own->frame.x == art->frame.x &&
            own->frame.y == art->frame.y && own->tileset_frame == art->tileset_frame &&
            (own->frame.file || own->shape == art->shape))
            return swatch;
        if (!swatches->are_numbers && !alike && own->shape == art->shape) alike = swatch;
    }
    return alike;
}
