/* Paints a level's layers on a canvas whose view is the world's. */
#pragma once
#include "media/scene/tilemap.h"
#include "media/text/font.h"

/* Fills in the map's painter. */
void scenery_paint(Canvas *canvas, Fonts *fonts, Tilemap map, const Layer *layer);
