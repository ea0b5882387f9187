/* Layers are names to users and bits here. A name gets its bit when a component first uses it, so
 * bits differ between runs and never reach a save or an ordering. */
#pragma once
#include "base/value.h"
#include "physics/physics.h"

typedef uint64_t LayerSet;

enum { MAX_LAYERS = 64, TILE_LAYER = 1, DEFAULT_LAYER_INDEX = 1 };
#define ALL_LAYERS UINT64_MAX

/* Past the limit, these report an error and use the default layer. */
int layers_index(Physics *physics, const char *name);
LayerSet layers_of_list(Physics *physics, Value names);
/* For queries: the names are separated by spaces, and one that nothing uses adds nothing. */
LayerSet layers_find(const Physics *physics, const char *names);
