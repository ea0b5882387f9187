/* Tells quickly that there is no way, where a search would first look at all that it can reach.
 *
 * A region is the set of places that are linked to one place. It is filled a little at a time, and
 * kept from one search to the next while nothing that it depends on changes. Once it is whole,
 * there is no way in or out of it. A search would find just that, so saves need not hold regions.
 */
#pragma once
#include "physics/path/graph.h"

enum { KEPT_REGIONS = 4 }; /* for followers of several sizes, or with several goals */

typedef struct {
    int column, row;
    uint8_t index_in_cell;
} Member;

typedef struct {
    Grid grid;
    Point half;
    bool diagonal;
    uint32_t terrain_version;
    uint64_t actors_hash; /* of the solid actors that are near it */

    ARRAY(uint32_t) marks; /* for each cell, a bit for each of its places that is a member */
    ARRAY(Member) members;
    size_t explored; /* how many of them have had their links followed */
    Box bounds;
    uint64_t last_use;
} Region;

typedef struct {
    Region kept[KEPT_REGIONS];
    uint64_t uses;
} Regions;

/* A region that holds the goal or parts it from the start; else a new one, begun at the goal. */
Region *regions_find(Regions *regions, Graph *graph, uint32_t start, uint32_t goal);
void regions_free(Regions *regions);

void region_restart(Region *region, Graph *graph, uint32_t place);
/* Follows the links of at most so many places. It stops once it has both of the two. */
void region_grow(Region *region, Graph *graph, size_t most, uint32_t start, uint32_t goal);
bool region_parts(const Region *region, const Graph *graph, uint32_t start, uint32_t goal);
/* Call it last in each search, so that the next can tell whether the region still holds. */
void region_keep(Region *region, Graph *graph);
