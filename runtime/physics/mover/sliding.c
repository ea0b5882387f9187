/* A Mover without weight climbs nothing. It slides instead, alike in every direction: along slanted
 * walls, and round the corners that it barely clips, as into a doorway. */
#include "physics/internal.h"
#include "physics/mover/trace.h"

#include <math.h>

/* A slide keeps this far off the wall, so that the seams between its pieces do not catch it. */
#define CLEARANCE 0.01

static bool is_slanted(const Sweep *hit) {
    return hit->hit && hit->normal.x != 0 && hit->normal.y != 0;
}

static Sweep go(Trace *trace, Axis axis, double distance) {
    if (distance == 0) return (Sweep){0};
    Box box = mover_box_at(trace->mover, trace->at);
    Sweep hit = sweep_along(trace->physics, trace->mover, box, axis, distance);
    *(axis == AXIS_X ? &trace->at.x : &trace->at.y) += hit.distance;
    hit.hit = hit.hit && fabs(distance - hit.distance) > SKIN;
    return hit;
}

static Point way_to(const Trace *trace, Point goal) {
    return (Point){goal.x - trace->at.x, goal.y - trace->at.y};
}

/* Either axis may have to go first. Gives what stopped it, and a slant if there is a choice. */
static Sweep go_to(Trace *trace, Point goal) {
    Sweep across = go(trace, AXIS_X, goal.x - trace->at.x);
    Sweep down = go(trace, AXIS_Y, goal.y - trace->at.y);
    if (across.hit) across = go(trace, AXIS_X, goal.x - trace->at.x);
    return across.hit && !is_slanted(&down) ? across : down;
}

/* Makes the part of the way that lies along the wall. False if that gets it nowhere. */
static bool go_along(Trace *trace, Point way, Point normal) {
    double along = way.y * normal.x - way.x * normal.y;
    Point from = trace->at;
    if (fabs(along) < CLEARANCE) return false;
    go_to(trace, (Point){from.x - normal.y * along + normal.x * CLEARANCE,
                         from.y + normal.x * along + normal.y * CLEARANCE});
    Point back = way_to(trace, from);
    if (fabs(back.y * normal.x - back.x * normal.y) > fabs(along) / 2) return true;
    /* It is wedged in a corner, where it must come to rest and not shuffle. */
    trace->at = from;
    return false;
}

typedef enum { WAY_CLEAR, WAY_SLID, WAY_STOPPED } Outcome;

/* In short stretches, so that it goes straight on again where the wall ends. */
static Outcome follow_slant(Trace *trace, Point way) {
    int count = 1 + (int)(greater(fabs(way.x), fabs(way.y)) / MAX_STRAY);
    Outcome outcome = WAY_CLEAR;
    for (int i = 0; i < count; i++) {
        Point goal = {trace->at.x + way.x / count, trace->at.y + way.y / count};
        Sweep hit = go_to(trace, goal);
        if (!hit.hit) continue;
        if (!is_slanted(&hit) || !go_along(trace, way_to(trace, goal), hit.normal))
            return WAY_STOPPED;
        outcome = WAY_SLID;
    }
    return outcome;
}

/* Slips towards an opening beside what stopped it along `axis`, and on into that once it is there.
 * One that is passing along the wall takes only an opening that it has just overshot. */
static bool slip_round_corner(Trace *trace, Axis axis, double left, Point leg) {
    const double probe_depth = 0.05;
    const Mover *mover = trace->mover;
    Axis across = other_axis(axis);
    double reach = lesser(mover_settings(mover)->corner_slide, point_on(mover->size, across) / 2);
    double passing = point_on(leg, across);
    bool head_on = 2 * fabs(passing) < fabs(point_on(leg, axis));
    if (reach == 0) return false;

    Box box = mover_box_at(mover, trace->at);
    Point ahead = point_along(axis, copysign(probe_depth, left), 0);
    double aside = sweep_way_past(trace->physics, mover, box, ahead, reach);
    if (aside == 0) return false;
    if (!head_on && (aside * passing > 0 || fabs(aside) > fabs(passing) + SKIN)) return false;
    double most = head_on ? fabs(point_on(leg, axis)) : fabs(aside);
    go(trace, across, clamp(aside, -most, most));
    if (fabs(aside) <= most) go(trace, axis, left);
    return true;
}

static void carry_on(Trace *trace, Axis axis, Point leg, bool still_touches) {
    *(axis == AXIS_X ? &trace->leg.x : &trace->leg.y) = point_on(leg, axis);
    trace->slid[axis] = still_touches;
    if (still_touches) return;
    if (axis == AXIS_X)
        trace->wall.hit = false;
    else
        trace->ceiling.hit = trace->grounded = trace->on_slope = false;
}

void trace_slide(Trace *trace, Point from, Point leg) {
    Point left = way_to(trace, (Point){from.x + leg.x, from.y + leg.y});
    bool stopped_x = fabs(left.x) > SKIN && trace->wall.hit;
    bool stopped_y = fabs(left.y) > SKIN && (leg.y < 0 ? trace->ceiling.hit : trace->grounded);
    if (stopped_x) trace->slid[AXIS_X] = false;
    if (stopped_y) trace->slid[AXIS_Y] = false;
    bool slanted = (stopped_x && is_slanted(&trace->wall)) ||
                   (stopped_y && is_slanted(leg.y < 0 ? &trace->ceiling : &trace->floor));
    if (slanted && mover_settings(trace->mover)->slides) {
        Outcome outcome = follow_slant(trace, left);
        if (outcome == WAY_STOPPED) return;
        if (stopped_x) carry_on(trace, AXIS_X, leg, outcome == WAY_SLID);
        if (stopped_y) carry_on(trace, AXIS_Y, leg, outcome == WAY_SLID);
    } else if (stopped_x != stopped_y) {
        Axis axis = stopped_x ? AXIS_X : AXIS_Y;
        if (slip_round_corner(trace, axis, point_on(left, axis), leg))
            carry_on(trace, axis, leg, false);
    }
}
