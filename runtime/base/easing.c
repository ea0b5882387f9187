#include "base/easing.h"

#include "base/geometry.h"

#include <math.h>
#include <stddef.h>

const char *const EASE_NAMES[] = {"linear", "in",      "out",    "in_out", "sine",
                                  "back",   "elastic", "bounce", NULL};

/* A fall, then three hops, each half as long and a quarter as high as the one before. */
static double bounce(double t) {
    double time = t * 2.75;
    if (time < 1) return time * time;
    double start = 1;
    double length = 1;
    for (int hop = 1; hop < 3 && time >= start + length; hop++) {
        start += length;
        length /= 2;
    }
    return 1 - (time - start) * (start + length - time);
}

double ease(Ease kind, double t) {
    if (t <= 0 || t >= 1) return clamp(t, 0, 1);
    double left = 1 - t;
    switch (kind) {
    case EASE_IN: return t * t;
    case EASE_OUT: return 1 - left * left;
    case EASE_IN_OUT: return t < 0.5 ? 2 * t * t : 1 - 2 * left * left;
    case EASE_SINE: return (1 - cos(t * M_PI)) / 2;
    case EASE_BACK: return 1 - left * left * (2.7 * left - 1.7);
    case EASE_ELASTIC: return 1 - left * left * left * cos(t * 6.5 * M_PI);
    case EASE_BOUNCE: return bounce(t);
    default: return t;
    }
}
