/* Four numbers at a time, in whatever vector registers the processor has. A comparison gives a mask
 * of Ints, each all ones or all zeros. */
#pragma once
#include <stdint.h>

typedef float Floats __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t Ints __attribute__((vector_size(16)));
typedef uint32_t Bits __attribute__((vector_size(16)));

enum { FOUR = 4 };

#define COUNTING ((Floats){0, 1, 2, 3})

static inline Floats floats_all(float number) {
    return (Floats){number, number, number, number};
}

static inline Floats floats_of(Ints whole) {
    return __builtin_convertvector(whole, Floats);
}

static inline Ints floats_truncated(Floats numbers) {
    return __builtin_convertvector(numbers, Ints);
}

static inline Floats floats_floor(Floats numbers) {
    Ints whole = floats_truncated(numbers);
    return floats_of(whole + (floats_of(whole) > numbers));
}

static inline Floats floats_abs(Floats numbers) {
    return (Floats)((Ints)numbers & INT32_MAX);
}

static inline Floats floats_where(Ints mask, Floats numbers) { /* and zero elsewhere */
    return (Floats)((Ints)numbers & mask);
}

/* Each is `b` where the two are equal or either is NaN. GCC does not find the one instruction. */
#ifdef __SSE__
static inline Floats floats_greater(Floats a, Floats b) {
    return __builtin_ia32_maxps(a, b);
}

static inline Floats floats_lesser(Floats a, Floats b) {
    return __builtin_ia32_minps(a, b);
}

static inline unsigned mask_bits(Ints mask) { /* one for each lane, with the first as the lowest */
    return __builtin_ia32_movmskps((Floats)mask);
}
#else
static inline Floats floats_greater(Floats a, Floats b) {
    Ints is_a = a > b;
    return (Floats)(((Ints)a & is_a) | ((Ints)b & ~is_a));
}

static inline Floats floats_lesser(Floats a, Floats b) {
    Ints is_a = a < b;
    return (Floats)(((Ints)a & is_a) | ((Ints)b & ~is_a));
}

static inline unsigned mask_bits(Ints mask) {
    Ints bits = mask & (Ints){1, 2, 4, 8};
    return bits[0] | bits[1] | bits[2] | bits[3];
}
#endif

static inline Floats floats_up_to_one(Floats numbers) { /* and from zero */
    return floats_lesser(floats_where(numbers > 0, numbers), floats_all(1));
}
