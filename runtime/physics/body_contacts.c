/* Finds what a body touches: other bodies, tiles and Movers. */
#include "physics/body_state.h"
#include "physics/mover.h"

#include <math.h>

/* Overlap that is left alone, so that resting contacts last. */
#define SLOP 0.1

/* Slower impacts do not bounce, and are no news on tiles that it was touching already. */
#define GENTLE_SPEED 40.0

/* Only a body that was put on top of others has more larger ones against it, or near it. */
enum { MAX_BODY_CONTACTS = 24, MAX_CROWD = 128 };

/* What a body is being tested against. */
typedef struct {
    Physics *physics;
    Body *body;
    Collider *other; /* NULL for a tile */
    Body *moving;    /* `other`, if it is a body that this step moves */
    Touch touch;
    cpVect velocity; /* of the other's surface, unless it is `moving` */
    double friction, elasticity, slop;
} Meeting;

static Solid part_of(const Body *body, int index) {
    return (Solid){&body->parts[index], &body->normals[index]};
}

void body_renew_room(Physics *physics, Body *body) {
    Collider *collider = &body->collider;
    cpVect ahead = cpvclamp(cpvmult(body->rigid.v, 4 * TICK_SECONDS), 64);
    Box room = box_grown(collider->box, 2);
    body->room = box_union(room, box_moved(room, ahead.x, ahead.y));
    spatial_place(&physics->obstacles, &collider->obstacle_entry, body->room);
    body->neighbours_stale = true;
    size_t first = physics->nearby.count;
    obstacles_near(physics, body->room, ALL_LAYERS, &physics->nearby);
    for (size_t i = first; i < physics->nearby.count; i++)
        if (physics->nearby.items[i]->is_body)
            ((Body *)physics->nearby.items[i])->neighbours_stale = true;
    physics->nearby.count = first;
}

/* Of two that can both move, the smaller keeps their contact. */
static bool keeps_contact(const Body *body, const Body *other) {
    if (body->reach != other->reach) return body->reach < other->reach;
    return body->collider.base.actor.bits > other->collider.base.actor.bits;
}

/* In a crowd, it takes a sample of those that are awake and whose contacts it would keep. */
static bool is_in_sample(const Body *body, const Body *other, size_t crowd) {
    if (crowd <= MAX_CROWD || !other->collider.yields || !body_is_awake(other)) return true;
    uint64_t pair =
        actor_serial(body->collider.base.actor) + actor_serial(other->collider.base.actor);
    return (pair * 0x9e3779b97f4a7c15U >> 32) * crowd < (uint64_t)MAX_CROWD << 32 &&
           keeps_contact(body, other);
}

static void find_neighbours(Physics *physics, Body *body) {
    Colliders *neighbours = &body->neighbours;
    const ColliderFilter *filter = body->collider.filter;
    size_t first = physics->nearby.count;
    obstacles_near(physics, body->room, filter->collides_with, &physics->nearby);
    size_t crowd = physics->nearby.count - first;
    neighbours->count = 0;
    for (size_t i = first; i < physics->nearby.count; i++) {
        Collider *other = physics->nearby.items[i];
        if (other->is_body && other != &body->collider &&
            (other->filter->collides_with & filter->layer) &&
            is_in_sample(body, (Body *)other, crowd))
            array_push(neighbours, other);
    }
    physics->nearby.count = first;
    colliders_sort(neighbours->items, neighbours->count);
    body->neighbours_stale = false;
}

/* Touches come in much the same order each step, so the search starts where this one would be. */
static const Touch *last_touch(const Meeting *meeting) {
    const Touches *touches = &meeting->body->touches;
    size_t at = meeting->physics->bodies->touches.count;
    for (size_t left = touches->count; left > 0; left--, at++) {
        if (at >= touches->count) at = 0;
        const Touch *touch = &touches->items[at];
        if (touch->other == meeting->touch.other && touch->parts == meeting->touch.parts &&
            touch->is_tile == meeting->touch.is_tile)
            return touch;
    }
    return NULL;
}

static bool has_met(const Touches *touches, const Touch *wanted) {
    array_each (touch, touches)
        if (touch->announced && touch->is_tile == wanted->is_tile &&
            (touch->is_tile || touch->other == wanted->other))
            return true;
    return false;
}

