/* Outlines, and how they are cut into the upright trapezoids that cells collide with. */
#pragma once
#include "base/array.h"
#include "base/geometry.h"

typedef ARRAY(Point) Points;

typedef struct {
    double left, right;
    double top_left, top_right, bottom_left, bottom_right;
} Trapezoid;

typedef ARRAY(Trapezoid) Trapezoids;

Box box_of_points(const Point *points, size_t count); /* of one or more */
Point point_turned(Point point, double degrees); /* clockwise about 0,0; exact at right angles */
void outline_box(Box box, Points *outline);      /* appends, clockwise from the top left */
/* Appends a box whose corners are quarters of an ellipse: so an ellipse, or a capsule. */
void outline_rounded(Box box, double radius_x, double radius_y, Points *outline);

/* Appends the inside of a closed outline, which may be concave. */
void polygon_cut(const Point *points, size_t count, Trapezoids *parts);
/* Appends a thin strip under each segment of an open line. */
void polyline_cut(const Point *points, size_t count, Trapezoids *parts);
/* The same edges between two other sides. */
Trapezoid trapezoid_between(const Trapezoid *whole, double left, double right);
/* Writes the part from `top` to `bottom` as up to five trapezoids, and returns how many. */
size_t trapezoid_clip(const Trapezoid *whole, double top, double bottom, Trapezoid parts[5]);
