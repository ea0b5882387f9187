/* A body's contacts with other bodies, the tiles and Movers: which count, and how they rub and
 * bounce. */
#include "physics/bodies/body_state.h"
#include "physics/mover/mover.h"

#include <math.h>

/* Slower impacts do not bounce, and are no news on tiles that it was touching already. */
#define GENTLE_SPEED 40.0

/* The state of one body's search. */
typedef struct {
    Physics *physics;
    Body *body;
    size_t pairs_taken;
    Pair *pair;          /* the one in hand */
    bool is_first_touch; /* of that pair's shapes */
    Meeting *meeting;    /* theirs, just past the end of the list until it is accepted */
} Search;

/* What the body has met. */
typedef struct {
    Collider *collider; /* NULL for a tile */
    cpVect centre, velocity;
    double spin;
    double belt; /* how fast its surface runs to the right */
} Obstacle;

static cpVect obstacle_velocity_at(const Obstacle *obstacle, cpVect point) {
    cpVect lever = cpvsub(point, obstacle->centre);
    return cpvadd(obstacle->velocity, cpvmult(cpvperp(lever), obstacle->spin));
}

static double approach_speed(const Meeting *meeting, const Obstacle *obstacle, int index) {
    cpVect point = meeting->points[index].on_other;
    cpVect own = vector_of(body_velocity_at(meeting->body, point_of(point)));
    return cpvdot(cpvsub(obstacle_velocity_at(obstacle, point), own), meeting->normal);
}

static double depth_of(const Meeting *meeting) {
    double depth = -INFINITY;
    for (int i = 0; i < meeting->count; i++) {
        const ContactPoint *point = &meeting->points[i];
        depth = greater(depth, cpvdot(cpvsub(point->on_other, point->on_body), meeting->normal));
    }
    return depth;
}

static bool is_pair_of(const Pair *pair, int part, ActorId other, uint32_t other_part) {
    return pair->other.bits == other.bits && pair->other_part == other_part && pair->part == part;
}

/* Finds or makes the pair, and puts it after those of this step so far, where it mostly is already.
 */
static Pair *take_pair(Search *search, int part, ActorId other, uint32_t other_part) {
    Pairs *pairs = &search->body->pairs;
    size_t place = search->pairs_taken++;
    size_t at = place;
    while (at < pairs->count && !is_pair_of(&pairs->items[at], part, other, other_part))
        at++;
    if (at == pairs->count)
        array_push(pairs, (Pair){.other = other, .other_part = other_part, .part = (uint8_t)part});
    if (at > place) {
        Pair found = pairs->items[at];
        pairs->items[at] = pairs->items[place];
        pairs->items[place] = found;
    }
    return &pairs->items[place];
}

static bool part_is_near(const Body *body, int part, Box box) {
    return body->collider.part_count == 1 || boxes_overlap(padded_box(body->parts[part].box), box);
}

static void reject(Search *search) {
    search->pair->load_count = 0;
    search->pair->held = false;
}

/* Takes their pair in hand, and gives whether the shapes overlap. If so, accept or reject it. */
static bool overlaps(Search *search, int part, ActorId other, uint32_t other_part,
                     cpShape *outline) {
    Pair *pair = search->pair = take_pair(search, part, other, other_part);
    Bodies *bodies = search->physics->bodies;
    array_reserve(&bodies->meetings, bodies->meetings.count + 1);
    search->meeting = &bodies->meetings.items[bodies->meetings.count];
    search->meeting->body = search->body;
    outlines_meet(outline, search->body->outlines[part], &pair->hint, search->meeting);
    search->is_first_touch = !pair->overlapped;
    pair->overlapped = search->meeting->count > 0;
    if (!pair->overlapped) reject(search);
    return pair->overlapped;
}

/* A point starts from the impulses of the one that the same edges made in the last step. */
static void carry_loads_over(Pair *pair, const Meeting *meeting) {
    Load old[MAX_CONTACT_POINTS] = {pair->loads[0], pair->loads[1]};
    for (int i = 0; i < meeting->count; i++) {
        pair->loads[i] = (Load){meeting->points[i].feature};
        for (int j = 0; j < pair->load_count; j++)
            if (old[j].feature == meeting->points[i].feature) pair->loads[i] = old[j];
    }
    pair->load_count = (uint8_t)meeting->count;
}

