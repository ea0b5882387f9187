/* The state that this folder's files share. */
#pragma once
#include "physics/collider.h"
#include "physics/geometry/terrain.h"
#include "physics/trigger/overlaps.h"
#include "world/components/position_change.h"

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

/* ---- What is done for every collider that moves, in every step ---- */

static inline ColliderIndex *collider_index(Physics *physics, const Collider *collider) {
    return &physics->layers[collider->layer_index].indexes[collider->is_body];
}

static ALWAYS_INLINE void collider_note_new_box(Physics *physics, Collider *collider) {
    if (!collider->unindexed &&
        !spatial_edges_hold(collider->indexed_edges, spatial_edges(collider->box))) {
        Colliders *unindexed = &collider_index(physics, collider)->unindexed;
        array_push(unindexed, collider);
        collider->unindexed = unindexed->count;
    }
    overlaps_note_collider(&physics->overlaps, collider);
    if (collider->trigger) overlaps_note_trigger(&physics->overlaps, collider->trigger);
}

/* After `at` and `box` changed by moving from `from`, which triggers see all the way. */
static ALWAYS_INLINE void collider_moved(Physics *physics, Collider *collider, Point from,
                                         double angle) {
    if (collider->moved_step != physics->step) {
        collider->moved_step = physics->step;
        collider->start = from;
    }
    position_advance(physics->world, collider->position, collider->at, angle);
    /* A body keeps a roomy entry there, and renews that itself. */
    if (collider->blocking && !collider->is_body)
        spatial_place(&physics->obstacles, &collider->obstacle_entry, collider->box);
    collider_note_new_box(physics, collider);
}

/* In this step. The collider may be NULL. */
static inline Point collider_motion(const Physics *physics, const Collider *collider) {
    if (!collider || collider->moved_step != physics->step) return (Point){0, 0};
    return (Point){collider->at.x - collider->start.x, collider->at.y - collider->start.y};
}

static inline Box collider_path(const Physics *physics, const Collider *collider) {
    Point motion = collider_motion(physics, collider);
    return box_union(collider->box, box_moved(collider->box, -motion.x, -motion.y));
}

void collider_index_catch_up(Physics *physics, ColliderIndex *index);

static inline Collider *collider_of_entry(SpatialEntry *entry) {
    return CONTAINER_OF(entry, Collider, entry);
}

/* As `colliders_near`, but valid only until an index is next asked. */
static ALWAYS_INLINE const SpatialEntries *
collider_entries_near(Physics *physics, Box box, LayerSet layers, ColliderKinds kinds) {
    Floats edges = spatial_edges(box);
    physics->entries.count = 0;
    for (layers &= physics->used_layers; layers; layers &= layers - 1) {
        ColliderIndex *indexes = physics->layers[__builtin_ctzll(layers)].indexes;
        for (unsigned left = kinds; left; left &= left - 1) {
            ColliderIndex *index = &indexes[__builtin_ctz(left)];
            if (index->unindexed.count) collider_index_catch_up(physics, index);
            if (index->colliders.count)
                spatial_query_edges(&index->colliders, edges, &physics->entries);
        }
    }
    return &physics->entries;
}
