/* A trace works out where one step takes a Mover, and what it meets on the way. The caller then
 * moves it there and stops it: all that the trace itself changes is to end a climb. */
#pragma once
#include "physics/mover/sweep.h"

typedef struct {
    Physics *physics;
    Mover *mover;
    Point at;
    Point leg; /* a part becomes zero once it is stopped */
    bool has_weight, grounded, on_slope, at_ledge, crossed_deadly;
    bool slid[2]; /* by axis: what it met there turned it aside, and did not stop it */
    Sweep wall, floor, ceiling;
} Trace;

/* Sets out from where the Mover is. */
void trace_move(Trace *trace, Physics *physics, Mover *mover, Point move, bool has_weight);

/* ---- sliding.c ---- */

/* For a weightless Mover that set out on `leg` from `from`: if it was stopped, takes it on along a
 * slanted wall or round a corner. */
void trace_slide(Trace *trace, Point from, Point leg);
