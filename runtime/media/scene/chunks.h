/* Keeps the tiles in and around the view as batches, which stay on the graphics card. A chunk is a
 * band across the whole view, so that tiles which overlap keep their order on every kind of map. It
 * is made again when the view leaves it, one of its cells changes, or one of its tiles animates. */
#pragma once
#include "media/gfx/canvas.h"
#include "media/scene/tilemap.h"

typedef struct Chunks Chunks;
struct Batch;

Chunks *chunks_create(void);
void chunks_destroy(Chunks *chunks);
void chunks_drop_all(Chunks *chunks); /* after images or the game's filter have changed */
/* Call it before each frame. It drops what the world has outdated and what the last did not use. */
void chunks_begin_frame(Chunks *chunks, const World *world);

/* As a Painter's `cells`. While it makes a chunk, the map's painter must add to `*recording`. */
bool chunks_draw(Chunks *chunks, Canvas *canvas, const Tilemap *map, const Layer *layer,
                 Point shift, struct Batch **recording);
