/* The camera is part of the simulation, so scripts may read it and saves hold it. */
#pragma once
#include "base/geometry.h"

typedef struct World World;

typedef struct {
    double x, y; /* the centre of the view; starts at half the game's size */
    double zoom;
    double previous_x, previous_y; /* at the start of the tick; set them too for a cut */
    double shake_pixels, shake_seconds, shake_left; /* drawing shakes by pixels * left / seconds */
} Camera;

void camera_reset(World *world);
void camera_begin_tick(Camera *camera);
Box camera_view(const World *world, double blend); /* in the world, without the shake */
