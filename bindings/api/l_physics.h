/* What the `physics` table and the methods of its components share. */
#pragma once
#include "bindings/api/api.h"

extern const char *const TILE_KINDS[]; /* in the order of the basic shapes; ends in NULL */

static inline Physics *bound_physics(lua_State *L) {
    return bound_session(L)->physics;
}

void define_physics_methods(lua_State *L);
