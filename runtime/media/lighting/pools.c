#include "media/lighting/pools.h"

#include "base/floats.h"
#include "base/hash.h"
#include "media/gfx/transform.h"
#include "media/lighting/shadows.h"
#include "physics/solids.h"

#include <string.h>

/* Of a light that is larger than the view, whole blocks of cells are kept, so that the camera can
 * move a little before it is worked out again. */
enum { BLOCK = 32 };

#define WALL_TORCH_REACH 32.0 /* pixels that a light inside a solid looks for the open */
#define CONE_EDGE 0.3         /* the part of a cone's angle over which it fades */

/* All that a pool depends on. It has no padding, so it is compared as bytes. */
typedef struct {
    Point origin, heading;
    double radius, spread, cell_size;
    PixelBox cells;
    uint64_t solids; /* a hash of those that are near; zero without shadows */
} Shape;

typedef struct KeptPool {
    ActorId actor;
    Shape shape;
    Field field;
    bool used;
} KeptPool;

/* ---- Working one out ---- */

static inline float eased(float part) {
    part = part < 0 ? 0 : part;
    part = part > 1 ? 1 : part;
    return part * part * (3 - 2 * part);
}

/* Steep near the light, and level where it ends, so that no rim shows. */
static void fill_round(Field *field, const Shape *shape) {
    float step = (float)(shape->cell_size / shape->radius);
    Box box = box_of_cells(field->cells, field->cell_size);
    float left = (float)((box.left - shape->origin.x) / shape->radius) + step / 2;
    float top = (float)((box.top - shape->origin.y) / shape->radius) + step / 2;
    /* The end of a row spills into the next, which is then written over, or into the spare room. */
    for (int row = 0; row < field->height; row++) {
        float y = top + (float)row * step;
        float *values = field->values.items + (size_t)row * field->width;
        for (int column = 0; column < field->width; column += FOUR) {
            Floats x = left + (COUNTING + (float)column) * step;
            Floats squared = x * x + y * y;
            *(Floats *)&values[column] =
                floats_where(squared < 1, (1 - squared) * (1 - squared) / (1 + squared));
        }
    }
}

static void narrow_to_cone(Field *field, const Shape *shape) {
    double outer = transform_turning(shape->spread / 2).across.x;
    double inner = transform_turning(shape->spread / 2 * (1 - CONE_EDGE)).across.x;
    double sharpness = 1 / greater(inner - outer, 1e-9);
    float *value = field->values.items;
    for (int row = field->cells.top; row < field->cells.bottom; row++) {
        double y = (row + 0.5) * field->cell_size - shape->origin.y;
        for (int column = field->cells.left; column < field->cells.right; column++, value++) {
            if (*value == 0) continue;
            double x = (column + 0.5) * field->cell_size - shape->origin.x;
            double cosine =
                (x * shape->heading.x + y * shape->heading.y) / greater(sqrt(x * x + y * y), 1e-9);
            *value *= eased((float)((cosine - outer) * sharpness));
        }
    }
}

/* The pool's cells, and all that lies between them and the light. */
static PixelBox cells_that_shade(const Shape *shape) {
    double side = 2 * (lesser(WALL_TORCH_REACH, shape->radius) + shape->cell_size);
    Box near = box_around(shape->origin.x, shape->origin.y, side, side);
    return pixel_box_union(shape->cells, cells_over(near, shape->cell_size));
}

/* A torch on a level's outer wall is there to light the level. */
static Box room_for_torch(const World *world, Point at) {
    Box room = box_around(at.x, at.y, 2 * WALL_TORCH_REACH, 2 * WALL_TORCH_REACH);
    Box level = world->level->bounds;
    if (!boxes_overlap(room, level)) return room;
    return (Box){greater(room.left, level.left), greater(room.top, level.top),
                 lesser(room.right, level.right), lesser(room.bottom, level.bottom)};
}

static void shade(Pools *pools, const LitArea *area, KeptPool *pool) {
    const Shape *shape = &pool->shape;
    field_reset(&pools->cover, cells_that_shade(shape), shape->cell_size);
    if (!field_cover_solids(&pools->cover, area->world, area->blend, pool->actor)) return;
    Point origin =
        nearest_opening(&pools->cover, shape->origin, room_for_torch(area->world, shape->origin));
    double moved = fabs(origin.x - shape->origin.x) + fabs(origin.y - shape->origin.y);
    shadows_cast(&pools->seen, &pools->cover, origin, shape->radius + moved);
    Field *field = &pool->field;
    for (int row = field->cells.top; row < field->cells.bottom; row++) {
        float *values = field_at(field, field->cells.left, row);
        const float *seen = field_at(&pools->seen, field->cells.left, row);
        for (int column = 0; column < field->width; column++)
            values[column] *= seen[column];
    }
}

