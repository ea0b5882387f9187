/* Each package's globals. Everything that a script could change is a copy of its own, so a lookup
 * costs what it does in plain Lua and a change reaches nobody else. */
#include <lualib.h>
#include <string.h>

#include "bindings/vm/internal.h"

void vm_push_shared(lua_State *L) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, vm_of(L)->slots.shared);
}

void vm_share(lua_State *L, const char *name) {
    vm_push_shared(L);
    lua_insert(L, -2);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

/* load(chunk, name, mode, env), for text only. Upvalues: Lua's own load, and the environment. */
static int l_load(lua_State *L) {
    if (lua_gettop(L) < 4) {
        lua_settop(L, 3);
        lua_pushvalue(L, lua_upvalueindex(2));
    }
    /* A name that starts with @ would pass for a script file. */
    const char *name = luaL_optstring(L, 2, "");
    if (name[0] == '@') {
        lua_pushfstring(L, "=%s", name + 1);
        lua_replace(L, 2);
    }
    lua_pushstring(L, strchr(luaL_optstring(L, 3, "t"), 't') ? "t" : "");
    lua_replace(L, 3);
    return call_wrapped(L);
}

/* Upvalue: what this package sees as the metatable of strings. */
static int l_getmetatable(lua_State *L) {
    luaL_checkany(L, 1);
    if (lua_type(L, 1) == LUA_TSTRING) {
        lua_pushvalue(L, lua_upvalueindex(1));
    } else if (!lua_getmetatable(L, 1)) {
        lua_pushnil(L);
    } else if (luaL_getmetafield(L, 1, "__metatable") == LUA_TNIL && !lua_istable(L, 1)) {
        lua_pushboolean(L, false);
    }
    return 1;
}

void vm_push_environment(lua_State *L) {
    luaL_checkstack(L, 6, NULL);
    vm_push_shared(L);
    copy_for_package(L);
    int environment = lua_gettop(L);
    lua_pushvalue(L, environment);
    lua_setfield(L, environment, LUA_GNAME);

    lua_getfield(L, environment, "load");
    lua_pushvalue(L, environment);
    lua_pushcclosure(L, l_load, 2);
    lua_pushvalue(L, -1);
    lua_setfield(L, environment, "load");
    lua_setfield(L, environment, "loadstring");

    lua_createtable(L, 0, 1);
    lua_getfield(L, environment, LUA_STRLIBNAME);
    lua_setfield(L, -2, "__index");
    lua_pushcclosure(L, l_getmetatable, 1);
    lua_setfield(L, environment, "getmetatable");
}

/* Pushes the globals of the function on top: its own if it uses any, else its file's. */
static void push_globals_of(lua_State *L, const char *source) {
    const char *name;
    for (int i = 1; (name = lua_getupvalue(L, -1, i)); i++) {
        if (strcmp(name, "_ENV") == 0) return;
        lua_pop(L, 1);
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, vm_of(L)->slots.sources);
    lua_getfield(L, -1, source);
}

/* All strings have one metatable. A method that it lacks, as in text:trim(), is looked for in the
 * string table of the package that asks. */
static int find_added_string_method(lua_State *L) {
    lua_Debug frame;
    if (!lua_getstack(L, 1, &frame) || !lua_getinfo(L, "Sf", &frame)) return 0;
    push_globals_of(L, frame.source);
    if (!lua_istable(L, -1) || lua_getfield(L, -1, LUA_STRLIBNAME) != LUA_TTABLE) return 0;
    lua_pushvalue(L, 2);
    lua_gettable(L, -2);
    return 1;
}

/* The string library is on top. Lua has made it the methods of all strings already. */
static void seal_string_methods(lua_State *L) {
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    lua_pushvalue(L, -3);
    copy_for_package(L);
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, find_added_string_method);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 2);
}

static void open_strings(lua_State *L) {
    string_library_open(L);
    pattern_library_open(L);
    seal_string_methods(L);
}

void environment_open(lua_State *L) {
    static const struct {
        const char *name;
        lua_CFunction open;
        void (*mend)(lua_State *L);
    } libraries[] = {
        {LUA_STRLIBNAME, luaopen_string, open_strings},
        {LUA_TABLIBNAME, luaopen_table, table_library_open},
        {LUA_MATHLIBNAME, luaopen_math, math_library_open},
        {LUA_COLIBNAME, luaopen_coroutine, coroutine_library_open},
        {LUA_OSLIBNAME, luaopen_os, os_library_open},
        {LUA_UTF8LIBNAME, luaopen_utf8, NULL},
    };
    Vm *vm = vm_of(L);
    push_weak_table(L, "v");
    vm->slots.sources = luaL_ref(L, LUA_REGISTRYINDEX);

    lua_pushcfunction(L, luaopen_base);
    lua_call(L, 0, 1);
    base_library_open(L);
    pairs_open(L);
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++) {
        lua_pushcfunction(L, libraries[i].open);
        lua_call(L, 0, 1);
        if (libraries[i].mend) libraries[i].mend(L);
        lua_setfield(L, -2, libraries[i].name);
    }
    lua_getfield(L, -1, LUA_TABLIBNAME);
    lua_getfield(L, -1, "unpack");
    lua_setfield(L, -3, "unpack");
    lua_pop(L, 1);
    vm->slots.shared = luaL_ref(L, LUA_REGISTRYINDEX);

    /* Lua's own globals are now only a pattern to copy. A chunk given no others finds nothing. */
    lua_newtable(L);
    lua_rawseti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
}
