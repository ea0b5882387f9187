/* One tick of every body that is awake.
 *
 * cpSpaceStep moves bodies first and solves their contacts after, which would drive a body that a
 * script steers through walls. So it is given a position function that moves nothing, and the
 * bodies are moved once it has returned. */
#include "physics/bodies/body_state.h"
#include "physics/mover/sweep.h"
#include "physics/queries.h"

#include <math.h>

enum { TICKS_TO_SLEEP = 30, TICKS_BETWEEN_CROWD_COUNTS = 16 };

/* Tall stacks, chains and heavy loads take many iterations, which a few bodies can afford. */
enum { FEWEST_ITERATIONS = 12, MOST_ITERATIONS = 150, ITERATIONS_TO_SHARE = 4000 };

/* In whole ticks, a swinging chain shakes itself apart and a pendulum runs down. */
enum { MOST_SUBSTEPS = 8, FEWEST_FOR_CHAINS = 4 };

/* The solver leaves a stack slightly springy, so slow sway is damped, or it would never sleep. */
#define SWAY_SPEED 10.0
#define SWAY_KEPT 0.85

Bodies *bodies_create(void) {
    return memory_zeroed(1, sizeof(Bodies));
}

void bodies_destroy(Physics *physics) {
    Bodies *bodies = physics->bodies;
    bodies_drop_space(physics);
    component_list_free(&bodies->awake);
    array_free(&bodies->queue);
    array_free(&bodies->impacts);
    array_free(&bodies->discarded);
    free(bodies);
}

void body_wake(Physics *physics, Body *body) {
    body->idle_ticks = 0;
    if (body_is_awake(body) || !body->collider.position) return;
    if (body_settings(body)->kind == BODY_STATIC) return;
    body->collider.base.flags |= COLLIDER_AWAKE;
    component_list_add(&physics->bodies->awake, &body->collider.base);
}

