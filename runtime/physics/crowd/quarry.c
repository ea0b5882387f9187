#include "physics/crowd/quarry.h"

#include "physics/internal.h"

#include <math.h>

enum { STEPS_THAT_A_FLOW_IS_KEPT = 600 };

void quarry_refresh(Quarry *quarry) {
    World *world = quarry->physics->world;
    const ActorIds *tagged = quarry->tag ? tags_members(world, quarry->tag) : &(ActorIds){0};
    quarry->targets.count = 0;
    array_each (id, tagged) {
        const Actor *actor = world_actor(world, *id);
        if (!actor_has_tag(actor, quarry->dead_tag))
            array_push(&quarry->targets, (Point){actor->position->x, actor->position->y});
    }
    for (size_t i = quarry->flows.count; i-- > 0;) {
        KeptFlow *kept = &quarry->flows.items[i];
        if (quarry->physics->step - kept->used_step < STEPS_THAT_A_FLOW_IS_KEPT) continue;
        flow_destroy(kept->flow);
        *kept = array_pop(&quarry->flows);
    }
}

/* A solid target or follower is no wall, or the field would change whenever one stopped. */
static bool is_no_wall(const void *context, ActorId actor) {
    const Quarry *quarry = context;
    const World *world = quarry->physics->world;
    return actor_has_tag(world_actor(world, actor), quarry->tag) ||
           component_find(world, actor, quarry->physics->crowd_member_type);
}

/* Up to a quarter of a tile, so that followers of nearly one size share a field. */
static double rounded_size(double size, double cell_size) {
    return ceil(4 * size / cell_size) * cell_size / 4;
}

static Flow *flow_for(Quarry *quarry, const Mover *follower) {
    Physics *physics = quarry->physics;
    const CollisionGrid *grid = physics->terrain.grid;
    Point size = {rounded_size(follower->size.x, grid->cell_width),
                  rounded_size(follower->size.y, grid->cell_height)};
    LayerSet solids = follower->collider.filter->collides_with;
    KeptFlow *found = NULL;
    array_each (kept, &quarry->flows)
        if (kept->size.x == size.x && kept->size.y == size.y && kept->solids == solids)
            found = kept;
    if (!found) {
        PathRequest request = {.width = size.x,
                               .height = size.y,
                               .solids = solids,
                               .ignores = is_no_wall,
                               .context = quarry};
        array_push(&quarry->flows, (KeptFlow){size, solids, flow_create(physics, &request)});
        found = &array_last(&quarry->flows);
    }
    if (found->used_step != physics->step) flow_refresh(found->flow, &quarry->targets);
    found->used_step = physics->step;
    return found->flow;
}

bool quarry_way(Quarry *quarry, const Mover *follower, double longest, Way *way) {
    const Collider *collider = &follower->collider;
    if (!quarry->targets.count) return false;
    if (collider->filter->collides_with & TILE_LAYER)
        return flow_way(flow_for(quarry, follower), collider->at, longest, way);
    *way = flow_straight_way(&quarry->targets, collider->at);
    return way->length <= longest;
}

void quarry_free(Quarry *quarry) {
    array_each (kept, &quarry->flows)
        flow_destroy(kept->flow);
    array_free(&quarry->flows);
    array_free(&quarry->targets);
}
