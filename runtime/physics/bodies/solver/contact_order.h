/* The order in which an island's points of contact are solved.
 *
 * Points that follow each other in an island mostly share a body, so each would wait for the one
 * before. They are regrouped into waves, within which no two share a body that can move. */
#pragma once
#include "physics/bodies/body_state.h"

/* Points are solved this many at once, which changes no result. Clang makes no vectors of them. */
#ifdef __clang__
enum { LANES = 1 };
#else
enum { LANES = 2 };
#endif

typedef struct {
    const Meeting *meeting;
    uint32_t index;       /* among the meeting's */
    uint32_t other, body; /* their places in the island; that after the last, for what is still */
    uint32_t wave;
} OrderedPoint;

typedef struct {
    uint32_t first; /* a multiple of LANES */
    uint32_t count;
} Wave;

typedef struct {
    ARRAY(Wave) waves;
    ARRAY(OrderedPoint) points; /* by wave; a gap after one is filled with copies of its last */
    ARRAY(OrderedPoint) unsorted;
    ARRAY(uint32_t) next_waves; /* for each body, the first that it is free in */
} ContactOrder;

void contact_order_find(ContactOrder *order, const Island *island);
void contact_order_free(ContactOrder *order);
