/* The way that a Mover goes in one step, and what it meets. Making a trace changes the Mover only
 * by ending a climb: the caller puts it there, and stops it. */
#pragma once
#include "physics/mover/sweep.h"

typedef struct {
    Physics *physics;
    Mover *mover;
    Point at;
    Point leg; /* a part becomes zero once it is stopped */
    bool has_weight, grounded, on_slope, at_ledge, crossed_deadly;
    Sweep wall, floor, ceiling;
} Trace;

/* Sets out from where the Mover is. */
void trace_move(Trace *trace, Physics *physics, Mover *mover, Point move, bool has_weight);
