/* One tick of every body that is awake. Contacts are solved before the bodies move, so one that a
 * script steers is never driven through a wall. */
#include "physics/bodies/body_state.h"
#include "physics/mover/sweep.h"
#include "physics/queries.h"

#include <math.h>

enum { TICKS_BETWEEN_CROWD_COUNTS = 16 };

Bodies *bodies_create(void) {
    Bodies *bodies = memory_zeroed(1, sizeof *bodies);
    bodies->solver = solver_create();
    return bodies;
}

void bodies_destroy(Physics *physics) {
    Bodies *bodies = physics->bodies;
    bodies_tiles_replaced(physics);
    component_list_free(&bodies->awake);
    array_free(&bodies->queue);
    array_free(&bodies->dormant_joints);
    array_free(&bodies->meetings);
    array_free(&bodies->impacts);
    array_free(&bodies->blocks);
    array_free(&bodies->island.bodies);
    array_free(&bodies->island.meetings);
    array_free(&bodies->island.joints);
    array_free(&bodies->island.flat_meetings);
    solver_destroy(bodies->solver);
    free(bodies);
}

void body_wake(Physics *physics, Body *body) {
    body->idle_ticks = 0;
    if (body_is_awake(body) || !body->collider.position) return;
    if (body_settings(body)->kind == BODY_STATIC) return;
    body->collider.base.flags |= COLLIDER_AWAKE;
    component_list_add(&physics->bodies->awake, &body->collider.base);
}

static void forget_step(Body *body) {
    body->force = body->stride = cpvzero;
    body->torque = body->turn = 0;
    body->leader = body->next_in_island = NULL;
    body->stacked = body->pressed = body->driven = body->struck = false;
}

void body_fall_asleep(Physics *physics, Body *body) {
    body->collider.base.flags &= ~COLLIDER_AWAKE;
    body->velocity = cpvzero;
    body->spin = 0;
    forget_step(body);
    body_tell_neighbours(physics, body);
    component_list_note_stale(&physics->bodies->awake);
}

void body_disturb(Physics *physics, Body *body) {
    body->maybe_embedded = true;
    body_wake(physics, body);
}

void bodies_wake_near(Physics *physics, Box box) {
    size_t first = physics->nearby.count;
    box = box_grown(box, 1);
    obstacles_near(physics, box, ALL_LAYERS, &physics->nearby);
    for (size_t i = first; i < physics->nearby.count; i++)
        if (physics->nearby.items[i]->is_body && boxes_overlap(physics->nearby.items[i]->box, box))
            body_wake(physics, (Body *)physics->nearby.items[i]);
    physics->nearby.count = first;
}

void body_limit_speed(Body *body) {
    const double max_spin = MAX_SPIN * RADIANS_PER_DEGREE;
    body->velocity = cpv(clamp(body->velocity.x, -MAX_SPEED, MAX_SPEED),
                         clamp(body->velocity.y, -MAX_SPEED, MAX_SPEED));
    body->spin = clamp(body->spin, -max_spin, max_spin);
}

static Point core_of(const Body *body) {
    return point_of(body_to_world(body, body->core));
}

/* Contacts push out a body that is partly in a wall, but not one that is deep in it. */
static void leave_walls(Physics *physics, Body *body) {
    Collider *collider = &body->collider;
    body->maybe_embedded = false;
    if (!collider->yields || !terrain_holds(&physics->terrain, core_of(body), TILES_SOLID)) return;
    Point at = sweep_nearest_free(physics, collider, (Point){0, 0});
    position_move(physics->world, collider->position, at.x, at.y);
    body_follow_position(physics, body);
}

