#include "physics/queries.h"

#include "physics/internal.h"

#include <math.h>

enum { MAX_TRACED_RAYS = 2000, MAX_RAY_LEGS = 64, FEW = 8 };

/* A long ray asks the index leg by leg, since the box around all of a diagonal holds too much. */
#define RAY_LEG 192.0

double collider_ray(const Collider *collider, Point from, Point delta, Point *normal) {
    double nearest = INFINITY;
    Convex spare;
    const Convex *parts = collider_parts(collider, &spare);
    for (int i = 0; i < collider->part_count; i++) {
        Point facing;
        double entry = convex_ray(&parts[i], from, delta, &facing);
        if (entry == 0 && facing.x == 0 && facing.y == 0) return INFINITY;
        if (entry >= nearest) continue;
        nearest = entry;
        *normal = facing;
    }
    if (nearest <= 1 && collider->blocking == BLOCKS_FROM_ABOVE && normal->y >= 0) return INFINITY;
    return nearest;
}

static Point point_of_ray(Point from, Point delta, double fraction) {
    return (Point){from.x + delta.x * fraction, from.y + delta.y * fraction};
}

static double ray_against_actors(Physics *physics, Point from, Point delta, LayerSet layers,
                                 bool only_solids, double nearest, RayHit *hit) {
    double reach = lesser(nearest, 1);
    double length = (fabs(delta.x) + fabs(delta.y)) * reach;
    int legs = 1 + (int)lesser(length / RAY_LEG, MAX_RAY_LEGS);
    Colliders *nearby = &physics->nearby;
    size_t first = nearby->count;
    for (int leg = 0; leg < legs && reach * leg / legs <= nearest; leg++) {
        Box box = box_grown(box_between(point_of_ray(from, delta, reach * leg / legs),
                                        point_of_ray(from, delta, reach * (leg + 1) / legs)),
                            SKIN);
        if (only_solids)
            obstacles_near(physics, box, layers, nearby);
        else
            colliders_near(physics, box, layers, MOVERS_AND_BODIES, nearby);
        for (size_t i = first; i < nearby->count; i++) {
            const Collider *collider = nearby->items[i];
            Point normal = {0, 0};
            double entry = collider_ray(collider, from, delta, &normal);
            if (entry > 1 || entry > nearest) continue;
            if (entry == nearest && collider->base.actor.bits > hit->actor.bits) continue;
            nearest = entry;
            hit->normal = normal;
            hit->actor = collider->base.actor;
        }
        nearby->count = first;
    }
    return nearest;
}

static bool may_hit_actors(const Physics *physics, LayerSet layers, bool only_solids) {
    return only_solids ? physics->obstacles.count : layers & physics->used_layers;
}

static bool is_tracing(const Physics *physics) {
    return physics->traced_tick == physics->world->tick;
}

static __attribute__((noinline)) bool cast_ray(Physics *physics, const Ray *ray, LayerSet layers,
                                               bool only_solids, bool near_tiles, RayHit *hit) {
    Point from = {ray->x1, ray->y1};
    Point delta = {ray->x2 - from.x, ray->y2 - from.y};
    double nearest = INFINITY;
    hit->actor = NO_ACTOR;
    if (near_tiles) nearest = terrain_ray(&physics->terrain, from, delta, &hit->normal);
    if (may_hit_actors(physics, layers, only_solids)) {
        physics_catch_up(physics);
        nearest = ray_against_actors(physics, from, delta, layers, only_solids, nearest, hit);
    }
    bool found = nearest <= 1;
    hit->point = point_of_ray(from, delta, lesser(nearest, 1));
    if (is_tracing(physics) && physics->rays.count < MAX_TRACED_RAYS)
        array_push(&physics->rays, (RayTrace){from, hit->point, found, physics->world->tick});
    return found;
}

bool physics_raycast(Physics *physics, const Ray *ray, LayerSet layers, bool only_solids,
                     RayHit *hit) {
    Box bounds = box_between((Point){ray->x1, ray->y1}, (Point){ray->x2, ray->y2});
    bool near_tiles = (layers & TILE_LAYER) && !terrain_surely_misses(&physics->terrain, bounds);
    if (!near_tiles && !may_hit_actors(physics, layers, only_solids) && !is_tracing(physics))
        return false;
    return cast_ray(physics, ray, layers, only_solids, near_tiles, hit);
}

/* Most answers are short, and there it is quicker to count each id's elders than to compare and
 * branch. There must be room for FEW. */
static void sort_ids(ActorIds *ids) {
    if (ids->count > FEW) {
        array_sort(ids, compare_actor_ids);
        return;
    }
    ActorId unsorted[FEW];
    for (size_t i = 0; i < FEW; i++)
        unsorted[i].bits = ids->items[i].bits | -(uint64_t)(i >= ids->count);
    for (size_t i = 0; i < ids->count; i++) {
        size_t elders = 0;
#pragma GCC unroll 8
        for (size_t other = 0; other < FEW; other++)
            elders += unsorted[other].bits < unsorted[i].bits;
        ids->items[elders] = unsorted[i];
    }
}

const ActorIds *physics_overlap(Physics *physics, const Convex *box_or_circle, LayerSet layers) {
    physics_catch_up(physics);
    const SpatialEntries *entries =
        collider_entries_near(physics, box_or_circle->box, layers, MOVERS_AND_BODIES);
    ActorIds *ids = &physics->answer;
    array_reserve(ids, entries->count + FEW);
    size_t count = 0;
    array_each (entry, entries) {
        const Collider *collider = collider_of_entry(*entry);
        ids->items[count] = collider->base.actor;
        /* Whoever asks goes on to read these. */
        __builtin_prefetch(&physics->world->actors.items[actor_slot(collider->base.actor)]);
        __builtin_prefetch(collider->position);
        count += collider_overlaps(collider, box_or_circle);
    }
    ids->count = count;
    sort_ids(ids);
    return ids;
}

/* Dividing puts a point on a cell's edge exactly where the user expects it. */
static void cell_of(const Physics *physics, Point point, int *column, int *row) {
    const CollisionGrid *grid = physics->terrain.grid;
    *column = cell_index(floor((point.x - grid->left) / grid->cell_width), grid->columns);
    *row = cell_index(floor((point.y - grid->top) / grid->cell_height), grid->rows);
}

uint16_t physics_tile_at(const Physics *physics, Point point) {
    int column;
    int row;
    cell_of(physics, point, &column, &row);
    return terrain_basic_shape(&physics->terrain, column, row);
}

bool physics_set_tile(Physics *physics, Point point, uint16_t shape) {
    int column;
    int row;
    cell_of(physics, point, &column, &row);
    return tiles_set(physics->world, column, row, shape);
}

PhysicsTypes physics_types(const Physics *physics) {
    return (PhysicsTypes){physics->mover_type, physics->trigger_type, physics->body_type};
}
