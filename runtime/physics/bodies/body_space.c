/* The cpSpace, and how things get into it and out of it. */
#include "physics/bodies/body_state.h"

#include <math.h>

/* How much of an overlap is undone in a step. */
#define CORRECTION 0.3

/* Removing a shape goes through every contact in the space, so a step removes only so many. */
enum { FEWEST_REMOVALS = 16, CONTACTS_TO_SCAN = 200000 };

enum { MAX_CROWD = 64 };

static void open_space(Physics *physics) {
    cpSpace *space = physics->bodies->space = cpSpaceNew();
    cpSpaceSetUserData(space, physics);
    cpSpaceSetCollisionSlop(space, SLOP);
    cpSpaceSetCollisionBias(space, pow(1 - CORRECTION, TICKS_PER_SECOND));
    cpSpaceSetIdleSpeedThreshold(space, MAX_IMPULSE); /* body_step.c judges what is at rest */
    body_contacts_handle(physics);
}

static cpBody *add_cp_body(Bodies *bodies, cpBody *cp_body, cpVect position) {
    cpBodySetPosition(cp_body, position);
    bodies->cp_body_count++;
    return cpSpaceAddBody(bodies->space, cp_body);
}

cpBody *space_add_static(Bodies *bodies, cpVect position) {
    return add_cp_body(bodies, cpBodyNewStatic(), position);
}

/* Chipmunk can round a polygon out by a radius, but gets the depth of a circle in it wrong. */
static cpVect padded_corner(const Convex *polygon, int corner, double padding) {
    cpVect before = face_normal(polygon, (corner ? corner : polygon->corner_count) - 1);
    cpVect after = face_normal(polygon, corner);
    double stretch = padding / greater(1 + cpvdot(before, after), 0.5);
    return cpvadd(vector_of(polygon->corners[corner]), cpvmult(cpvadd(before, after), stretch));
}

cpShape *space_add_shape(cpBody *cp_body, const Convex *part, cpVect origin, double padding) {
    cpShape *shape;
    if (part->kind == CONVEX_CIRCLE) {
        shape =
            cpCircleShapeNew(cp_body, (part->box.right - part->box.left) / 2 + padding, cpvzero);
    } else {
        cpVect corners[CONVEX_MAX_CORNERS];
        for (int i = 0; i < part->corner_count; i++)
            corners[i] = cpvsub(padded_corner(part, i, padding), origin);
        shape = cpPolyShapeNew(cp_body, part->corner_count, corners, cpTransformIdentity, 0);
    }
    return cpSpaceAddShape(cpBodyGetSpace(cp_body), shape);
}

void space_move_static(cpBody *cp_body, cpVect position, double radians) {
    cpBodyActivateStatic(cp_body, NULL);
    cpBodySetPosition(cp_body, position);
    cpBodySetAngle(cp_body, radians);
    cpSpaceReindexShapesForBody(cpBodyGetSpace(cp_body), cp_body);
}

static void disable_shape(cpBody *cp_body, cpShape *shape, void *unused) {
    (void)cp_body;
    (void)unused;
    cpShapeSetFilter(shape, CP_SHAPE_FILTER_NONE);
}

void space_discard(Bodies *bodies, cpBody *cp_body) {
    if (cpBodyGetType(cp_body) == CP_BODY_TYPE_STATIC) cpBodyActivateStatic(cp_body, NULL);
    cpBodySetVelocity(cp_body, cpvzero);
    cpBodySetUserData(cp_body, NULL);
    cpBodyEachShape(cp_body, disable_shape, NULL);
    bodies->cp_body_count--;
    array_push(&bodies->discarded, cp_body);
}

void space_withdraw(Physics *physics, Body *body) {
    if (!body->cp_body) return;
    joints_disengage(physics, body);
    space_discard(physics->bodies, body->cp_body);
    body->cp_body = NULL;
}

void space_queue(Physics *physics, Body *body) {
    if (!body->queued) array_push(&physics->bodies->queue, body->collider.base.actor);
    body->queued = true;
}

/* Chipmunk has 32 categories, so layers share them, and the contact handlers look again. */
static cpBitmask categories_of(LayerSet layers) {
    return (cpBitmask)(layers | layers >> 32);
}

/* Bodies in one spot have contacts by the square of their number, so the rest wait their turn. */
static bool is_crowded(Physics *physics, const Body *body) {
    const ColliderFilter *filter = body->collider.filter;
    Box spot = box_around(body->centre.x, body->centre.y, 0, 0);
    size_t first = physics->nearby.count;
    obstacles_near(physics, spot, filter->collides_with, &physics->nearby);
    int crowd = 0;
    for (size_t i = first; i < physics->nearby.count && crowd < MAX_CROWD; i++) {
        const Collider *other = physics->nearby.items[i];
        crowd += other->yields && !((const Body *)other)->queued &&
                 !((const Body *)other)->crowded && (other->filter->collides_with & filter->layer);
    }
    physics->nearby.count = first;
    return crowd == MAX_CROWD;
}

