/* `pairs` and `next` in the order of keys.h. A traversal sorts the keys once and walks that
 * snapshot, skipping those that have been cleared since. An array needs no snapshot. */
#include "bindings/vm/internal.h"
#include "bindings/vm/keys.h"

/* Up to this many keys are sorted on the stack and kept as upvalues of the iterator. */
enum { FEW_KEYS = 32 };

/* Up to this many keys, `next` looks at them all each time and keeps nothing. */
enum { FEW_KEYS_FOR_NEXT = 6 };

/* The length of the table if its keys are exactly 1 to that length, else -1. */
static lua_Integer array_length(lua_State *L, int table) {
    lua_Integer length = (lua_Integer)lua_rawlen(L, table);
    lua_Integer count = 0;
    lua_pushnil(L);
    while (lua_next(L, table)) {
        lua_Integer key = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
        lua_pop(L, 1);
        if (key < 1 || key > length) {
            lua_pop(L, 1);
            return -1;
        }
        count++;
    }
    return count == length ? length : -1;
}

size_t vm_push_keys(lua_State *L, int index) {
    int table = lua_absindex(L, index);
    luaL_checkstack(L, 6, NULL);
    size_t room = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        room++;
    }
    lua_createtable(L, (int)room, 0);
    lua_createtable(L, (int)room, 0);
    int unsorted = lua_gettop(L);
    Key *keys = lua_newuserdatauv(L, (room + room / 2) * sizeof *keys, 0);

    /* A weak table may have lost keys to those allocations. */
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, table); count++) {
        lua_copy(L, -2, -1);
        keys[count] = key_read(L, -1);
        keys[count].place = (uint32_t)count + 1;
        lua_rawseti(L, unsorted, (lua_Integer)count + 1);
    }
    keys_sort(keys, count, keys + room);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, unsorted, keys[i].place);
        lua_rawseti(L, unsorted - 1, (lua_Integer)i + 1);
    }
    lua_pop(L, 2);
    return count;
}

/* With a key on top, pushes its value in the table at 1. If it has none, pops the key. */
static bool push_value_if_present(lua_State *L) {
    lua_pushvalue(L, -1);
    if (lua_rawget(L, 1) != LUA_TNIL) return true;
    lua_pop(L, 2);
    return false;
}

/* Pushes the first key and value still present after `*position` in a snapshot, and moves on. */
static bool advance(lua_State *L, int snapshot, lua_Integer *position) {
    while (lua_rawgeti(L, snapshot, ++*position) != LUA_TNIL) {
        if (push_value_if_present(L)) return true;
    }
    return false;
}

static int finish(lua_State *L) {
    lua_pushnil(L);
    return 1;
}

/* ---- pairs ---- */

/* Upvalue: the length. */
static int iterate_array(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_Integer length = lua_tointeger(L, lua_upvalueindex(1));
    lua_Integer key = lua_tointeger(L, 2);
    while (key >= 0 && key < length) {
        lua_pushinteger(L, ++key);
        if (lua_rawgeti(L, 1, key) != LUA_TNIL) return 2;
        lua_pop(L, 2);
    }
    return finish(L);
}

/* A nil key starts again, as it would with `next`. */
static lua_Integer iterator_position(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    return lua_isnoneornil(L, 2) ? 0 : lua_tointeger(L, lua_upvalueindex(1));
}

static int yield_pair(lua_State *L, lua_Integer position) {
    lua_pushinteger(L, position);
    lua_replace(L, lua_upvalueindex(1));
    return 2;
}

/* Upvalues: the position, then each key. */
static int iterate_few(lua_State *L) {
    int position = (int)iterator_position(L);
    while (!lua_isnone(L, lua_upvalueindex(++position + 1))) {
        lua_pushvalue(L, lua_upvalueindex(position + 1));
        if (push_value_if_present(L)) return yield_pair(L, position);
    }
    return finish(L);
}

/* Upvalues: the position and the snapshot. */
static int iterate_many(lua_State *L) {
    lua_Integer position = iterator_position(L);
    return advance(L, lua_upvalueindex(2), &position) ? yield_pair(L, position) : finish(L);
}

/* False, pushing nothing, if the table at 1 has more than a few keys. */
static bool push_iterator_of_few(lua_State *L) {
    Key keys[FEW_KEYS + FEW_KEYS / 2];
    luaL_checkstack(L, 2 * FEW_KEYS + 4, NULL);
    int top = lua_gettop(L);
    int count = 0;
    for (lua_pushnil(L); lua_next(L, 1); count++) {
        if (count == FEW_KEYS) {
            lua_settop(L, top);
            return false;
        }
        lua_copy(L, -2, -1);
        keys[count] = key_read(L, -1);
        keys[count].place = (uint32_t)(top + count + 1);
    }
    keys_sort(keys, (size_t)count, keys + FEW_KEYS);
    lua_pushinteger(L, 0);
    for (int i = 0; i < count; i++) {
        lua_pushvalue(L, (int)keys[i].place);
    }
    lua_pushcclosure(L, iterate_few, count + 1);
    return true;
}

