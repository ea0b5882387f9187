/* `pairs` and `next` in the order of keys.h. As in plain Lua, a traversal has no state but the
 * table and the last key. */
#include "bindings/vm/internal.h"
#include "bindings/vm/key_order.h"

const char VM_WHOLE_TABLE_KEY = 0;

static Table *check_table_and_key(lua_State *L) {
    Table *table = table_of_two_arguments(L);
    if (table) return table;
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    return table_of_two_arguments(L);
}

int vm_raw_next(lua_State *L) {
    return key_order_push_next(L, check_table_and_key(L));
}

static void make_whole(lua_State *L) {
    lua_getmetatable(L, 1);
    if (lua_rawgetp(L, -1, &VM_WHOLE_TABLE_KEY) == LUA_TFUNCTION) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 1);
        lua_replace(L, 1);
    }
    lua_settop(L, 2);
}

static int l_next(lua_State *L) {
    if (table_has_metatable(check_table_and_key(L))) make_whole(L);
    return vm_raw_next(L);
}

static int return_traversal(lua_State *L, lua_CFunction iterator) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_pushcfunction(L, iterator);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

int vm_raw_pairs(lua_State *L) {
    return return_traversal(L, vm_raw_next);
}

static int return_three(lua_State *L, int status, lua_KContext context) {
    (void)L;
    (void)status;
    (void)context;
    return 3;
}

static int l_pairs(lua_State *L) {
    if (luaL_getmetafield(L, 1, "__pairs") == LUA_TNIL) return return_traversal(L, l_next);
    lua_pushvalue(L, 1);
    lua_callk(L, 1, 3, 0, return_three);
    return 3;
}

void pairs_open(lua_State *L) {
    static const luaL_Reg functions[] = {{"pairs", l_pairs}, {"next", l_next}, {NULL, NULL}};
    vm_of(L)->key_orders = key_orders_create(L);
    luaL_setfuncs(L, functions, 0);
}
