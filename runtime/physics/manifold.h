/* Where two convex shapes overlap, as the one or two points at which they should push apart. */
#pragma once
#include "physics/convex.h"

#include <stdint.h>

/* Points that are this near count too, with a negative depth, or resting contacts would flicker. */
#define NEAR 0.5

/* A polygon's outward unit normals: one for the edge that starts at each corner. */
typedef struct {
    Point of[CONVEX_MAX_CORNERS];
} Normals;

/* A circle or a polygon, never a box. */
typedef struct {
    const Convex *shape;
    const Normals *normals;
} Solid;

typedef struct {
    Point normal; /* from the first shape to the second */
    int count;
    Point points[2]; /* on the second shape */
    double depths[2];
    uint8_t features[2]; /* tell the points apart from one step to the next */
} Manifold;

static inline double manifold_depth(const Manifold *manifold) {
    return greater(manifold->depths[0], manifold->depths[manifold->count - 1]);
}

void normals_of(const Convex *polygon, Normals *normals);
bool manifold_between(Solid a, Solid b, Manifold *manifold); /* false if they are apart */
/* Likewise, but `b` is to be pushed out through one face of the polygon `a`. */
bool manifold_on_face(Solid a, int face, Solid b, Manifold *manifold);
int face_towards(Solid polygon, Point direction);
double height_over_face(Solid polygon, int face, Point point);
