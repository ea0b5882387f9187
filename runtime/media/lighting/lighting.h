/* Darkens what has been drawn of the world, except where its Lights shine. The processor works out
 * the light as a small picture, and the canvas stretches that over the view, so it needs no shader
 * and is the same in each back end. It only reads the world. */
#pragma once
#include "media/gfx/canvas.h"
#include "world/components/light.h"

typedef struct Lighting Lighting;

Lighting *lighting_create(const World *world);
void lighting_destroy(Lighting *lighting);
/* Works out the light in a frame's view. With `for_editing` no part of it is too dark to see. */
void lighting_prepare(Lighting *lighting, Box view, double blend, bool for_editing);
bool lighting_darkens(const Lighting *lighting);
/* Optional, before `lighting_apply`: a black canvas with the same view as `canvas`. What is drawn
 * on it in white keeps its own colours. */
Canvas *lighting_begin_glow(Lighting *lighting, Canvas *canvas);
void lighting_apply(Lighting *lighting, Canvas *canvas);
