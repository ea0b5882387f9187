#include "physics/mover/sweep.h"

#include "physics/internal.h"

#include <math.h>

/* An obstacle that the box is no further into than this is still in front of it. */
#define REACH_BACK (4 * SKIN)
#define NEGLIGIBLE (SKIN / 100)

/* The nearest obstacle so far. Of two equally near, the first stays. */
typedef struct {
    Box box;
    Axis axis;
    double sign, gap;
    Sweep result;
} Cast;

static inline void offer(Cast *cast, double gap, Point normal, Collider *other) {
    if (gap < -REACH_BACK || gap > cast->gap + (cast->result.hit ? -NEGLIGIBLE : NEGLIGIBLE))
        return;
    cast->gap = greater(gap, 0);
    cast->result = (Sweep){0, normal, other, true};
}

static void offer_shape(Cast *cast, const Convex *shape, bool from_above, Collider *other) {
    Point normal;
    double gap = convex_gap(shape, cast->box, cast->axis, cast->sign, &normal);
    if (!from_above || normal.y < 0) offer(cast, gap, normal, other);
}

static void offer_pieces(Cast *cast, const Terrain *terrain, CellSpan cells, unsigned kinds) {
    PieceScan scan;
    for (scan_start(&scan, terrain, cells, kinds); scan_next(&scan);)
        if (scan.kind == COLLISION_SOLID || scan_is_platform(&scan))
            offer_shape(cast, &scan.shape, scan.kind != COLLISION_SOLID, NULL);
}

/* Empty and wholly solid cells are nearly all of them, and need no geometry. */
static inline __attribute__((always_inline)) void offer_tiles(Cast *cast, const Terrain *terrain,
                                                              Box lane, Axis axis, unsigned kinds) {
    const CollisionGrid *grid = terrain->grid;
    CellSpan cells = terrain_cells(terrain, lane);
    for (int row = cells.first_row; row <= cells.last_row; row++) {
        for (int column = cells.first_column; column <= cells.last_column; column++) {
            uint16_t shape = grid->cells[(size_t)row * grid->columns + column];
            if (shape == SHAPE_SOLID) {
                Box cell = terrain_cell_box(terrain, column, row);
                double gap = cast->sign > 0 ? box_low(cell, axis) - box_high(cast->box, axis)
                                            : box_low(cast->box, axis) - box_high(cell, axis);
                offer(cast, gap, point_along(axis, -cast->sign, 0), NULL);
            } else if (shape != SHAPE_EMPTY && (terrain->shape_kinds[shape] & kinds)) {
                offer_pieces(cast, terrain, (CellSpan){column, column, row, row}, kinds);
            }
        }
    }
}

Point sweep_way_out(const Convex *shape, Box box) {
    Point way = {0, 0};
    if (!convex_overlaps_box(shape, box)) return way;
    double shortest = INFINITY;
    for (int i = 0; i < 4; i++) {
        Axis axis = i < 2 ? AXIS_Y : AXIS_X;
        double sign = i % 2 ? -1 : 1;
        Point normal;
        double depth = -convex_gap(shape, box, axis, sign, &normal);
        if (depth <= 0 || depth >= shortest) continue;
        shortest = depth;
        way = point_along(axis, -sign * depth, 0);
    }
    return way;
}

/* Bodies sink a little into what they touch, so one that overlaps still bars the way further in. */
static void offer_body(Cast *cast, Collider *body) {
    for (int i = 0; i < body->part_count; i++) {
        const Convex *part = &body->parts[i];
        Point normal;
        double gap = convex_gap(part, cast->box, cast->axis, cast->sign, &normal);
        if (gap < 0 && point_on(sweep_way_out(part, cast->box), cast->axis) * cast->sign < 0)
            gap = 0;
        offer(cast, gap, normal, body);
    }
}

static bool is_lifted_by(const Collider *other, const Collider *self) {
    if (self->blocking == BLOCKS_NOTHING) return false;
    if (other->is_body) return other->yields;
    return ((const Mover *)other)->footing.ground.bits == self->base.actor.bits;
}

/* A solid that is being shoved passes that on to loose ones, such as the next keg in a row. */
static bool is_shoved_by(const Collider *other, const Collider *self) {
    if (!((const Mover *)self)->shoved || self->blocking != BLOCKS_ALL || other->is_body)
        return false;
    return mover_settings((const Mover *)other)->gravity_scale != 0 &&
           (other->filter->collides_with & self->filter->layer);
}

static void offer_actors(Cast *cast, Physics *physics, const Collider *self, Box lane,
                         bool platforms) {
    Colliders *nearby = &physics->nearby;
    size_t first = nearby->count;
    obstacles_near(physics, lane, self->filter->collides_with, nearby);
    if (nearby->count == first) return;
    colliders_sort(nearby->items + first, nearby->count - first);
    bool rising = cast->axis == AXIS_Y && cast->sign < 0;
    for (size_t i = first; i < nearby->count; i++) {
        Collider *other = nearby->items[i];
        if (other == self || other->carrying || (rising && is_lifted_by(other, self))) continue;
        if (cast->axis == AXIS_X && is_shoved_by(other, self)) continue;
        Convex spare;
        if (other->is_body)
            offer_body(cast, other);
        else if (other->blocking == BLOCKS_ALL || platforms)
            offer_shape(cast, collider_parts(other, &spare), other->blocking != BLOCKS_ALL, other);
    }
    nearby->count = first;
}

bool is_held_up_by(const Physics *physics, const Collider *solid, const Mover *other) {
    return !solid->is_body && solid->blocking == BLOCKS_ALL &&
           (solid->filter->collides_with & other->collider.filter->layer) &&
           (other->collider.filter->collides_with & solid->filter->layer) &&
           mover_is_weightless(physics, (const Mover *)solid) &&
           mover_is_weightless(physics, other);
}

