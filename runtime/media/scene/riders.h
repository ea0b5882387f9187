/* A rider and its platform that each snapped to their own nearest pixel would tremble against each
 * other. So the platform snaps to the screen's pixels, and takes its riders along by as much. */
#pragma once
#include "world/world.h"

typedef struct {
    Pose pose;
    bool snapped_x, snapped_y; /* so round it there as what stands still is rounded */
} DrawnPose;

/* `origin` is the view's top left corner, and `scale` the screen's pixels to one of the world's. */
DrawnPose drawn_pose(const World *world, const Position *position, double blend, Point origin,
                     double scale);