/* ---- Knowing when it has changed ---- */

static void add_to_hash(void *context, const Convex *solid) {
    uint64_t hash = hash_bytes(&solid->box, sizeof solid->box, solid->kind);
    if (solid->kind == CONVEX_POLYGON)
        hash = hash_bytes(solid->corners, solid->corner_count * sizeof(Point), hash);
    *(uint64_t *)context += hash;
}

static uint64_t hash_solids(const LitArea *area, const Shape *shape, ActorId except) {
    const World *world = area->world;
    uint64_t hash = hash_integer(world->level_version) + world->tiles.change_count;
    Box box = box_of_cells(cells_that_shade(shape), shape->cell_size);
    solid_actors_visit(world, box, area->blend, except, add_to_hash, &hash);
    return hash;
}

static PixelBox in_whole_blocks(PixelBox cells) {
    return (PixelBox){cells.left & -BLOCK, cells.top & -BLOCK, (cells.right + BLOCK - 1) & -BLOCK,
                      (cells.bottom + BLOCK - 1) & -BLOCK};
}

/* False if it does not reach the area. */
static bool find_shape(const LitArea *area, const Light *light, Shape *shape) {
    const LightSettings *settings = light->settings;
    const Position *position = position_find(area->world, light->base.actor);
    Pose pose = position_blended(area->world, position, area->blend);
    Point offset = {settings->offset_x * position->facing, settings->offset_y};
    double side = 2 * (settings->radius + fabs(offset.x) + fabs(offset.y));
    if (!boxes_overlap(box_around(pose.x, pose.y, side, side),
                       box_of_cells(area->cells, area->cell_size)))
        return false;

    Transform turning = transform_turning(pose.angle);
    turning.origin = (Point){pose.x, pose.y};
    Point origin = transform_point(&turning, offset);
    Box reach = box_around(origin.x, origin.y, 2 * settings->radius, 2 * settings->radius);
    PixelBox cells = cells_over(reach, area->cell_size);
    if (pixel_box_is_empty(pixel_box_intersection(cells, area->cells))) return false;
    *shape = (Shape){origin, .radius = settings->radius, .spread = settings->spread,
                     .cell_size = area->cell_size,
                     .cells = pixel_box_intersection(cells, in_whole_blocks(area->cells))};
    if (settings->spread < 360) {
        Point heading = transform_turning(settings->angle).across;
        shape->heading = transform_step(&turning, (Point){heading.x * position->facing, heading.y});
    }
    if (settings->shadows) shape->solids = hash_solids(area, shape, light->base.actor) | 1ULL << 63;
    return true;
}

static KeptPool *kept_for(Pools *pools, ActorId actor) {
    MapSlot *slot = map_insert(&pools->by_actor, actor.bits);
    if (slot->pointer) return slot->pointer;
    KeptPool *pool = slot->pointer = memory_zeroed(1, sizeof *pool);
    pool->actor = actor;
    array_push(&pools->kept, pool);
    return pool;
}

const Field *pool_of(Pools *pools, const LitArea *area, const Light *light) {
    Shape shape;
    if (light->settings->radius < 1 || !find_shape(area, light, &shape)) return NULL;
    KeptPool *pool = kept_for(pools, light->base.actor);
    pool->used = true;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): -0 only makes it work again
    if (memcmp(&shape, &pool->shape, sizeof shape) == 0) return &pool->field;
    pool->shape = shape;
    field_reset(&pool->field, shape.cells, shape.cell_size);
    fill_round(&pool->field, &shape);
    if (shape.spread < 360) narrow_to_cone(&pool->field, &shape);
    if (shape.solids) shade(pools, area, pool);
    return &pool->field;
}

void pools_drop_unused(Pools *pools) {
    size_t count = 0;
    array_each (item, &pools->kept) {
        KeptPool *pool = *item;
        if (pool->used) {
            pool->used = false;
            pools->kept.items[count++] = pool;
        } else {
            map_remove(&pools->by_actor, pool->actor.bits);
            field_free(&pool->field);
            free(pool);
        }
    }
    pools->kept.count = count;
}

void pools_free(Pools *pools) {
    while (pools->kept.count)
        pools_drop_unused(pools);
    array_free(&pools->kept);
    map_free(&pools->by_actor);
    field_free(&pools->cover);
    field_free(&pools->seen);
}
