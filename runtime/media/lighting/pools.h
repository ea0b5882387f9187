/* The pool of each Light: how much of it falls on each cell near the view. A pool is kept from
 * frame to frame until its light or a solid near it changes, so a still one costs little. */
#pragma once
#include "media/lighting/field.h"
#include "world/components/light.h"

/* All zero is a fresh one. */
typedef struct {
    Map by_actor;
    ARRAY(struct KeptPool *) kept;
    Field cover, seen; /* scratch */
} Pools;

/* The part of the lattice that a frame shows. */
typedef struct {
    const World *world;
    double blend;
    PixelBox cells;
    double cell_size;
} LitArea;

/* NULL if the light does not reach the area. The field may have more cells than that. */
const Field *pool_of(Pools *pools, const LitArea *area, const Light *light);
void pools_drop_unused(Pools *pools); /* those not asked for since the last call */
void pools_free(Pools *pools);
