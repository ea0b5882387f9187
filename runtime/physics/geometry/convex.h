/* Convex shapes in world space, and the geometry that sweeps, rays and overlaps need of them. */
#pragma once
#include "base/geometry.h"

/* Shapes that overlap by less than this merely touch, so rounding never snags on a seam. */
#define SKIN 1e-4

typedef enum { AXIS_X, AXIS_Y } Axis;
typedef enum { CONVEX_BOX, CONVEX_CIRCLE, CONVEX_POLYGON } ConvexKind;

enum { CONVEX_MAX_CORNERS = 6 };

typedef struct {
    ConvexKind kind;
    int corner_count;
    Box box;                           /* its bounds, which say all of a box or a circle */
    Point corners[CONVEX_MAX_CORNERS]; /* a polygon's, clockwise on the screen */
} Convex;

static inline Axis other_axis(Axis axis) {
    return axis == AXIS_X ? AXIS_Y : AXIS_X;
}

static inline double point_on(Point point, Axis axis) {
    return axis == AXIS_X ? point.x : point.y;
}

static inline Point point_along(Axis axis, double along, double across) {
    return axis == AXIS_X ? (Point){along, across} : (Point){across, along};
}

static inline double box_low(Box box, Axis axis) {
    return axis == AXIS_X ? box.left : box.top;
}

static inline double box_high(Box box, Axis axis) {
    return axis == AXIS_X ? box.right : box.bottom;
}

static inline Point box_centre(Box box) {
    return (Point){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static inline Box box_grown(Box box, double margin) {
    return (Box){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

static inline Box box_moved(Box box, double dx, double dy) {
    return (Box){box.left + dx, box.top + dy, box.right + dx, box.bottom + dy};
}

static inline Box box_between(Point a, Point b) {
    return (Box){lesser(a.x, b.x), lesser(a.y, b.y), greater(a.x, b.x), greater(a.y, b.y)};
}

static inline bool box_holds(Box outer, Box inner) {
    return outer.left <= inner.left && outer.right >= inner.right && outer.top <= inner.top &&
           outer.bottom >= inner.bottom;
}

static inline double squared_distance_to_box(Point point, Box box) {
    double dx = point.x - clamp(point.x, box.left, box.right);
    double dy = point.y - clamp(point.y, box.top, box.bottom);
    return dx * dx + dy * dy;
}

static inline double circle_radius(const Convex *circle) {
    return (circle->box.right - circle->box.left) / 2;
}

/* As `convex_overlaps`, of a shape that is a box. */
static inline bool box_overlaps_shape(Box box, const Convex *box_or_circle) {
    if (box_or_circle->kind == CONVEX_BOX)
        return boxes_overlap(box, box_grown(box_or_circle->box, -SKIN));
    double reach = circle_radius(box_or_circle) - SKIN;
    return squared_distance_to_box(box_centre(box_or_circle->box), box) < reach * reach;
}

/* These fill in place, since a Convex is large and mostly unused. */
static inline void convex_set_box(Convex *shape, Box box) {
    shape->kind = CONVEX_BOX;
    shape->box = box;
}

static inline void convex_set_circle(Convex *shape, Point centre, double radius) {
    shape->kind = CONVEX_CIRCLE;
    shape->box = box_around(centre.x, centre.y, 2 * radius, 2 * radius);
}

void convex_set_polygon(Convex *shape, const Point *corners, int count);
void convex_give_corners(Convex *shape); /* makes a box a polygon */

/* How far a box can go along an axis, towards `sign`, before it meets the shape: negative if it is
 * past that point already, and infinite if it passes by. `normal` is that of the surface met. */
double convex_gap(const Convex *shape, Box box, Axis axis, double sign, Point *normal);
bool convex_overlaps_box(const Convex *shape, Box box);
bool convex_overlaps(const Convex *shape, const Convex *box_or_circle);
/* Whether the box or circle overlaps the shape anywhere on its way from there by `motion`. */
bool convex_is_swept(const Convex *shape, const Convex *box_or_circle, Point motion);
bool convex_holds(const Convex *shape, Point point); /* its edge counts */
/* The fraction of `delta` at which a ray enters the shape: zero from inside, infinite if never. */
double convex_ray(const Convex *shape, Point from, Point delta, Point *normal);
