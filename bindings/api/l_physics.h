/* What the `physics` table and the methods of its components share. */
#pragma once
#include "bindings/api/api.h"

extern const char *const TILE_KINDS[]; /* in the order of the basic shapes; ends in NULL */

static inline Physics *bound_physics(lua_State *L) {
    return bound_session(L)->physics;
}

static inline Point check_point(lua_State *L, int index) { /* two arguments */
    double x = check_finite(L, index);
    return (Point){x, check_finite(L, index + 1)};
}

void define_physics_methods(lua_State *L);
