/* Moves, turns, stretches and slants points. */
#pragma once
#include "base/geometry.h"

#include <math.h>

/* Where a step to the right and a step down lead, and where 0,0 goes. */
typedef struct {
    Point across, down, origin;
} Transform;

#define NO_TRANSFORM ((Transform){{1, 0}, {0, 1}, {0, 0}})

static inline Point transform_step(const Transform *transform, Point step) {
    return (Point){transform->across.x * step.x + transform->down.x * step.y,
                   transform->across.y * step.x + transform->down.y * step.y};
}

static inline Point transform_point(const Transform *transform, Point point) {
    Point step = transform_step(transform, point);
    return (Point){transform->origin.x + step.x, transform->origin.y + step.y};
}

/* `inner` is applied first. */
static inline Transform transform_combined(const Transform *outer, const Transform *inner) {
    return (Transform){transform_step(outer, inner->across), transform_step(outer, inner->down),
                       transform_point(outer, inner->origin)};
}

/* What becomes of an area of 1. It is negative if it is mirrored. */
static inline double transform_area(const Transform *transform) {
    return transform->across.x * transform->down.y - transform->across.y * transform->down.x;
}

/* Clockwise about 0,0. Quarter turns are exact. */
Transform transform_turning(double degrees);
Transform transform_inverse(const Transform *transform); /* its area must not be zero */
Box transform_bounds(const Transform *transform, Box box);
