/* The built-in font: ASCII, Latin-1 and a few signs, in proportional letters 7 pixels high. */
#pragma once
#include "media/gfx/textures.h"

enum {
    PIXEL_FONT_LINE_HEIGHT = 11,
    PIXEL_FONT_OVERHANG = 1, /* how far a letter's texture starts above its line, for accents */
};

/* White on clear, and as wide as the letter without its spacing. An unknown letter gives a box. */
Texture *pixel_font_letter(uint32_t code);
