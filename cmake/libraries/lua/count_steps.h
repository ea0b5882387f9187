/* Makes Lua count its steps, so that the time limit needs no hook where there is no watchdog. A
 * step is a call or a jump back, and nothing runs for long without one. lvm.c and ldo.c are
 * compiled with this before their first line. A new version of Lua needs it to be read against
 * their source. */
#pragma once
#define LUA_CORE
#include "lprefix.h"

#include "llimits.h"
#include "lopcodes.h"

void vm_count_step(lua_State *L); /* in bindings/vm/clock.c; it may set a hook */

static inline int counted_jump(lua_State *L, Instruction jump) {
    int distance = GETARG_sJ(jump);
    if (distance < 0) vm_count_step(L);
    return distance;
}

static inline int counted_loop(lua_State *L, Instruction loop) {
    vm_count_step(L);
    return GETARG_Bx(loop);
}

/* `while`, `repeat` and `goto` */
#undef GETARG_sJ
#define GETARG_sJ(instruction) counted_jump(L, instruction)

/* Both kinds of `for`. A few other instructions have this argument too, which does no harm. */
#undef GETARG_Bx
#define GETARG_Bx(instruction) counted_loop(L, instruction)

/* Lua's own tests step in here, as a call finds that the stack has room for it. */
#undef condmovestack
#define condmovestack(L, before, after) vm_count_step(L)
