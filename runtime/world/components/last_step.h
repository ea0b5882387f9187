/* How an actor came to where it is, for drawing it between two ticks. */
#pragma once
#include "world/world.h"

#include <math.h>

/* Further than this in one tick is a cut, and is not drawn as motion. */
#define LONGEST_BLENDED_STEP 96.0

/* How far it moved and turned in the last tick; all zero after a cut. */
static inline Pose position_last_step(const World *world, const Position *position) {
    if (position->moved_tick != (uint16_t)world->tick) return (Pose){0};
    Pose step = {position->x - position->previous_x, position->y - position->previous_y};
    if (fabs(step.x) > LONGEST_BLENDED_STEP || fabs(step.y) > LONGEST_BLENDED_STEP)
        return (Pose){0};
    if (position->angle != position->previous_angle)
        step.angle = remainder(position->angle - position->previous_angle, 360);
    return step;
}

/* `blend` is as for `position_blended`. */
static inline Pose position_within_step(const Position *position, Pose step, double blend) {
    double back = 1 - blend;
    return (Pose){position->x - step.x * back, position->y - step.y * back,
                  position->angle - step.angle * back};
}
