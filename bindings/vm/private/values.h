/* Lua's private headers, and the values that lie on a stack or in a table. */
#pragma once
#include <lua.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The runtime has these two names too. */
#pragma push_macro("MAX_SIZE")
#define Value LuaValue
#include <ldebug.h>
#include <ldo.h>
#include <lfunc.h>
#include <lgc.h>
#include <lmem.h>
#include <lobject.h>
#include <lopcodes.h>
#include <lstate.h>
#include <ltable.h>
#include <lvm.h>
#undef Value
#pragma pop_macro("MAX_SIZE")

_Static_assert(LUA_VERSION_RELEASE_NUM == 50404, "check this folder against the new Lua's source");

/* `argument` counts from 1, and must be there. */
static inline const TValue *argument_value(const lua_State *L, int argument) {
    return s2v(L->ci->func + argument);
}

/* NULL for an argument that was left out, and for a pseudo-index. */
static inline const TValue *value_at(const lua_State *L, int index) {
    if (index < 0) return index > LUA_REGISTRYINDEX ? s2v(L->top + index) : NULL;
    return L->ci->func + index < L->top ? argument_value(L, index) : NULL;
}

static inline bool is_left_out(const lua_State *L, int index) { /* or is nil */
    const TValue *value = value_at(L, index);
    return !value || ttisnil(value);
}

/* Those that convert a value take NULL too, and read no number from text. */

static inline bool tvalue_to_number(const TValue *value, double *number) {
    return value && tonumberns(value, *number);
}

static inline bool tvalue_to_integer(const TValue *value, lua_Integer *integer) {
    if (!value || !ttisinteger(value)) return false;
    *integer = ivalue(value);
    return true;
}

static inline uintptr_t tvalue_to_id(const TValue *value) { /* zero for anything else */
    return value && ttislightuserdata(value) ? (uintptr_t)pvalue(value) : 0;
}

static inline Table *tvalue_to_table(const TValue *value) {
    return value && ttistable(value) ? hvalue(value) : NULL;
}

static inline const GCObject *tvalue_to_object(const TValue *value) {
    return value && iscollectable(value) ? gcvalue(value) : NULL;
}

static inline void *tvalue_to_userdata(const TValue *value, size_t size) { /* of that size */
    if (!value || !ttisfulluserdata(value) || uvalue(value)->len != size) return NULL;
    return getudatamem(uvalue(value));
}

static inline const void *tvalue_to_string(const TValue *value) { /* its address */
    return value && ttisstring(value) ? tsvalue(value) : NULL;
}

static inline const char *tvalue_to_text(const TValue *value) {
    return value && ttisstring(value) ? svalue(value) : NULL;
}

static inline bool tvalue_is_nil(const TValue *value) {
    return ttisnil(value);
}
