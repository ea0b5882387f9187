/* Deep copies of tables, for packages' globals and for components' vars. */
#include "base/value.h"
#include "bindings/vm/internal.h"

enum { MAX_ITEMS = 1000000, SLOTS_PER_LEVEL = 8 };

typedef struct {
    int copies; /* a table from each original to its copy, or zero to copy one each time it is met
                 */
    int depth;
    size_t items;
} Copying;

static bool copy_top(lua_State *L, Copying *copying);

static void share_metatable(lua_State *L, int original, bool hidden) {
    if (!lua_getmetatable(L, original)) return;
    if (hidden) {
        lua_pushliteral(L, "__metatable");
        lua_pushboolean(L, false);
        lua_rawset(L, -3);
    }
    if (hidden || !vm_metatable_problem(L, -1)) lua_setmetatable(L, original + 1);
}

/* Pushes the copy, just above the original, and then whatever it needed. */
static bool push_copy(lua_State *L, int original, Copying *copying) {
    size_t count = vm_push_keys(L, original);
    size_t length = lua_rawlen(L, original) == count ? count : 0;
    lua_createtable(L, (int)length, (int)(count - length));
    lua_insert(L, original + 1);
    if (copying->copies) {
        lua_pushvalue(L, original);
        lua_pushvalue(L, original + 1);
        lua_rawset(L, copying->copies);
    }
    copying->items += count;
    /* In order, because the order in which tables are made is their order as keys. */
    for (size_t i = 1; i <= count; i++) {
        lua_rawgeti(L, original + 2, (lua_Integer)i);
        lua_pushvalue(L, -1);
        lua_rawget(L, original);
        if (!copy_top(L, copying)) return false;
        lua_rawset(L, original + 1);
    }
    share_metatable(L, original, copying->copies != 0);
    return true;
}

static bool push_earlier_copy(lua_State *L, int original, const Copying *copying) {
    if (!copying->copies) return false;
    lua_pushvalue(L, original);
    if (lua_rawget(L, copying->copies) != LUA_TNIL) return true;
    lua_pop(L, 1);
    return false;
}

static bool copy_top(lua_State *L, Copying *copying) {
    if (!lua_istable(L, -1)) return true;
    int original = lua_gettop(L);
    bool fine = ++copying->depth < VALUE_MAX_DEPTH && copying->items <= MAX_ITEMS &&
                lua_checkstack(L, SLOTS_PER_LEVEL) &&
                (push_earlier_copy(L, original, copying) || push_copy(L, original, copying));
    copying->depth--;
    lua_settop(L, fine ? original + 1 : original);
    if (!fine) lua_pushnil(L);
    lua_replace(L, original);
    return fine;
}

bool vm_replace_with_copy(lua_State *L) {
    vm_lift_cap(vm_of(L));
    bool fine = copy_top(L, &(Copying){0});
    vm_restore_cap(vm_of(L));
    return fine;
}

void copy_for_package(lua_State *L) {
    lua_newtable(L);
    lua_insert(L, -2);
    copy_top(L, &(Copying){.copies = lua_gettop(L) - 1});
    lua_remove(L, -2);
}
