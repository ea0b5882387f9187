/* The state that this folder's files share. */
#pragma once
#include "physics/collider.h"
#include "physics/geometry/terrain.h"
#include "physics/trigger/overlaps.h"

/* The index is brought up to date only when it is asked, which in many games is never. */
typedef struct {
    Spatial colliders;
    Colliders unindexed;
} ColliderIndex;

typedef struct {
    Name name;
    ColliderIndex indexes[2]; /* of Movers, and of bodies */
} PhysicsLayer;

typedef struct {
    Point from, to;
    bool hit;
    uint64_t tick;
} RayTrace;

struct Physics {
    World *world;
    ComponentType *mover_type, *trigger_type, *body_type, *crowd_member_type;
    struct {
        Name landed, hit_wall, hit_ceiling, crushed, ledge, stepped_on, stepped_off;
        Name touched_deadly, enter, exit, collision;
    } events;
    Terrain terrain;
    uint32_t step; /* never zero; grows after each step */

    Spatial obstacles; /* solid Movers and bodies */
    ComponentList awake_solids, awake_movers;
    int carry_depth;
    Overlaps overlaps;
    struct Bodies *bodies;
    struct PathSearch *path_search;
    struct Crowd *crowd;

    uint64_t traced_tick; /* rays are kept during this one */
    ARRAY(RayTrace) rays;

    SpatialEntries entries; /* scratch for one index query */
    Colliders nearby;       /* a stack: note the count, append, use, and cut back */
    ActorIds moved, answer;

    LayerSet used_layers; /* those that have had a collider */
    int layer_count;
    PhysicsLayer layers[MAX_LAYERS];
};

/* Takes in what scripts did to positions. Call it before reading or asking about shapes. */
void physics_take_moves(Physics *physics);

static inline void physics_catch_up(Physics *physics) {
    if (physics->world->moved[WATCHER_PHYSICS].count) physics_take_moves(physics);
}

/* Sends an event with `other`, `nx`, `ny` and `speed`. */
void physics_send_impact(Physics *physics, Name name, const Collider *target, const Collider *other,
                         Point normal, double speed);
/* Notes whether it is in deadly tiles, and sends the event if it entered or `crossed` them. */
void physics_check_deadly(Physics *physics, const Collider *collider, bool crossed, bool *inside);

static inline bool physics_can_harm(const Physics *physics, const Collider *collider) {
    return (physics->terrain.kinds & TILES_DEADLY) &&
           (collider->filter->collides_with & TILE_LAYER);
}

static inline bool physics_runs(const Physics *physics, const Component *component) {
    return !world_is_halted(physics->world) || (component->flags & COMPONENT_UI);
}
