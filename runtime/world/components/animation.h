/* The Animation component plays clips of its actor's image. The frame on show follows from the tick
 * at which the clip began, so a clip without events or areas costs nothing in a tick. */
#pragma once
#include "content/images/sheet.h"
#include "world/components/render.h"

typedef struct Animation Animation; /* starts with a Component */

void animation_register(World *world);
Animation *animation_find(const World *world, ActorId actor);
Name animation_from(const Animation *animation); /* the image whose tags it plays, or NULL */
bool animation_has_clip(const Animation *animation, const char *clip); /* clip names ignore case */
void animation_explain_unknown(const Animation *animation, const char *clip, Buffer *why);
/* Leaves a running clip of that name alone, unless `restart`. False if there is no such clip. */
bool animation_play(World *world, Animation *animation, const char *clip, bool restart);
void animation_stop(World *world, Animation *animation);
void animation_apply(const World *world, const Animation *animation, Picture *picture);

/* A slice of an Animation's file, from the centre of an actor that faces right. */
typedef struct {
    Name name;
    Box box;
    bool is_there; /* on the frame on show */
} PlacedSlice;

typedef ARRAY(PlacedSlice) PlacedSlices;

Box slice_box(const SliceKey *key, const ImageFrame *frame, const Look *look);
void animation_place_slices(const World *world, ActorId actor, PlacedSlices *placed); /* appends */
void animation_note_look(World *world,
                         ActorId actor); /* its Render has moved or changed the picture */