/* The solver takes all that does not give way to be still, so its motion goes into the contact. */
static void take_obstacle_motion(Meeting *meeting, const Obstacle *obstacle) {
    cpVect velocity = cpvzero;
    for (int i = 0; i < meeting->count; i++) {
        velocity = obstacle_velocity_at(obstacle, meeting->points[i].on_other);
        meeting->points[i].least_speed += cpvdot(velocity, meeting->normal);
    }
    velocity.x += obstacle->belt;
    meeting->surface_speed = cpvdot(velocity, cpvperp(meeting->normal));
}

static void accept(Search *search, const Obstacle *obstacle, double friction, double elasticity) {
    Meeting *meeting = search->meeting;
    Body *body = search->body;
    bool bounces = elasticity > 0 && approach_speed(meeting, obstacle, 0) > GENTLE_SPEED;
    for (int i = 0; i < meeting->count; i++)
        meeting->points[i].least_speed =
            bounces ? elasticity * approach_speed(meeting, obstacle, i) : 0;
    meeting->friction = friction;
    meeting->surface_speed = 0;
    meeting->other =
        obstacle->collider && obstacle->collider->yields ? (Body *)obstacle->collider : NULL;
    if (!meeting->other) {
        take_obstacle_motion(meeting, obstacle);
        body->pressed |= depth_of(meeting) > body->thickness / 4;
    }
    carry_loads_over(search->pair, meeting);
    search->physics->bodies->meetings.count++;
}

static void tell(const Search *search, const Obstacle *obstacle) {
    double speed = greater(0, approach_speed(search->meeting, obstacle, 0));
    body_queue_impact(search->physics->bodies, search->body, obstacle->collider,
                      search->meeting->normal, speed);
}

/* ---- Bodies ---- */

static void meet_body(Search *search, Body *other) {
    Body *body = search->body;
    const BodySettings *own = body_settings(body);
    const BodySettings *theirs = body_settings(other);
    double friction = sqrt(own->friction * theirs->friction);
    if (other->collider.yields && friction > 0 && search->meeting->count == 2)
        body->stacked = other->stacked = true;
    Obstacle obstacle = {&other->collider, other->centre, other->velocity, other->spin};
    accept(search, &obstacle, friction, greater(own->elasticity, theirs->elasticity));
    if (body_note_touch(body, other->collider.base.actor)) tell(search, &obstacle);
    if (!other->collider.yields) return;
    if (!body_is_awake(other)) body_wake(search->physics, other);
    islands_unite(body, other);
}

/* Of two whose whole boxes overlap. */
static bool parts_are_near(const Body *body, int own, const Body *other, int theirs) {
    return (body->collider.part_count == 1 && other->collider.part_count == 1) ||
           boxes_overlap(padded_box(body->parts[own].box), padded_box(other->parts[theirs].box));
}

static void search_body(Search *search, Body *other) {
    for (int theirs = 0; theirs < other->collider.part_count; theirs++)
        for (int own = 0; own < search->body->collider.part_count; own++)
            if (parts_are_near(search->body, own, other, theirs) &&
                overlaps(search, own, other->collider.base.actor, theirs, other->outlines[theirs]))
                meet_body(search, other);
}

static bool bodies_touch(const Body *body, const Body *other) {
    for (int theirs = 0; theirs < other->collider.part_count; theirs++) {
        for (int own = 0; own < body->collider.part_count; own++) {
            if (!parts_are_near(body, own, other, theirs)) continue;
            uint32_t hint = 0;
            Meeting meeting;
            outlines_meet(other->outlines[theirs], body->outlines[own], &hint, &meeting);
            if (meeting.count > 0) return true;
        }
    }
    return false;
}

/* A neighbour that keeps their pairs finds them in its own turn, if it is awake by then. */
static void search_bodies(Search *search) {
    Body *body = search->body;
    body_find_neighbours(search->physics, body);
    Box reach = padded_box(padded_box(body->collider.box));
    for (size_t i = 0; i < body->neighbours.count; i++) {
        Body *other = body->neighbours.items[i];
        bool is_kept = i < body->kept_neighbours;
        if (!is_kept && body_is_awake(other)) continue;
        if (!boxes_overlap(other->collider.box, reach) || !other->collider.position) continue;
        if (other->crowded || (body->joints.count && joints_forbid_contact(body, other))) continue;
        if (is_kept)
            search_body(search, other);
        else if (bodies_touch(other, body))
            body_wake(search->physics, other);
    }
}

