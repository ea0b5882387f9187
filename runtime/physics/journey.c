#include "physics/journey.h"

#include "physics/internal.h"

#include <math.h>

static Box box_of(const Journey *journey) {
    return mover_box_at(journey->mover, journey->at);
}

/* It cannot stand on a steep face, so it slips down that, unless it is wedged. */
static Sweep slip(Journey *journey, Sweep face, double fall) {
    double aside = fall * face.normal.x / -face.normal.y;
    aside = copysign(fall * fall / fabs(aside) + 10 * SKIN, aside);
    journey->at.x += sweep_x(journey->physics, journey->mover, box_of(journey), aside).distance;
    Sweep down = sweep_y(journey->physics, journey->mover, box_of(journey), fall, true);
    journey->at.y += down.distance;
    if (down.distance > SKIN && !is_walkable(down.normal)) down.hit = false;
    return down;
}

/* One that was on the ground keeps to it, down a slope or a step. */
static void descend(Journey *journey, double run) {
    const Mover *mover = journey->mover;
    double fall = journey->leg.y;
    bool clings = journey->grounded && journey->has_weight;
    double step = fall + (clings ? mover_settings(mover)->step_height : 0);
    double reach = step + (clings ? run * MAX_GRADIENT + 10 * SKIN : 0);
    Sweep down = sweep_y(journey->physics, mover, box_of(journey), reach, !mover->climbing);
    if (down.distance > step + SKIN) {
        bool sloped = journey->on_slope || down.normal.x != 0;
        down.hit = down.hit && sloped && is_walkable(down.normal);
    }
    journey->at.y += down.hit ? down.distance : fall;
    if (down.hit && journey->has_weight && !is_walkable(down.normal) && fall > down.distance)
        down = slip(journey, down, fall - down.distance);
    journey->floor = down;
    journey->grounded = down.hit;
    journey->on_slope = down.hit && down.normal.x != 0;
}

static void ascend(Journey *journey) {
    Sweep up = sweep_y(journey->physics, journey->mover, box_of(journey), journey->leg.y, false);
    journey->at.y += up.distance;
    journey->grounded = journey->on_slope = false;
    if (!up.hit) return;
    journey->ceiling = up;
    journey->leg.y = 0;
}

static bool is_over_drop(const Journey *journey, Point at) {
    const Mover *mover = journey->mover;
    return mover_finds_drop(journey->physics, mover, mover_box_at(mover, at), mover->vx, 0);
}

/* Takes back as much of the last stride as went past the end of the ground. */
static void stop_at_ledge(Journey *journey, Point safe) {
    const int halvings = 10;
    double stride = journey->at.x - safe.x;
    for (int i = 0; i < halvings; i++) {
        Point further = safe;
        stride /= 2;
        sweep_walk(journey->physics, journey->mover, &further, stride);
        if (!is_over_drop(journey, further)) safe = further;
    }
    journey->at = safe;
    journey->leg.x = 0;
    journey->at_ledge = true;
    journey->wall.hit = false;
}

static void travel_leg(Journey *journey) {
    Physics *physics = journey->physics;
    Point from = journey->at;
    if (journey->leg.x != 0) {
        Sweep wall = sweep_walk(physics, journey->mover, &journey->at, journey->leg.x);
        bool wary = mover_settings(journey->mover)->senses_ledges && journey->grounded &&
                    journey->leg.y >= 0 && journey->leg.x * journey->mover->vx > 0;
        if (wall.hit) {
            journey->wall = wall;
            journey->leg.x = 0;
        }
        if (wary && is_over_drop(journey, journey->at)) stop_at_ledge(journey, from);
    }
    if (journey->leg.y < 0)
        ascend(journey);
    else if (journey->leg.y > 0 || journey->grounded)
        descend(journey, fabs(journey->at.x - from.x));
    if (physics_can_harm(physics, &journey->mover->collider) && !journey->crossed_deadly) {
        Box swept = box_union(mover_box_at(journey->mover, from), box_of(journey));
        journey->crossed_deadly = terrain_overlaps(&physics->terrain, swept, TILES_DEADLY, NULL);
    }
}

static void travel(Journey *journey, double dx, double dy) {
    double legs = greater(lesser(fabs(dx), fabs(dy)) / MAX_STRAY,
                          journey->has_weight ? fabs(dx) / STRIDE : 0);
    bool is_ghost = !journey->mover->collider.filter->collides_with;
    int count = legs <= 1 || is_ghost ? 1 : (int)legs + 1;
    journey->leg = count == 1 ? (Point){dx, dy} : (Point){dx / count, dy / count};
    for (int i = 0; i < count; i++)
        travel_leg(journey);
}

/* Climbing ends on the floor, off the ladder, or standing on its top. */
static void end_climb(Journey *journey, double dy) {
    Mover *mover = journey->mover;
    bool on_ladder = mover_on_ladder(journey->physics, mover, journey->at, NULL);
    if (on_ladder && !(journey->grounded && dy > 0)) return;
    mover->climbing = false;
    if (on_ladder || dy > 0) return;
    Sweep top = sweep_y(journey->physics, mover, box_of(journey), SKIN - dy, true);
    if (!top.hit) return;
    journey->at.y += top.distance;
    journey->floor = top;
    journey->grounded = true;
    mover->vy = 0;
}

void journey_make(Journey *journey, Physics *physics, Mover *mover, Point move, bool has_weight) {
    /* Field by field, since most of the three sweeps is never read. */
    journey->physics = physics;
    journey->mover = mover;
    journey->at = mover->collider.at;
    journey->has_weight = has_weight;
    journey->grounded = mover->footing.on_ground;
    journey->on_slope = mover->footing.on_slope;
    journey->at_ledge = journey->crossed_deadly = false;
    journey->wall.hit = journey->ceiling.hit = false;
    journey->floor.other = NULL;
    travel(journey, move.x, move.y);
    if (mover->climbing) end_climb(journey, move.y);
}
