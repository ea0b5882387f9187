/* Values that C holds, and the tables that it reads and fills by them.
 * A Raw is a value that C holds, and that something else keeps alive. It may also be a cell: the
 * variable behind an upvalue. Cells can lie on a stack and in tables, where no script may see them.
 */
#pragma once
#include "bindings/vm/private/tables.h"

typedef struct {
    uint64_t bits;
    uint8_t tag;
} Raw;

typedef enum {
    RAW_NIL = LUA_VNIL,
    RAW_FALSE = LUA_VFALSE,
    RAW_TRUE = LUA_VTRUE,
    RAW_ID = LUA_VLIGHTUSERDATA,
    RAW_INTEGER = LUA_VNUMINT,
    RAW_FLOAT = LUA_VNUMFLT,
    RAW_SHORT_STRING = ctb(LUA_VSHRSTR), /* equal ones are one object */
    RAW_LONG_STRING = ctb(LUA_VLNGSTR),
    RAW_TABLE = ctb(LUA_VTABLE),
    RAW_CLOSURE = ctb(LUA_VLCL),
    RAW_C_FUNCTION = LUA_VLCF,
    RAW_C_CLOSURE = ctb(LUA_VCCL),
    RAW_USERDATA = ctb(LUA_VUSERDATA),
    RAW_THREAD = ctb(LUA_VTHREAD),
    RAW_CELL = ctb(LUA_VUPVAL),
} RawTag;

_Static_assert(sizeof(lua_Integer) == 8 && sizeof(lua_Number) == 8, "a number's bits fill a Raw");
_Static_assert(sizeof(Instruction) == 4, "hashes of code are the same on every system");
_Static_assert(LUA_TUPVAL > LUA_TTHREAD && LUA_TTABLE > LUA_TSTRING, "see raw_is_object");

static inline Raw raw_of(const TValue *value) {
    if (ttisnil(value)) return (Raw){0};
    return (Raw){tvalue_bits(rawtt(value), value->value_), rawtt(value)};
}

// NOLINTBEGIN(performance-no-int-to-ptr): these bits were a pointer
static inline void *raw_pointer(Raw raw) {
    return (void *)(uintptr_t)raw.bits;
}

static inline TValue raw_to_tvalue(Raw raw) {
    TValue value = {.value_.i = (lua_Integer)raw.bits, .tt_ = raw.tag};
    if (raw.tag & BIT_ISCOLLECTABLE) value.value_.gc = raw_pointer(raw);
    if (raw.tag == RAW_ID) value.value_.p = raw_pointer(raw);
    if (raw.tag == RAW_C_FUNCTION) value.value_.f = (lua_CFunction)(uintptr_t)raw.bits;
    return value;
}
// NOLINTEND(performance-no-int-to-ptr)

/* Whether it has an identity: anything but nil, a boolean, an id, a number or a string. */
static inline bool raw_is_object(Raw raw) {
    return novariant(raw.tag) > LUA_TSTRING;
}

static inline bool raw_is_collectable(Raw raw) {
    return raw.tag & BIT_ISCOLLECTABLE;
}

static inline bool raw_is_string(Raw raw) {
    return novariant(raw.tag) == LUA_TSTRING;
}

static inline bool raw_is_function(Raw raw) {
    return novariant(raw.tag) == LUA_TFUNCTION;
}

static inline const char *raw_text(Raw string, size_t *size) {
    const TString *text = raw_pointer(string);
    if (size) *size = tsslen(text);
    return getstr(text);
}

/* `index` is a place in the stack, and no pseudo-index. */
static inline const TValue *tvalue_at(const lua_State *L, int index) {
    return s2v(index < 0 ? L->top + index : L->ci->func + index);
}

static inline Raw raw_at(const lua_State *L, int index) {
    return raw_of(tvalue_at(L, index));
}

static inline Table *table_at(const lua_State *L, int index) { /* where there is one */
    return hvalue(tvalue_at(L, index));
}

static inline void raw_push(lua_State *L, Raw raw) {
    TValue value = raw_to_tvalue(raw);
    setobj2s(L, L->top, &value);
    L->top++;
}

static inline void stack_repeat_top(lua_State *L) {
    setobjs2s(L, L->top, L->top - 1);
    L->top++;
}

static inline void stack_cut(lua_State *L, int top) { /* of values that need no closing */
    L->top = L->ci->func + top + 1;
}

static inline Raw table_metatable(const Table *table) {
    return table->metatable ? (Raw){(uintptr_t)table->metatable, RAW_TABLE} : (Raw){0};
}

/* By the address of a short string. */
static inline const TValue *table_named(const Table *table, const TString *name) {
    const Node *node = gnode(table, name->hash & ((1U << table->lsizenode) - 1));
    for (; !keyisshrstr(node) || keystrval(node) != name; node += gnext(node))
        if (!gnext(node)) return NULL;
    return gval(node);
}

static inline const TValue *table_field(const Table *table, const TValue *key) { /* or NULL */
    return key && ttisshrstring(key) ? table_named(table, tsvalue(key)) : NULL;
}

