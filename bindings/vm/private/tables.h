/* The insides of tables.
 * A table keeps each key at a place: a slot of its array part, or a node of its hash part. Keys
 * move only when one is added. Places count from zero, through the array part first. */
#pragma once
#include "bindings/vm/private/values.h"

typedef struct {
    Table *table;
    uint32_t array_size, count;
} TablePlaces;

enum { TABLE_FLAG_KEYS_SEEN = 1 << 6 };
_Static_assert(!(TABLE_FLAG_KEYS_SEEN & (maskflags | BITRAS)), "Lua must leave this flag alone");

static inline TablePlaces table_places(Table *table) {
    uint32_t array_size = isrealasize(table) ? table->alimit : luaH_realasize(table);
    return (TablePlaces){table, array_size, array_size + (uint32_t)allocsizenode(table)};
}

/* NULL unless the call has exactly two arguments, of which the first is a table. */
static inline Table *table_of_two_arguments(const lua_State *L) {
    if (L->top != L->ci->func + 3 || !ttistable(argument_value(L, 1))) return NULL;
    return hvalue(argument_value(L, 1));
}

static inline bool table_has_metatable(const Table *table) {
    return table->metatable != NULL;
}

static inline const Node *place_node(TablePlaces places, uint32_t place) {
    return gnode(places.table, place - places.array_size);
}

static inline const TValue *place_value(TablePlaces places, uint32_t place) {
    return place < places.array_size ? &places.table->array[place]
                                     : gval(place_node(places, place));
}

/* The key of a place that is not filled may have been collected. */
static inline bool place_is_filled(TablePlaces places, uint32_t place) {
    return !isempty(place_value(places, place));
}

static inline void place_push_key(lua_State *L, TablePlaces places, uint32_t place) {
    if (place < places.array_size) {
        setivalue(s2v(L->top), (lua_Integer)place + 1);
    } else {
        getnodekey(L, s2v(L->top), place_node(places, place));
    }
    L->top++;
}

static inline void place_push_value(lua_State *L, TablePlaces places, uint32_t place) {
    setobj2s(L, L->top, place_value(places, place));
    L->top++;
}

static inline uint64_t tvalue_bits(int tag, LuaValue value) {
    if (tag & BIT_ISCOLLECTABLE) return (uintptr_t)value.gc;
    if (tag == LUA_VLIGHTUSERDATA) return (uintptr_t)value.p;
    if (tag == LUA_VLCF) return (uintptr_t)value.f;
    return novariant(tag) == LUA_TNUMBER ? (uint64_t)value.i : 0;
}

/* Equal for as long as the key stays at this place. */
static inline uint64_t place_key_bits(TablePlaces places, uint32_t place) {
    if (place < places.array_size) return (uint64_t)place + 1;
    const Node *node = place_node(places, place);
    return tvalue_bits(keytt(node), keyval(node));
}

/* It reads no object, so it may say no to a long string with the same text. */
static inline bool place_has_key(TablePlaces places, uint32_t place, const TValue *key) {
    int tag = place < places.array_size ? LUA_VNUMINT : keytt(place_node(places, place));
    return tag == rawtt(key) && place_key_bits(places, place) == tvalue_bits(tag, key->value_);
}

/* A new table's keys are not seen. Neither are those of a table that has gained one since. */
static inline bool table_keys_are_seen(const Table *table) {
    return table->flags & TABLE_FLAG_KEYS_SEEN;
}

static inline void table_see_keys(Table *table) {
    table->flags |= TABLE_FLAG_KEYS_SEEN;
}

/* Whether the store adds a key. */
static inline bool table_note_store(Table *table, const TValue *old, const TValue *new) {
    if (!isempty(old) || ttisnil(new)) return false;
    table->flags &= (lu_byte)~TABLE_FLAG_KEYS_SEEN;
    return true;
}

typedef struct {
    const Node *nodes, *last_taken;
    uint32_t array_size;
    uint8_t node_bits;
} TableLayout;

static inline TableLayout table_layout(Table *table) {
    return (TableLayout){table->node, table->lastfree, table_places(table).array_size,
                         table->lsizenode};
}

/* A table is tidied when it is laid out anew only to be rid of removed keys. That costs little if
 * it is small. `old` is what the table has for the key of a store. */
enum { TIDIED_LEAST_NODE_BITS = 4 };

static inline bool table_may_tidy(const Table *table, const TValue *old) {
    return table->lsizenode >= TIDIED_LEAST_NODE_BITS && isabstkey(old);
}

static inline bool table_was_only_tidied(Table *table, TableLayout before) {
    return table->node != before.nodes && before.node_bits >= TIDIED_LEAST_NODE_BITS &&
           table->lsizenode <= before.node_bits &&
           table_places(table).array_size == before.array_size;
}

/* For the end of a store. It may raise, so it first does what Lua would have done next. */
static inline void table_double_nodes(lua_State *L, Table *table) {
    invalidateTMcache(table);
    if (isblack(table)) luaC_barrierback_(L, obj2gco(table));
    luaH_resize(L, table, table_places(table).array_size, 2 * (unsigned)sizenode(table));
}

/* After a key was added: its place, and that of another if it had to make way. Returns how many
 * those are, or zero if the table was laid out anew. */
static inline int table_changed_places(Table *table, TableLayout before, const TValue *key,
                                       uint32_t changed[2]) {
    TableLayout now = table_layout(table);
    if (now.nodes != before.nodes || now.array_size != before.array_size) return 0;
    const TValue *value = luaH_get(table, key);
    bool is_in_array = (uintptr_t)value - (uintptr_t)table->array < now.array_size * sizeof *value;
    changed[0] = is_in_array ? (uint32_t)(value - table->array)
                             : now.array_size + (uint32_t)((const Node *)value - now.nodes);
    if (now.last_taken == before.last_taken) return 1;
    changed[1] = now.array_size + (uint32_t)(now.last_taken - now.nodes);
    return changed[1] == changed[0] ? 1 : 2;
}

/* Lua adds every key through one of three functions. cmake/libraries/lua.cmake compiles them under
 * other names, and key_order.c stands in for them. */
void plain_luaH_setint(lua_State *L, Table *table, lua_Integer key, TValue *value);
void plain_luaH_finishset(lua_State *L, Table *table, const TValue *key, const TValue *slot,
                          TValue *value);
