/* What a Mover can tell of its surroundings. */
#include "physics/internal.h"
#include "physics/mover/sweep.h"

#include <math.h>

static bool ready(Physics *physics, const Mover *mover) {
    physics_catch_up(physics);
    return mover->collider.position != NULL;
}

static double sign_of(const Mover *mover, double direction) {
    if (direction == 0) return mover->collider.position->facing;
    return direction < 0 ? -1 : 1;
}

bool mover_drop_through(Physics *physics, Mover *mover) {
    if (!ready(physics, mover) || !mover->footing.on_ground) return false;
    /* It must outrun a platform that is sinking, or it would land on that again. */
    const Collider *ground = collider_find(physics, mover->footing.ground);
    double sinking = ground && !ground->is_body ? greater(((const Mover *)ground)->vy, 0) : 0;
    Sweep down =
        sweep_y(physics, mover, mover->collider.box,
                1 + sinking * component_seconds(physics->world, &mover->collider.base), false);
    if (down.distance < 0.1) return false;
    mover->vy = greater(mover->vy, sinking);
    mover_set_footing(physics, mover, (Footing){0});
    Position *position = mover->collider.position;
    position_move(physics->world, position, position->x, position->y + down.distance);
    return true;
}

bool mover_finds_drop(Physics *physics, const Mover *mover, Box box, double sign, double distance) {
    double x = sign < 0 ? box.left - distance + MIN_SIZE : box.right + distance - MIN_SIZE;
    double lift = lesser(distance * MAX_GRADIENT, mover->size.y / 2);
    Box probe = {x - MIN_SIZE, box.top, x + MIN_SIZE, box.bottom - lift};
    double step = lift + mover_settings(mover)->step_height + 1;
    if (sweep_y(physics, mover, probe, step, true).hit) return false;
    if (sweep_is_embedded(physics, &mover->collider, probe)) return false;
    /* On a slope it rests on its uphill corner, so the ground ahead can be a long way down. */
    Sweep down =
        sweep_y(physics, mover, probe, step + (mover->size.x + distance) * MAX_GRADIENT, true);
    if (!down.hit) return true;
    return down.normal.x != 0 ? !is_walkable(down.normal) : !mover->footing.on_slope;
}

bool mover_ledge_ahead(Physics *physics, const Mover *mover, double direction, double distance) {
    return ready(physics, mover) && mover->footing.on_ground &&
           !mover_is_weightless(physics, mover) &&
           mover_finds_drop(physics, mover, mover->collider.box, sign_of(mover, direction),
                            distance);
}

bool mover_wall_ahead(Physics *physics, const Mover *mover, double direction, double distance) {
    if (!ready(physics, mover)) return false;
    Point at = mover->collider.at;
    return sweep_walk(physics, mover, &at, sign_of(mover, direction) * distance).hit;
}

bool mover_fits(Physics *physics, const Mover *mover, double width, double height) {
    if (!ready(physics, mover)) return false;
    const Collider *collider = &mover->collider;
    Box box = box_around(collider->at.x, collider->box.bottom - height / 2,
                         greater(width, MIN_SIZE), greater(height, MIN_SIZE));
    return !sweep_is_embedded(physics, &mover->collider, box);
}

static bool ladder_on_line(const Physics *physics, double x, double top, double bottom,
                           Box *ladder) {
    Box line = {x - 2 * SKIN, top, x + 2 * SKIN, bottom};
    return terrain_overlaps(&physics->terrain, line, TILES_LADDER, ladder);
}

bool mover_on_ladder(const Physics *physics, const Mover *mover, Point at, Box *ladder) {
    Box box = mover_box_at(mover, at);
    return ladder_on_line(physics, at.x, box.top, box.bottom, ladder);
}

bool mover_above_ladder(const Physics *physics, const Mover *mover, Box *ladder) {
    const Collider *collider = &mover->collider;
    if (!mover->footing.on_ground || mover_on_ladder(physics, mover, collider->at, NULL))
        return false;
    double feet = collider->box.bottom;
    return ladder_on_line(physics, collider->at.x, feet, feet + 1, ladder);
}