static inline Raw table_get(Table *table, Raw key) {
    if (key.tag == RAW_SHORT_STRING) {
        const TValue *named = table_named(table, raw_pointer(key));
        return named ? raw_of(named) : (Raw){0};
    }
    TValue value = raw_to_tvalue(key);
    return raw_of(luaH_get(table, &value));
}

/* Without the cost of Lua's stack, for work that is done for every item in every tick. */
static inline const TValue *table_item(Table *table, lua_Integer index) {
    return (lua_Unsigned)index - 1 < table->alimit ? &table->array[index - 1]
                                                   : luaH_getint(table, index);
}

static inline const TValue *registry_value(const lua_State *L, int reference) {
    return table_item(hvalue(&G(L)->l_registry), reference);
}

static inline void tvalue_push(lua_State *L, const TValue *value) {
    setobj2s(L, L->top, isempty(value) ? &G(L)->nilvalue : value);
    L->top++;
}

/* Pops a value into a place that holds one already. */
static inline void registry_replace(lua_State *L, int reference) {
    Table *registry = hvalue(&G(L)->l_registry);
    const TValue *value = s2v(--L->top);
    setobj2t(L, (TValue *)table_item(registry, reference), value);
    luaC_barrierback(L, obj2gco(registry), value);
}

static inline void registry_vacate(lua_State *L, int reference) { /* leaves false there */
    setbfvalue((TValue *)registry_value(L, reference));
}

static inline Table *registry_table(const lua_State *L, int reference) {
    return hvalue(registry_value(L, reference));
}

/* The two must have as many. */
static inline void table_copy_nodes(Table *copy, const Table *original) {
    memcpy(copy->node, original->node, sizenode(original) * sizeof(Node));
    copy->lastfree = copy->node + (original->lastfree - original->node);
}

/* Pushes a new table with the same fields, laid out alike, so that no key is hashed again. */
static inline void table_push_copy(lua_State *L, Table *original) {
    uint32_t array_size = table_places(original).array_size;
    Table *copy = luaH_new(L);
    raw_push(L, (Raw){(uintptr_t)copy, RAW_TABLE});
    luaH_resize(L, copy, array_size, (unsigned)allocsizenode(original));
    if (array_size) memcpy(copy->array, original->array, array_size * sizeof(TValue));
    if (!isdummy(original)) table_copy_nodes(copy, original);
    invalidateTMcache(copy);
    luaC_checkGC(L);
}

/* Pushes a new array of so many nils. Give them values that are no objects, by `list_set_id`. */
static inline Table *list_push_new(lua_State *L, size_t count) {
    Table *list = luaH_new(L);
    raw_push(L, (Raw){(uintptr_t)list, RAW_TABLE});
    if (count) list->array = luaM_newvector(L, count, TValue);
    list->alimit = (unsigned)count;
    for (size_t i = 0; i < count; i++)
        setempty(&list->array[i]);
    luaC_checkGC(L);
    return list;
}

static inline void list_set_id(Table *list, size_t place, uintptr_t id) {
    list->array[place] = raw_to_tvalue((Raw){id, RAW_ID});
}

/* A record is a table with only a hash part, of 2 to this power places. Negative for any other. */
static inline int record_size(const Table *table) {
    return table->alimit || isdummy(table) ? -1 : table->lsizenode;
}

static inline void record_clear(Table *record) {
    for (int i = 0; i < sizenode(record); i++)
        setempty(gval(gnode(record, i)));
}

static inline void record_overwrite(lua_State *L, Table *record, const Table *of_same_size) {
    table_copy_nodes(record, of_same_size);
    record->flags = 0;
    if (isblack(record)) luaC_barrierback_(L, obj2gco(record));
}

static inline void table_push_item(lua_State *L, Table *table, lua_Integer index) {
    tvalue_push(L, table_item(table, index));
}

static inline const GCObject *object_at(const lua_State *L, int index) { /* or NULL */
    return tvalue_to_object(value_at(L, index));
}

static inline Raw place_key(TablePlaces places, uint32_t place) {
    uint8_t tag = place < places.array_size ? RAW_INTEGER : keytt(place_node(places, place));
    return (Raw){place_key_bits(places, place), tag};
}

/* Changes when the place's key or value does, and sometimes when neither has. */
static inline uint64_t place_fingerprint(TablePlaces places, uint32_t place) {
    const TValue *value = place_value(places, place);
    uint64_t key = place;
    if (place >= places.array_size) {
        const Node *node = place_node(places, place);
        key = (uint64_t)keyval(node).i + ((uint64_t)keytt(node) << 48);
    }
    key = (key ^ (uint64_t)rawtt(value) << 56) * UINT64_C(0x9e3779b97f4a7c15);
    uint64_t mixed = ((uint64_t)value->value_.i ^ key ^ key >> 32) * UINT64_C(0xbf58476d1ce4e5b9);
    return (mixed ^ mixed >> 29) * UINT64_C(0x94d049bb133111eb);
}

static inline const void *table_nodes(const Table *table) {
    return table->node;
}
