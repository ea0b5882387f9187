/* Paints a level's layers on a canvas whose view is the world's. */
#pragma once
#include "media/scene/chunks.h"
#include "media/text/font.h"

/* Fills in the map's painter. */
void scenery_paint(Canvas *canvas, Fonts *fonts, Tilemap map, const Layer *layer);
/* The same for a layer of the world's level, in frame after frame. */
void scenery_paint_kept(Canvas *canvas, Fonts *fonts, Chunks *chunks, Tilemap map,
                        const Layer *layer);
