/* The Animation component plays clips of its actor's image. The frame on show follows from the tick
 * at which the clip began, so a clip without events or areas costs nothing in a tick. */
#pragma once
#include "world/components/render.h"

typedef struct Animation Animation; /* starts with a Component */

void animation_register(World *world);
Animation *animation_find(const World *world, ActorId actor);
bool animation_has_clip(const Animation *animation, const char *clip); /* clip names ignore case */
void animation_explain_unknown(const Animation *animation, const char *clip, Buffer *why);
/* Leaves a running clip of that name alone, unless `restart`. False if there is no such clip. */
bool animation_play(World *world, Animation *animation, const char *clip, bool restart);
void animation_stop(World *world, Animation *animation);
void animation_apply(const World *world, const Animation *animation, Picture *picture);