/* To Chipmunk, a kinematic body is a static one that has a velocity and is moved in each step. Its
 * own kinematic bodies never sleep, and nor does anything that touches them. */
static void make_cp_body(Bodies *bodies, Body *body) {
    const Collider *collider = &body->collider;
    cpBody *cp_body = collider->yields ? cpBodyNew(body->mass, body->moment) : cpBodyNewStatic();
    cpBodySetUserData(cp_body, body);
    cpBodySetAngle(cp_body, body->radians);
    if (collider->yields) body_drive_cp_body(cp_body);
    body->cp_body = add_cp_body(bodies, cp_body, body->centre);
    cpShapeFilter filter = {CP_NO_GROUP, categories_of(collider->filter->layer),
                            categories_of(collider->filter->collides_with)};
    for (int i = 0; i < collider->part_count && !body->crowded; i++) {
        cpShape *shape = space_add_shape(cp_body, &body->parts[collider->part_count + i],
                                         body->balance, PADDING);
        cpShapeSetFilter(shape, filter);
        cpShapeSetCollisionType(shape, SHAPE_OF_BODY);
        cpShapeSetUserData(shape, body);
    }
}

static void update_cp_body(Physics *physics, Body *body) {
    bool crowded = body->collider.yields && is_crowded(physics, body);
    if (crowded != body->crowded) space_withdraw(physics, body);
    body->crowded = crowded;
    body->queued = false;
    if (!body->cp_body) {
        make_cp_body(physics->bodies, body);
    } else if (body->collider.yields) {
        cpBodySetPosition(body->cp_body, body->centre);
        cpBodySetAngle(body->cp_body, body->radians);
    } else {
        space_move_static(body->cp_body, body->centre, body->radians);
    }
}

/* Chipmunk's tree never balances itself, and a row of shapes added in order makes a list of it. */
static int compare_scattered(const void *a, const void *b) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    uint64_t first = actor_serial(*(const ActorId *)a) * golden_ratio;
    uint64_t second = actor_serial(*(const ActorId *)b) * golden_ratio;
    return (first > second) - (first < second);
}

static void free_shape(cpBody *cp_body, cpShape *shape, void *space) {
    (void)cp_body;
    if (space) cpSpaceRemoveShape(space, shape);
    cpShapeFree(shape);
}

static void remove_discarded(Physics *physics) {
    Bodies *bodies = physics->bodies;
    size_t allowed = FEWEST_REMOVALS + CONTACTS_TO_SCAN / (bodies->most_contacts + 1);
    if (bodies->discarded.count > allowed + bodies->cp_body_count) bodies_drop_space(physics);
    for (; allowed > 0 && bodies->discarded.count; allowed--) {
        cpBody *cp_body = array_pop(&bodies->discarded);
        cpBodyEachShape(cp_body, free_shape, bodies->space);
        cpSpaceRemoveBody(bodies->space, cp_body);
        cpBodyFree(cp_body);
    }
}

void space_catch_up(Physics *physics) {
    Bodies *bodies = physics->bodies;
    if (!physics->body_type->count) bodies_drop_space(physics);
    remove_discarded(physics);
    array_sort(&bodies->queue, compare_scattered);
    array_each (actor, &bodies->queue) {
        Collider *collider = collider_find(physics, *actor);
        if (!collider || !collider->is_body || !((Body *)collider)->queued) continue;
        if (!bodies->space) open_space(physics);
        update_cp_body(physics, (Body *)collider);
    }
    bodies->queue.count = 0;
}

typedef ARRAY(cpConstraint *) Constraints;

static void list_cp_body(cpBody *cp_body, void *cp_bodies) {
    array_push((CpBodies *)cp_bodies, cp_body);
}

static void list_constraint(cpConstraint *constraint, void *constraints) {
    array_push((Constraints *)constraints, constraint);
}

void bodies_drop_space(Physics *physics) {
    Bodies *bodies = physics->bodies;
    if (!bodies->space) return;
    CpBodies cp_bodies = {0};
    Constraints constraints = {0};
    cpSpaceEachBody(bodies->space, list_cp_body, &cp_bodies);
    /* The joints of sleeping bodies are not listed. */
    array_each (cp_body, &cp_bodies)
        cpBodyActivate(*cp_body);
    cpSpaceEachConstraint(bodies->space, list_constraint, &constraints);
    cpSpaceFree(bodies->space);
    array_each (constraint, &constraints) {
        joint_forget(cpConstraintGetUserData(*constraint));
        cpConstraintFree(*constraint);
    }
    array_each (cp_body, &cp_bodies) {
        Body *body = cpBodyGetUserData(*cp_body);
        cpBodyEachShape(*cp_body, free_shape, NULL);
        cpBodyFree(*cp_body);
        if (!body) continue;
        body->cp_body = NULL;
        space_queue(physics, body);
        body_wake(physics, body);
    }
    array_free(&cp_bodies);
    array_free(&constraints);
    tile_blocks_forget(bodies);
    proxies_forget(bodies);
    bodies->space = NULL;
    bodies->cp_body_count = bodies->discarded.count = bodies->most_contacts = 0;
}
