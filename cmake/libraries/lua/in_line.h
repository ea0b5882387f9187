/* Shortens what a game's scripts do most: finding a field or a method, and calling the engine.
 * lvm.c and ltm.c are compiled with this before their first line. A new version of Lua needs it to
 * be read against their source. */
#pragma once
#define LUA_CORE
#include "lprefix.h"

#include "llimits.h"

#include "bindings/vm/private/calls.h"

/* The last argument tells the uses apart. Only `object:name()` passes luaH_getstr. */
#undef luaV_fastget
#define luaV_fastget(L, object, key, slot, search) by_##search(L, object, key, &(slot))
#define by_luaH_getstr(L, object, key, slot) get_method(L, object, key, slot)
#define by_luaH_getshortstr(L, object, key, slot) get_field(object, key, slot)
#define by_luaH_get(L, object, key, slot) get_any(object, key, slot)

/* lvm.c defines these three as well as calling them. Only a call's first argument is a bare `L`. */
#define SECOND(first, second, ...) second
#define SECOND_OF(...) SECOND(__VA_ARGS__)
#define IN_CALLS(state, ours, theirs) SECOND_OF(STATE_IS_##state(ours), theirs, )
#define STATE_IS_L(ours) , ours
#define luaV_finishget(state, ...)                                                                 \
    IN_CALLS(state, get_inherited, luaV_finishget)(state, __VA_ARGS__)
#define luaV_finishset(state, ...) IN_CALLS(state, set_missing, luaV_finishset)(state, __VA_ARGS__)
#define luaV_equalobj(state, ...) IN_CALLS(state, are_equal, luaV_equalobj)(state, __VA_ARGS__)
#undef luaV_rawequalobj
#define luaV_rawequalobj(a, b) are_equal(NULL, a, b)

#define luaD_precall begin_call
#define luaD_call whole_call
