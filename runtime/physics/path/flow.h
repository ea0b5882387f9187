/* A flow field: the way from everywhere to the nearest of some targets, for one size of follower.
 *
 * It spreads out from the targets over the places of graph.h, only as far as it is asked about, and
 * starts again when a target changes place or the walls change. What it answers depends on the
 * present world alone, so saves need not hold it. */
#pragma once
#include "physics/path/clearance.h"

#include <math.h>

typedef struct Flow Flow;

typedef ARRAY(Point) FlowTargets;

typedef struct {
    Point aim;      /* where to head for now */
    double to_aim;  /* how far that is */
    double length;  /* of all the way */
    bool is_direct; /* the aim is the target itself */
} Way;

/* Only the size, `solids` and `ignores` of the request count. */
Flow *flow_create(Physics *physics, const PathRequest *follower);
void flow_destroy(Flow *flow);
/* Call it before `flow_way` whenever anything may have moved. The targets must outlast those calls.
 */
void flow_refresh(Flow *flow, const FlowTargets *targets);
bool flow_way(Flow *flow, Point from, double longest, Way *way); /* false if there is none */

/* Through any wall. */
static ALWAYS_INLINE Way flow_straight_way(const FlowTargets *targets, Point from) {
    Point nearest = from;
    double least = INFINITY;
    array_each (target, targets) {
        Point way = {target->x - from.x, target->y - from.y};
        double squared = way.x * way.x + way.y * way.y;
        if (squared >= least) continue;
        least = squared;
        nearest = *target;
    }
    double length = sqrt(least);
    return (Way){nearest, length, length, true};
}
