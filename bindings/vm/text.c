/* Values as text, without addresses. Libraries count on tostring telling objects apart, so each
 * gets a number when it is first shown, written as an address would be. */
#include <inttypes.h>
#include <stdio.h>

#include "bindings/vm/internal.h"

void text_open(lua_State *L) {
    push_weak_table(L, "k");
    vm_of(L)->slots.labels = luaL_ref(L, LUA_REGISTRYINDEX);
}

/* Drawing takes the odd numbers, so that the game's do not depend on a window. */
static uint64_t label_of(lua_State *L, int index) {
    if (lua_islightuserdata(L, index)) return (uintptr_t)lua_touserdata(L, index);
    Vm *vm = vm_of(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, vm->slots.labels);
    lua_pushvalue(L, index);
    lua_rawget(L, -2);
    lua_Integer label = lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (!label) {
        label = 2 * ++vm->labels_given[vm->drawing] + vm->drawing;
        lua_pushvalue(L, index);
        lua_pushinteger(L, label);
        lua_rawset(L, -3);
    }
    lua_pop(L, 1);
    return (uint64_t)label;
}

const char *text_push_label(lua_State *L, int index) {
    char text[24];
    snprintf(text, sizeof text, "0x%08" PRIx64, label_of(L, lua_absindex(L, index)));
    return lua_pushstring(L, text);
}

static bool would_show_address(lua_State *L, int index) {
    int type = lua_type(L, index);
    if (type < LUA_TTABLE && type != LUA_TLIGHTUSERDATA) return false;
    if (luaL_getmetafield(L, index, "__tostring") == LUA_TNIL) return true;
    lua_pop(L, 1);
    return false;
}

const char *vm_tolstring(lua_State *L, int index, size_t *size) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, 5, NULL);
    if (!would_show_address(L, index)) return luaL_tolstring(L, index, size);
    int name_type = luaL_getmetafield(L, index, "__name");
    if (name_type != LUA_TSTRING) {
        if (name_type != LUA_TNIL) lua_pop(L, 1);
        lua_pushstring(L, luaL_typename(L, index));
    }
    lua_pushliteral(L, ": ");
    text_push_label(L, index);
    lua_concat(L, 3);
    return lua_tolstring(L, -1, size);
}
