/* The collector's state. */
#pragma once
#include "bindings/vm/private/values.h"

/* While it is held, nothing is freed unless memory runs out, and lua_gc does nothing. Returns
 * whether it was held before. */
static inline bool collector_hold(lua_State *L, bool is_held) {
    bool was_held = G(L)->gcstp & GCSTPGC;
    G(L)->gcstp = (lu_byte)(is_held ? G(L)->gcstp | GCSTPGC : G(L)->gcstp & ~GCSTPGC);
    return was_held;
}
