#include "bindings/save/contents.h"

#include "base/hash.h"
#include "bindings/host.h"

#include <math.h>

/* ---- Values ---- */

bool raw_same(Raw a, Raw b) {
    if (a.tag != b.tag) return false;
    if (a.bits == b.bits) return true;
    if (a.tag != RAW_LONG_STRING) return false;
    size_t size_a = 0;
    size_t size_b = 0;
    const char *text_a = raw_text(a, &size_a);
    const char *text_b = raw_text(b, &size_b);
    return size_a == size_b && memcmp(text_a, text_b, size_a) == 0;
}

static bool is_nan(Raw raw) {
    double number = 0;
    memcpy(&number, &raw.bits, sizeof number);
    return raw.tag == RAW_FLOAT && isnan(number);
}

uint64_t raw_hash(Raw raw) {
    if (!raw_is_string(raw))
        return hash_integer(hash_integer(is_nan(raw) ? 1 : raw.bits) + raw.tag) | 1;
    size_t size = 0;
    const char *text = raw_text(raw, &size);
    return hash_bytes(text, size, 0) | 1;
}

uint64_t raw_serial(lua_State *L, Raw raw) {
    if (raw.tag == RAW_CELL) return 0;
    raw_push(L, raw);
    uint64_t serial = vm_serial(L, -1);
    lua_pop(L, 1);
    return serial;
}

void raw_set_serial(lua_State *L, Raw raw, uint64_t serial) {
    if (raw.tag == RAW_CELL) return;
    raw_push(L, raw);
    vm_set_serial(L, -1, serial);
    lua_pop(L, 1);
}

