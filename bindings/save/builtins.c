/* The engine's own functions have names too. Only those that a script can come by are listed, so
 * that an edited save cannot hand it one that trusts its arguments. */
#include "bindings/api/references.h"
#include "bindings/api/tables.h"
#include "bindings/save/state.h"

/* Adds the functions in the table on top, which it pops. */
static void add_functions(lua_State *L, int builtins, const char *owner) {
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING || !lua_isfunction(L, -1)) continue;
        lua_pushfstring(L, "%s.%s", owner, lua_tostring(L, -2));
        lua_pushvalue(L, -2);
        lua_rawset(L, builtins);
    }
    lua_pop(L, 1);
}

static void add_libraries(lua_State *L, int builtins, int globals) {
    lua_pushvalue(L, globals);
    add_functions(L, builtins, "_G");
    for (lua_pushnil(L); lua_next(L, globals);) {
        const char *library = lua_tostring(L, -2);
        if (lua_istable(L, -1) && push_api_fields(L, -1)) add_functions(L, builtins, library);
        if (lua_istable(L, -1))
            add_functions(L, builtins, library);
        else
            lua_pop(L, 1);
    }
}

static void add_methods(lua_State *L, int builtins) {
    push_kept(L, host_of(L)->actor_methods);
    add_functions(L, builtins, "ActorId");
    push_new_class(L);
    add_functions(L, builtins, "Component");
    array_each (type, &bound_world(L)->types) {
        if (!(*type)->schema) continue;
        push_reference_methods(L, *type);
        add_functions(L, builtins, (*type)->name);
    }
}

/* What calls return, and no table holds. */
static const char RETURNED[] =
    "local _ENV, raw_next, handler = ...\n"
    "return { ipairs = ipairs {}, pairs = pairs {}, raw_next = raw_next, handler = handler,\n"
    "  codes = utf8.codes '', lax_codes = utf8.codes('', true),\n"
    "  gmatch = string.gmatch('', ''), wrap = coroutine.wrap(print) }";

static void push_returned(lua_State *L, int globals) {
    luaL_loadstring(L, RETURNED);
    lua_pushvalue(L, globals);
    lua_pushcfunction(L, vm_raw_next);
    lua_pushnil(L);
    vm_wrap_error_handler(L);
    lua_call(L, 3, 1);
}

void builtins_open(lua_State *L, SaveState *state) {
    lua_newtable(L);
    int builtins = lua_gettop(L);
    vm_push_shared(L);
    add_libraries(L, builtins, builtins + 1);
    add_methods(L, builtins);
    push_returned(L, builtins + 1);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (raw_at(L, -1).tag == RAW_C_FUNCTION)
            raw_set_field(L, raw_at(L, builtins), raw_at(L, -2), raw_at(L, -1));
    }
    state->makers = keep(L);
    lua_settop(L, builtins);
    state->builtins = keep(L);
}

static lua_CFunction function_of(lua_State *L, Raw closure) {
    raw_push(L, closure);
    lua_CFunction function = lua_tocfunction(L, -1);
    lua_pop(L, 1);
    return function;
}

Raw builtins_maker_of(lua_State *L, const SaveState *state, Raw closure) {
    lua_CFunction function = function_of(L, closure);
    TablePlaces places = table_places(raw_pointer(raw_kept(L, state->makers)));
    for (uint32_t place = 0; place < places.count; place++)
        if (place_is_filled(places, place) &&
            function_of(L, raw_of(place_value(places, place))) == function)
            return place_key(places, place);
    return RAW_NONE;
}

bool builtins_push_made(lua_State *L, const SaveState *state, Raw name) {
    Raw example = table_get(raw_pointer(raw_kept(L, state->makers)), name);
    if (example.tag != RAW_C_CLOSURE) return false;
    for (int i = 0; i < closure_upvalue_count(example); i++)
        lua_pushnil(L);
    lua_pushcclosure(L, function_of(L, example), closure_upvalue_count(example));
    return true;
}
