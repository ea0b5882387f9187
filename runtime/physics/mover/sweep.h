/* Where a Mover's box can go among tiles, solid Movers and bodies. Nothing here changes anything.
 * What the box is inside of already does not stop it. */
#pragma once
#include "physics/mover/mover.h"

/* The steepest slope that can be walked, as rise over run. */
#define MAX_GRADIENT 2.001
/* The furthest that a Mover goes on the ground before it looks at the ground again. */
#define STRIDE 8.0
/* A diagonal move is made in legs, so that it strays from its line by no more than this. */
#define MAX_STRAY 4.0

typedef struct {
    double distance; /* how far it got, with the sign of the request */
    Point normal;
    Collider *other; /* NULL for a tile */
    bool hit;
} Sweep;

static inline bool is_walkable(Point normal) {
    return normal.y < 0 && __builtin_fabs(normal.x) <= -normal.y * MAX_GRADIENT;
}

Sweep sweep_x(Physics *physics, const Mover *mover, Box box, double distance);
Sweep sweep_y(Physics *physics, const Mover *mover, Box box, double distance, bool platforms);
Sweep sweep_along(Physics *physics, const Mover *mover, Box box, Axis axis, double distance);
/* Whether a solid stops once it has pushed the other against something, and so never crushes it:
 * neither has weight, and the solid collides with the other's layer. */
bool is_held_up_by(const Physics *physics, const Collider *solid, const Mover *other);
/* Moves `at` sideways, up slopes and steps if the Mover has weight. Gives what stopped it. */
Sweep sweep_walk(Physics *physics, const Mover *mover, Point *at, double distance);

/* Dynamic bodies give way, and so count for neither of these. */
bool sweep_is_embedded(Physics *physics, const Collider *collider, Box box);
Point sweep_nearest_free(Physics *physics, const Collider *collider, Point velocity);
/* Likewise, but no further than its own size and through no tiles; else it stays where it is. */
Point sweep_make_room(Physics *physics, const Mover *mover);
/* How far the box can step aside, at right angles to `ahead`, so as to be free when it has also
 * moved by `ahead`, which lies along an axis. Zero if that takes more than `reach`. */
double sweep_way_past(Physics *physics, const Mover *mover, Box box, Point ahead, double reach);
/* The shortest move along an axis that takes the box out of the shape; zero if it is out. */
Point sweep_way_out(const Convex *shape, Box box);
