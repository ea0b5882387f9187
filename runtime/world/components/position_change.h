/* The one way that a Position changes. It is in line, since physics takes it for all that moves. */
#pragma once
#include "world/world.h"

enum { EVERY_WATCHER = (1 << WATCHER_COUNT) - 1 };

static ALWAYS_INLINE void position_tell(World *world, Position *position, unsigned watchers) {
    unsigned untold = watchers & ~position->pending;
    if (!untold) return;
    position->pending |= untold;
    for (; untold; untold &= untold - 1)
        array_push(&world->moved[__builtin_ctz(untold)], position->base.actor);
}

static ALWAYS_INLINE void position_remember(const World *world, Position *position) {
    position->moved_tick = (uint16_t)world->tick;
    position->previous_x = (float)position->x;
    position->previous_y = (float)position->y;
    position->previous_angle = (float)position->angle;
}

/* The pose must be within COORDINATE_LIMIT. */
static ALWAYS_INLINE void position_change(World *world, Position *position, Pose pose,
                                          unsigned watchers) {
    if (position->moved_tick != (uint16_t)world->tick) position_remember(world, position);
    position->x = pose.x;
    position->y = pose.y;
    position->angle = pose.angle;
    /* An actor that is being put in place has not come from anywhere. */
    if (!(position->base.flags & COMPONENT_STARTED)) position_remember(world, position);
    position_tell(world, position, position->watchers & watchers);
}

/* For physics' own step: does not tell WATCHER_PHYSICS. */
static ALWAYS_INLINE void position_advance(World *world, Position *position, Point at,
                                           double angle) {
    position_change(world, position, (Pose){at.x, at.y, angle},
                    EVERY_WATCHER & ~(1U << WATCHER_PHYSICS));
}
