/* What cmake/libraries/lua/in_line.h puts into the interpreter. Each function takes the plain case
 * in line, and leaves every other to Lua's own. */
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

/* In the object or its first few `__index` tables. NULL leaves the search to Lua. */
INTERPRETER const TValue *find_method(lua_State *L, const TValue *object, const TString *name) {
    enum { MOST_TABLES = 4 };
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

/* A call that has no frame; see shortcuts.h. Its first result takes the function's place, and each
 * later one that of the argument before it. Both count from 1. */
typedef struct {
    lua_State *L;
    StkId callee;
} Call;

typedef int Shortcut(Call call);
enum { DECLINED = -1 };
Shortcut *vm_find_shortcut(lua_State *L, lua_CFunction function); /* or NULL */

static inline const TValue *call_argument(Call call, int argument) { /* NULL if it was left out */
    return call.callee + argument < call.L->top ? s2v(call.callee + argument) : NULL;
}

static inline const TValue *call_upvalue(Call call, int upvalue) { /* of a closure */
    return &clCvalue(s2v(call.callee))->upvalue[upvalue - 1];
}

static inline void call_give(Call call, int result, const TValue *value) {
    setobj2s(call.L, call.callee + result - 1, value);
}

static inline void call_give_nil(Call call, int result) {
    setnilvalue(s2v(call.callee + result - 1));
}

static inline void call_give_boolean(Call call, int result, bool is_true) {
    settt_(s2v(call.callee + result - 1), is_true ? LUA_VTRUE : LUA_VFALSE);
}

static inline void call_give_number(Call call, int result, double number) {
    setfltvalue(s2v(call.callee + result - 1), number);
}

static inline void call_give_integer(Call call, int result, lua_Integer integer) {
    setivalue(s2v(call.callee + result - 1), integer);
}

static inline void call_give_function(Call call, int result, lua_CFunction function) {
    setfvalue(s2v(call.callee + result - 1), function);
}

INTERPRETER bool take_shortcut(Call call, lua_CFunction function, int wanted) {
    Shortcut *shortcut = vm_find_shortcut(call.L, function);
    int count = shortcut ? shortcut(call) : DECLINED;
    if (count == DECLINED) return false;
    while (luai_unlikely(count < wanted))
        call_give_nil(call, ++count);
    call.L->top = call.callee + (wanted == LUA_MULTRET ? count : wanted);
    return true;
}

INTERPRETER bool hook_hears_c_calls(const lua_State *L) { /* which VM_MASK_ENTRY alone does not */
    return L->hookmask & (LUA_MASKCALL | LUA_MASKRET | LUA_MASKLINE | LUA_MASKCOUNT);
}

/* False, with nothing done, if a hook must hear of the call or something must grow first. */
INTERPRETER bool call_in_frame(lua_State *L, StkId callee, lua_CFunction function, int wanted) {
    CallInfo *frame = L->ci->next;
    if (luai_unlikely(hook_hears_c_calls(L) || !frame || L->top + LUA_MINSTACK >= L->stack_last))
        return false;
    condmovestack(L, (void)0, (void)0); /* where count_steps.h counts a call */
    frame->func = callee;
    frame->top = L->top + LUA_MINSTACK;
    frame->nresults = (short)wanted;
    frame->callstatus = CIST_C;
    L->ci = frame;
    int count = function(L);
    /* A function that has something to close makes `nresults` negative. */
    if (frame->nresults != count || count > 1 || luai_unlikely(hook_hears_c_calls(L))) {
        luaD_poscall(L, frame, count);
        return true;
    }
    if (count) setobjs2s(L, frame->func, L->top - 1);
    L->top = frame->func + count;
    L->ci = frame->previous;
    return true;
}

INTERPRETER CallInfo *begin_call(lua_State *L, StkId callee, int wanted) { /* as luaD_precall */
    if (ttislcf(s2v(callee))) {
        lua_CFunction function = fvalue(s2v(callee));
        if (take_shortcut((Call){L, callee}, function, wanted)) return NULL;
        if (call_in_frame(L, callee, function, wanted)) return NULL;
    }
    return luaD_precall(L, callee, wanted);
}

/* As luaD_call, for an iterator or a metamethod. */
INTERPRETER void whole_call(lua_State *L, StkId callee, int wanted) {
    const TValue *value = s2v(callee);
    lua_CFunction function = ttislcf(value) ? fvalue(value) : NULL;
    if (ttisCclosure(value)) function = clCvalue(value)->f;
    if (!function || !take_shortcut((Call){L, callee}, function, wanted))
        luaD_call(L, callee, wanted);
}
