/* The way that a Mover goes in one step, and what it meets. Making a journey changes the Mover only
 * by ending a climb: the caller puts it there, and stops it. */
#pragma once
#include "physics/sweep.h"

typedef struct {
    Physics *physics;
    Mover *mover;
    Point at;
    Point leg; /* a part becomes zero once it is stopped */
    bool has_weight, grounded, on_slope, at_ledge, crossed_deadly;
    Sweep wall, floor, ceiling;
} Journey;

/* Sets out from where the Mover is. */
void journey_make(Journey *journey, Physics *physics, Mover *mover, Point move, bool has_weight);
