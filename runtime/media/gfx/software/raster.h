/* Draws each kind of quad into the pixels of a pipeline's target. */
#pragma once
#include "media/gfx/renderer.h"

void raster_fill(const Pipeline *pipeline, PixelBox box, uint32_t color);
void raster_sprite(const Pipeline *pipeline, const Texture *texture, const Quad *quad);
void raster_convex(const Pipeline *pipeline, const Quad *quad);
void raster_ring(const Pipeline *pipeline, const Quad *quad);
/* Stretches all of `from`, which is opaque, over the box. Only a pixel that straddles two of the
 * source's is mixed, so they stay sharp and even at any scale. */
void raster_enlarge(const Target *target, PixelBox box, const Target *from);

enum { RASTER_RUN = 256 }; /* how many pixels are gathered before they are painted */

static inline uint32_t *pixel_at(const Target *target, int x, int y) {
    return target->texture.pixels + (size_t)y * target->stride + x;
}

static inline int run_length(int x, int right) {
    return right - x < RASTER_RUN ? right - x : RASTER_RUN;
}
