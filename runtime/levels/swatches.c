#include "levels/swatches.h"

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
}

static int compare_codes(const void *a, const void *b) {
    uint32_t left = ((const Swatch *)a)->code;
    uint32_t right = ((const Swatch *)b)->code;
    return (left > right) - (left < right);
}

static void add_tilesets(Swatches *swatches, Reading *reading, const XmlNode *root,
                         const Layer *layer) {
    tiled_add_every_tile(reading, root, layer->projection);
    array_each (art, &reading->level->arts) {
        art->steps = NULL;
        art->step_count = 0;
        if (art->number) array_push(&swatches->all, (Swatch){art->number, *art});
    }
    array_sort(&swatches->all, compare_codes);
    swatches->are_numbers = true;
}

Swatches level_swatches(Content *content, const Level *level, const Layer *layer, bool for_patch) {
    Swatches swatches = {0};
    bool has_own_keys = level->legend && !for_patch;
    if (!level->path || !(level->tilesets || has_own_keys)) {
        Legend legend = level->legend ? *level->legend : basic_legend();
        add_characters(&swatches, &legend, level);
        return swatches;
    }
    /* Reading the level has reported what is wrong with it. */
    Diagnostics unheard = {0};
    Reading reading = {content->files, content->names, &unheard, level->files.items[0],
                       level_empty()};
    const XmlNode *root = level->tilesets ? NULL : reading_parse_file(&reading, reading.file);
    if (level->tilesets)
        add_tilesets(&swatches, &reading, level->tilesets, layer);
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
        if (own->shape != art->shape) continue;
        if (own->tileset_frame == art->tileset_frame) return swatch;
        if (!alike) alike = swatch;
    }
    return alike;
}
