/* An x and a y at a time, as base/floats.h has four floats. */
#pragma once
#include "base/floats.h"
#include "base/geometry.h"

typedef double Doubles __attribute__((vector_size(16), aligned(8)));
typedef int64_t Longs __attribute__((vector_size(16), aligned(8)));

static inline Doubles doubles_of(Point point) {
    return (Doubles){point.x, point.y};
}

static inline Doubles doubles_abs(Doubles numbers) {
    return (Doubles)((Longs)numbers & INT64_MAX);
}

static inline Doubles doubles_where(Longs mask, Doubles numbers) { /* and zero elsewhere */
    return (Doubles)((Longs)numbers & mask);
}

static inline Floats floats_of_two(Doubles first, Doubles second) {
    typedef float TwoFloats __attribute__((vector_size(8)));
    TwoFloats low = __builtin_convertvector(first, TwoFloats);
    TwoFloats high = __builtin_convertvector(second, TwoFloats);
    return (Floats){low[0], low[1], high[0], high[1]};
}
