/* What a moving solid does to the Movers around it: it carries, pushes and crushes them. */
#include "physics/bodies/body.h"
#include "physics/internal.h"
#include "physics/mover/arrival.h"
#include "physics/mover/sweep.h"

#include <math.h>

#define TOUCHING (8 * SKIN)

/* Deeper stacks of solid Movers are left behind, to keep the C stack short. */
enum { MAX_CARRY_DEPTH = 200 };

static bool stands_on(const Mover *mover, const Collider *ground) {
    return mover->footing.ground.bits == ground->base.actor.bits;
}

/* Gives what was in the way, if it could not go all the way. */
static Sweep displace(Physics *physics, Mover *mover, Axis axis, double distance) {
    Point at = mover->collider.at;
    Sweep hit;
    if (axis == AXIS_X) {
        hit = sweep_walk(physics, mover, &at, distance);
    } else {
        hit = sweep_y(physics, mover, mover->collider.box, distance, true);
        at.y += hit.distance;
        hit.hit = hit.hit && fabs(distance - hit.distance) > SKIN;
    }
    mover_arrive(physics, mover, at);
    return hit;
}

/* One without weight that is caught near the solid's edge pops out beside it. */
static bool squeeze_out(Physics *physics, Mover *mover, const Collider *solid, Axis axis) {
    Axis across = other_axis(axis);
    Box box = mover->collider.box;
    double before = box_low(solid->box, across) - box_high(box, across);
    double after = box_high(solid->box, across) - box_low(box, across);
    const double ways[] = {-before < after ? before : after, -before < after ? after : before};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        if (fabs(ways[i]) > 2 * point_on(mover->size, across)) return false;
        double room = sweep_along(physics, mover, box, across, ways[i]).distance;
        if (fabs(room) < fabs(ways[i]) - SKIN) continue;
        displace(physics, mover, across, ways[i]);
        return true;
    }
    return false;
}

static void push(Physics *physics, Mover *mover, const Collider *solid, Axis axis, double distance,
                 double speed) {
    mover->shoved = axis == AXIS_X;
    Sweep hit = displace(physics, mover, axis, distance);
    mover->shoved = false;
    if (!hit.hit || solid->blocking != BLOCKS_ALL) return;
    if (is_held_up_by(physics, solid, mover)) {
        /* The solid has stopped for it, but on a diagonal may have grazed it. */
        mover->maybe_embedded = true;
        return;
    }
    if (mover_is_weightless(physics, mover) && squeeze_out(physics, mover, solid, axis)) return;
    Point normal = point_along(axis, distance < 0 ? -1 : 1, 0);
    physics_send_impact(physics, physics->events.crushed, &mover->collider, solid, normal, speed);
}

/* A part of a solid's move that is short enough to be made along one axis, then the other. */
typedef struct {
    const Collider *solid;
    Box from, to;
    Point velocity;
} Leg;

/* Pushes the Mover as far as the solid's box, moving along one axis, would reach into it. */
static bool push_aside(Physics *physics, Mover *mover, const Leg *leg, Box box, Axis axis) {
    double distance = box_low(leg->to, axis) - box_low(leg->from, axis);
    bool lifts = axis == AXIS_Y && distance < 0;
    if (distance == 0 || (leg->solid->blocking != BLOCKS_ALL && !lifts)) return false;
    double sign = distance < 0 ? -1 : 1;
    Convex spare;
    Point normal;
    double gap = convex_gap(collider_parts(&mover->collider, &spare), box, axis, sign, &normal);
    if (gap < -TOUCHING || gap >= fabs(distance)) return false;
    push(physics, mover, leg->solid, axis, distance - sign * gap,
         fabs(point_on(leg->velocity, axis)));
    return true;
}

/* A Mover on the seam of two platforms is lifted and lowered by both, so the other one may have
 * moved it already, but only its `ground` takes it sideways. */
static void affect(Physics *physics, Mover *mover, const Leg *leg) {
    Box from = leg->from;
    double dx = leg->to.left - from.left;
    double dy = leg->to.top - from.top;
    Box box = mover->collider.box;
    bool supported = mover->footing.on_ground && !mover_is_weightless(physics, mover) &&
                     box.left < from.right && box.right > from.left &&
                     box.bottom < from.top + TOUCHING &&
                     box.bottom > lesser(from.top, leg->to.top) - TOUCHING;
    if (supported && dy > 0)
        displace(physics, mover, AXIS_Y, leg->to.top - box.bottom);
    else
        push_aside(physics, mover, leg, from, AXIS_Y);
    if (push_aside(physics, mover, leg, box_moved(from, 0, dy), AXIS_X)) return;
    if (supported && dx != 0 && stands_on(mover, leg->solid)) displace(physics, mover, AXIS_X, dx);
}

