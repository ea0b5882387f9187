/* A spatial index for boxes of any mix of sizes. An entry sits in one cell of one of several grids,
 * chosen by its size and its top left corner, so moving it costs a few writes. The entry is part of
 * its owner's struct (see CONTAINER_OF) and must not move while it is in the index.
 * All zero is an empty index, and an entry that is in none. */
#pragma once
#include "base/array.h"
#include "base/geometry.h"

#include <stdint.h>

typedef struct SpatialEntry {
    struct SpatialEntry *next, **link;
    float left, top, right, bottom; /* rounded outwards */
} SpatialEntry;

typedef ARRAY(SpatialEntry *) SpatialEntries;

enum { SPATIAL_LEVELS = 14 };

typedef struct {
    SpatialEntry **buckets;
    size_t count, bucket_count;
    float widest, tallest; /* of the entries since it was last empty */
} SpatialLevel;

typedef struct {
    SpatialLevel levels[SPATIAL_LEVELS];
    uint32_t used_levels;
    size_t count;
} Spatial;

void spatial_place(Spatial *index, SpatialEntry *entry, Box box); /* inserts or moves */
void spatial_remove(Spatial *index, SpatialEntry *entry);         /* does nothing if it is not in */
/* Appends each entry that touches the box, once. Their order depends on history: sort by id. */
void spatial_query(const Spatial *index, Box box, SpatialEntries *found);
void spatial_free(Spatial *index); /* does not touch the entries */
