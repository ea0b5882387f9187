/* Shortens what a game's scripts do most: finding a field or a method, and calling the engine.
 * lvm.c and ltm.c are compiled with this before their first line. A new version of Lua needs it to
 * be read against their source. */
#pragma once
#define LUA_CORE
#include "lprefix.h"

#include "llimits.h"

#include "bindings/vm/private/interpreter.h"

/* The last argument tells the uses apart. Only `object:name()` passes luaH_getstr. */
#undef luaV_fastget
#define luaV_fastget(L, object, key, slot, search) by_##search(L, object, key, &(slot))
#define by_luaH_getstr(L, object, key, slot) get_method(L, object, key, slot)
#define by_luaH_getshortstr(L, object, key, slot) get_field(object, key, slot)
#define by_luaH_get(L, object, key, slot) get_any(object, key, slot)

#define luaD_precall begin_call
#define luaD_call whole_call