static void wake_disturbed(Physics *physics) {
    Bodies *bodies = physics->bodies;
    component_list_settle(&bodies->awake, COLLIDER_AWAKE);
    for (size_t i = 0; i < bodies->awake.count; i++) {
        Body *body = awake_body(bodies, i);
        if (body->maybe_embedded) leave_walls(physics, body);
        if (body->collider.yields || (cpveql(body->velocity, cpvzero) && body->spin == 0)) continue;
        bodies_wake_near(physics, body->collider.box);
        joints_wake(physics, body);
    }
}

static void follow_joints(Physics *physics, Body *body) {
    array_each (joint, &body->joints) {
        Body *far = joint_far_end(*joint, body);
        if (!far || !far->collider.yields) continue;
        if (!body_is_awake(far)) body_wake(physics, far);
        islands_unite(body, far);
    }
}

/* A heap does not stay in the cache from step to step: first a body, and later what it points to.
 */
static ALWAYS_INLINE void fetch_ahead(const Bodies *bodies, size_t index) {
    enum { AHEAD = 2 };
    if (index + 2 * AHEAD >= bodies->awake.count) return;
    fetch_memory(awake_body(bodies, index + 2 * AHEAD), sizeof(Body));
    const Body *later = awake_body(bodies, index + AHEAD);
    __builtin_prefetch(later->neighbours.items);
    __builtin_prefetch(later->touches.items);
    fetch_memory(later->pairs.items, 2 * CACHE_LINE);
    fetch_memory(later->only_outline, 4 * CACHE_LINE);
}

/* The list grows as this goes, until it has every body that one in it touches or is joined to. */
static void find_contacts(Physics *physics) {
    Bodies *bodies = physics->bodies;
    bodies->meetings.count = 0;
    for (size_t i = 0; i < bodies->awake.count; i++) {
        Body *body = awake_body(bodies, i);
        fetch_ahead(bodies, i);
        if (!body->collider.yields) continue;
        body_find_contacts(physics, body);
        follow_joints(physics, body);
    }
}

/* How much of a stride takes the core to just short of a surface, where a contact will catch it. */
static double short_of(const Body *body, double entry, cpVect stride, Point normal) {
    double closing = -cpvdot(stride, vector_of(normal));
    if (entry > 1 || closing <= 0) return 1;
    return greater(0, entry - body->thickness / 2 / closing);
}

static bool can_collide(const Body *body, const Body *other) {
    if (other == body || other->crowded || (body->crowded && other->collider.yields)) return false;
    return (other->collider.filter->collides_with & body->collider.filter->layer) &&
           !joints_forbid_contact(body, other);
}

/* Contacts are found only where shapes overlap, so a fast body must be stopped in what it meets.
 * So must a crowded one, which has none. */
static double free_travel(Physics *physics, const Body *body) {
    const Collider *collider = &body->collider;
    cpVect stride = body->stride;
    bool is_safe = !body->pressed && !body->crowded &&
                   cpvlengthsq(stride) < body->thickness * body->thickness / 4;
    if (!collider->yields || is_safe) return 1;
    Point core = core_of(body);
    Point normal = {0, 0};
    double travel = 1;
    if (collider->filter->collides_with & TILE_LAYER) {
        double entry = terrain_ray(&physics->terrain, core, point_of(stride), &normal);
        travel = short_of(body, entry, stride, normal);
    }
    size_t first = physics->nearby.count;
    Box path = box_between(core, point_of(cpvadd(vector_of(core), cpvmult(stride, travel))));
    obstacles_near(physics, path, collider->filter->collides_with, &physics->nearby);
    for (size_t i = first; i < physics->nearby.count; i++) {
        const Collider *other = physics->nearby.items[i];
        const Body *rigid = other->is_body ? (const Body *)other : NULL;
        if (rigid && (!can_collide(body, rigid) || !boxes_overlap(body_swept_box(rigid), path)))
            continue;
        cpVect relative = rigid ? cpvsub(stride, rigid->stride) : stride;
        double entry = collider_ray(other, core, point_of(relative), &normal);
        travel = lesser(travel, short_of(body, entry, relative, normal));
    }
    physics->nearby.count = first;
    return travel;
}

