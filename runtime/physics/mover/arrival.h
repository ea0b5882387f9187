/* The end of every step that a Mover takes. */
#pragma once
#include "physics/bodies/body.h"
#include "physics/internal.h"
#include "physics/mover/mover.h"

/* Puts it at the end of a sweep. A solid one carries its riders and pushes what is in its way. */
static ALWAYS_INLINE void mover_arrive(Physics *physics, Mover *mover, Point at) {
    Collider *collider = &mover->collider;
    Point from = collider->at;
    if (at.x == from.x && at.y == from.y) return;
    if (at.y != from.y) mover->flat_floor.terrain_version = 0;
    collider->at = within_world(at);
    collider->box = mover_box_at(mover, collider->at);
    collider_moved(physics, collider, from, collider->position->angle);
    if (collider->blocking) carry_passengers(physics, collider, mover_box_at(mover, from));
    if (mover->leaned_on) bodies_wake_near(physics, collider_path(physics, collider));
    mover->leaned_on = false;
}