static int return_three(lua_State *L, int status, lua_KContext context) {
    (void)L;
    (void)status;
    (void)context;
    return 3;
}

static int l_pairs(lua_State *L) {
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_callk(L, 1, 3, 0, return_three);
        return 3;
    }
    return vm_raw_pairs(L);
}

int vm_raw_pairs(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_Integer length = array_length(L, 1);
    if (length >= 0) {
        lua_pushinteger(L, length);
        lua_pushcclosure(L, iterate_array, 1);
    } else if (!push_iterator_of_few(L)) {
        lua_pushinteger(L, 0);
        vm_push_keys(L, 1);
        lua_pushcclosure(L, iterate_many, 2);
    }
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

/* ---- next ----
 * It has no iterator to hold a snapshot, so the VM holds one for each large table being walked,
 * with the position at index 0. None outlasts the script's call, so none is ever out of date in a
 * way that depends on what else has run. */

void pairs_forget_traversals(lua_State *L) {
    Vm *vm = vm_of(L);
    if (!vm->traversals_call) return;
    vm->traversals_call = 0;
    lua_pushboolean(L, false);
    lua_rawseti(L, LUA_REGISTRYINDEX, vm->slots.traversals);
}

static bool keeps_traversals(const Vm *vm) {
    return vm->traversals_call && vm->traversals_call == vm->calls;
}

/* Pushes the snapshot of the table at 1, if there is one. */
static bool push_traversal(lua_State *L) {
    if (!keeps_traversals(vm_of(L))) return false;
    lua_rawgeti(L, LUA_REGISTRYINDEX, vm_of(L)->slots.traversals);
    lua_pushvalue(L, 1);
    if (lua_rawget(L, -2) != LUA_TNIL) return true;
    lua_pop(L, 2);
    return false;
}

/* Keeps the value on top, a snapshot or nil, for the table at 1. */
static void set_traversal(lua_State *L) {
    Vm *vm = vm_of(L);
    if (!keeps_traversals(vm)) {
        if (lua_isnil(L, -1)) return;
        push_weak_table(L, "k");
        lua_rawseti(L, LUA_REGISTRYINDEX, vm->slots.traversals);
        vm->traversals_call = vm->calls;
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, vm->slots.traversals);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

/* Leaves at index 3 the least key after `after`, or nil. False if there are over `most` keys. */
static bool scan_for_next(lua_State *L, const Key *after, size_t most) {
    lua_settop(L, 2);
    lua_pushnil(L);
    Key least = {0};
    bool found = false;
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        if (count++ == most) return false;
        Key key = key_read(L, -2);
        if ((after && !key_before(after, &key)) || (found && !key_before(&key, &least))) continue;
        least = key;
        found = true;
        lua_copy(L, -2, 3);
    }
    return true;
}

/* How many keys of the snapshot come no later than the key at index 2. */
static lua_Integer find_position(lua_State *L, int snapshot) {
    lua_rawgeti(L, snapshot, 0);
    lua_Integer last = lua_tointeger(L, -1);
    lua_rawgeti(L, snapshot, last);
    bool is_where_we_left = lua_rawequal(L, -1, 2);
    lua_pop(L, 2);
    if (is_where_we_left) return last;

    Key wanted = key_read(L, 2);
    lua_Integer low = 0, high = (lua_Integer)lua_rawlen(L, snapshot);
    while (low < high) {
        lua_Integer middle = (low + high + 1) / 2;
        lua_rawgeti(L, snapshot, middle);
        Key key = key_read(L, -1);
        lua_pop(L, 1);
        if (key_before(&wanted, &key)) {
            high = middle - 1;
        } else {
            low = middle;
        }
    }
    return low;
}

static int return_scanned(lua_State *L) {
    lua_settop(L, 3);
    return !lua_isnil(L, 3) && push_value_if_present(L) ? 2 : finish(L);
}

const char VM_WHOLE_TABLE_KEY = 0;

static void make_whole(lua_State *L) {
    if (!lua_getmetatable(L, 1)) return;
    if (lua_rawgetp(L, -1, &VM_WHOLE_TABLE_KEY) == LUA_TFUNCTION) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 1);
        lua_replace(L, 1);
    }
    lua_settop(L, 2);
}

static int l_next(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    make_whole(L);
    if (lua_isnil(L, 2)) {
        set_traversal(L);
        scan_for_next(L, NULL, SIZE_MAX);
        return return_scanned(L);
    }
    if (!push_traversal(L)) {
        Key after = key_read(L, 2);
        if (scan_for_next(L, &after, FEW_KEYS_FOR_NEXT)) return return_scanned(L);
        vm_push_keys(L, 1);
        set_traversal(L);
    }
    int snapshot = lua_gettop(L);
    lua_Integer position = find_position(L, snapshot);
    if (advance(L, snapshot, &position)) {
        lua_pushinteger(L, position);
        lua_rawseti(L, snapshot, 0);
        return 2;
    }
    lua_pushnil(L);
    set_traversal(L);
    return 1;
}

void pairs_open(lua_State *L) {
    static const luaL_Reg functions[] = {{"pairs", l_pairs}, {"next", l_next}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
