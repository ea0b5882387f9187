/* What becomes of the contacts that Chipmunk finds: which count, how they rub and bounce, and which
 * are news. Its `begin` and `separate` are not used: they are about shapes rather than actors,
 * start afresh with each space, and the second comes in the order of addresses. */
#include "physics/bodies/body_state.h"
#include "physics/mover/mover.h"

#include <math.h>

/* Slower impacts do not bounce, and are no news on tiles that it was touching already. */
#define GENTLE_SPEED 40.0

/* A resting contact may flicker, so it has ended only after this many steps. */
enum { TOUCH_MEMORY = 4 };

typedef struct {
    Physics *physics;
    cpArbiter *arbiter;
    Body *body;      /* a dynamic one */
    Collider *other; /* NULL for a tile */
    bool is_second;  /* of the arbiter's two */
} Meeting;

/* It points at the body. */
static cpVect normal_of(const Meeting *meeting) {
    cpVect normal = cpArbiterGetNormal(meeting->arbiter);
    return meeting->is_second ? normal : cpvneg(normal);
}

static double approach_speed(const Meeting *meeting) {
    CP_ARBITER_GET_BODIES(meeting->arbiter, first, second);
    cpVect point = cpArbiterGetContactPointSet(meeting->arbiter).points[0].pointA;
    cpVect relative = cpvsub(cpBodyGetVelocityAtWorldPoint(first, point),
                             cpBodyGetVelocityAtWorldPoint(second, point));
    return cpvdot(relative, cpArbiterGetNormal(meeting->arbiter));
}

static double depth_of(const Meeting *meeting) {
    int last = cpArbiterGetCount(meeting->arbiter) - 1;
    return -lesser(cpArbiterGetDepth(meeting->arbiter, 0),
                   cpArbiterGetDepth(meeting->arbiter, last));
}

static bool is_recent(const Body *body, const Touch *touch) {
    return body->clock - touch->clock <= TOUCH_MEMORY;
}

/* Gives whether it is a new one. */
static bool note_touch(Body *body, ActorId other) {
    array_each (touch, &body->touches) {
        if (touch->other.bits != other.bits) continue;
        bool is_new = !is_recent(body, touch);
        touch->clock = body->clock;
        return is_new;
    }
    size_t kept = 0;
    array_each (touch, &body->touches)
        if (is_recent(body, touch)) body->touches.items[kept++] = *touch;
    body->touches.count = kept;
    array_push(&body->touches, (Touch){other, body->clock});
    return true;
}

static void queue_impact(const Meeting *meeting) {
    Bodies *bodies = meeting->physics->bodies;
    const Collider *own = &meeting->body->collider;
    double speed = greater(0, approach_speed(meeting));
    cpVect normal = normal_of(meeting);
    array_push(&bodies->impacts, (Impact){own, meeting->other, point_of(normal), speed});
    if (meeting->other && meeting->other->is_body)
        array_push(&bodies->impacts,
                   (Impact){meeting->other, own, point_of(cpvneg(normal)), speed});
}

static void accept(const Meeting *meeting, double friction, double elasticity) {
    Body *body = meeting->body;
    cpArbiterSetFriction(meeting->arbiter, friction);
    if (elasticity > 0 && approach_speed(meeting) > GENTLE_SPEED)
        cpArbiterSetRestitution(meeting->arbiter, elasticity);
    if (!meeting->other || !meeting->other->yields)
        body->pressed |= depth_of(meeting) > body->thickness / 4;
}

/* Of two that can both move, the smaller keeps their contact. */
static bool keeps_contact(const Body *body, const Body *other) {
    if (!body->collider.yields || !other->collider.yields) return body->collider.yields;
    if (body->reach != other->reach) return body->reach < other->reach;
    return body->collider.base.actor.bits > other->collider.base.actor.bits;
}

static cpBool meet_body(cpArbiter *arbiter, cpSpace *space, void *context) {
    (void)space;
    Physics *physics = context;
    physics->bodies->contact_count++;
    CP_ARBITER_GET_SHAPES(arbiter, first_shape, second_shape);
    Body *first = cpShapeGetUserData(first_shape);
    Body *second = cpShapeGetUserData(second_shape);
    Body *body = keeps_contact(first, second) ? first : second;
    Body *other = body == first ? second : first;
    const BodySettings *own = body_settings(body);
    const BodySettings *theirs = body_settings(other);
    if (!(own->filter.collides_with & theirs->filter.layer) ||
        !(theirs->filter.collides_with & own->filter.layer))
        return false;
    double friction = sqrt(own->friction * theirs->friction);
    if (other->collider.yields && friction > 0 && cpArbiterGetCount(arbiter) == 2)
        body->stacked = other->stacked = true;
    Meeting meeting = {physics, arbiter, body, &other->collider, body == second};
    accept(&meeting, friction, greater(own->elasticity, theirs->elasticity));
    if (note_touch(body, other->collider.base.actor)) queue_impact(&meeting);
    return true;
}