/* ---- Tiles and Movers ---- */

/* It holds a body that rests on it, or that has come down into it in the last step. */
static bool platform_holds(Search *search, const Obstacle *obstacle) {
    const Meeting *meeting = search->meeting;
    double speed = approach_speed(meeting, obstacle, 0);
    bool lands =
        speed > -GENTLE_SPEED &&
        depth_of(meeting) <= greater(speed, 0) * world_tick_seconds(search->physics->world) + 1;
    search->pair->held = meeting->normal.y <= -0.4 && (search->pair->held || lands);
    return search->pair->held;
}

static void meet_block(Search *search, const TileBlock *block) {
    Body *body = search->body;
    const Obstacle tiles = {0};
    if (!tile_block_mend_contact(&search->physics->terrain, block, search->meeting) ||
        (block->kind != COLLISION_SOLID && !platform_holds(search, &tiles))) {
        reject(search);
        return;
    }
    accept(search, &tiles, body_settings(body)->friction, body_settings(body)->elasticity);
    bool is_news =
        body_note_touch(body, NO_ACTOR) ||
        (search->is_first_touch && approach_speed(search->meeting, &tiles, 0) > GENTLE_SPEED);
    if (is_news && !body->struck) tell(search, &tiles);
    body->struck |= is_news;
}

static void search_tiles(Search *search) {
    const Body *body = search->body;
    tile_blocks_find(search->physics, padded_box(body->collider.box));
    array_each (block, &search->physics->bodies->blocks)
        for (int part = 0; part < body->collider.part_count; part++)
            if (part_is_near(body, part, (*block)->shape.box) &&
                overlaps(search, part, NO_ACTOR, (*block)->key, (*block)->outline))
                meet_block(search, *block);
}

static void meet_mover(Search *search, Mover *mover) {
    Body *body = search->body;
    Collider *other = &mover->collider;
    Obstacle obstacle = {other, .velocity = mover_velocity_for_bodies(search->physics, other)};
    if (other->blocking == BLOCKS_FROM_ABOVE && !platform_holds(search, &obstacle)) {
        reject(search);
        return;
    }
    bool carries = other->blocking && search->meeting->normal.y < 0;
    if (carries) obstacle.belt = mover_settings(mover)->surface_speed;
    body->driven |= obstacle.belt != 0 || !cpveql(obstacle.velocity, cpvzero);
    mover->leaned_on = true;
    const BodySettings *settings = body_settings(body);
    accept(search, &obstacle, other->blocking ? settings->friction : 0, settings->elasticity);
    if (body_note_touch(body, other->base.actor)) tell(search, &obstacle);
}

static void search_mover(Search *search, Collider *mover) {
    const Body *body = search->body;
    Box box = mover_box_for_bodies(search->physics, mover);
    if (!boxes_overlap(box, padded_box(body->collider.box))) return;
    Convex shape;
    convex_set_box(&shape, box);
    convex_give_corners(&shape);
    cpShape *outline = outline_in_place(&shape);
    for (int part = 0; part < body->collider.part_count; part++)
        if (part_is_near(body, part, box) && overlaps(search, part, mover->base.actor, 0, outline))
            meet_mover(search, (Mover *)mover);
    cpShapeFree(outline);
}

static void search_movers(Search *search) {
    Colliders *nearby = &search->physics->nearby;
    size_t first = nearby->count;
    body_gather_movers(search->physics, search->body);
    for (size_t i = first; i < nearby->count; i++)
        search_mover(search, nearby->items[i]);
    nearby->count = first;
}

void body_find_contacts(Physics *physics, Body *body) {
    Bodies *bodies = physics->bodies;
    Search search = {physics, body};
    body->first_meeting = (uint32_t)bodies->meetings.count;
    if (!body->crowded) {
        if (body->collider.filter->collides_with & TILE_LAYER) search_tiles(&search);
        if (physics->mover_type->count) search_movers(&search);
        search_bodies(&search);
    }
    body->pairs.count = search.pairs_taken;
    body->meeting_count = (uint32_t)bodies->meetings.count - body->first_meeting;
    /* Its pairs have stopped moving, and those with loads are those of its meetings, in order. */
    size_t next = body->first_meeting;
    array_each (pair, &body->pairs)
        if (pair->load_count) bodies->meetings.items[next++].loads = pair->loads;
}
