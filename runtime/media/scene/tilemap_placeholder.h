/* Plain shapes for tiles that have no art, which show how each one collides. */
#pragma once
#include "media/scene/tilemap.h"

typedef struct {
    Box box;
    int column, row;
    uint16_t shape, above, right, below, left;
    uint32_t tint;
} PlainCell;

void tilemap_fill_box(const Tilemap *map, Box box, uint32_t color);
void tilemap_draw_placeholder(const Tilemap *map, const PlainCell *cell);
