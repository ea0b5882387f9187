/* An API table holds its functions itself, and reaches its fields through its metatable, whose
 * functions have two upvalues: the table's name, and its ApiFields by name. */
#include "bindings/api/tables.h"

#include "bindings/host.h"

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

static const ApiField *find_field(lua_State *L) {
    lua_pushvalue(L, 2);
    lua_rawget(L, lua_upvalueindex(2));
    const ApiField *field = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return field;
}

static int raise_unknown_field(lua_State *L) {
    Suggestion suggestion = {.wrong = vm_tolstring(L, 2, NULL)};
    offer_keys(L, 1, &suggestion);
    offer_keys(L, lua_upvalueindex(2), &suggestion);
    return luaL_error(L, "%s has no '%s'%s", table_name(L), suggestion.wrong,
                      suggestion_text(&suggestion));
}

static int l_table_index(lua_State *L) {
    const ApiField *field = find_field(L);
    if (!field) return raise_unknown_field(L);
    field->get(L);
    return 1;
}

static int l_table_newindex(lua_State *L) {
    const ApiField *field = find_field(L);
    if (!field) return raise_unknown_field(L);
    if (!field->set) return luaL_error(L, "%s.%s is read-only", table_name(L), field->name);
    if (bound_world(L)->drawing)
        raise_drawing(L, lua_pushfstring(L, "setting %s.%s", table_name(L), field->name));
    field->set(L);
    return 0;
}

void push_api_table(lua_State *L, const char *name, const luaL_Reg *functions,
                    const ApiField *fields) {
    static const luaL_Reg METAMETHODS[] = {
        {"__index", l_table_index}, {"__newindex", l_table_newindex}, {0}};
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    lua_newtable(L);
    lua_pushstring(L, name);
    lua_newtable(L);
    for (const ApiField *field = fields; field && field->name; field++) {
        lua_pushlightuserdata(L, (void *)field);
        lua_setfield(L, -2, field->name);
    }
    lua_pushvalue(L, -1);
    lua_rawsetp(L, -4, &FIELDS_KEY);
    luaL_setfuncs(L, METAMETHODS, 2);
    lua_setmetatable(L, -2);
}

bool push_api_fields(lua_State *L, int index) {
    if (!lua_getmetatable(L, index)) return false;
    bool found = lua_rawgetp(L, -1, &FIELDS_KEY) == LUA_TTABLE;
    lua_remove(L, -2);
    if (!found) lua_pop(L, 1);
    return found;
}