static void make_room_for_stride(Physics *physics, Body *body) {
    if (!box_holds(body->room, body_swept_box(body))) body_renew_room(physics, body);
}

static void move(Physics *physics, Body *body) {
    Collider *collider = &body->collider;
    const double limit = COORDINATE_LIMIT - 2 * MAX_SIZE;
    cpVect stride = cpvmult(body->stride, body->travel);
    if (body->crowded && body->travel < 1) body->velocity = cpvzero;
    if (cpveql(stride, cpvzero) && body->turn == 0) return;
    body->centre = cpv(clamp(body->centre.x + stride.x, -limit, limit),
                       clamp(body->centre.y + stride.y, -limit, limit));
    body->radians += body->turn;
    /* The angle counts on through whole turns, so that drawing can blend it, but not for ever. */
    if (fabs(body->radians) > 1000 * CP_PI && !body->joints.count)
        body->radians = fmod(body->radians, 2 * CP_PI);
    Point from = collider->at;
    Box before = collider->box;
    body_place(body);
    double degrees = body->radians / RADIANS_PER_DEGREE;
    collider_moved(physics, collider, from, clamp(degrees, -COORDINATE_LIMIT, COORDINATE_LIMIT));
    body->angle = collider->position->angle;
    if (physics->mover_type->count) body_wake_movers_left_behind(physics, body, before);
    if (!box_holds(body->room, padded_box(collider->box))) body_renew_room(physics, body);
}

static void count_idleness(const Physics *physics, Body *body) {
    const BodySettings *settings = body_settings(body);
    double pull = fabs(physics->world->gravity * settings->gravity_scale) *
                  world_tick_seconds(physics->world);
    double creep = body->collider.yields ? greater(0.05, pull / 8) : 0;
    double distance = cpvlength(body->stride) + fabs(body->turn) * body->reach;
    bool idle =
        distance <= creep * world_tick_seconds(physics->world) && !body->driven && !body->crowded;
    body->idle_ticks = idle && settings->can_sleep ? body->idle_ticks + 1 : 0;
    if (body->idle_ticks > TICKS_TO_SLEEP) body->idle_ticks = TICKS_TO_SLEEP;
}

static void finish(Physics *physics, Body *body) {
    if (physics->mover_type->count && body->collider.moved_step == physics->step)
        carry_with_body(physics, &body->collider);
    if (physics_can_harm(physics, &body->collider) || body->in_deadly)
        physics_check_deadly(physics, &body->collider, false, &body->in_deadly);
    count_idleness(physics, body);
    body_age_touches(body);
    uint64_t turn = physics->world->game_tick + actor_serial(body->collider.base.actor);
    if (body->crowded && turn % TICKS_BETWEEN_CROWD_COUNTS == 0)
        body_queue_crowd_count(physics, body);
    forget_step(body);
}

void bodies_step(Physics *physics) {
    Bodies *bodies = physics->bodies;
    if (!world_is_halted(physics->world)) wake_disturbed(physics);
    bodies_count_crowds(physics);
    component_list_settle(&bodies->awake, COLLIDER_AWAKE);
    if (world_is_halted(physics->world) || !bodies->awake.count) return;
    find_contacts(physics);
    islands_solve(physics);
    component_list_settle(&bodies->awake, COLLIDER_AWAKE);
    size_t count = bodies->awake.count;
    for (size_t i = 0; i < count; i++)
        make_room_for_stride(physics, awake_body(bodies, i));
    for (size_t i = 0; i < count; i++)
        awake_body(bodies, i)->travel = free_travel(physics, awake_body(bodies, i));
    for (size_t i = 0; i < count; i++)
        move(physics, awake_body(bodies, i));
    bodies_announce_impacts(physics);
    for (size_t i = 0; i < count; i++)
        finish(physics, awake_body(bodies, i));
}
