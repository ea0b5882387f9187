/* A stable table.sort, and the table functions whose loops a script can make endless with a huge
 * range or __len. */
#include <limits.h>
#include <string.h>

#include "base/sort.h"
#include "bindings/vm/internal.h"

/* Arrays up to this long are sorted without allocating. */
enum { SHORT_ARRAY = 64 };

/* Like Lua's own functions, these also take a userdata that acts as a table. */
static void check_table(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TUSERDATA) luaL_checktype(L, index, LUA_TTABLE);
}

static lua_Integer check_length(lua_State *L) {
    check_table(L, 1);
    return luaL_len(L, 1);
}

/* Copies `count` elements of the table at 1, in the direction that is safe if they overlap. */
static void move_elements(lua_State *L, lua_Integer from, lua_Integer count, int target,
                          lua_Integer to) {
    bool backwards = to > from && to <= from + (count - 1) && lua_rawequal(L, 1, target);
    for (lua_Integer i = 0; i < count; i++) {
        guard_watch_time(L);
        lua_Integer offset = backwards ? count - 1 - i : i;
        lua_geti(L, 1, from + offset);
        lua_seti(L, target, to + offset);
    }
}

static int l_insert(lua_State *L) {
    lua_Integer length = check_length(L);
    luaL_argcheck(L, length < LUA_MAXINTEGER, 1, "array too big");
    lua_Integer position = length + 1;
    if (lua_gettop(L) == 3) {
        position = luaL_checkinteger(L, 2);
        luaL_argcheck(L, position >= 1 && position <= length + 1, 2, "position out of bounds");
        move_elements(L, position, length + 1 - position, 1, position + 1);
    } else if (lua_gettop(L) != 2) {
        return luaL_error(L, "wrong number of arguments to 'insert'");
    }
    lua_seti(L, 1, position);
    return 0;
}

static int l_remove(lua_State *L) {
    lua_Integer length = check_length(L);
    lua_Integer position = luaL_optinteger(L, 2, length);
    luaL_argcheck(L, position == length || (position >= 1 && position - 1 <= length), 2,
                  "position out of bounds");
    lua_geti(L, 1, position);
    if (position < length) {
        move_elements(L, position + 1, length - position, 1, position);
        position = length;
    }
    lua_pushnil(L);
    lua_seti(L, 1, position);
    return 1;
}

static int l_move(lua_State *L) {
    lua_Integer first = luaL_checkinteger(L, 2);
    lua_Integer last = luaL_checkinteger(L, 3);
    lua_Integer to = luaL_checkinteger(L, 4);
    int target = lua_isnoneornil(L, 5) ? 1 : 5;
    check_table(L, 1);
    check_table(L, target);
    if (first <= last) {
        luaL_argcheck(L, first > 0 || last < LUA_MAXINTEGER + first, 3,
                      "too many elements to move");
        lua_Integer count = last - first + 1;
        luaL_argcheck(L, to <= LUA_MAXINTEGER - count + 1, 4, "destination wrap around");
        move_elements(L, first, count, target, to);
    }
    lua_pushvalue(L, target);
    return 1;
}

/* ---- table.sort ----
 * The values are copied aside and their places are sorted, so an error in a comparison leaves the
 * array as it was. The comparison, or nil, is at index 2. */

typedef struct {
    lua_State *L;
    bool has_comparison;
    bool on_stack; /* a value's place is its stack index; otherwise its key in the table at 3 */
} Sorting;

static void push_place(const Sorting *sorting, uint32_t place) {
    if (sorting->on_stack) {
        lua_pushvalue(sorting->L, (int)place);
    } else {
        lua_rawgeti(sorting->L, 3, place);
    }
}

static bool place_before(const void *a, const void *b, const void *context) {
    const Sorting *sorting = context;
    lua_State *L = sorting->L;
    if (sorting->has_comparison) lua_pushvalue(L, 2);
    push_place(sorting, *(const uint32_t *)a);
    push_place(sorting, *(const uint32_t *)b);
    if (!sorting->has_comparison) {
        vm_check_time(L);
        bool less = lua_compare(L, -2, -1, LUA_OPLT);
        lua_pop(L, 2);
        return less;
    }
    lua_call(L, 2, 1);
    bool less = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return less;
}

static int l_sort(lua_State *L) {
    lua_Integer length = check_length(L);
    if (!lua_isnoneornil(L, 2)) luaL_checktype(L, 2, LUA_TFUNCTION);
    if (length < 2) return 0;
    luaL_argcheck(L, length < INT_MAX, 1, "array too big");
    lua_settop(L, 2);
    size_t count = (size_t)length;
    Sorting sorting = {L, !lua_isnil(L, 2), count <= SHORT_ARRAY};
    uint32_t short_places[SHORT_ARRAY + SHORT_ARRAY / 2];
    uint32_t *places = short_places;
    if (sorting.on_stack) {
        luaL_checkstack(L, SHORT_ARRAY + 4, NULL);
    } else {
        lua_createtable(L, (int)count, 0);
        places = lua_newuserdatauv(L, (count + count / 2) * sizeof *places, 0);
    }
    for (uint32_t i = 0; i < count; i++) {
        lua_geti(L, 1, i + 1);
        places[i] = sorting.on_stack ? (uint32_t)lua_gettop(L) : i + 1;
        if (!sorting.on_stack) lua_rawseti(L, 3, i + 1);
    }
    merge_sort(places, count, (SortOrder){sizeof *places, place_before, &sorting, places + count});
    for (uint32_t i = 0; i < count; i++) {
        push_place(&sorting, places[i]);
        lua_seti(L, 1, i + 1);
    }
    return 0;
}

void table_library_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"insert", l_insert}, {"move", l_move}, {"remove", l_remove},
        {"sort", l_sort},     {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
