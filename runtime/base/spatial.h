/* A spatial index for boxes of any mix of sizes. An entry sits in one cell of one of several grids,
 * chosen by its size and its top left corner, so moving it costs a few writes. The entry is part of
 * its owner's struct (see CONTAINER_OF) and must not move while it is in the index.
 * All zero is an empty index, and an entry that is in none. */
#pragma once
#include "base/array.h"
#include "base/floats.h"
#include "base/geometry.h"

#include <math.h>

typedef struct {
    uint32_t place; /* its block times four, plus its lane there */
    uint32_t bucket : 28, level : 4;
} SpatialEntry;

typedef ARRAY(SpatialEntry *) SpatialEntries;

enum { SPATIAL_LEVELS = 14 };

/* Up to four entries of one bucket, which a query tests at once. An empty lane's `left` is NaN. */
typedef struct {
    Floats left, top, right, bottom;
    SpatialEntry *entries[FOUR];
    uint32_t count;
    uint32_t next; /* the rest of the bucket, whose blocks are all full; or the next spare one */
} SpatialBlock;

typedef struct {
    uint32_t *buckets;          /* the first block of each */
    ARRAY(SpatialBlock) blocks; /* the first stays empty, and ends every chain */
    uint32_t spare_block;
    uint32_t count, bucket_count, bucket_bits;
    Floats largest; /* the greatest width and height since it was last empty, and two zeros */
} SpatialLevel;

typedef struct {
    uint32_t used_levels;
    size_t count;
    SpatialLevel levels[SPATIAL_LEVELS];
} Spatial;

/* Rounding keeps the order of edges, so boxes that touch still do. */
static inline Floats spatial_edges(Box box) {
    return (Floats){(float)box.left, (float)box.top, (float)box.right, (float)box.bottom};
}

#define NO_EDGES ((Floats){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline bool spatial_edges_hold(Floats outer, Floats inner) {
    const Floats outwards = {-1, -1, 1, 1};
    return !mask_bits(inner * outwards > outer * outwards);
}

/* How much wider and higher an entry of these edges could be, and stay in the same grid. */
float spatial_slack(Floats edges);

/* For the two below, since edges are passed in a register and a Box through memory. */
void spatial_place_edges(Spatial *index, SpatialEntry *entry, Floats edges);
void spatial_query_edges(const Spatial *index, Floats edges, SpatialEntries *found);

static inline void spatial_place(Spatial *index, SpatialEntry *entry, Box box) { /* or moves it */
    spatial_place_edges(index, entry, spatial_edges(box));
}

/* Appends each entry that touches the box, once. Their order depends on history: sort by id. */
static inline void spatial_query(const Spatial *index, Box box, SpatialEntries *found) {
    if (index->used_levels) spatial_query_edges(index, spatial_edges(box), found);
}

static inline bool spatial_holds(const SpatialEntry *entry) {
    return entry->place != 0;
}

Box spatial_box(const Spatial *index, const SpatialEntry *entry); /* rounded outwards */
void spatial_remove(Spatial *index, SpatialEntry *entry);         /* does nothing if it is not in */
void spatial_free(Spatial *index);                                /* does not touch the entries */
