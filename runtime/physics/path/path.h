/* Finds ways around solid and deadly tiles and the solid actors that stand still: by A* over a
 * graph of places (graph.h), and then by cutting corners. */
#pragma once
#include "physics/layers.h"

typedef struct PathSearch PathSearch; /* memory that one search leaves for the next */
typedef ARRAY(Point) Path;

enum { PATH_DEFAULT_CELLS = 100000, PATH_MAX_CELLS = 4000000 };

typedef struct {
    Point from, to;
    double width, height; /* of whoever follows it */
    LayerSet solids;      /* the layers of the actors that are in its way */
    bool diagonal;
    size_t max_cells;
    bool (*ignores)(const void *context, ActorId solid); /* may be NULL */
    const void *context;
} PathRequest;

/* The corners after the start, ending at the goal, and valid until the next search; or NULL. */
const Path *physics_find_path(Physics *physics, const PathRequest *request);
void path_search_free(PathSearch *search); /* takes NULL */
