#include "physics/path/clearance.h"

#include "base/hash.h"
#include "physics/bodies/body.h"
#include "physics/internal.h"
#include "physics/mover/mover.h"
#include "physics/queries.h"

static bool holds(const Collider *collider, Point point) {
    Convex spare;
    const Convex *parts = collider_parts(collider, &spare);
    for (int i = 0; i < collider->part_count; i++)
        if (convex_holds(&parts[i], point)) return true;
    return false;
}

static bool stands_still(const Collider *collider) {
    if (!collider->is_body)
        return ((const Mover *)collider)->vx == 0 && ((const Mover *)collider)->vy == 0;
    Point velocity = body_velocity_at((const Body *)collider, collider->at);
    return !collider->yields && velocity.x == 0 && velocity.y == 0;
}

void clearance_find_actors(Clearance *clearance, Box box) {
    Colliders *actors = &clearance->actors;
    const PathRequest *request = &clearance->request;
    actors->count = 0;
    if (!clearance->physics->obstacles.count) return;
    obstacles_near(clearance->physics, box, request->solids, actors);
    size_t kept = 0;
    array_each (each, actors) {
        Collider *actor = *each;
        if (request->ignores && request->ignores(request->context, actor->base.actor)) continue;
        if (actor->blocking == BLOCKS_ALL && boxes_overlap(actor->box, box) &&
            stands_still(actor) && !holds(actor, request->from) && !holds(actor, request->to))
            actors->items[kept++] = actor;
    }
    actors->count = kept;
}

uint64_t clearance_hash_shape(const Collider *actor, uint64_t hash) {
    Convex spare;
    const Convex *parts = collider_parts(actor, &spare);
    for (const Convex *part = parts; part < parts + actor->part_count; part++) {
        size_t corners = part->kind == CONVEX_POLYGON ? (size_t)part->corner_count : 0;
        hash = hash_bytes(&part->kind, sizeof part->kind, hash);
        hash = hash_bytes(&part->box, sizeof part->box, hash);
        hash = hash_bytes(part->corners, corners * sizeof(Point), hash);
    }
    return hash;
}

/* The follower's box, on its way along a line. */
typedef struct {
    Convex start;
    Point motion;
    Box bounds; /* less what merely touches */
} Passage;

static bool meets(const Passage *passage, const Convex *shape) {
    return boxes_overlap(shape->box, passage->bounds) &&
           convex_is_swept(shape, &passage->start, passage->motion);
}

static bool meets_cell(const Passage *passage, const Terrain *terrain, int column, int row) {
    unsigned kinds = terrain->shape_kinds[terrain_shape(terrain, column, row)];
    if (!(kinds & (TILES_SOLID | TILES_DEADLY))) return false;
    if (kinds & TILES_DEADLY || !(kinds & TILES_PARTLY_SOLID)) return true;
    PieceScan scan;
    CellSpan cell = {column, column, row, row};
    for (scan_start(&scan, terrain, cell, TILES_SOLID); scan_next(&scan);)
        if (meets(passage, &scan.shape)) return true;
    return false;
}

/* Looks, row by row, at just the cells that the box enters. */
static bool meets_tiles(const Passage *passage, const Terrain *terrain) {
    Box start = box_grown(passage->start.box, -SKIN);
    Point motion = passage->motion;
    CellSpan rows = terrain_cells(terrain, passage->bounds);
    for (int row = rows.first_row; row <= rows.last_row; row++) {
        Box band = terrain_cell_box(terrain, 0, row);
        double first = motion.y == 0 ? 0 : clamp((band.top - start.bottom) / motion.y, 0, 1);
        double last = motion.y == 0 ? 1 : clamp((band.bottom - start.top) / motion.y, 0, 1);
        int left = terrain_column(terrain, start.left + lesser(motion.x * first, motion.x * last));
        int right =
            terrain_column(terrain, start.right + greater(motion.x * first, motion.x * last));
        for (int column = left; column <= right; column++)
            if (meets_cell(passage, terrain, column, row)) return true;
    }
    return false;
}

bool clearance_allows(Clearance *clearance, Point from, Point to) {
    /* Rounding must not make a way open in one direction only. */
    if (to.x < from.x || (to.x == from.x && to.y < from.y)) {
        Point other = from;
        from = to;
        to = other;
    }
    Passage passage;
    Box box = box_around(from.x, from.y, 2 * clearance->half.x, 2 * clearance->half.y);
    convex_set_box(&passage.start, box);
    passage.motion = (Point){to.x - from.x, to.y - from.y};
    passage.bounds =
        box_grown(box_union(box, box_moved(box, passage.motion.x, passage.motion.y)), -SKIN);
    if (meets_tiles(&passage, &clearance->physics->terrain)) return false;
    clearance_find_actors(clearance, passage.bounds);
    array_each (actor, &clearance->actors) {
        Convex spare;
        const Convex *parts = collider_parts(*actor, &spare);
        for (int i = 0; i < (*actor)->part_count; i++)
            if (meets(&passage, &parts[i])) return false;
    }
    return true;
}

bool clearance_sees(Clearance *clearance, Point from, Point to) {
    Point way = {to.x - from.x, to.y - from.y};
    Point normal;
    /* A one-way platform stops a ray from above, but does not bar a path. */
    const Terrain *terrain = &clearance->physics->terrain;
    double entry = terrain_ray(terrain, from, way, &normal);
    const double inside = 0.01;
    Point met = {from.x + way.x * lesser(entry, 1), from.y + way.y * lesser(entry, 1) + inside};
    if (entry <= 1 && (normal.y >= 0 || terrain_holds(terrain, met, TILES_SOLID))) return false;
    clearance_find_actors(clearance, box_grown(box_between(from, to), SKIN));
    array_each (actor, &clearance->actors)
        if (collider_ray(*actor, from, way, &normal) <= 1) return false;
    return true;
}
