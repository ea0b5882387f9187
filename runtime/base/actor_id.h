/* An id is a serial number above a slot number. Serials never repeat, so neither do ids, and
 * comparing the bits orders actors by creation. Scripts hold the serial alone, which fits a pointer
 * of 32 bits; see `world_id_of_serial`. */
#pragma once
#include "base/array.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t bits; /* all zero: no actor */
} ActorId;

typedef ARRAY(ActorId) ActorIds;

enum { ACTOR_SLOT_BITS = 22 };

#define ACTOR_LAST_SERIAL UINT32_MAX
#define NO_ACTOR ((ActorId){0})

static inline uint32_t actor_slot(ActorId id) {
    return id.bits & ((1U << ACTOR_SLOT_BITS) - 1);
}

/* The number that users see, as in Rat#12. */
static inline uint64_t actor_serial(ActorId id) {
    return id.bits >> ACTOR_SLOT_BITS;
}

/* For sorting ids, or structs that start with one. */
static inline int compare_actor_ids(const void *a, const void *b) {
    uint64_t left = ((const ActorId *)a)->bits;
    uint64_t right = ((const ActorId *)b)->bits;
    return (left > right) - (left < right);
}
