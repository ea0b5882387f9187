/* One tick of every Mover that is awake. */
#include "physics/bodies/body.h"
#include "physics/internal.h"
#include "physics/mover/arrival.h"
#include "physics/mover/trace.h"

#include <math.h>

static double conveyor_speed(const Physics *physics, const Mover *mover) {
    if (!mover->footing.ground.bits) return 0;
    const Collider *ground = collider_find(physics, mover->footing.ground);
    if (!ground || ground->is_body) return 0;
    if (!boxes_overlap(ground->box, box_grown(mover->collider.box, 1))) return 0;
    return mover_settings((const Mover *)ground)->surface_speed;
}

/* A rider's speed is relative to its ground, so a jump from a rising lift keeps the lift's. */
static double lift_speed(const Physics *physics, ActorId ground) {
    return lesser(collider_motion(physics, collider_find(physics, ground)).y, 0) *
           world_tick_rate(physics->world);
}

/* The speed is the Mover's own, less `other_motion`, the way that what it hit went in this step. */
static void report(const Trace *trace, Name event, const Sweep *hit, Point other_motion) {
    const Mover *mover = trace->mover;
    double rate = world_tick_rate(trace->physics->world);
    double vx = mover->vx - other_motion.x * rate;
    double vy = mover->vy - other_motion.y * rate;
    double speed = greater(0, -(vx * hit->normal.x + vy * hit->normal.y));
    physics_send_impact(trace->physics, event, &mover->collider, hit->other, hit->normal, speed);
}

/* A body that gives way does not take all of its speed. */
static double stopped_speed(const Trace *trace, const Sweep *hit, Axis axis, double speed) {
    if (!hit->other || !hit->other->yields) return 0;
    double force = mover_settings(trace->mover)->push_force;
    return body_shove(trace->physics, (Body *)hit->other, axis, speed, force);
}

static void conclude(const Trace *trace) {
    Physics *physics = trace->physics;
    Mover *mover = trace->mover;
    Footing now = {NO_ACTOR, trace->grounded, trace->on_slope, trace->ceiling.hit, 0};
    if (now.on_ground && trace->floor.other && !mover_is_weightless(physics, mover))
        now.ground = trace->floor.other->base.actor;
    if (trace->wall.hit && mover->vx * trace->wall.normal.x < 0)
        now.wall_side = mover->vx < 0 ? -1 : 1;

    const Footing *before = &mover->footing;
    if (now.wall_side && now.wall_side != before->wall_side)
        report(trace, physics->events.hit_wall, &trace->wall, (Point){0, 0});
    if (now.on_ceiling && !before->on_ceiling)
        report(trace, physics->events.hit_ceiling, &trace->ceiling, (Point){0, 0});
    if (now.on_ground && !before->on_ground)
        report(trace, physics->events.landed, &trace->floor,
               collider_motion(physics, trace->floor.other));

    if (now.wall_side && !trace->slid[AXIS_X])
        mover->vx = stopped_speed(trace, &trace->wall, AXIS_X, mover->vx);
    if (now.on_ceiling && !trace->slid[AXIS_Y])
        mover->vy = stopped_speed(trace, &trace->ceiling, AXIS_Y, mover->vy);
    if (now.on_ground && trace->has_weight) {
        Collider *floor = trace->floor.other;
        if (floor && floor->yields && now.ground.bits != before->ground.bits)
            body_wake(physics, (Body *)floor);
        mover->vy = 0;
    } else if (now.on_ground && !trace->slid[AXIS_Y]) {
        mover->vy = stopped_speed(trace, &trace->floor, AXIS_Y, mover->vy);
    }
    if (before->ground.bits && !now.on_ground && mover->vy < 0 && trace->has_weight)
        mover->vy = greater(mover->vy + lift_speed(physics, before->ground), -MAX_SPEED);
    if (trace->at_ledge) {
        Point normal = {mover->vx < 0 ? 1 : -1, 0};
        physics_send_impact(physics, physics->events.ledge, &mover->collider, NULL, normal,
                            fabs(mover->vx));
        mover->vx = 0;
    }
    mover_set_footing(physics, mover, now);
}