/* It holds a body that rests on it, or that has come down into it in the last step. */
static bool platform_holds(const Meeting *meeting) {
    cpArbiter *arbiter = meeting->arbiter;
    bool held = cpArbiterGetUserData(arbiter) && !cpArbiterIsFirstContact(arbiter);
    double speed = approach_speed(meeting);
    bool lands = speed > -GENTLE_SPEED && depth_of(meeting) <= greater(speed, 0) * TICK_SECONDS + 1;
    bool holds = normal_of(meeting).y <= -0.4 && (held || lands);
    cpArbiterSetUserData(arbiter, holds ? arbiter : NULL);
    return holds;
}

static cpBool meet_tiles(cpArbiter *arbiter, cpSpace *space, void *context) {
    (void)space;
    Physics *physics = context;
    physics->bodies->contact_count++;
    CP_ARBITER_GET_SHAPES(arbiter, block_shape, body_shape);
    const TileBlock *block = cpShapeGetUserData(block_shape);
    Body *body = cpShapeGetUserData(body_shape);
    const BodySettings *settings = body_settings(body);
    Meeting meeting = {physics, arbiter, body, NULL, true};
    if (!(settings->filter.collides_with & TILE_LAYER) ||
        !tile_block_mend_contact(&physics->terrain, block, body, arbiter) ||
        (block->kind != COLLISION_SOLID && !platform_holds(&meeting)))
        return false;
    accept(&meeting, settings->friction, settings->elasticity);
    bool is_news = note_touch(body, NO_ACTOR) ||
                   (cpArbiterIsFirstContact(arbiter) && approach_speed(&meeting) > GENTLE_SPEED);
    if (is_news && body->struck_step != physics->step) {
        body->struck_step = physics->step;
        queue_impact(&meeting);
    }
    return true;
}

static cpBool meet_mover(cpArbiter *arbiter, cpSpace *space, void *context) {
    (void)space;
    Physics *physics = context;
    physics->bodies->contact_count++;
    CP_ARBITER_GET_SHAPES(arbiter, proxy_shape, body_shape);
    const Proxy *proxy = cpShapeGetUserData(proxy_shape);
    Body *body = cpShapeGetUserData(body_shape);
    Collider *other = proxy_obstacle(physics, proxy, body);
    Meeting meeting = {physics, arbiter, body, other, true};
    if (!other || (other->blocking == BLOCKS_FROM_ABOVE && !platform_holds(&meeting))) return false;
    Mover *mover = (Mover *)other;
    bool carries = other->blocking && normal_of(&meeting).y < 0;
    double belt = carries ? mover_settings(mover)->surface_speed : 0;
    cpArbiterSetSurfaceVelocity(arbiter, cpv(-belt, 0));
    body->driven |= belt != 0 || !cpveql(cpBodyGetVelocity(proxy->cp_body), cpvzero);
    mover->leaned_on = true;
    const BodySettings *settings = body_settings(body);
    accept(&meeting, other->blocking ? settings->friction : 0, settings->elasticity);
    if (note_touch(body, other->base.actor)) queue_impact(&meeting);
    return true;
}

static void handle(Physics *physics, cpCollisionType other, cpCollisionPreSolveFunc meet) {
    cpCollisionHandler *handler =
        cpSpaceAddCollisionHandler(physics->bodies->space, other, SHAPE_OF_BODY);
    handler->preSolveFunc = meet;
    handler->userData = physics;
}

void body_contacts_handle(Physics *physics) {
    handle(physics, SHAPE_OF_BODY, meet_body);
    handle(physics, SHAPE_OF_TILES, meet_tiles);
    handle(physics, SHAPE_OF_MOVER, meet_mover);
}

static int compare_impacts(const void *a, const void *b) {
    const Impact *first = a;
    const Impact *second = b;
    if (first->target != second->target) return compare_actor_ids(first->target, second->target);
    if (!first->other || !second->other) return !second->other - !first->other;
    return compare_actor_ids(first->other, second->other);
}

void body_contacts_announce(Physics *physics) {
    Bodies *bodies = physics->bodies;
    array_sort(&bodies->impacts, compare_impacts);
    array_each (impact, &bodies->impacts)
        physics_send_impact(physics, physics->events.collision, impact->target, impact->other,
                            impact->normal, impact->speed);
    bodies->impacts.count = 0;
}

void body_touches_save(const Body *body, Buffer *out) {
    size_t count = 0;
    array_each (touch, &body->touches)
        count += is_recent(body, touch);
    buffer_put_unsigned(out, count);
    array_each (touch, &body->touches)
        if (is_recent(body, touch)) buffer_put_unsigned(out, touch->other.bits);
}

void body_touches_load(Body *body, Reader *in) {
    for (size_t count = reader_count(in); count > 0 && !in->failed; count--)
        array_push(&body->touches, (Touch){{reader_unsigned(in)}, body->clock});
}
