/* A random generator (SplitMix64) whose whole state is one number, so that saves can hold it. */
#pragma once
#include "base/hash.h"

typedef struct {
    uint64_t state;
} Random;

static inline Random random_seeded(uint64_t seed) {
    return (Random){hash_integer(seed)};
}

static inline uint64_t random_next(Random *random) {
    random->state += 0x9e3779b97f4a7c15U;
    return hash_integer(random->state);
}

/* From 0 up to, but not including, 1. */
static inline double random_fraction(Random *random) {
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

/* From 0 to `highest`, each as likely. */
static inline uint64_t random_up_to(Random *random, uint64_t highest) {
    uint64_t mask = UINT64_MAX >> __builtin_clzll(highest | 1);
    uint64_t number = random_next(random) & mask;
    while (number > highest)
        number = random_next(random) & mask;
    return number;
}
