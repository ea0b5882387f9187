/* Movers as bodies meet them.
 *
 * A solid Mover has moved already, so its box is where it was, and has its speed. One that is not
 * solid never pushes in this way, which would have no limit: it is only a smooth obstacle. */
#include "physics/bodies/body_state.h"
#include "physics/mover/mover.h"

static cpVect motion_of(const Physics *physics, const Collider *mover) {
    return mover->blocking ? vector_of(collider_motion(physics, mover)) : cpvzero;
}

cpVect mover_velocity_for_bodies(const Physics *physics, const Collider *mover) {
    return cpvmult(motion_of(physics, mover), world_tick_rate(physics->world));
}

Box mover_box_for_bodies(const Physics *physics, const Collider *mover) {
    cpVect motion = motion_of(physics, mover);
    if (mover->blocking) return box_moved(mover->box, -motion.x, -motion.y);
    Point size = ((const Mover *)mover)->size;
    double inset = lesser(MOVER_SLOP - SLOP + PADDING, lesser(size.x, size.y) / 4);
    return box_grown(mover->box, -inset);
}

static bool rides(const Collider *mover, const Body *body) {
    return !mover->blocking &&
           ((const Mover *)mover)->footing.ground.bits == body->collider.base.actor.bits;
}

static bool is_in_the_way(const Collider *mover, const Body *body) {
    const ColliderFilter *filter = body->collider.filter;
    if (!(filter->collides_with & mover->filter->layer) || rides(mover, body)) return false;
    return mover->blocking || (mover->filter->collides_with & filter->layer);
}

/* A Mover weighs as much as a body of mass 1, as far as its `push_force` goes. */
static void bear_weight(const Physics *physics, Body *body, Mover *mover) {
    const MoverSettings *settings = mover_settings(mover);
    double weight =
        clamp(physics->world->gravity * settings->gravity_scale, 0, settings->push_force);
    Box box = body->collider.box;
    double lever = clamp(mover->collider.at.x, box.left, box.right) - body->centre.x;
    body->force.y += weight;
    body->torque += lever * weight;
    mover->leaned_on = true;
}

void body_gather_movers(Physics *physics, Body *body) {
    Colliders *nearby = &physics->nearby;
    size_t first = nearby->count;
    Box reach = box_grown(body->collider.box, 1);
    colliders_near(physics, reach, body->collider.filter->collides_with, MOVERS, nearby);
    if (nearby->count == first) return;
    colliders_sort(nearby->items + first, nearby->count - first);
    size_t kept = first;
    for (size_t i = first; i < nearby->count; i++) {
        Collider *mover = nearby->items[i];
        if (!boxes_overlap(collider_path(physics, mover), reach)) continue;
        if (rides(mover, body)) bear_weight(physics, body, (Mover *)mover);
        if (is_in_the_way(mover, body)) nearby->items[kept++] = mover;
    }
    nearby->count = kept;
}

/* Carrying wakes those along its path, but a quick turn takes a corner away from outside that. */
void body_wake_movers_left_behind(Physics *physics, const Body *body, Box before) {
    if (box_holds(box_grown(collider_path(physics, &body->collider), 0.5), before)) return;
    Colliders *nearby = &physics->nearby;
    size_t first = nearby->count;
    colliders_near(physics, box_grown(before, 1), ALL_LAYERS, MOVERS, nearby);
    for (size_t i = first; i < nearby->count; i++)
        mover_wake(physics, (Mover *)nearby->items[i]);
    nearby->count = first;
}
