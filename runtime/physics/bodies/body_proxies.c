/* Movers as bodies meet them. One that is near a body that is awake has a box in the space.
 *
 * A solid Mover has moved already, so its box is where it was, and has its speed. One that is not
 * solid never pushes in this way, which would have no limit: it is only a smooth obstacle. */
#include "physics/bodies/body_state.h"
#include "physics/mover/mover.h"

enum { PROXIES_PRUNED_A_STEP = 8, UNUSED_STEPS = 60 };

static cpVect motion_of(const Physics *physics, const Collider *mover) {
    return mover->blocking ? vector_of(collider_motion(physics, mover)) : cpvzero;
}

static Box box_for(const Physics *physics, const Collider *collider) {
    const Mover *mover = (const Mover *)collider;
    cpVect motion = motion_of(physics, collider);
    double to_come = 1 - (double)physics->bodies->substep / physics->bodies->substeps;
    if (collider->blocking)
        return box_moved(collider->box, -motion.x * to_come, -motion.y * to_come);
    double inset = lesser(MOVER_SLOP - SLOP + PADDING, lesser(mover->size.x, mover->size.y) / 4);
    return box_grown(collider->box, -inset);
}

static cpVect size_of(Box box) {
    return cpv(box.right - box.left, box.bottom - box.top);
}

static bool is_same_box(Box a, Box b) {
    return box_holds(a, b) && box_holds(b, a);
}

static void build_cp_body(Bodies *bodies, Proxy *proxy, Box box) {
    Convex shape;
    convex_set_box(&shape, box);
    convex_give_corners(&shape);
    cpVect centre = vector_of(box_centre(box));
    proxy->cp_body = space_add_static(bodies, centre);
    cpShape *added = space_add_shape(proxy->cp_body, &shape, centre, 0);
    cpShapeSetCollisionType(added, SHAPE_OF_MOVER);
    cpShapeSetUserData(added, proxy);
}

static void place(Physics *physics, const Collider *mover) {
    Bodies *bodies = physics->bodies;
    Proxy *proxy = map_get(&bodies->proxy_by_actor, mover->base.actor.bits);
    Box box = box_for(physics, mover);
    if (!proxy) {
        proxy = memory_zeroed(1, sizeof *proxy);
        proxy->actor = mover->base.actor;
        map_put(&bodies->proxy_by_actor, proxy->actor.bits, proxy);
        array_push(&bodies->proxies, proxy);
        build_cp_body(bodies, proxy, box);
    } else if (!cpvnear(size_of(box), size_of(proxy->box), SKIN)) {
        space_discard(bodies, proxy->cp_body);
        build_cp_body(bodies, proxy, box);
    } else if (!is_same_box(box, proxy->box)) {
        space_move_static(proxy->cp_body, vector_of(box_centre(box)), 0);
    }
    proxy->box = box;
    proxy->placed_step = physics->step;
    cpBodySetVelocity(proxy->cp_body, cpvmult(motion_of(physics, mover), TICKS_PER_SECOND));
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

void proxies_surround(Physics *physics, Body *body) {
    Colliders *nearby = &physics->nearby;
    size_t first = nearby->count;
    Box reach = box_grown(body->collider.box, 1);
    colliders_near(physics, reach, body->collider.filter->collides_with, MOVERS, nearby);
    if (nearby->count == first) return;
    colliders_sort(nearby->items + first, nearby->count - first);
    for (size_t i = first; i < nearby->count; i++) {
        Collider *mover = nearby->items[i];
        if (!boxes_overlap(collider_path(physics, mover), reach)) continue;
        if (rides(mover, body) && physics->bodies->substep == 0)
            bear_weight(physics, body, (Mover *)mover);
        if (is_in_the_way(mover, body)) place(physics, mover);
    }
    nearby->count = first;
}

Collider *proxy_obstacle(const Physics *physics, const Proxy *proxy, const Body *body) {
    Collider *mover = collider_find(physics, proxy->actor);
    if (!mover || mover->is_body || !is_in_the_way(mover, body)) return NULL;
    return is_same_box(box_for(physics, mover), proxy->box) ? mover : NULL;
}

static void note_contact(cpBody *cp_body, cpArbiter *arbiter, void *is_touched) {
    (void)cp_body;
    (void)arbiter;
    *(bool *)is_touched = true;
}

void proxies_prune(Physics *physics) {
    Bodies *bodies = physics->bodies;
    for (int i = 0; i < PROXIES_PRUNED_A_STEP && bodies->proxies.count; i++) {
        bodies->next_proxy = (bodies->next_proxy + 1) % bodies->proxies.count;
        Proxy *proxy = bodies->proxies.items[bodies->next_proxy];
        bool is_needed = physics->step - proxy->placed_step < UNUSED_STEPS;
        if (!is_needed) cpBodyEachArbiter(proxy->cp_body, note_contact, &is_needed);
        if (is_needed) continue;
        Proxy *last = array_pop(&bodies->proxies);
        bodies->proxies.items[bodies->next_proxy] = last;
        map_remove(&bodies->proxy_by_actor, proxy->actor.bits);
        space_discard(bodies, proxy->cp_body);
        free(proxy);
    }
}

void proxies_forget(Bodies *bodies) {
    array_each (proxy, &bodies->proxies)
        free(*proxy);
    array_free(&bodies->proxies);
    map_free(&bodies->proxy_by_actor);
    bodies->next_proxy = 0;
}
