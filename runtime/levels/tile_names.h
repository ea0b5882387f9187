/* Layers and tiles as scripts and saves know them, which outlasts a new reading of the level. */
#pragma once
#include "levels/level.h"

/* A frame of the layer's tileset or a map's number for a tile, under a Cell's flags. Without one it
 * is a basic shape, drawn as the layer draws that. All zero is an empty cell. */
typedef struct {
    uint32_t number;
    uint16_t shape;
} TileName;

static inline bool tile_names_equal(TileName a, TileName b) {
    return a.number == b.number && a.shape == b.shape;
}

TileName level_tile_name(const Level *level, Cell cell);
/* False if the layer has no such tile. A frame counts as `shape` when its neighbours' frames are
 * chosen. It may add to the level's arts, and grows the layer's overhang. */
bool level_find_tile(Level *level, Content *content, Layer *layer, TileName name, uint16_t shape,
                     Cell *cell);

/* The art of a tile of the layer's `cut_from`, which is added if it is new. Zero without one. */
Cell level_cut_tile(Level *level, const Layer *layer, uint32_t number);

typedef ARRAY(Layer *) TileLayers;

/* In the order of the file, and of a stack only the lowest. The caller frees the array. */
TileLayers level_tile_layers(const Level *level);