void raw_set_field(lua_State *L, Raw table, Raw key, Raw value) {
    if (key.tag == RAW_NIL || is_nan(key)) return;
    raw_push(L, table);
    raw_push(L, key);
    raw_push(L, value);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

void raw_set_metatable(lua_State *L, Raw table, Raw metatable) {
    if (metatable.tag != RAW_NIL && metatable.tag != RAW_TABLE) return;
    if (raw_same(metatable, table_metatable(raw_pointer(table)))) return;
    raw_push(L, table);
    raw_push(L, metatable);
    if (metatable.tag == RAW_TABLE && vm_metatable_problem(L, -1))
        lua_pop(L, 1);
    else
        lua_setmetatable(L, -2);
    lua_pop(L, 1);
}

void raw_append(RawArray *array, RawList list) {
    if (!list.count) return;
    array_reserve(array, array->count + list.count);
    memcpy(array->items + array->count, list.items, list.count * sizeof(Raw));
    array->count += list.count;
}

/* ---- Reading and storing ---- */

static bool is_in_sequence(Raw key, size_t length) {
    return key.tag == RAW_INTEGER && key.bits - 1 < length;
}

static void read_pairs(TablePlaces places, uint32_t first, uint32_t end, size_t length,
                       RawArray *out) {
    for (uint32_t place = first; place < end; place++) {
        if (!place_is_filled(places, place)) continue;
        Raw key = place_key(places, place);
        if (is_in_sequence(key, length)) continue;
        array_push(out, key);
        array_push(out, raw_of(place_value(places, place)));
    }
}

static void read_table(Table *table, RawArray *out) {
    size_t start = out->count;
    array_push(out, table_metatable(table));
    array_push(out, RAW_NONE);
    uint32_t length = 0;
    for (Raw item; (item = table_get(table, raw_integer(length + 1))).tag; length++)
        array_push(out, item);
    out->items[start + CONTENTS_LENGTH] = raw_integer(length);
    TablePlaces places = table_places(table);
    uint32_t first = length < places.array_size ? length : places.array_size;
    read_pairs(places, first, places.count, length, out);
}

void contents_read(Raw object, RawArray *out) {
    if (object.tag == RAW_TABLE) {
        read_table(raw_pointer(object), out);
    } else if (object.tag == RAW_CELL) {
        array_push(out, cell_get(object));
    } else if (object.tag == RAW_CLOSURE || object.tag == RAW_C_CLOSURE) {
        for (int i = 0; i < closure_upvalue_count(object); i++)
            array_push(out, closure_upvalue(object, i));
    }
}

static uint32_t end_of_places(TablePlaces places, uint32_t first, uint32_t count) {
    return first >= places.count || count > places.count - first ? places.count : first + count;
}

void contents_read_places(Raw table, uint32_t first, uint32_t count, RawArray *out) {
    TablePlaces places = table_places(raw_pointer(table));
    array_push(out, first ? RAW_UNCHANGED : table_metatable(places.table));
    array_push(out, RAW_UNCHANGED);
    read_pairs(places, first, end_of_places(places, first, count), 0, out);
}

void contents_store(lua_State *L, Raw object, RawList contents) {
    if (object.tag == RAW_CELL) {
        cell_set(L, object, contents.items[0]);
        return;
    }
    size_t length = contents_length(contents);
    if (contents.items[CONTENTS_LENGTH].tag == RAW_INTEGER) {
        for (int64_t i = 1; table_get(raw_pointer(object), raw_integer(i)).tag; i++)
            raw_set_field(L, object, raw_integer(i), RAW_NONE);
    }
    const Raw *items = contents.items + CONTENTS_FIRST_ITEM;
    for (size_t i = 0; i < length; i++)
        raw_set_field(L, object, raw_integer((int64_t)i + 1), items[i]);
    for (size_t i = contents_first_pair(contents); i < contents.count; i += 2)
        raw_set_field(L, object, contents.items[i], contents.items[i + 1]);
}

void contents_clear(lua_State *L, Raw table) {
    raw_push(L, table);
    clear_table(L, -1);
    lua_pop(L, 1);
}

void contents_push_table(lua_State *L, RawList contents) {
    size_t pairs = (contents.count - contents_first_pair(contents)) / 2;
    lua_createtable(L, (int)contents_length(contents), (int)pairs);
    contents_store(L, raw_at(L, -1), contents);
}

/* ---- Comparing ---- */

static bool has_same_sequence(RawList now, RawList earlier, AlwaysChanged *always,
                              const void *context) {
    if (!raw_same(now.items[CONTENTS_LENGTH], earlier.items[CONTENTS_LENGTH])) return false;
    for (size_t i = CONTENTS_FIRST_ITEM; i < contents_first_pair(now); i++)
        if (!raw_same(now.items[i], earlier.items[i]) || (always && always(context, now.items[i])))
            return false;
    return true;
}

static void add_new_pairs(RawList now, RawList earlier, RawArray *changes) {
    Map known = {0};
    for (size_t i = contents_first_pair(earlier); i < earlier.count; i += 2)
        map_insert(&known, raw_hash(earlier.items[i]));
    for (size_t i = contents_first_pair(now); i < now.count; i += 2)
        if (!map_find(&known, raw_hash(now.items[i])))
            raw_append(changes, (RawList){now.items + i, 2});
    map_free(&known);
}

bool contents_compare(Raw table, RawList earlier, AlwaysChanged *always, const void *context,
                      RawArray *changes) {
    RawArray read = {0};
    read_table(raw_pointer(table), &read);
    RawList now = raw_list(&read);
    Raw metatable = now.items[CONTENTS_METATABLE];
    Raw old_metatable = earlier.items[CONTENTS_METATABLE];
    bool same_metatable = old_metatable.tag == RAW_FALSE ||
                          (raw_same(metatable, old_metatable) &&
                           !(metatable.tag && always && always(context, metatable)));
    bool same_sequence = has_same_sequence(now, earlier, always, context);
    array_push(changes, same_metatable ? RAW_UNCHANGED : metatable);
    if (same_sequence)
        array_push(changes, RAW_UNCHANGED);
    else
        raw_append(changes, (RawList){now.items + CONTENTS_LENGTH, 1 + contents_length(now)});

    size_t first_pair = changes->count;
    size_t still_there = 0;
    for (size_t i = contents_first_pair(earlier); i < earlier.count; i += 2) {
        Raw key = earlier.items[i];
        if (is_in_sequence(key, contents_length(now))) continue;
        Raw value = table_get(raw_pointer(table), key);
        still_there += value.tag != RAW_NIL;
        if (raw_same(value, earlier.items[i + 1]) && !(always && always(context, value))) continue;
        array_push(changes, key);
        array_push(changes, value);
    }
    if (now.count - contents_first_pair(now) > 2 * still_there)
        add_new_pairs(now, earlier, changes);
    array_free(&read);
    return !same_metatable || !same_sequence || changes->count > first_pair;
}

uint64_t contents_fingerprint(Raw object, uint32_t first, uint32_t count) {
    if (object.tag == RAW_CELL) {
        Raw value = cell_get(object);
        return hash_integer(hash_integer(value.bits) + value.tag) | 1;
    }
    TablePlaces places = table_places(raw_pointer(object));
    uint64_t sum = table_metatable(places.table).bits + ((uint64_t)places.count << 32);
    uint32_t end = end_of_places(places, first, count);
    for (uint32_t place = first; place < end; place++)
        if (place_is_filled(places, place)) sum += place_fingerprint(places, place);
    return sum ? sum : 1;
}

/* ---- Pins ---- */

enum { PINS_FIRST_SIZE = 64, PINS_PER_TABLE = 4096 };

/* The value waits on the stack, since making room may collect garbage. */
void pins_add(lua_State *L, Pins *pins, Raw raw) {
    if (!raw_is_collectable(raw)) return;
    raw_push(L, raw);
    if (!pins->tables || pins->count == PINS_PER_TABLE) {
        lua_createtable(L, pins->tables ? PINS_PER_TABLE : PINS_FIRST_SIZE, 0);
        pins->last = raw_at(L, -1);
        pins->count = 0;
        if (pins->tables) {
            push_kept(L, pins->tables);
            lua_rawseti(L, -2, ++pins->count);
            forget(L, &pins->tables);
        }
        pins->tables = keep(L);
    }
    raw_push(L, pins->last);
    lua_insert(L, -2);
    lua_rawseti(L, -2, ++pins->count);
    lua_pop(L, 1);
}

void pins_add_list(lua_State *L, Pins *pins, RawList list) {
    for (size_t i = 0; i < list.count; i++)
        pins_add(L, pins, list.items[i]);
}

void pins_free(lua_State *L, Pins *pins) {
    forget(L, &pins->tables);
    *pins = (Pins){0};
}
