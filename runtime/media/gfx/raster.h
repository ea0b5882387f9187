/* Draws into memory with the processor: for screenshots, and for windows on machines without a
 * graphics card. Colours are pixels, as in pixels.h. Sprites must lie inside their textures. */
#pragma once
#include "media/gfx/canvas.h"
#include "media/gfx/pixels.h"

typedef struct {
    uint32_t *pixels;
    int width, height;
    size_t stride; /* pixels from one row to the next */
} Raster;

/* The box of `raster_fill`, and each `clip`, must lie inside the raster. */
void raster_fill(const Raster *raster, PixelBox box, uint32_t color);
void raster_upright(const Raster *raster, PixelBox clip, const Sprite *sprite, PixelBox box,
                    unsigned flips, uint32_t tint);
/* A parallelogram. The corners are where the sprite's go, clockwise from its top left. */
void raster_turned(const Raster *raster, PixelBox clip, const Sprite *sprite,
                   const Point corners[4], uint32_t tint);
/* Stretches all of `from` over the box. Only a pixel that straddles two of the source's is mixed,
 * so they stay sharp and even at any scale. */
void raster_enlarge(const Raster *raster, PixelBox box, const Raster *from);
