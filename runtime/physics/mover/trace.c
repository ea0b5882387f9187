#include "physics/mover/trace.h"

#include "physics/internal.h"

#include <math.h>

static Box box_of(const Trace *trace) {
    return mover_box_at(trace->mover, trace->at);
}

/* It cannot stand on a steep face, so it slips down that, unless it is wedged. */
static Sweep slip(Trace *trace, Sweep face, double fall) {
    double aside = fall * face.normal.x / -face.normal.y;
    aside = copysign(fall * fall / fabs(aside) + 10 * SKIN, aside);
    trace->at.x += sweep_x(trace->physics, trace->mover, box_of(trace), aside).distance;
    Sweep down = sweep_y(trace->physics, trace->mover, box_of(trace), fall, true);
    trace->at.y += down.distance;
    if (down.distance > SKIN && !is_walkable(down.normal)) down.hit = false;
    return down;
}

/* One that was on the ground keeps to it, down a slope or a step. */
static void descend(Trace *trace, double run) {
    const Mover *mover = trace->mover;
    double fall = trace->leg.y;
    bool clings = trace->grounded && trace->has_weight;
    double step = fall + (clings ? mover_settings(mover)->step_height : 0);
    double reach = step + (clings ? run * MAX_GRADIENT + 10 * SKIN : 0);
    Sweep down = sweep_y(trace->physics, mover, box_of(trace), reach, !mover->climbing);
    if (down.distance > step + SKIN) {
        bool sloped = trace->on_slope || down.normal.x != 0;
        down.hit = down.hit && sloped && is_walkable(down.normal);
    }
    trace->at.y += down.hit ? down.distance : fall;
    if (down.hit && trace->has_weight && !is_walkable(down.normal) && fall > down.distance)
        down = slip(trace, down, fall - down.distance);
    trace->floor = down;
    trace->grounded = down.hit;
    trace->on_slope = down.hit && down.normal.x != 0;
}

static void ascend(Trace *trace) {
    Sweep up = sweep_y(trace->physics, trace->mover, box_of(trace), trace->leg.y, false);
    trace->at.y += up.distance;
    trace->grounded = trace->on_slope = false;
    if (!up.hit) return;
    trace->ceiling = up;
    trace->leg.y = 0;
}

static bool is_over_drop(const Trace *trace, Point at) {
    const Mover *mover = trace->mover;
    return mover_finds_drop(trace->physics, mover, mover_box_at(mover, at), mover->vx, 0);
}

/* Takes back as much of the last stride as went past the end of the ground. */
static void stop_at_ledge(Trace *trace, Point safe) {
    const int halvings = 10;
    double stride = trace->at.x - safe.x;
    for (int i = 0; i < halvings; i++) {
        Point further = safe;
        stride /= 2;
        sweep_walk(trace->physics, trace->mover, &further, stride);
        if (!is_over_drop(trace, further)) safe = further;
    }
    trace->at = safe;
    trace->leg.x = 0;
    trace->at_ledge = true;
    trace->wall.hit = false;
}

static void travel_leg(Trace *trace) {
    Physics *physics = trace->physics;
    Point from = trace->at;
    Point leg = trace->leg;
    bool weightless = !trace->has_weight && mover_is_weightless(physics, trace->mover);
    if (trace->leg.x != 0) {
        Sweep wall = sweep_walk(physics, trace->mover, &trace->at, trace->leg.x);
        bool wary = mover_settings(trace->mover)->senses_ledges && trace->grounded && !weightless &&
                    trace->leg.y >= 0 && trace->leg.x * trace->mover->vx > 0;
        if (wall.hit) {
            trace->wall = wall;
            trace->leg.x = 0;
        }
        if (wary && is_over_drop(trace, trace->at)) stop_at_ledge(trace, from);
    }
    if (trace->leg.y < 0)
        ascend(trace);
    else if (trace->leg.y > 0 || trace->grounded)
        descend(trace, fabs(trace->at.x - from.x));
    if (weightless && (trace->wall.hit || trace->ceiling.hit || trace->grounded))
        trace_slide(trace, from, leg);
    if (physics_can_harm(physics, &trace->mover->collider) && !trace->crossed_deadly) {
        Box swept = box_union(mover_box_at(trace->mover, from), box_of(trace));
        trace->crossed_deadly = terrain_overlaps(&physics->terrain, swept, TILES_DEADLY, NULL);
    }
}

static void travel(Trace *trace, double dx, double dy) {
    double legs =
        greater(lesser(fabs(dx), fabs(dy)) / MAX_STRAY, trace->has_weight ? fabs(dx) / STRIDE : 0);
    bool is_ghost = !trace->mover->collider.filter->collides_with;
    int count = legs <= 1 || is_ghost ? 1 : (int)legs + 1;
    trace->leg = count == 1 ? (Point){dx, dy} : (Point){dx / count, dy / count};
    for (int i = 0; i < count; i++)
        travel_leg(trace);
}

/* Climbing ends on the floor, off the ladder, or standing on its top. */
static void end_climb(Trace *trace, double dy) {
    Mover *mover = trace->mover;
    bool on_ladder = mover_on_ladder(trace->physics, mover, trace->at, NULL);
    if (on_ladder && !(trace->grounded && dy > 0)) return;
    mover->climbing = false;
    if (on_ladder || dy > 0) return;
    Sweep top = sweep_y(trace->physics, mover, box_of(trace), SKIN - dy, true);
    if (!top.hit) return;
    trace->at.y += top.distance;
    trace->floor = top;
    trace->grounded = true;
    mover->vy = 0;
}

void trace_move(Trace *trace, Physics *physics, Mover *mover, Point move, bool has_weight) {
    /* Field by field, since most of the three sweeps is never read. */
    trace->physics = physics;
    trace->mover = mover;
    trace->at = mover->collider.at;
    trace->has_weight = has_weight;
    trace->grounded = mover->footing.on_ground;
    trace->on_slope = mover->footing.on_slope;
    trace->at_ledge = trace->crossed_deadly = false;
    trace->slid[AXIS_X] = trace->slid[AXIS_Y] = false;
    trace->wall.hit = trace->ceiling.hit = false;
    trace->floor.other = NULL;
    travel(trace, move.x, move.y);
    if (mover->climbing) end_climb(trace, move.y);
}
