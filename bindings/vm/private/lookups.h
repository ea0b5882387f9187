/* How the interpreter finds fields, once cmake/libraries/lua/in_line.h has put these into it. Each
 * takes the plain case in line, and leaves every other to Lua's own. */
#pragma once
#include "bindings/vm/private/raw.h"

#define INTERPRETER static inline __attribute__((always_inline))

INTERPRETER const TValue *field_slot(Table *table, TString *name) {
    const TValue *slot = table_named(table, name);
    return luai_likely(slot) ? slot : luaH_getshortstr(table, name);
}

INTERPRETER Table *metatable_of(const lua_State *L, const TValue *object) {
    if (ttislightuserdata(object)) return G(L)->mt[LUA_TLIGHTUSERDATA];
    if (ttistable(object)) return hvalue(object)->metatable;
    return ttisfulluserdata(object) ? uvalue(object)->metatable : G(L)->mt[ttype(object)];
}

INTERPRETER const TValue *metamethod_of(lua_State *L, const TValue *object, TMS event) {
    Table *metatable = metatable_of(L, object);
    return metatable ? field_slot(metatable, G(L)->tmname[event]) : &G(L)->nilvalue;
}

enum { MOST_TABLES = 4 };

/* In the object or its first few `__index` tables. NULL leaves the search to Lua. */
INTERPRETER const TValue *find_method(lua_State *L, const TValue *object, const TString *name) {
    if (!ttistable(object)) object = metamethod_of(L, object, TM_INDEX);
    for (int i = 0; i < MOST_TABLES && ttistable(object); i++) {
        const TValue *method = table_named(hvalue(object), name);
        if (method && !isempty(method)) return method;
        object = metamethod_of(L, object, TM_INDEX);
    }
    return NULL;
}

/* These three answer as luaV_fastget does. */
INTERPRETER bool get_method(lua_State *L, const TValue *object, TString *name,
                            const TValue **slot) {
    *slot = luai_likely(name->tt == LUA_VSHRSTR) ? find_method(L, object, name) : NULL;
    return luai_likely(*slot) || luaV_fastget(L, object, name, *slot, luaH_getstr);
}

INTERPRETER bool get_field(const TValue *object, TString *name, const TValue **slot) {
    return luaV_fastget(NULL, object, name, *slot, field_slot);
}

INTERPRETER bool get_any(const TValue *object, const TValue *key, const TValue **slot) {
    if (ttisshrstring(key)) return get_field(object, tsvalue(key), slot);
    return luaV_fastget(NULL, object, key, *slot, luaH_get);
}

/* As luaV_finishget. A component's `self` goes through several tables for each property that it has
 * not changed, and through all of them for each field that is nil. */
static __attribute__((noinline, unused)) void
get_inherited(lua_State *L, const TValue *object, TValue *key, StkId result, const TValue *slot) {
    const TValue *heir = object;
    const Table *metatable = metatable_of(L, object);
    const TString *index = G(L)->tmname[TM_INDEX];
    for (int i = 0; i < MOST_TABLES && ttisshrstring(key); i++) {
        const TValue *parent = metatable ? table_named(metatable, index) : NULL;
        if (!parent && ttistable(heir)) {
            setnilvalue(s2v(result));
            return;
        }
        if (!parent) break;
        if (!ttistable(parent)) {
            if (!ttisfunction(parent)) break;
            luaT_callTMres(L, parent, heir, key, result);
            return;
        }
        const TValue *value = table_named(hvalue(parent), tsvalue(key));
        if (value && !isempty(value)) {
            setobj2s(L, result, value);
            return;
        }
        heir = parent;
        metatable = hvalue(parent)->metatable;
    }
    luaV_finishget(L, object, key, result, slot);
}

/* As luaV_finishset, which goes a long way round to leave a missing field missing. */
INTERPRETER void set_missing(lua_State *L, const TValue *object, TValue *key, TValue *value,
                             const TValue *slot) {
    if (ttisnil(value) && ttisshrstring(key) && ttistable(object) && !hvalue(object)->metatable)
        return;
    luaV_finishset(L, object, key, value, slot);
}

INTERPRETER int are_equal(lua_State *L, const TValue *a, const TValue *b) { /* as luaV_equalobj */
    if (ttisshrstring(a)) return ttisshrstring(b) && tsvalue(a) == tsvalue(b);
    if (ttislightuserdata(a)) return ttislightuserdata(b) && pvalue(a) == pvalue(b);
    if (ttype(a) != ttype(b)) return false;
    return ttisnil(a) || luaV_equalobj(L, a, b);
}
