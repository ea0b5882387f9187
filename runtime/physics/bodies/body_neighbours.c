/* Which bodies are near which. Each has a room that it can move in for some steps, and lists the
 * bodies whose rooms overlap its own. A room depends on history, so whatever is found by one is
 * tested by its box too. */
#include "physics/bodies/body_state.h"

enum { MAX_CROWD = 64, TICKS_IN_A_ROOM = 4 };

#define ROOM_MARGIN 2.0
#define FURTHEST_AHEAD 64.0

static Box box_with_motion(Box box, cpVect motion) {
    double dx = clamp(motion.x, -FURTHEST_AHEAD, FURTHEST_AHEAD);
    double dy = clamp(motion.y, -FURTHEST_AHEAD, FURTHEST_AHEAD);
    return box_union(box, box_moved(box, dx, dy));
}

Box body_swept_box(const Body *body) {
    return box_with_motion(padded_box(body->collider.box), body->stride);
}

void body_tell_neighbours(Physics *physics, const Body *body) {
    Colliders *nearby = &physics->nearby;
    size_t first = nearby->count;
    obstacles_near(physics, body->room, ALL_LAYERS, nearby);
    for (size_t i = first; i < nearby->count; i++)
        if (nearby->items[i]->is_body) ((Body *)nearby->items[i])->knows_neighbours = false;
    nearby->count = first;
}

void body_renew_room(Physics *physics, Body *body) {
    cpVect ahead = cpvmult(body->velocity, TICKS_IN_A_ROOM * TICK_SECONDS);
    Box room = box_with_motion(box_grown(body->collider.box, ROOM_MARGIN), ahead);
    body->room = box_union(room, body_swept_box(body));
    spatial_place(&physics->obstacles, &body->collider.obstacle_entry, body->room);
    if (!body->crowded) body_tell_neighbours(physics, body);
}

/* Of two that can both move, the smaller keeps their pairs, so that no list grows long. */
static bool keeps_pairs(const Body *body, const Body *other) {
    if (!other->collider.yields) return true;
    if (body->reach != other->reach) return body->reach < other->reach;
    return body->collider.base.actor.bits > other->collider.base.actor.bits;
}

static bool is_neighbour(const Body *body, const Collider *other) {
    return other->is_body && other != &body->collider && !((const Body *)other)->crowded &&
           (other->filter->collides_with & body->collider.filter->layer);
}

/* One that keeps their pairs looks after them itself, for as long as it is awake. */
static bool needs_watching(const Body *body, const Collider *other) {
    if (!is_neighbour(body, other)) return false;
    return keeps_pairs(body, (const Body *)other) || !body_is_awake((const Body *)other);
}

void body_find_neighbours(Physics *physics, Body *body) {
    if (body->knows_neighbours) return;
    Colliders *nearby = &physics->nearby;
    size_t first = nearby->count;
    obstacles_near(physics, body->room, body->collider.filter->collides_with, nearby);
    size_t end = first;
    for (size_t i = first; i < nearby->count; i++)
        if (needs_watching(body, nearby->items[i])) nearby->items[end++] = nearby->items[i];
    colliders_sort(nearby->items + first, end - first);
    body->neighbours.count = 0;
    size_t left = first;
    for (size_t i = first; i < end; i++) {
        Collider *other = nearby->items[i];
        if (keeps_pairs(body, (Body *)other))
            array_push(&body->neighbours, (Body *)other);
        else
            nearby->items[left++] = other;
    }
    body->kept_neighbours = body->neighbours.count;
    for (size_t i = first; i < left; i++)
        array_push(&body->neighbours, (Body *)nearby->items[i]);
    nearby->count = first;
    body->knows_neighbours = true;
}

void body_queue_crowd_count(Physics *physics, Body *body) {
    if (!body->queued) array_push(&physics->bodies->queue, body->collider.base.actor);
    body->queued = true;
}

/* Bodies in one spot have contacts by the square of their number, so the rest wait their turn. */
static bool is_crowded(Physics *physics, const Body *body) {
    Box spot = box_around(body->centre.x, body->centre.y, 0, 0);
    size_t first = physics->nearby.count;
    obstacles_near(physics, spot, body->collider.filter->collides_with, &physics->nearby);
    int crowd = 0;
    for (size_t i = first; i < physics->nearby.count && crowd < MAX_CROWD; i++) {
        const Collider *other = physics->nearby.items[i];
        crowd += other->yields && is_neighbour(body, other) && !((const Body *)other)->queued &&
                 box_holds(other->box, spot);
    }
    physics->nearby.count = first;
    return crowd == MAX_CROWD;
}

void bodies_count_crowds(Physics *physics) {
    ActorIds *queue = &physics->bodies->queue;
    array_sort(queue, compare_actor_ids);
    array_each (actor, queue) {
        Collider *collider = collider_find(physics, *actor);
        Body *body = collider && collider->is_body ? (Body *)collider : NULL;
        if (!body || !body->queued) continue;
        bool was_crowded = body->crowded;
        body->crowded = collider->yields && is_crowded(physics, body);
        body->queued = false;
        if (body->crowded != was_crowded) body_tell_neighbours(physics, body);
    }
    queue->count = 0;
}