static double approach_speed(const Meeting *meeting, const Manifold *manifold) {
    Point point = manifold->points[0];
    cpVect theirs =
        meeting->moving ? vector_of(body_velocity_at(meeting->moving, point)) : meeting->velocity;
    cpVect own = vector_of(body_velocity_at(meeting->body, point));
    return cpvdot(cpvsub(theirs, own), vector_of(manifold->normal));
}

static void announce(const Meeting *meeting, const Manifold *manifold) {
    Physics *physics = meeting->physics;
    Collider *collider = &meeting->body->collider;
    double speed = greater(0, approach_speed(meeting, manifold));
    Point normal = manifold->normal;
    if (meeting->touch.is_tile && speed > GENTLE_SPEED) {
        if (meeting->body->struck_step == physics->step) return;
    } else if (has_met(&meeting->body->touches, &meeting->touch) ||
               has_met(&physics->bodies->touches, &meeting->touch)) {
        return;
    }
    if (meeting->touch.is_tile) meeting->body->struck_step = physics->step;
    physics_send_impact(physics, physics->events.collision, collider, meeting->other, normal,
                        speed);
    if (meeting->other && meeting->other->is_body)
        physics_send_impact(physics, physics->events.collision, meeting->other, collider,
                            (Point){-normal.x, -normal.y}, speed);
}

/* The manifold's normal points at the body. */
static void add_impact(Meeting *meeting, const Manifold *manifold) {
    Bodies *bodies = meeting->physics->bodies;
    Body *body = meeting->body;
    const Touch *last = last_touch(meeting);
    double closing = approach_speed(meeting, manifold);
    bool touches = manifold_depth(manifold) + greater(closing, 0) * TICK_SECONDS > 0;
    meeting->touch.announced = touches || (last && last->announced);
    if (touches && !(last && last->announced)) announce(meeting, manifold);
    array_reserve(&bodies->impacts, bodies->impacts.count + 1);
    Impact *impact = &bodies->impacts.items[bodies->impacts.count++];
    impact->owner = body;
    impact->other = meeting->moving && meeting->other->yields ? meeting->moving : NULL;
    impact->touch = bodies->touches.count;
    impact->slop = meeting->slop;
    body->pressed |= !impact->other && manifold_depth(manifold) > body->thickness / 4;

    cpArbiter *arbiter = &impact->arbiter;
    arbiter->body_a = meeting->moving ? &meeting->moving->rigid
                                      : &bodies->grounds[bodies->impacts.count % GROUND_COUNT];
    arbiter->body_b = &body->rigid;
    arbiter->n = vector_of(manifold->normal);
    arbiter->count = manifold->count;
    arbiter->u = meeting->friction;
    impact->is_blow = closing > GENTLE_SPEED;
    arbiter->e = impact->is_blow ? meeting->elasticity : 0;
    arbiter->surface_vr = cpvneg(meeting->velocity);
    arbiter->state = CP_ARBITER_STATE_NORMAL;
    meeting->touch.count = manifold->count;
    for (int i = 0; i < manifold->count; i++) {
        struct cpContact *contact = &impact->contacts[i];
        cpVect point = vector_of(manifold->points[i]);
        contact->r1 =
            cpvsub(cpvadd(point, cpvmult(arbiter->n, manifold->depths[i])), arbiter->body_a->p);
        contact->r2 = cpvsub(point, body->rigid.p);
        contact->jnAcc = contact->jtAcc = 0;
        impact->gaps[i] = -manifold->depths[i];
        meeting->touch.features[i] = manifold->features[i];
        for (int old = 0; last && !impact->is_blow && old < last->count; old++) {
            if (last->features[old] != manifold->features[i]) continue;
            contact->jnAcc = last->push[old];
            contact->jtAcc = last->rub[old];
        }
    }
    array_push(&bodies->touches, meeting->touch);
}

