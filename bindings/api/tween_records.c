#include "bindings/api/tween_records.h"

#include "bindings/script/persist.h"

/* Pushes the table that `parent` holds under the key on top, which it replaces. */
static void replace_with_branch(lua_State *L, int parent) {
    lua_pushvalue(L, -1);
    if (lua_rawget(L, parent) != LUA_TTABLE) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -2);
        lua_pushvalue(L, -2);
        lua_rawset(L, parent);
    }
    lua_replace(L, -2);
}

bool tween_records_push(lua_State *L, int target) {
    push_root(L, ROOT_TWEENS);
    bool found = lua_rawgeti(L, -1, 0) == LUA_TTABLE;
    if (found) {
        lua_pushvalue(L, target);
        found = lua_rawget(L, -2) == LUA_TTABLE;
        lua_replace(L, -2);
    }
    lua_replace(L, -2);
    return found;
}

void tween_record_cancel(lua_State *L, int record) {
    int top = lua_gettop(L);
    lua_rawgeti(L, record, TWEEN_TARGET);
    if (tween_records_push(L, top + 1) && lua_rawgeti(L, record, TWEEN_FIELD) == LUA_TSTRING) {
        lua_pushnil(L);
        lua_rawset(L, top + 2);
        lua_pushnil(L);
        if (!lua_next(L, top + 2)) {
            push_root(L, ROOT_TWEENS);
            lua_rawgeti(L, -1, 0);
            lua_pushvalue(L, top + 1);
            lua_pushnil(L);
            lua_rawset(L, -3);
        }
    }
    lua_pushboolean(L, false);
    lua_rawseti(L, record, TWEEN_TARGET);
    lua_settop(L, top);
}

void tween_record_add(lua_State *L, int record) {
    int top = lua_gettop(L);
    push_root(L, ROOT_TWEENS);
    lua_pushvalue(L, record);
    lua_rawseti(L, top + 1, (lua_Integer)lua_rawlen(L, top + 1) + 1);
    lua_pushinteger(L, 0);
    replace_with_branch(L, top + 1);
    lua_rawgeti(L, record, TWEEN_TARGET);
    replace_with_branch(L, top + 2);
    lua_rawgeti(L, record, TWEEN_FIELD);
    lua_pushvalue(L, -1);
    if (lua_rawget(L, top + 3) == LUA_TTABLE) {
        lua_pushboolean(L, false);
        lua_rawseti(L, -2, TWEEN_TARGET);
    }
    lua_copy(L, record, -1);
    lua_rawset(L, top + 3);
    lua_settop(L, top);
}
