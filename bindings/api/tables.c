/* An API table holds its functions itself, and reaches its fields through its metatable, whose
 * functions have two upvalues: the table's name, and its ApiFields by name. A getter that has a
 * `set_` function is kept with the fields, so that `camera.zoom = 2` does not quietly replace it.
 */
#include "bindings/api/tables.h"

#include "bindings/host.h"

#include <string.h>

static const char FIELDS_KEY = 0;

void offer_keys(lua_State *L, int index, Suggestion *suggestion) {
    index = lua_absindex(L, index);
    size_t count = vm_push_keys(L, index);
    for (size_t i = 1; i <= count; i++) {
        if (lua_rawgeti(L, -1, (lua_Integer)i) == LUA_TSTRING)
            suggestion_offer(suggestion, lua_tostring(L, -1));
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static const char *table_name(lua_State *L) {
    return lua_tostring(L, lua_upvalueindex(1));
}

/* Pushes an ApiField, a getter or nil, and returns its type. */
static int push_member(lua_State *L) {
    lua_pushvalue(L, 2);
    return lua_rawget(L, lua_upvalueindex(2));
}

static int raise_unknown_field(lua_State *L) {
    Suggestion suggestion = {.wrong = vm_tolstring(L, 2, NULL)};
    offer_keys(L, 1, &suggestion);
    offer_keys(L, lua_upvalueindex(2), &suggestion);
    return luaL_error(L, "%s has no '%s'%s", table_name(L), suggestion.wrong,
                      suggestion_text(&suggestion));
}

static int l_table_index(lua_State *L) {
    if (push_member(L) == LUA_TFUNCTION) return 1;
    const ApiField *field = lua_touserdata(L, -1);
    if (!field) return raise_unknown_field(L);
    if (field->held)
        tvalue_push(L, field->held(L));
    else
        field->get(L);
    return 1;
}

static int short_table_index(Call call) {
    const Table *members = tvalue_to_table(call_upvalue(call, 2));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it was pushed as a pointer
    const ApiField *field = (ApiField *)tvalue_to_id(table_field(members, call_argument(call, 2)));
    if (!field || !field->held) return DECLINED;
    call_give(call, 1, field->held(call.L));
    return 1;
}

static int replace_getter(lua_State *L) {
    const char *name = lua_tostring(L, 2);
    if (!lua_isfunction(L, 3))
        return luaL_error(L, "%s.%s is a function (did you mean %s.set_%s?)", table_name(L), name,
                          table_name(L), name);
    lua_settop(L, 3);
    lua_rawset(L, 1);
    return 0;
}

static int l_table_newindex(lua_State *L) {
    if (push_member(L) == LUA_TFUNCTION) return replace_getter(L);
    const ApiField *field = lua_touserdata(L, -1);
    if (!field) return raise_unknown_field(L);
    if (!field->set) return luaL_error(L, "%s.%s is read-only", table_name(L), field->name);
    if (bound_world(L)->drawing)
        raise_drawing(L, lua_pushfstring(L, "setting %s.%s", table_name(L), field->name));
    field->set(L);
    return 0;
}

/* What `pairs` and `next` walk: a copy with the getters, and the fields as they are now. */
static int l_whole_table(lua_State *L) {
    lua_settop(L, 1);
    lua_newtable(L);
    copy_fields(L, 1, 2);
    for (lua_pushnil(L); lua_next(L, lua_upvalueindex(2)); lua_settop(L, 3)) {
        lua_pushvalue(L, 3);
        lua_pushvalue(L, 3);
        lua_gettable(L, 1);
        lua_rawset(L, 2);
    }
    return 1;
}

static int l_table_pairs(lua_State *L) {
    l_whole_table(L);
    lua_replace(L, 1);
    return vm_raw_pairs(L);
}

static bool has_setter(const luaL_Reg *functions, const char *name) {
    size_t prefix = strlen("set_");
    for (const luaL_Reg *each = functions; each->name; each++)
        if (!strncmp(each->name, "set_", prefix) && !strcmp(each->name + prefix, name)) return true;
    return false;
}

void push_api_table(lua_State *L, const char *name, const luaL_Reg *functions,
                    const ApiField *fields) {
    static const luaL_Reg METAMETHODS[] = {{"__index", l_table_index},
                                           {"__newindex", l_table_newindex},
                                           {"__pairs", l_table_pairs},
                                           {0}};
    lua_newtable(L);
    int table = lua_gettop(L);
    lua_newtable(L);
    lua_pushstring(L, name);
    lua_newtable(L);
    for (const luaL_Reg *each = functions; each->name; each++) {
        lua_pushcfunction(L, each->func);
        lua_setfield(L, has_setter(functions, each->name) ? -2 : table, each->name);
    }
    for (const ApiField *field = fields; field && field->name; field++) {
        lua_pushlightuserdata(L, (void *)field);
        lua_setfield(L, -2, field->name);
    }
    lua_pushvalue(L, -1);
    lua_rawsetp(L, -4, &FIELDS_KEY);
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -2);
    lua_pushcclosure(L, l_whole_table, 2);
    lua_rawsetp(L, -4, &VM_WHOLE_TABLE_KEY);
    luaL_setfuncs(L, METAMETHODS, 2);
    vm_add_shortcut(L, l_table_index, short_table_index);
    lua_setmetatable(L, -2);
}

bool push_api_fields(lua_State *L, int index) {
    if (!lua_getmetatable(L, index)) return false;
    bool found = lua_rawgetp(L, -1, &FIELDS_KEY) == LUA_TTABLE;
    lua_remove(L, -2);
    if (!found) lua_pop(L, 1);
    return found;
}