/* One that has outgrown its room stays wedged there, and tries again in each step. */
static void step_out_of_walls(Physics *physics, Mover *mover) {
    Collider *collider = &mover->collider;
    Point at = within_world(
        mover->grew ? sweep_make_room(physics, mover)
                    : sweep_nearest_free(physics, collider, (Point){mover->vx, mover->vy}));
    if (at.x != collider->at.x || at.y != collider->at.y) {
        position_advance(physics->world, collider->position, at, collider->position->angle);
        mover_teleported(physics, mover);
    }
    mover->grew = mover->grew && sweep_is_embedded(physics, collider, collider->box);
    mover->maybe_embedded = mover->grew;
}

static bool same_footing(const Footing *a, const Footing *b) {
    return a->ground.bits == b->ground.bits && a->on_ground == b->on_ground &&
           a->on_slope == b->on_slope && a->on_ceiling == b->on_ceiling &&
           a->wall_side == b->wall_side;
}

/* False if it was at rest, and the step changed nothing. */
static __attribute__((noinline)) bool step(Physics *physics, Mover *mover) {
    bool restless = mover->vx != 0 || mover->vy != 0 || mover->maybe_embedded;
    if (mover->maybe_embedded) step_out_of_walls(physics, mover);
    const MoverSettings *settings = mover_settings(mover);
    double seconds = component_seconds(physics->world, &mover->collider.base);
    bool was_climbing = mover->climbing;
    double gravity = was_climbing ? 0 : physics->world->gravity * settings->gravity_scale;
    if (gravity != 0) {
        double limit = greater(settings->max_fall_speed, fabs(mover->vy));
        mover->vy = clamp(mover->vy + gravity * seconds, -limit, limit);
    }

    Footing before = mover->footing;
    Trace trace;
    Point move = {(mover->vx + conveyor_speed(physics, mover)) * seconds, mover->vy * seconds};
    trace_move(&trace, physics, mover, move, gravity > 0);
    conclude(&trace);
    mover_arrive(physics, mover, trace.at);
    if (trace.crossed_deadly || mover->in_deadly)
        physics_check_deadly(physics, &mover->collider, trace.crossed_deadly, &mover->in_deadly);
    return restless || mover->vy != 0 || mover->collider.moved_step == physics->step ||
           mover->climbing != was_climbing || !same_footing(&before, &mover->footing);
}

static size_t place_after(const ComponentList *list, ActorId actor) {
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (list->items[middle].actor.bits <= actor.bits)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

enum { FETCH_AHEAD = 8 }; /* since a large crowd does not fit in the cache */

/* One that is woken on the way takes the turn that it would have had awake. */
static void step_awake(Physics *physics, ComponentList *list, bool solids) {
    component_list_order(list, COLLIDER_AWAKE);
    size_t count = list->count;
    for (size_t i = 0; i < count;) {
        if (i + FETCH_AHEAD < count)
            fetch_memory(list->items[i + FETCH_AHEAD].component, sizeof(Mover));
        ComponentEntry entry = list->items[i++];
        Mover *mover = (Mover *)entry.component;
        if (!component_entry_belongs(&entry, COLLIDER_AWAKE)) continue;
        if ((mover->collider.blocking != BLOCKS_NOTHING) != solids) continue;
        if (!physics_runs(physics, entry.component) || !mover->collider.position) continue;
        if (!mover_step_plainly(physics, mover) && !step(physics, mover)) {
            entry.component->flags &= ~COLLIDER_AWAKE;
            component_list_note_stale(list);
        }
        if (list->count == count) continue;
        component_list_settle(list, COLLIDER_AWAKE);
        count = list->count;
        i = place_after(list, entry.actor);
    }
}

void movers_step(Physics *physics) {
    step_awake(physics, &physics->awake_solids, true);
    step_awake(physics, &physics->awake_movers, false);
}
