/* Those whom members go after: the living actors with one tag, and a flow field to them for each
 * kind of follower. */
#pragma once
#include "physics/mover/mover.h"
#include "physics/path/flow.h"

typedef struct {
    Point size;
    LayerSet solids;
    Flow *flow;
    uint32_t used_step;
} KeptFlow;

typedef struct {
    Physics *physics;
    Name tag, dead_tag;
    double longest_range; /* of its sleeping followers; may be infinite */
    FlowTargets targets;
    ARRAY(KeptFlow) flows;
} Quarry;

void quarry_refresh(Quarry *quarry); /* once in each step, before `quarry_way` */
bool quarry_way(Quarry *quarry, const Mover *follower, double longest, Way *way);
void quarry_free(Quarry *quarry);
