/* Steps that need no sweep. Most Movers, most of the time, walk along a flat floor or fly through
 * everything. Each gives exactly what the full step would, so nothing here goes into saves. */
#include "physics/internal.h"
#include "physics/mover/arrival.h"
#include "physics/mover/sweep.h"

#include <math.h>

enum { CELLS_AHEAD = 8 };

static bool is_open_floor(const Terrain *terrain, int column, int top_row, int floor_row) {
    CellSpan air = {column, column, top_row, floor_row - 1};
    return terrain_shape(terrain, column, floor_row) == SHAPE_SOLID &&
           terrain_is_clear(terrain, air, TILES_ALL);
}

/* Finds how far the floor under it stays flat and open, which may be no way at all. */
static void measure_flat_floor(const Terrain *terrain, Mover *mover) {
    const double margin = 0.1;
    Box box = mover->collider.box;
    mover->flat_floor = (FlatFloor){0, 0, terrain->version};
    CellSpan cells = terrain_cells(terrain, box_grown(box, -SKIN));
    int floor_row = cells.last_row + 1;
    if (fabs(terrain_cell_box(terrain, 0, floor_row).top - box.bottom) > SKIN / 1000) return;
    int first = cells.first_column - (mover->vx < 0 ? CELLS_AHEAD : 0);
    int last = cells.last_column + (mover->vx > 0 ? CELLS_AHEAD : 0);
    int left = cells.first_column;
    int right = left - 1;
    while (right < last && is_open_floor(terrain, right + 1, cells.first_row, floor_row))
        right++;
    if (right < left) return;
    while (left > first && is_open_floor(terrain, left - 1, cells.first_row, floor_row))
        left--;
    mover->flat_floor.left = terrain_cell_box(terrain, left, 0).left + mover->size.x / 2 + margin;
    mover->flat_floor.right =
        terrain_cell_box(terrain, right, 0).right - mover->size.x / 2 - margin;
}

static bool is_on_flat_floor(const Terrain *terrain, const Mover *mover, double from, double to) {
    const FlatFloor *flat_floor = &mover->flat_floor;
    return flat_floor->terrain_version == terrain->version && lesser(from, to) > flat_floor->left &&
           greater(from, to) < flat_floor->right;
}

static bool has_obstacles_near(Physics *physics, const Collider *collider) {
    size_t first = physics->nearby.count;
    obstacles_near(physics, box_grown(collider->box, STRIDE + 1), collider->filter->collides_with,
                   &physics->nearby);
    bool any = physics->nearby.count > first;
    physics->nearby.count = first;
    return any;
}

static bool walk_on_flat_floor(Physics *physics, Mover *mover) {
    Collider *collider = &mover->collider;
    const Footing *footing = &mover->footing;
    double dx = mover->vx * component_seconds(physics->world, &collider->base);
    if (footing->ground.bits || footing->on_slope || footing->wall_side || footing->on_ceiling)
        return false;
    if (mover->vy != 0 || dx == 0 || fabs(dx) > STRIDE) return false;
    if (!(collider->filter->collides_with & TILE_LAYER) ||
        physics->world->gravity * mover_settings(mover)->gravity_scale < 0)
        return false;
    double x = collider->at.x;
    if (!is_on_flat_floor(&physics->terrain, mover, x, x + dx)) {
        measure_flat_floor(&physics->terrain, mover);
        if (!is_on_flat_floor(&physics->terrain, mover, x, x + dx)) return false;
    }
    if (physics->obstacles.count && has_obstacles_near(physics, collider)) return false;
    mover_arrive(physics, mover, (Point){x + dx, collider->at.y});
    return true;
}

static bool fly_through_everything(Physics *physics, Mover *mover) {
    const Collider *collider = &mover->collider;
    const Footing *footing = &mover->footing;
    if (collider->filter->collides_with || footing->wall_side || footing->on_ceiling) return false;
    if (!mover_is_weightless(physics, mover)) return false;
    if (mover->vx == 0 && mover->vy == 0) return false;
    double seconds = component_seconds(physics->world, &collider->base);
    mover_arrive(
        physics, mover,
        (Point){collider->at.x + mover->vx * seconds, collider->at.y + mover->vy * seconds});
    return true;
}

bool mover_step_plainly(Physics *physics, Mover *mover) {
    if (mover->climbing || mover->in_deadly || mover->maybe_embedded) return false;
    return mover->footing.on_ground ? walk_on_flat_floor(physics, mover)
                                    : fly_through_everything(physics, mover);
}
