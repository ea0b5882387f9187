/* Decodes a PNG of any kind. SDL_image 2.6 garbles grey ones that have a clear shade, which is what
 * optimisers make of white masks and particles. */
#pragma once
#include "base/buffer.h"

#include <SDL_surface.h>

bool has_png_signature(const Buffer *bytes);
SDL_Surface *decode_png(const Buffer *bytes, int max_side); /* NULL with SDL's error set */
