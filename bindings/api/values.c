#include "bindings/api/values.h"

#include "bindings/host.h"
#include "bindings/vm/lua_private.h"

#include <math.h>

enum { MAX_ITEMS = 1000000, SLOTS_PER_LEVEL = 8 };

/* Bounds a walk over tables, which may hold themselves, or one table many times over. */
typedef struct {
    int depth;
    size_t items;
} Walk;

static bool walk_enter(lua_State *L, Walk *walk) {
    return ++walk->depth < VALUE_MAX_DEPTH && walk->items <= MAX_ITEMS &&
           lua_checkstack(L, SLOTS_PER_LEVEL);
}

/* ---- From Lua ---- */

static bool is_sequence(lua_State *L, int table, size_t count) {
    bool whole = true;
    for (size_t i = 1; whole && i <= count; i++) {
        whole = lua_rawgeti(L, table, (lua_Integer)i) != LUA_TNIL;
        lua_pop(L, 1);
    }
    return whole;
}

static bool read_value(lua_State *L, int index, Walk *walk, Value *value, Buffer *why);

static bool pop_value(lua_State *L, Walk *walk, Value *value, Buffer *why) {
    bool fine = read_value(L, lua_gettop(L), walk, value, why);
    lua_pop(L, 1);
    return fine;
}

static bool read_items(lua_State *L, int table, size_t count, Walk *walk, Value list, Buffer *why) {
    for (size_t i = 1; i <= count; i++) {
        Value item;
        lua_rawgeti(L, table, (lua_Integer)i);
        if (!pop_value(L, walk, &item, why)) return false;
        value_append(list, item);
    }
    return true;
}

static bool read_pairs(lua_State *L, int table, Walk *walk, Value pairs, Buffer *why) {
    size_t count = vm_push_keys(L, table);
    int keys = lua_gettop(L);
    bool fine = true;
    for (size_t i = 1; fine && i <= count; i++) {
        Value key = NIL_VALUE;
        Value item = NIL_VALUE;
        lua_rawgeti(L, keys, (lua_Integer)i);
        fine = read_value(L, keys + 1, walk, &key, why);
        lua_rawget(L, table);
        fine = fine && pop_value(L, walk, &item, why);
        value_put(pairs, key, item);
    }
    lua_settop(L, keys - 1);
    return fine;
}

static bool read_table(lua_State *L, int table, Walk *walk, Value *value, Buffer *why) {
    if (!walk_enter(L, walk)) {
        buffer_append_text(why, "is a table that holds itself, or is too deep or too large");
        return false;
    }
    size_t count = count_fields(L, table);
    walk->items += count;
    bool is_list = is_sequence(L, table, count);
    Value built = is_list ? value_list() : value_table();
    bool fine = is_list ? read_items(L, table, count, walk, built, why)
                        : read_pairs(L, table, walk, built, why);
    walk->depth--;
    if (fine)
        *value = built;
    else
        value_release(built);
    return fine;
}

static bool read_value(lua_State *L, int index, Walk *walk, Value *value, Buffer *why) {
    *value = NIL_VALUE;
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return true;
    case LUA_TBOOLEAN: *value = value_boolean(lua_toboolean(L, index)); return true;
    case LUA_TLIGHTUSERDATA: *value = value_actor(to_actor(L, index)); return true;
    case LUA_TNUMBER:
        *value = lua_isinteger(L, index) ? value_integer(lua_tointeger(L, index))
                                         : value_number(lua_tonumber(L, index));
        return true;
    case LUA_TSTRING:
        walk->items += lua_rawlen(L, index) / 64;
        if (walk->items > MAX_ITEMS) {
            buffer_append_text(why, "is too large");
            return false;
        }
        *value = value_string_bytes(lua_tostring(L, index), lua_rawlen(L, index));
        return true;
    case LUA_TTABLE: return read_table(L, index, walk, value, why);
    default:
        buffer_printf(why, "cannot %s a %s", walk->depth ? "hold" : "be", luaL_typename(L, index));
        return false;
    }
}

bool to_value(lua_State *L, int index, Value *value, Buffer *why) {
    vm_lift_cap(vm_of(L));
    bool fine = read_value(L, lua_absindex(L, index), &(Walk){0}, value, why);
    vm_restore_cap(vm_of(L));
    return fine;
}

bool to_property(lua_State *L, int index, const Property *property, Value *value, Buffer *why) {
    Value given;
    bool fine = to_value(L, index, &given, why) && property_accept(property, given, value, why);
    value_release(given);
    return fine;
}

Value check_property(lua_State *L, int index, const Property *property) {
    Value value = NIL_VALUE;
    Buffer *why = scratch_text(L);
    if (!to_property(L, index, property, &value, why))
        luaL_error(L, "%s %s", property->name, buffer_text(why));
    return value;
}

/* ---- To Lua ---- */

/* A whole number reads as it was written: 100, and not 100.0. */
static void push_number(lua_State *L, double number) {
    if (fabs(number) < 0x1p53 && number == floor(number) && (number != 0 || !signbit(number)))
        lua_pushinteger(L, (lua_Integer)number);
    else
        lua_pushnumber(L, number);
}

