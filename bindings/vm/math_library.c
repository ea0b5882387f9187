/* math.random on the owner's generator, whose state goes into saves. */
#include "bindings/vm/internal.h"

static Random *current_random(lua_State *L) {
    Vm *vm = vm_of(L);
    return vm->randoms[vm->drawing];
}

static int l_random(lua_State *L) {
    Random *random = current_random(L);
    int count = lua_gettop(L);
    if (count == 0) {
        lua_pushnumber(L, random_fraction(random));
        return 1;
    }
    if (count > 2) return luaL_error(L, "wrong number of arguments");
    lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1;
    lua_Integer high = luaL_checkinteger(L, count);
    if (count == 1 && high == 0) {
        lua_pushinteger(L, (lua_Integer)random_next(random));
        return 1;
    }
    luaL_argcheck(L, low <= high, count, "interval is empty");
    uint64_t drawn = (uint64_t)low + random_up_to(random, (uint64_t)high - (uint64_t)low);
    lua_pushinteger(L, (lua_Integer)drawn);
    return 1;
}

/* With no seed Lua would take one from the clock. The game has its seed already. */
static int l_randomseed(lua_State *L) {
    if (lua_isnone(L, 1)) return 0;
    int is_whole;
    union {
        lua_Integer whole;
        lua_Number fraction;
    } seed = {.whole = lua_tointegerx(L, 1, &is_whole)};
    if (!is_whole) seed.fraction = luaL_checknumber(L, 1);
    uint64_t more = (uint64_t)luaL_optinteger(L, 2, 0);
    *current_random(L) = random_seeded((uint64_t)seed.whole ^ (more << 32 | more >> 32));
    return 0;
}

void math_library_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"random", l_random},
        {"randomseed", l_randomseed},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
    math_shortcuts_open(L);
}