/* Wakes all that `solid` stops in a box, and stacks the Movers among them in id order. */
static void gather(Physics *physics, const Collider *solid, Box reach) {
    Colliders *nearby = &physics->nearby;
    size_t first = nearby->count;
    colliders_near(physics, reach, ALL_LAYERS, solid->is_body ? MOVERS : MOVERS_AND_BODIES, nearby);
    size_t kept = first;
    for (size_t i = first; i < nearby->count; i++) {
        Collider *other = nearby->items[i];
        if (other == solid || other->carrying || !boxes_overlap(other->box, reach)) continue;
        if (!(other->filter->collides_with & solid->filter->layer)) continue;
        if (!other->is_body) {
            mover_wake(physics, (Mover *)other);
            nearby->items[kept++] = other;
        } else {
            body_wake(physics, (Body *)other);
        }
    }
    nearby->count = kept;
    if (kept > first) colliders_sort(nearby->items + first, kept - first);
}

static void carry_along_leg(Physics *physics, const Leg *leg) {
    size_t first = physics->nearby.count;
    gather(physics, leg->solid, box_grown(box_union(leg->from, leg->to), 1));
    for (size_t i = first; i < physics->nearby.count; i++)
        affect(physics, (Mover *)physics->nearby.items[i], leg);
    physics->nearby.count = first;
}

void carry_passengers(Physics *physics, Collider *solid, Box from) {
    if (physics->carry_depth == MAX_CARRY_DEPTH) return;
    double dx = solid->box.left - from.left;
    double dy = solid->box.top - from.top;
    int count = 1 + (int)(lesser(fabs(dx), fabs(dy)) / MAX_STRAY);
    double rate = world_tick_rate(physics->world);
    Leg leg = {solid, from, from, {dx * rate, dy * rate}};
    solid->carrying = true;
    physics->carry_depth++;
    for (int left = count - 1; left >= 0; left--) {
        leg.from = leg.to;
        leg.to = box_moved(solid->box, -dx * left / count, -dy * left / count);
        carry_along_leg(physics, &leg);
    }
    physics->carry_depth--;
    solid->carrying = false;
}

/* The body may have tipped as well, so the rider is lifted clear and set down on it again. */
static void ride_body(Physics *physics, Mover *mover, Collider *body) {
    const double clearance = 2;
    Point feet = {mover->collider.at.x, mover->collider.box.bottom};
    Point velocity = body_velocity_at((const Body *)body, feet);
    double dy = velocity.y * world_tick_seconds(physics->world);
    Point at = mover->collider.at;
    body->carrying = true;
    double lift =
        sweep_y(physics, mover, mover->collider.box, lesser(dy, 0) - clearance, false).distance;
    at.y += lift;
    if (velocity.x != 0)
        sweep_walk(physics, mover, &at, velocity.x * world_tick_seconds(physics->world));
    body->carrying = false;
    double drop = greater(dy, 0) - lift;
    Sweep down = sweep_y(physics, mover, mover_box_at(mover, at), drop + clearance, true);
    at.y += down.hit ? down.distance : greater(dy - lift, 0);
    mover_arrive(physics, mover, at);
}

/* One that the body was in already, before it moved, has been crushed and is passed through. */
static void clear_way_for_body(Physics *physics, Mover *mover, Collider *body) {
    Point motion = collider_motion(physics, body);
    for (int i = 0; i < body->part_count; i++) {
        Point way = sweep_way_out(&body->parts[i], mover->collider.box);
        Axis axis = way.x != 0 ? AXIS_X : AXIS_Y;
        double distance = point_on(way, axis);
        if (distance == 0) continue;
        Point velocity = body_velocity_at((const Body *)body, mover->collider.at);
        double speed = fabs(velocity.x) + fabs(velocity.y);
        Box before = box_moved(mover->collider.box, motion.x, motion.y);
        bool turns = body_is_turning((const Body *)body);
        if (turns ? fabs(distance) > 2 * speed * world_tick_seconds(physics->world)
                  : convex_overlaps_box(&body->parts[i], box_grown(before, -TOUCHING)))
            continue;
        body->carrying = true;
        push(physics, mover, body, axis, distance, speed);
        body->carrying = false;
    }
}

/* A body that is shoved into a wall comes back out of it, and the Mover must let it. */
static void back_away(Physics *physics, Mover *mover, Collider *body) {
    if (mover->collider.blocking || !mover->footing.wall_side) return;
    Box core = box_grown(mover->collider.box, -MOVER_SLOP);
    for (int i = 0; i < body->part_count; i++) {
        double way = sweep_way_out(&body->parts[i], core).x;
        if (way * mover->footing.wall_side < 0) displace(physics, mover, AXIS_X, way);
    }
}

void carry_with_body(Physics *physics, Collider *body) {
    size_t first = physics->nearby.count;
    gather(physics, body, box_grown(collider_path(physics, body), 1));
    for (size_t i = first; i < physics->nearby.count; i++) {
        Mover *mover = (Mover *)physics->nearby.items[i];
        if (stands_on(mover, body)) ride_body(physics, mover, body);
        if (body->yields)
            back_away(physics, mover, body);
        else
            clear_way_for_body(physics, mover, body);
    }
    physics->nearby.count = first;
}
