/* Draws through a graphics card. Textures are packed into a few large atlas pages when first
 * drawn, and quads are sent together until the page changes. Colours are pixels, as in pixels.h. */
#pragma once
#include "media/gfx/canvas.h"
#include "media/gfx/pixels.h"

typedef struct Batch Batch;
struct SDL_Renderer;

Batch *batch_create(struct SDL_Renderer *renderer);
void batch_destroy(Batch *batch);
/* The corners are where the sprite's go, clockwise from its top left. No sprite: plain colour. */
void batch_quad(Batch *batch, const Sprite *sprite, const Point corners[4], uint32_t tint);
void batch_clip(Batch *batch, PixelBox clip);
void batch_flush(Batch *batch);       /* before the renderer is used directly */
void batch_empty_atlas(Batch *batch); /* gives back the room of textures that changed */