static void fall_asleep(Physics *physics, Body *body) {
    body->collider.base.flags &= ~COLLIDER_AWAKE;
    body->velocity = body->force = body->stride = cpvzero;
    body->spin = body->torque = 0;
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

void body_renew_room(Physics *physics, Body *body) {
    cpVect ahead = cpvclamp(cpvmult(body->velocity, 4 * TICK_SECONDS), 64);
    Box room = box_grown(body->collider.box, 2);
    body->room = box_union(room, box_moved(room, ahead.x, ahead.y));
    spatial_place(&physics->obstacles, &body->collider.obstacle_entry, body->room);
}

static Point core_of(const Body *body) {
    return point_of(body_to_world(body, body->core));
}

static bool is_rested(const Body *body) {
    return body->idle_ticks == TICKS_TO_SLEEP;
}

static void give_velocity(cpBody *cp_body, const Body *body) {
    cpBodySetVelocity(cp_body, body->velocity);
    cpBodySetAngularVelocity(cp_body, body->spin);
}

/* Setting anything on a cpBody keeps it awake, so one that has rested is left alone. */
static void start_step(cpBody *cp_body, double seconds) {
    Body *body = cpBodyGetUserData(cp_body);
    if (!body || is_rested(body)) return;
    if (body->torque != 0) {
        body->spin += body->torque / body->moment * seconds;
        body_limit_speed(body);
    }
    give_velocity(cp_body, body);
}

/* Chipmunk calls this for just those that are awake, with any that it has woken itself. */
static void accelerate(cpBody *cp_body, cpVect gravity, double kept, double seconds) {
    (void)gravity; /* setting the space's would wake every body */
    Body *body = cpBodyGetUserData(cp_body);
    if (!body) return;
    Physics *physics = cpSpaceGetUserData(cpBodyGetSpace(cp_body));
    if (!body_is_awake(body)) body_wake(physics, body);
    const BodySettings *settings = body_settings(body);
    bool sways = body->stacked && cpvlengthsq(body->velocity) < SWAY_SPEED * SWAY_SPEED;
    if (sways && physics->bodies->substep == 0) kept *= SWAY_KEPT;
    if (settings->damping > 0) kept *= exp(-settings->damping * seconds);
    cpVect pull = cpv(0, physics->world->gravity * settings->gravity_scale);
    cpBodyUpdateVelocity(cp_body, cpvadd(pull, cpvmult(body->force, 1 / body->mass)), kept,
                         seconds);
}

void body_drive_cp_body(cpBody *cp_body) {
    cpBodySetPositionUpdateFunc(cp_body, start_step);
    cpBodySetVelocityUpdateFunc(cp_body, accelerate);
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

static Body *awake_body(const Bodies *bodies, size_t index) {
    return (Body *)bodies->awake.items[index].component;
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

/* Puts in the space what it may touch. */
static void prepare(Physics *physics, Body *body) {
    Collider *collider = &body->collider;
    if (body->joints.count) joints_engage(physics, body);
    if (!collider->yields) {
        give_velocity(body->cp_body, body);
        return;
    }
    if (cpBodyIsSleeping(body->cp_body)) cpBodyActivate(body->cp_body);
    if (physics->terrain.kinds && (collider->filter->collides_with & TILE_LAYER))
        tile_blocks_cover(physics, collider->box);
    if (physics->mover_type->count) proxies_surround(physics, body);
}

static int substeps_needed(const Bodies *bodies) {
    size_t most_joints = 0;
    for (size_t i = 0; i < bodies->awake.count; i++)
        if (awake_body(bodies, i)->joints.count > most_joints)
            most_joints = awake_body(bodies, i)->joints.count;
    if (most_joints == 0) return 1;
    double affordable = ITERATIONS_TO_SHARE / (double)bodies->awake.count / FEWEST_ITERATIONS;
    return (int)clamp(affordable, most_joints > 1 ? FEWEST_FOR_CHAINS : 1, MOST_SUBSTEPS);
}

static int iterations_needed(const Bodies *bodies) {
    double share = lesser(ITERATIONS_TO_SHARE / (double)bodies->awake.count, MOST_ITERATIONS);
    return (int)greater(share / bodies->substeps, FEWEST_ITERATIONS);
}

static void solve(Physics *physics, double seconds) {
    Bodies *bodies = physics->bodies;
    size_t count = bodies->awake.count;
    proxies_prune(physics);
    for (size_t i = 0; i < count; i++)
        prepare(physics, awake_body(bodies, i));
    cpSpaceSetIterations(bodies->space, iterations_needed(bodies));
    /* A group of bodies sleeps in the first step in which none of them is kept awake. */
    cpSpaceSetSleepTimeThreshold(bodies->space, 1.5 * seconds);
    bodies->contact_count = 0;
    cpSpaceStep(bodies->space, seconds);
    if (bodies->contact_count > bodies->most_contacts)
        bodies->most_contacts = bodies->contact_count;
    for (size_t i = 0; i < count; i++) {
        Body *body = awake_body(bodies, i);
        if (is_rested(body) && (!body->collider.yields || cpBodyIsSleeping(body->cp_body)))
            fall_asleep(physics, body);
    }
}

/* Takes the solver's result, within what the next step can work with. */
static void take_motion(Body *body, double seconds) {
    const double furthest = MAX_SPEED * seconds;
    const double most_turn = MAX_SPIN * RADIANS_PER_DEGREE * seconds;
    cpBody *cp_body = body->cp_body;
    if (!body->collider.yields) {
        body->stride = cpvmult(body->velocity, seconds);
        body->turn = body->spin * seconds;
        return;
    }
    cpBodyUpdatePosition(cp_body, seconds);
    cpVect stride = cpvsub(cpBodyGetPosition(cp_body), body->centre);
    body->stride = cpv(clamp(stride.x, -furthest, furthest), clamp(stride.y, -furthest, furthest));
    body->turn = clamp(cpBodyGetAngle(cp_body) - body->radians, -most_turn, most_turn);
    body->velocity = cpBodyGetVelocity(cp_body);
    body->spin = cpBodyGetAngularVelocity(cp_body);
    body_limit_speed(body);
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
        if (rigid && !can_collide(body, rigid)) continue;
        cpVect relative = rigid ? cpvsub(stride, rigid->stride) : stride;
        double entry = collider_ray(other, core, point_of(relative), &normal);
        travel = lesser(travel, short_of(body, entry, relative, normal));
    }
    physics->nearby.count = first;
    return travel;
}

static void move(Physics *physics, Body *body) {
    Collider *collider = &body->collider;
    const double limit = COORDINATE_LIMIT - 2 * MAX_SIZE;
    cpVect stride = cpvmult(body->stride, body->travel);
    if (body->crowded && body->travel < 1) body->velocity = cpvzero;
    body->centre = cpv(clamp(body->centre.x + stride.x, -limit, limit),
                       clamp(body->centre.y + stride.y, -limit, limit));
    body->radians += body->turn;
    /* The angle counts on through whole turns, so that drawing can blend it, but not for ever. */
    if (fabs(body->radians) > 1000 * CP_PI && !body->joints.count)
        body->radians = fmod(body->radians, 2 * CP_PI);
    bool cp_body_is_there = cpvnear(body->centre, cpBodyGetPosition(body->cp_body), SKIN) &&
                            fabs(body->radians - cpBodyGetAngle(body->cp_body)) < 1e-9;
    if (!cp_body_is_there) space_queue(physics, body);
    if (cpveql(stride, cpvzero) && body->turn == 0) return;
    body->rotation =
        cp_body_is_there ? cpBodyGetRotation(body->cp_body) : cpvforangle(body->radians);
    Point from = collider->at;
    body_place(body);
    collider_moved(physics, collider, from, body->radians / RADIANS_PER_DEGREE);
    body->angle = collider->position->angle;
    if (!box_holds(body->room, collider->box)) body_renew_room(physics, body);
}

static void count_idleness(const Physics *physics, Body *body) {
    const BodySettings *settings = body_settings(body);
    double pull = fabs(physics->world->gravity * settings->gravity_scale) * TICK_SECONDS;
    double creep = body->collider.yields ? greater(0.05, pull / 8) : 0;
    double distance = cpvlength(body->stride) + fabs(body->turn) * body->reach;
    bool idle = distance <= creep * TICK_SECONDS / physics->bodies->substeps && !body->driven &&
                !body->crowded;
    body->idle_ticks = idle && settings->can_sleep ? body->idle_ticks + 1 : 0;
    if (body->idle_ticks > TICKS_TO_SLEEP) body->idle_ticks = TICKS_TO_SLEEP;
}

static void finish(Physics *physics, Body *body) {
    if (physics->mover_type->count && body->collider.moved_step == physics->step)
        carry_with_body(physics, &body->collider);
    if (physics_can_harm(physics, &body->collider) || body->in_deadly)
        physics_check_deadly(physics, &body->collider, false, &body->in_deadly);
    count_idleness(physics, body);
    body->clock++;
    uint64_t turn = body->clock + actor_serial(body->collider.base.actor);
    if (body->crowded && turn % TICKS_BETWEEN_CROWD_COUNTS == 0) space_queue(physics, body);
    body->force = body->stride = cpvzero;
    body->torque = 0;
    body->stacked = body->pressed = body->driven = false;
}

static void take_substep(Physics *physics) {
    Bodies *bodies = physics->bodies;
    double seconds = TICK_SECONDS / bodies->substeps;
    solve(physics, seconds);
    component_list_settle(&bodies->awake, COLLIDER_AWAKE);
    size_t count = bodies->awake.count;
    for (size_t i = 0; i < count; i++)
        take_motion(awake_body(bodies, i), seconds);
    for (size_t i = 0; i < count; i++)
        awake_body(bodies, i)->travel = free_travel(physics, awake_body(bodies, i));
    for (size_t i = 0; i < count; i++)
        move(physics, awake_body(bodies, i));
}

/* Gives whether there is anything to step. */
static bool get_ready(Physics *physics) {
    if (!physics->world->paused) wake_disturbed(physics);
    space_catch_up(physics);
    component_list_settle(&physics->bodies->awake, COLLIDER_AWAKE);
    return !physics->world->paused && physics->bodies->awake.count;
}

void bodies_step(Physics *physics) {
    Bodies *bodies = physics->bodies;
    if ((!bodies->space && !bodies->queue.count) || !get_ready(physics)) return;
    bodies->substeps = substeps_needed(bodies);
    bodies->substep = 0;
    do
        take_substep(physics);
    while (++bodies->substep < bodies->substeps && get_ready(physics));
    body_contacts_announce(physics);
    size_t count = bodies->awake.count;
    for (size_t i = 0; i < count; i++)
        finish(physics, awake_body(bodies, i));
}
