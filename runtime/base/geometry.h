/* Points and boxes, in pixels. +y is down. */
#pragma once
#include <stdbool.h>

/* No position, size or speed is larger than this, which keeps every sum and product finite. */
#define COORDINATE_LIMIT 1e9

typedef struct {
    double x, y;
} Point;

typedef struct {
    double left, top, right, bottom;
} Box;

/* Each is `b` where the two are equal or either is NaN. Left to itself, GCC often makes a branch of
 * them, which the processor then guesses wrong. */
#ifdef __SSE2__
static inline double lesser(double a, double b) {
    __asm__("minsd %1, %0" : "+x"(a) : "xm"(b));
    return a;
}

static inline double greater(double a, double b) {
    __asm__("maxsd %1, %0" : "+x"(a) : "xm"(b));
    return a;
}
#else
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}
#endif

static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

static inline Point within_world(Point at) {
    return (Point){clamp(at.x, -COORDINATE_LIMIT, COORDINATE_LIMIT),
                   clamp(at.y, -COORDINATE_LIMIT, COORDINATE_LIMIT)};
}

static inline Box box_around(double x, double y, double width, double height) {
    return (Box){x - width / 2, y - height / 2, x + width / 2, y + height / 2};
}

static inline Box box_union(Box a, Box b) {
    return (Box){lesser(a.left, b.left), lesser(a.top, b.top), greater(a.right, b.right),
                 greater(a.bottom, b.bottom)};
}

/* Boxes that only share an edge do not overlap. */
static inline bool boxes_overlap(Box a, Box b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
