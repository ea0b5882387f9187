/* The Render component says what an actor looks like; media/ draws it. Every write to it, and its
 * arrival and removal, touches the actor for WATCHER_DRAWING. */
#pragma once
#include "content/images.h"
#include "world/components/position.h"

typedef struct {
    Name image_name, shader; /* each may be NULL */
    const Image *image;      /* NULL without an image */
    double z, offset_x, offset_y, scale_x, scale_y, alpha;
    double flash;                  /* 0 to 1: how far towards plain white */
    double glow;                   /* 0 to 1: how much of its colour it keeps in the dark */
    double parallax_x, parallax_y; /* 1 moves with the world, 0 stays on the screen */
    uint32_t tint;
    uint8_t blend; /* a Blend */
    bool visible, repeat_x, repeat_y;
} Look;

typedef struct {
    Component base;
    const Look *look;
    int32_t frame; /* from 1; an Animation's clip wins over it */
} Render;

typedef struct {
    const Image *image; /* NULL: nothing to draw */
    size_t frame;       /* from 0, and within the image unless that is missing */
} Picture;

void render_register(World *world);
Render *render_find(const World *world, ActorId actor);
Picture render_picture(const World *world,
                       const Render *render); /* with its Animation, as of now */
