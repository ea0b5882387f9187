/* Groups the bodies that touch or are joined. An island is solved by itself, and sleeps as a whole.
 */
#include "physics/bodies/body_state.h"

static Body *leader_of(Body *body) {
    while (body->leader) {
        if (body->leader->leader) body->leader = body->leader->leader;
        body = body->leader;
    }
    return body;
}

void islands_unite(Body *body, Body *other) {
    Body *own = leader_of(body);
    Body *theirs = leader_of(other);
    if (own != theirs) own->leader = theirs;
}

/* Leaves each leader at the head of a list of the rest of its island. */
static void link_islands(Bodies *bodies) {
    for (size_t i = bodies->awake.count; i-- > 0;) {
        Body *body = awake_body(bodies, i);
        if (!body->leader) continue;
        Body *leader = leader_of(body);
        body->next_in_island = leader->next_in_island;
        leader->next_in_island = body;
    }
}

static bool has_rested(const Body *leader) {
    for (const Body *body = leader; body; body = body->next_in_island)
        if (body->idle_ticks < TICKS_TO_SLEEP) return false;
    return true;
}

static void gather(Bodies *bodies, Body *leader) {
    Island *island = &bodies->island;
    island->bodies.count = island->meetings.count = island->joints.count = 0;
    for (Body *body = leader; body; body = body->next_in_island) {
        body->place = (uint32_t)island->bodies.count;
        array_push(&island->bodies, body);
        for (size_t i = 0; i < body->meeting_count; i++)
            array_push(&island->meetings, &bodies->meetings.items[body->first_meeting + i]);
        array_each (joint, &body->joints)
            if ((*joint)->ends[0] == body || !(*joint)->ends[0]->collider.yields)
                array_push(&island->joints, *joint);
    }
}

void islands_solve(Physics *physics) {
    Bodies *bodies = physics->bodies;
    link_islands(bodies);
    for (size_t i = 0; i < bodies->awake.count; i++) {
        Body *leader = awake_body(bodies, i);
        if (leader->leader || !body_is_awake(leader)) continue;
        if (has_rested(leader)) {
            for (Body *body = leader, *next; body; body = next) {
                next = body->next_in_island;
                body_fall_asleep(physics, body);
            }
        } else if (leader->collider.yields) {
            gather(bodies, leader);
            island_choose_effort(&bodies->island);
            bodies->island.substeps *= (int)ceil(world_pace(physics->world));
            solver_solve(bodies->solver, &bodies->island, physics->world->gravity,
                         world_tick_seconds(physics->world));
        } else {
            leader->stride = cpvmult(leader->velocity, world_tick_seconds(physics->world));
            leader->turn = leader->spin * world_tick_seconds(physics->world);
        }
    }
}
