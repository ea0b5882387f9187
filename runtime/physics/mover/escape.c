/* Gets a Mover or a body out of the walls that it finds itself in. */
#include "physics/internal.h"
#include "physics/mover/sweep.h"

#include <math.h>

/* How far a box must go, in one direction, to clear the first and the last of what it is in. */
typedef struct {
    Axis axis;
    double sign, least, most;
} Depths;

static void measure(Depths *depths, const Convex *shape, Box box) {
    if (!convex_overlaps_box(shape, box_grown(box, -4 * SKIN))) return;
    Point normal;
    double depth = greater(-convex_gap(shape, box, depths->axis, -depths->sign, &normal), SKIN);
    depths->least = lesser(depths->least, depth);
    depths->most = greater(depths->most, depth);
}

static Depths depths_of(Physics *physics, const Collider *collider, Box box, Axis axis,
                        double sign) {
    Depths depths = {axis, sign, INFINITY, 0};
    LayerSet layers = collider->filter->collides_with;
    if (!layers) return depths;
    PieceScan scan;
    CellSpan cells = terrain_cells(&physics->terrain, box);
    unsigned kinds = layers & TILE_LAYER ? TILES_SOLID : 0;
    for (scan_start(&scan, &physics->terrain, cells, kinds); scan_next(&scan);)
        measure(&depths, &scan.shape, box);

    size_t first = physics->nearby.count;
    obstacles_near(physics, box, layers, &physics->nearby);
    for (size_t i = first; i < physics->nearby.count; i++) {
        const Collider *other = physics->nearby.items[i];
        if (other == collider || other->blocking != BLOCKS_ALL || other->yields) continue;
        Convex spare;
        const Convex *parts = collider_parts(other, &spare);
        for (int part = 0; part < other->part_count; part++)
            measure(&depths, &parts[part], box);
    }
    physics->nearby.count = first;
    return depths;
}

bool sweep_is_embedded(Physics *physics, const Collider *collider, Box box) {
    return depths_of(physics, collider, box, AXIS_Y, -1).most > 0;
}

typedef struct {
    Physics *physics;
    const Collider *collider;
    Point heading; /* a shot that starts in a wall should back out of it, and not pass through */
    bool confined; /* its feet must not pass through tiles */
    Point best;
    double best_cost;
} Escape;

static double cost_of(const Escape *escape, Point offset) {
    const double onward_penalty = 8;
    double x = offset.x * (offset.x * escape->heading.x > 0 ? onward_penalty : 1);
    double y = offset.y * (offset.y * escape->heading.y > 0 ? onward_penalty : 1);
    return x * x + y * y;
}

static Depths depths_at(const Escape *escape, Point offset, Axis axis, double sign) {
    Box box = box_moved(escape->collider->box, offset.x, offset.y);
    return depths_of(escape->physics, escape->collider, box, axis, sign);
}

static bool is_allowed(const Escape *escape, Point offset) {
    const Collider *collider = escape->collider;
    Point feet = {collider->at.x, collider->box.bottom - MIN_SIZE};
    Point normal;
    return !escape->confined || terrain_ray(&escape->physics->terrain, feet, offset, &normal) > 1;
}

static void go_straight(Escape *escape, Point offset, Axis axis, double sign) {
    while (cost_of(escape, offset) < escape->best_cost) {
        double depth = depths_at(escape, offset, axis, sign).most;
        if (depth == 0) {
            if (!is_allowed(escape, offset)) return;
            escape->best = offset;
            escape->best_cost = cost_of(escape, offset);
            return;
        }
        Point push = point_along(axis, sign * depth, 0);
        offset = (Point){offset.x + push.x, offset.y + push.y};
    }
}

/* From a corner the way out is a little sideways, then up or down. */
static void go_round(Escape *escape, double sign) {
    const int max_sidesteps = 8;
    Point offset = {0, 0};
    for (int i = 0; i < max_sidesteps; i++) {
        Depths depths = depths_at(escape, offset, AXIS_X, sign);
        if (depths.most == 0) return;
        offset.x += sign * depths.least;
        go_straight(escape, offset, AXIS_Y, -1);
        go_straight(escape, offset, AXIS_Y, 1);
    }
}

static Point best_place(Escape *escape) {
    go_straight(escape, (Point){0, 0}, AXIS_Y, -1);
    go_straight(escape, (Point){0, 0}, AXIS_X, -1);
    go_straight(escape, (Point){0, 0}, AXIS_X, 1);
    go_straight(escape, (Point){0, 0}, AXIS_Y, 1);
    go_round(escape, -1);
    go_round(escape, 1);
    Point at = escape->collider->at;
    return (Point){at.x + escape->best.x, at.y + escape->best.y};
}

Point sweep_nearest_free(Physics *physics, const Collider *collider, Point velocity) {
    if (!sweep_is_embedded(physics, collider, collider->box)) return collider->at;
    Escape escape = {physics, collider, .best_cost = INFINITY};
    if (terrain_overlaps(&physics->terrain, collider->box, TILES_SOLID, NULL))
        escape.heading = velocity;
    return best_place(&escape);
}

/* Infinite past `reach`. */
static double distance_to_free(Physics *physics, const Collider *collider, Box box, Axis axis,
                               double sign, double reach) {
    for (double distance = 0; distance <= reach + SKIN;) {
        Point offset = point_along(axis, sign * distance, 0);
        Box moved = box_moved(box, offset.x, offset.y);
        double depth = depths_of(physics, collider, moved, axis, sign).most;
        if (depth == 0) return distance;
        distance += depth;
    }
    return INFINITY;
}

double sweep_way_past(Physics *physics, const Mover *mover, Box box, Point ahead, double reach) {
    Axis aside = ahead.x != 0 ? AXIS_Y : AXIS_X;
    Box blocked = box_moved(box, ahead.x, ahead.y);
    double best = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        double distance = distance_to_free(physics, &mover->collider, blocked, aside, sign, reach);
        if (distance == INFINITY || (best != 0 && distance >= fabs(best))) continue;
        double room = sweep_along(physics, mover, box, aside, sign * distance).distance;
        if (fabs(room) >= distance - SKIN) best = sign * distance;
    }
    return best;
}

Point sweep_make_room(Physics *physics, const Mover *mover) {
    Escape escape = {physics, &mover->collider, .confined = true};
    escape.best_cost = cost_of(&escape, mover->size);
    return best_place(&escape);
}