static void push_container(lua_State *L, Value value, void (*push_item)(lua_State *, Value)) {
    int count = (int)value_count(value);
    bool is_list = value.type == VALUE_LIST;
    lua_createtable(L, is_list ? count : 0, is_list ? 0 : count);
    if (!lua_checkstack(L, SLOTS_PER_LEVEL)) return;
    for (int i = 0; i < count; i++) {
        push_item(L, is_list ? value_integer(i + 1) : value_key(value, i));
        push_item(L, value_item(value, i));
        bool is_key = !lua_isnil(L, -2) && lua_rawequal(L, -2, -2);
        if (is_key)
            lua_rawset(L, -3);
        else
            lua_pop(L, 2);
    }
}

void push_value(lua_State *L, Value value) {
    switch (value.type) {
    case VALUE_NIL: lua_pushnil(L); break;
    case VALUE_BOOLEAN: lua_pushboolean(L, value.boolean); break;
    case VALUE_INTEGER: lua_pushinteger(L, value.integer); break;
    case VALUE_NUMBER: lua_pushnumber(L, value.number); break;
    case VALUE_ACTOR: push_actor(L, value.actor); break;
    case VALUE_STRING: lua_pushlstring(L, value.string->text, value.string->length); break;
    default: push_container(L, value, push_value);
    }
}

static void push_as_written(lua_State *L, Value value) {
    if (value.type == VALUE_NUMBER)
        push_number(L, value.number);
    else if (value.type == VALUE_LIST || value.type == VALUE_TABLE)
        push_container(L, value, push_as_written);
    else
        push_value(L, value);
}

static void push_path(lua_State *L, Value path) {
    size_t count = value_count(path) / 2;
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_createtable(L, 0, 2);
        push_as_written(L, value_item(path, 2 * i));
        set_raw(L, -2, host_of(L)->words.x);
        push_as_written(L, value_item(path, 2 * i + 1));
        set_raw(L, -2, host_of(L)->words.y);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

void push_property(lua_State *L, const Property *property, Value value) {
    if (property->type == PROPERTY_PATH && value.type == VALUE_LIST)
        push_path(L, value);
    else
        push_as_written(L, value);
}

/* ---- Comparing ---- */

static bool same_metatable(lua_State *L, int a, int b) {
    int top = lua_gettop(L);
    int count = lua_getmetatable(L, a) + lua_getmetatable(L, b);
    bool same = count == 0 || (count == 2 && lua_rawequal(L, -1, -2));
    lua_settop(L, top);
    return same;
}

static bool equal_at(lua_State *L, int a, int b, bool exactly, Walk *walk) {
    if (lua_rawequal(L, a, b)) return !exactly || lua_isinteger(L, a) == lua_isinteger(L, b);
    if (!lua_istable(L, a) || !lua_istable(L, b) || !walk_enter(L, walk)) return false;
    size_t count = count_fields(L, a);
    walk->items += count;
    if (count != count_fields(L, b) || (exactly && !same_metatable(L, a, b))) return false;
    int top = lua_gettop(L);
    bool equal = true;
    for (lua_pushnil(L); equal && lua_next(L, a); lua_pop(L, 2)) {
        lua_pushvalue(L, -2);
        lua_rawget(L, b);
        equal = equal_at(L, top + 2, top + 3, exactly, walk);
    }
    lua_settop(L, top);
    walk->depth--;
    return equal;
}

bool data_equal(lua_State *L, int a, int b, bool exactly) {
    return equal_at(L, lua_absindex(L, a), lua_absindex(L, b), exactly, &(Walk){0});
}

/* The value on top, which it pops. */
static bool pop_equals_written(lua_State *L, Value value) {
    int top = lua_gettop(L);
    if (value.type != VALUE_LIST && value.type != VALUE_TABLE) {
        push_as_written(L, value);
        bool equal = raw_at(L, top).tag == raw_at(L, -1).tag && lua_rawequal(L, top, -1);
        lua_settop(L, top - 1);
        return equal;
    }
    bool equal =
        lua_istable(L, top) && lua_checkstack(L, SLOTS_PER_LEVEL) && !lua_getmetatable(L, top);
    size_t count = 0;
    for (size_t i = 0; equal && i < value_count(value); i++) {
        push_as_written(L, value.type == VALUE_LIST ? value_integer((int64_t)i + 1)
                                                    : value_key(value, i));
        count += lua_rawget(L, top) != LUA_TNIL;
        equal = pop_equals_written(L, value_item(value, i));
    }
    equal = equal && count == count_fields(L, top);
    lua_settop(L, top - 1);
    return equal;
}

bool property_equals(lua_State *L, int index, const Property *property, Value value) {
    lua_pushvalue(L, index);
    if (property->type != PROPERTY_PATH) return pop_equals_written(L, value);
    push_property(L, property, value);
    bool equal = data_equal(L, -1, -2, true);
    lua_pop(L, 2);
    return equal;
}
