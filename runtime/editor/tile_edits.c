/* The commands that paint tiles. */
#include "editor/command.h"
#include "editor/terrain_brush.h"

#include <math.h>

const Layer *level_tile_layer(const Level *level, const char *name) {
    const Layer *best = NULL;
    array_each (layer, &level->layers) {
        if (layer->kind != LAYER_TILES) continue;
        if (name && !(layer->name && names_alike(layer->name, name))) continue;
        if (!best || layer->collides > best->collides ||
            (layer->collides == best->collides && layer->order < best->order))
            best = layer;
    }
    return best;
}

PaintedCell layer_cell_under(const Layer *layer, Point point, Tile tile) {
    enum { FURTHEST = 1 << 24 };
    double column = floor((point.x - layer->offset_x) / layer->projection.cell_width);
    double row = floor((point.y - layer->offset_y) / layer->projection.cell_height);
    return (PaintedCell){(int)clamp(column, -FURTHEST, FURTHEST),
                         (int)clamp(row, -FURTHEST, FURTHEST), tile};
}

static int compare_cells(const void *a, const void *b) {
    const PaintedCell *left = a;
    const PaintedCell *right = b;
    if (left->row != right->row) return left->row < right->row ? -1 : 1;
    return (left->column > right->column) - (left->column < right->column);
}

static void put_in_order(PaintedCells *cells) {
    array_sort(cells, compare_cells);
    size_t kept = 0;
    array_each (cell, cells) {
        if (kept && compare_cells(cell, &cells->items[kept - 1]) == 0) kept--;
        cells->items[kept++] = *cell;
    }
    cells->count = kept;
}

static const Layer *editable_layer(Edits *edits, uint32_t order) {
    if (!edits_can_change_level(edits)) return NULL;
    array_each (layer, &edits->session->world->level->layers)
        if (layer->order == order && layer->kind == LAYER_TILES) return layer;
    edits_refuse(edits, "the level has no such layer of tiles");
    return NULL;
}

static bool paint(Command *command, const Layer *layer, PaintedCells *cells) {
    put_in_order(cells);
    return xml_edit_paint(&command->editing, layer, cells) && command_take_effect(command);
}

bool edits_paint(Edits *edits, uint32_t layer_order, PaintedCells *cells) {
    Command command = command_begin(edits);
    const Layer *layer = editable_layer(edits, layer_order);
    return command_end(&command, layer && paint(&command, layer, cells));
}

bool edits_paint_terrain(Edits *edits, uint32_t layer_order, size_t terrain, bool erases,
                         PaintedCells *cells) {
    Command command = command_begin(edits);
    const Layer *layer = editable_layer(edits, layer_order);
    if (!layer) return false;
    const Level *level = command.editing.level;
    Terrains terrains = level_terrains(command.editing.content, level);
    PaintedCells fitted = {0};
    bool worked = terrain < terrains.all.count || edits_refuse(edits, "that terrain is gone");
    if (worked) {
        const Terrain *chosen = &terrains.all.items[terrain];
        TerrainStroke stroke = {level, layer, &terrains.sets.items[chosen->set], chosen->color,
                                erases};
        stroke.may_spread =
            level->is_infinite && !level_takes_patch(command.editing.content, level);
        fitted = terrain_fit(&stroke, cells);
        worked = paint(&command, layer, &fitted);
    }
    array_free(&fitted);
    terrains_free(&terrains);
    return command_end(&command, worked);
}
