/* One tick of every body that is awake: collide, solve, move, and perhaps fall asleep. */
#include "physics/body_state.h"
#include "physics/queries.h"
#include "physics/sweep.h"

#include <math.h>

enum { TICKS_TO_SLEEP = 30 };

Bodies *bodies_create(void) {
    Bodies *bodies = memory_zeroed(1, sizeof *bodies);
    bodies->grounds[0].transform = cpTransformIdentity;
    return bodies;
}

void bodies_destroy(Bodies *bodies) {
    roster_free(&bodies->awake);
    array_free(&bodies->stepping);
    array_free(&bodies->impacts);
    array_free(&bodies->arbiters);
    array_free(&bodies->motions);
    array_free(&bodies->blows);
    array_free(&bodies->jointed);
    array_free(&bodies->constraints);
    array_free(&bodies->touches);
    free(bodies);
}

void body_wake(Physics *physics, Body *body) {
    body->idle_ticks = 0;
    if (body_is_awake(body)) return;
    for (Body *each = body, *next; each && !body_is_awake(each); each = next) {
        next = each->island;
        each->island = NULL;
        each->idle_ticks = 0;
        if (!each->collider.position || body_settings(each)->kind == BODY_STATIC) continue;
        each->collider.base.flags |= COLLIDER_AWAKE;
        roster_add(&physics->bodies->awake, &each->collider.base);
    }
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

static Point core_of(const Body *body) {
    return point_of(cpTransformPoint(body->rigid.transform, vector_of(body->core)));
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

/* Whatever a body wakes joins the end of the roster, and so this same step. */
static void collide(Physics *physics) {
    Bodies *bodies = physics->bodies;
    bodies->stepping.count = bodies->impacts.count = bodies->constraints.count = 0;
    for (size_t i = 0; i < bodies->awake.count; i++) {
        Body *body = (Body *)bodies->awake.items[i].component;
        if (!physics_runs(physics, &body->collider.base)) continue;
        if (body->maybe_embedded) leave_walls(physics, body);
        array_push(&bodies->stepping, body);
        body_collide(physics, body);
        if (body->joints.count) joints_gather(physics, body);
    }
}

static cpVect stride_of(const Physics *physics, const Body *body) {
    return body_is_awake(body) && physics_runs(physics, &body->collider.base) ? body->stride
                                                                              : cpvzero;
}

/* How much of a stride takes the core to just short of a surface, where a contact will catch it. */
static double short_of(const Body *body, double entry, cpVect stride, Point normal) {
    double closing = -cpvdot(stride, vector_of(normal));
    if (entry > 1 || closing <= 0) return 1;
    return greater(0, entry - body->thickness / 2 / closing);
}

/* Contacts are found only where shapes overlap, so a fast body must be stopped in what it meets. */
static double free_travel(Physics *physics, const Body *body) {
    const Collider *collider = &body->collider;
    cpVect stride = body->stride;
    bool is_safe = !body->pressed && cpvlengthsq(stride) < body->thickness * body->thickness / 4;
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
        if (rigid && (rigid == body || !(other->filter->collides_with & collider->filter->layer) ||
                      joints_forbid_contact(body, rigid)))
            continue;
        cpVect relative = rigid ? cpvsub(stride, stride_of(physics, rigid)) : stride;
        double entry = collider_ray(other, core, point_of(relative), &normal);
        travel = lesser(travel, short_of(body, entry, relative, normal));
    }
    physics->nearby.count = first;
    return travel;
}

static void move(Physics *physics, Body *body) {
    Collider *collider = &body->collider;
    cpBody *rigid = &body->rigid;
    cpVect stride = cpvmult(body->stride, body->travel);
    if (cpveql(stride, cpvzero) && body->turn == 0) return;
    const double limit = COORDINATE_LIMIT - 2 * MAX_SIZE;
    rigid->p = cpv(clamp(rigid->p.x + stride.x, -limit, limit),
                   clamp(rigid->p.y + stride.y, -limit, limit));
    rigid->a += body->turn;
    /* The angle counts on through whole turns, so that drawing can blend it, but not for ever. */
    if (fabs(rigid->a) > 1000 * CP_PI && !body->joints.count) rigid->a = fmod(rigid->a, 2 * CP_PI);
    Point from = collider->at;
    body_place(body);
    collider_moved(physics, collider, from, rigid->a / RADIANS_PER_DEGREE);
    body->angle = collider->position->angle;
    if (!box_holds(body->room, collider->box)) body_renew_room(physics, body);
}

static void count_idleness(const Physics *physics, Body *body) {
    const BodySettings *settings = body_settings(body);
    double pull = fabs(physics->world->gravity * settings->gravity_scale) * TICK_SECONDS;
    double creep = body->collider.yields ? greater(0.05, pull / 8) : 0;
    double distance = cpvlength(body->stride) + fabs(body->turn) * body->reach;
    bool idle = distance <= creep * TICK_SECONDS && !body->driven;
    body->idle_ticks = idle && settings->can_sleep ? body->idle_ticks + 1 : 0;
    if (body->idle_ticks > TICKS_TO_SLEEP) body->idle_ticks = TICKS_TO_SLEEP;
}

static Body *root_of(Body *body) {
    while (body->island != body) {
        body->island = body->island->island;
        body = body->island;
    }
    return body;
}

static void unite(Body *a, Body *b) {
    a = root_of(a);
    b = root_of(b);
    /* The root is always the least idle. */
    if (a->idle_ticks < b->idle_ticks)
        b->island = a;
    else
        a->island = b;
}

/* Bodies that touch or are joined fall asleep together, and wake together. */
static void sleep_islands(Physics *physics) {
    Bodies *bodies = physics->bodies;
    array_each (body, &bodies->stepping)
        (*body)->island = *body;
    array_each (impact, &bodies->impacts)
        if (impact->other) unite(impact->owner, impact->other);
    array_each (body, &bodies->stepping) {
        array_each (joint, &(*body)->joints) {
            Body *other = joint_far_end(*joint, *body);
            if (other && other->island && body_is_awake(other) &&
                physics_runs(physics, &other->collider.base))
                unite(*body, other);
        }
    }
    array_each (body, &bodies->stepping)
        (*body)->island = root_of(*body);
    /* Until its turn a body still points at its root, which by then heads a ring. */
    array_each (each, &bodies->stepping) {
        Body *body = *each;
        if (!body_is_awake(body)) continue;
        Body *root = body->island;
        if (root->idle_ticks < TICKS_TO_SLEEP) continue;
        if (body != root) {
            body->island = root->island;
            root->island = body;
        }
        Body *sleepers[] = {body, root};
        for (int i = 0; i < 2; i++) {
            sleepers[i]->collider.base.flags &= ~COLLIDER_AWAKE;
            sleepers[i]->rigid.v = cpvzero;
            sleepers[i]->rigid.w = 0;
        }
        roster_note_stale(&bodies->awake);
    }
}

void bodies_step(Physics *physics) {
    Bodies *bodies = physics->bodies;
    roster_settle(&bodies->awake, COLLIDER_AWAKE);
    if (!bodies->awake.count) return;
    collide(physics);
    bodies_solve(physics);
    array_each (body, &bodies->stepping)
        (*body)->travel = free_travel(physics, *body);
    array_each (body, &bodies->stepping)
        move(physics, *body);
    bool any_idle = false;
    array_each (each, &bodies->stepping) {
        Body *body = *each;
        if (physics->mover_type->count && body->collider.moved_step == physics->step)
            carry_with_body(physics, &body->collider);
        if (physics_can_harm(physics, &body->collider) || body->in_deadly)
            physics_check_deadly(physics, &body->collider, false, &body->in_deadly);
        count_idleness(physics, body);
        any_idle |= body->idle_ticks == TICKS_TO_SLEEP;
    }
    if (any_idle) sleep_islands(physics);
}
