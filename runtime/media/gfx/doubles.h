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

/* A mask has two Ints for each number. With SSE2 alone, GCC 12 can crash on a mask of Longs. */
static inline Ints doubles_above(Doubles numbers, Doubles least) {
    return (Ints)(numbers > least);
}

static inline Ints mask_of(bool x, bool y) {
    return -(Ints){x, x, y, y};
}

static inline bool mask_has_any(Ints mask) {
    return mask[0] | mask[2];
}

static inline Doubles doubles_where(Ints mask, Doubles numbers) { /* and zero elsewhere */
    return (Doubles)((Ints)numbers & mask);
}

static inline Floats floats_of_two(Doubles first, Doubles second) {
    typedef float TwoFloats __attribute__((vector_size(8)));
    TwoFloats low = __builtin_convertvector(first, TwoFloats);
    TwoFloats high = __builtin_convertvector(second, TwoFloats);
    return (Floats){low[0], low[1], high[0], high[1]};
}