static void meet_body(Physics *physics, Body *body, Body *other) {
    bool runs = physics_runs(physics, &other->collider.base);
    bool yields = other->collider.yields && runs;
    bool keeps = body->collider.yields && (!yields || keeps_contact(body, other));
    if (!keeps && (!yields || body_is_awake(other))) return;
    if (body->joints.count && joints_forbid_contact(body, other)) return;
    const BodySettings *own = body_settings(body);
    const BodySettings *theirs = body_settings(other);
    Meeting meeting = {physics,
                       body,
                       &other->collider,
                       runs && theirs->kind != BODY_STATIC ? other : NULL,
                       {other->collider.base.actor.bits},
                       .friction = sqrt(own->friction * theirs->friction),
                       .elasticity = greater(own->elasticity, theirs->elasticity),
                       .slop = SLOP};
    for (int i = 0; i < body->collider.part_count; i++) {
        for (int j = 0; j < other->collider.part_count; j++) {
            Manifold manifold;
            if (!boxes_overlap(box_grown(body->parts[i].box, NEAR), other->parts[j].box) ||
                !manifold_between(part_of(other, j), part_of(body, i), &manifold))
                continue;
            if (yields && !body_is_awake(other)) body_wake(physics, other);
            if (!keeps) return;
            body->driven |= !yields && body_is_awake(other);
            meeting.touch.parts = i | j << 8;
            add_impact(&meeting, &manifold);
        }
    }
}

/* It holds a body that rests on it, or that has come down into it in the last step. */
static bool platform_holds(const Meeting *meeting, const Manifold *manifold) {
    if (manifold->normal.y > -0.4) return false;
    if (last_touch(meeting)) return true;
    double depth = manifold_depth(manifold);
    double speed = approach_speed(meeting, manifold);
    return speed > -GENTLE_SPEED && depth <= greater(speed, 0) * TICK_SECONDS + 1;
}

static bool face_is_buried(const Terrain *terrain, Solid piece, int face, unsigned kinds) {
    cpVect start = vector_of(piece.shape->corners[face]);
    cpVect end = vector_of(piece.shape->corners[(face + 1) % piece.shape->corner_count]);
    cpVect outside = cpvmult(vector_of(piece.normals->of[face]), 0.01);
    return terrain_holds(terrain, point_of(cpvadd(cpvlerp(start, end, 0.02), outside)), kinds) &&
           terrain_holds(terrain, point_of(cpvadd(cpvlerp(start, end, 0.98), outside)), kinds);
}

/* A ball can touch the corner of a piece where the ground as a whole has none. */
static bool is_false_corner(const Terrain *terrain, const Manifold *manifold, unsigned kinds) {
    cpVect normal = vector_of(manifold->normal);
    cpVect above =
        cpvadd(vector_of(manifold->points[0]), cpvmult(normal, manifold->depths[0] + 0.001));
    return terrain_holds(terrain, point_of(cpvadd(above, cpvperp(normal))), kinds) ||
           terrain_holds(terrain, point_of(cpvsub(above, cpvperp(normal))), kinds);
}

/* A face that lies against another piece is a seam, and must not push: an open one does instead. */
static bool avoid_seams(const Terrain *terrain, Solid piece, Solid part, unsigned kinds,
                        Manifold *manifold) {
    int face = face_towards(piece, manifold->normal);
    cpVect facing = vector_of(piece.normals->of[face]);
    if (part.shape->kind == CONVEX_CIRCLE && !cpveql(facing, vector_of(manifold->normal)))
        return !is_false_corner(terrain, manifold, kinds);
    if (!face_is_buried(terrain, piece, face, kinds)) return true;
    for (int other = 0; other < piece.shape->corner_count; other++)
        if (other != face && height_over_face(piece, other, box_centre(part.shape->box)) > 0 &&
            !face_is_buried(terrain, piece, other, kinds))
            return manifold_on_face(piece, other, part, manifold);
    return false;
}

static void meet_tiles(Physics *physics, Body *body, int index) {
    const Terrain *terrain = &physics->terrain;
    Solid part = part_of(body, index);
    Meeting meeting = {physics,
                       body,
                       .touch = {.is_tile = true},
                       .friction = body_settings(body)->friction,
                       .elasticity = body_settings(body)->elasticity,
                       .slop = SLOP};
    Box reach = box_grown(part.shape->box, NEAR);
    PieceScan scan;
    scan_start(&scan, terrain, terrain_cells(terrain, reach), TILES_ALL & ~TILES_DEADLY);
    while (scan_next(&scan)) {
        bool solid = scan.kind == COLLISION_SOLID;
        if (!boxes_overlap(scan.shape.box, reach) || !(solid || scan_is_platform(&scan))) continue;
        Normals normals;
        convex_give_corners(&scan.shape);
        normals_of(&scan.shape, &normals);
        Solid piece = {&scan.shape, &normals};
        Manifold manifold;
        meeting.touch.other = (uint64_t)scan.row << 32 | (uint32_t)scan.column;
        meeting.touch.parts = index | (uint32_t)scan.piece << 8;
        if (manifold_between(piece, part, &manifold) &&
            avoid_seams(terrain, piece, part, TILES_SOLID | 1U << scan.kind, &manifold) &&
            (solid || platform_holds(&meeting, &manifold)))
            add_impact(&meeting, &manifold);
    }
}

