/* A rider and its platform that each snapped to their own nearest pixel would tremble against each
 * other. So the platform snaps to the screen's pixels, and takes its riders along by as much. */
#pragma once
#include "physics/physics.h"

typedef struct {
    Pose pose;
    bool snapped_x, snapped_y; /* so round it there as what stands still is rounded */
} DrawnPose;

static inline bool may_be_in_stack(const World *world, const Position *position) {
    return position->watchers & 1U << WATCHER_PHYSICS &&
           physics_is_stacked(world, position->base.actor);
}

/* `origin` is the view's top left corner, and `scale` the screen's pixels to one of the world's. */
DrawnPose drawn_pose(const World *world, const Position *position, double blend, Point origin,
                     double scale);
