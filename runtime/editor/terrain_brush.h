/* Chooses the tiles that make a Tiled terrain meet what lies around it.
 *
 * In a set of corners, a painted cell gets the terrain at all four, and the cells around it become
 * borders. Where two terrains have no tiles in common, a third goes between them. In a set with
 * edges, such as roads or ground, only painted cells get the terrain, and they join up with those
 * neighbours that have it. */
#pragma once
#include "editor/documents/xml_edit.h"
#include "levels/tiled/terrains.h"

typedef struct {
    const Level *level;
    const Layer *layer;
    const TerrainSet *set;
    uint8_t color;
    bool erases;
    bool may_spread; /* borders may lie outside the layer, and not only the painted cells */
} TerrainStroke;

/* The cells that change, with their tiles. The caller frees the array. */
PaintedCells terrain_fit(const TerrainStroke *stroke, const PaintedCells *painted);