/* A Mover weighs as much as a body of mass 1, as far as its `push_force` goes. */
static void bear_weight(const Physics *physics, Body *body, const Mover *mover) {
    const MoverSettings *settings = mover_settings(mover);
    double weight =
        clamp(physics->world->gravity * settings->gravity_scale, 0, settings->push_force);
    Box box = body->collider.box;
    double lever = clamp(mover->collider.at.x, box.left, box.right) - body->rigid.p.x;
    body->rigid.f.y += weight;
    body->rigid.t += lever * weight;
}

/* A solid Mover has moved already, so it is met where it was, and at its speed. One that is not
 * solid never pushes in this way: it is only a smooth obstacle. */
static void meet_mover(Physics *physics, Body *body, Mover *mover) {
    Collider *other = &mover->collider;
    bool solid = other->blocking != BLOCKS_NOTHING;
    if (!solid && mover->footing.ground.bits == body->collider.base.actor.bits) {
        bear_weight(physics, body, mover);
        mover->leaned_on = true;
        return;
    }
    if (!solid && !(other->filter->collides_with & body->collider.filter->layer)) return;
    Point motion = solid ? collider_motion(physics, other) : (Point){0, 0};
    Convex shape;
    Normals normals;
    convex_set_box(&shape, box_moved(other->box, -motion.x, -motion.y));
    convex_give_corners(&shape);
    normals_of(&shape, &normals);
    Meeting meeting = {physics,
                       body,
                       other,
                       .touch = {other->base.actor.bits},
                       .friction = solid ? body_settings(body)->friction : 0,
                       .elasticity = body_settings(body)->elasticity,
                       .slop = solid ? SLOP : MOVER_SLOP};
    for (int i = 0; i < body->collider.part_count; i++) {
        Manifold manifold;
        if (!manifold_between((Solid){&shape, &normals}, part_of(body, i), &manifold)) continue;
        meeting.touch.parts = i;
        meeting.velocity = cpvmult(vector_of(motion), TICKS_PER_SECOND);
        if (solid && manifold.normal.y < 0)
            meeting.velocity.x += mover_settings(mover)->surface_speed;
        if (other->blocking == BLOCKS_FROM_ABOVE && !platform_holds(&meeting, &manifold)) continue;
        body->driven |= !cpveql(meeting.velocity, cpvzero);
        mover->leaned_on = true;
        add_impact(&meeting, &manifold);
    }
}

static void meet_movers(Physics *physics, Body *body) {
    Colliders *nearby = &physics->nearby;
    size_t first = nearby->count;
    Box reach = box_grown(body->collider.box, 1);
    colliders_near(physics, reach, body->collider.filter->collides_with, MOVERS, nearby);
    if (nearby->count == first) return;
    colliders_sort(nearby->items + first, nearby->count - first);
    for (size_t i = first; i < nearby->count; i++)
        if (boxes_overlap(collider_path(physics, nearby->items[i]), reach))
            meet_mover(physics, body, (Mover *)nearby->items[i]);
    nearby->count = first;
}

void body_collide(Physics *physics, Body *body) {
    Collider *collider = &body->collider;
    Touches *touches = &physics->bodies->touches;
    touches->count = 0;
    body->driven = body->pressed = false;
    if (body->neighbours_stale) find_neighbours(physics, body);
    Box reach = box_grown(collider->box, NEAR);
    size_t limit = (size_t)MAX_BODY_CONTACTS * collider->part_count;
    array_each (other, &body->neighbours)
        if (boxes_overlap((*other)->box, reach) && (*other)->position &&
            (touches->count < limit || !(*other)->yields))
            meet_body(physics, body, (Body *)*other);
    if (collider->yields && physics->terrain.kinds &&
        (collider->filter->collides_with & TILE_LAYER))
        for (int i = 0; i < collider->part_count; i++)
            meet_tiles(physics, body, i);
    if (collider->yields && physics->mover_type->count) meet_movers(physics, body);
    Touches last = body->touches;
    body->touches = *touches;
    *touches = last;
}
