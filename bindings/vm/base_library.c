/* The global functions that a script gets, apart from those in pairs.c and environment.c. */
#include <string.h>

#include "bindings/vm/internal.h"

static int l_tostring(lua_State *L) {
    luaL_checkany(L, 1);
    vm_tolstring(L, 1, NULL);
    return 1;
}

static int l_print(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, '\t');
        vm_tolstring(L, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    const VmDef *def = &vm_of(L)->def;
    if (def->print) def->print(def->owner, lua_tostring(L, -1), lua_rawlen(L, -1));
    return 0;
}

static int raw_field_type(lua_State *L, int table, const char *name) {
    lua_pushstring(L, name);
    int type = lua_rawget(L, table);
    lua_pop(L, 1);
    return type;
}

static bool has_weak_values(lua_State *L, int table) {
    if (luaL_getmetafield(L, table, "__mode") == LUA_TNIL) return false;
    bool weak = lua_type(L, -1) == LUA_TSTRING && strchr(lua_tostring(L, -1), 'v');
    lua_pop(L, 1);
    return weak;
}

const char *vm_metatable_problem(lua_State *L, int index) {
    index = lua_absindex(L, index);
    if (raw_field_type(L, index, "__gc") != LUA_TNIL) {
        return "__gc is not allowed, since it would run at a different moment in every game";
    }
    /* Lua before 5.4.8 can free such a table while it is storing into it. */
    if (has_weak_values(L, index) && raw_field_type(L, index, "__newindex") == LUA_TTABLE) {
        return "a metatable with weak values cannot have a table as its __newindex";
    }
    return NULL;
}

static int l_setmetatable(lua_State *L) {
    const char *problem = lua_istable(L, 2) ? vm_metatable_problem(L, 2) : NULL;
    if (problem) return luaL_argerror(L, 2, problem);
    return call_wrapped(L);
}

/* Lua would run the script's handler for a time-out with hooks off, where it could loop for good.
 * Upvalue: that handler. */
static int handle_unless_timed_out(lua_State *L) {
    if (guard_expired(vm_of(L))) return 1;
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
}

void vm_wrap_error_handler(lua_State *L) {
    lua_pushcclosure(L, handle_unless_timed_out, 1);
}

static int l_xpcall(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    vm_wrap_error_handler(L);
    lua_replace(L, 2);
    return call_wrapped(L);
}

/* The collector's settings are the engine's, so the options that change them do nothing. */
static int l_collectgarbage(lua_State *L) {
    enum { COLLECT, COUNT, STEP, IS_RUNNING };
    static const char *const options[] = {"collect",     "count",        "step",     "isrunning",
                                          "stop",        "restart",      "setpause", "setstepmul",
                                          "incremental", "generational", NULL};
    switch (luaL_checkoption(L, 1, "collect", options)) {
    case COLLECT:
        lua_gc(L, LUA_GCCOLLECT);
        lua_pushinteger(L, 0);
        break;
    case COUNT: lua_pushnumber(L, (lua_Number)vm_memory_used(vm_of(L)) / 1024); break;
    case STEP:
    case IS_RUNNING: lua_pushboolean(L, true); break;
    default: lua_pushinteger(L, 0); break;
    }
    return 1;
}

void base_library_open(lua_State *L) {
    static const char *const kept[] = {
        "assert", "error",  "ipairs",       "load",     "pcall", "rawequal", "rawget",   "rawlen",
        "rawset", "select", "setmetatable", "tonumber", "type",  "xpcall",   "_VERSION", NULL};
    static const luaL_Reg functions[] = {
        {"collectgarbage", l_collectgarbage},
        {"print", l_print},
        {"tostring", l_tostring},
        {NULL, NULL},
    };
    keep_only(L, kept);
    luaL_setfuncs(L, functions, 0);
    wrap_function(L, "setmetatable", l_setmetatable);
    wrap_function(L, "xpcall", l_xpcall);
    ipairs_shortcuts_open(L);
}