/* Each Mover that a solid would push is an obstacle at the place past which it cannot be pushed. */
static void offer_pushed(Cast *cast, Physics *physics, const Collider *self, Box lane) {
    Colliders *nearby = &physics->nearby;
    size_t first = nearby->count;
    colliders_near(physics, lane, self->filter->collides_with, MOVERS, nearby);
    if (nearby->count == first) return;
    colliders_sort(nearby->items + first, nearby->count - first);
    for (size_t i = first; i < nearby->count; i++) {
        Collider *other = nearby->items[i];
        if (other->blocking || !is_held_up_by(physics, self, (Mover *)other)) continue;
        Convex spare;
        Point normal;
        double gap =
            convex_gap(collider_parts(other, &spare), cast->box, cast->axis, cast->sign, &normal);
        if (gap < -REACH_BACK || gap > cast->gap) continue;
        double push = cast->sign * (cast->gap - gap);
        Sweep pushed = sweep_along(physics, (Mover *)other, other->box, cast->axis, push);
        if (pushed.hit) offer(cast, gap + fabs(pushed.distance), normal, other);
    }
    nearby->count = first;
}

static inline __attribute__((always_inline)) Sweep
sweep(Physics *physics, const Mover *mover, Box box, Axis axis, double distance, unsigned kinds) {
    LayerSet layers = mover->collider.filter->collides_with;
    if (!layers) return (Sweep){distance};
    Cast cast = {box, axis, distance < 0 ? -1 : 1, fabs(distance)};
    double front = distance < 0 ? box_low(box, axis) : box_high(box, axis);
    double back = front - cast.sign * REACH_BACK;
    double end = front + distance + cast.sign * NEGLIGIBLE;
    Point low = point_along(axis, lesser(back, end), box_low(box, other_axis(axis)) + SKIN);
    Point high = point_along(axis, greater(back, end), box_high(box, other_axis(axis)) - SKIN);
    Box lane = {low.x, low.y, high.x, high.y};
    if (layers & TILE_LAYER) offer_tiles(&cast, &physics->terrain, lane, axis, kinds);
    if (physics->obstacles.count)
        offer_actors(&cast, physics, &mover->collider, lane, kinds & TILES_ONE_WAY);
    if (mover->collider.blocking == BLOCKS_ALL && mover_is_weightless(physics, mover))
        offer_pushed(&cast, physics, &mover->collider, lane);
    if (!cast.result.hit) return (Sweep){distance};
    cast.result.distance = cast.gap < NEGLIGIBLE ? 0 : cast.sign * cast.gap;
    return cast.result;
}

Sweep sweep_x(Physics *physics, const Mover *mover, Box box, double distance) {
    return sweep(physics, mover, box, AXIS_X, distance, TILES_SOLID | TILES_ONE_WAY);
}

Sweep sweep_y(Physics *physics, const Mover *mover, Box box, double distance, bool platforms) {
    unsigned kinds = platforms && distance >= 0 ? TILES_ONE_WAY | TILES_LADDER : 0;
    return sweep(physics, mover, box, AXIS_Y, distance, kinds | TILES_SOLID);
}

Sweep sweep_along(Physics *physics, const Mover *mover, Box box, Axis axis, double distance) {
    return axis == AXIS_X ? sweep_x(physics, mover, box, distance)
                          : sweep_y(physics, mover, box, distance, !mover->climbing);
}

/* How far to rise to get past what was hit. Bodies that lie side by side are never quite level. */
static double rise_for(const Mover *mover, const Sweep *hit, double stride) {
    const double seam = 0.02;
    const double uneven_bodies = 1;
    if (is_walkable(hit->normal)) return fabs(stride * hit->normal.x / hit->normal.y) + seam;
    if (!mover->footing.on_ground) return seam;
    bool among_bodies = mover->footing.ground.bits || (hit->other && hit->other->is_body);
    return greater(mover_settings(mover)->step_height, among_bodies ? uneven_bodies : seam);
}

/* Up, across and down again. Gives the progress, and leaves `at` alone if there is none. */
static double climb(Physics *physics, const Mover *mover, Point *at, double stride, double rise) {
    Point over = *at;
    double up = sweep_y(physics, mover, mover_box_at(mover, over), -rise, false).distance;
    over.y += up;
    double across = sweep_x(physics, mover, mover_box_at(mover, over), stride).distance;
    if (fabs(across) < lesser(REACH_BACK, fabs(stride))) return 0;
    over.x += across;
    Sweep down = sweep_y(physics, mover, mover_box_at(mover, over), -up, true);
    if (down.hit && !is_walkable(down.normal)) return 0;
    *at = (Point){over.x, over.y + down.distance};
    return across;
}

Sweep sweep_walk(Physics *physics, const Mover *mover, Point *at, double distance) {
    for (int tries = 16 + (int)lesser(fabs(distance), MAX_SPEED);; tries--) {
        Sweep hit = sweep_x(physics, mover, mover_box_at(mover, *at), distance);
        at->x += hit.distance;
        if (!hit.hit) return hit;
        distance -= hit.distance;
        if (fabs(distance) < NEGLIGIBLE) return (Sweep){0};
        bool has_weight = mover_settings(mover)->gravity_scale * physics->world->gravity > 0;
        if (!has_weight || tries == 0) return hit;
        double stride = clamp(distance, -STRIDE, STRIDE);
        double progress = climb(physics, mover, at, stride, rise_for(mover, &hit, stride));
        if (progress == 0) return hit;
        distance -= progress;
        if (fabs(distance) < NEGLIGIBLE) return (Sweep){0};
    }
}
