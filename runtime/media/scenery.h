/* Paints a level's layers on a canvas whose view is the world's. */
#pragma once
#include "media/font.h"
#include "world/world.h"

void scenery_draw(Canvas *canvas, Fonts *fonts, const World *world, Box view, const Layer *layer);
