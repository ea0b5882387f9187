/* A game's icon, for its window and for what `troupe pack` writes. */
#pragma once
#include "content/content.h"
#include "media/gfx/textures.h"

enum { ICON_SIDE = 256, WINDOW_ICON_SIDE = 64 };

/* The first frame of game.xml's icon, fitted into a square. NULL if the game has none; else the
 * caller frees the texture. */
Texture *icon_of_game(Content *content, Textures *textures, int side);
