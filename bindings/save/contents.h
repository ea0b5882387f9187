/* What a table, a cell or a closure holds, as a list of raw values. Baselines keep such lists, and
 * the records of a save are made of them. None of this runs a script.
 *
 * A cell's list is its value, and a closure's is its upvalues. A table's is its metatable, the
 * length of its sequence, the items of that, and then each other key with its value. A list of
 * changes has the same shape, with false for a metatable or a length that has not changed. */
#pragma once
#include "base/array.h"
#include "bindings/vm/lua_private.h"

typedef ARRAY(Raw) RawArray;

typedef struct {
    const Raw *items;
    size_t count;
} RawList;

enum { CONTENTS_METATABLE, CONTENTS_LENGTH, CONTENTS_FIRST_ITEM };

#define RAW_NONE ((Raw){0})
#define RAW_UNCHANGED ((Raw){0, RAW_FALSE})

static inline Raw raw_integer(int64_t number) {
    return (Raw){(uint64_t)number, RAW_INTEGER};
}

static inline RawList raw_list(const RawArray *array) {
    return (RawList){array->items, array->count};
}

bool raw_same(Raw a, Raw b); /* 1 is not 1.0, and a NaN is itself */
uint64_t raw_hash(Raw raw);  /* never zero; the same in every process unless it is an object */
uint64_t raw_serial(lua_State *L, Raw raw); /* see `vm_serial` */
void raw_set_serial(lua_State *L, Raw raw, uint64_t serial);
void raw_set_field(lua_State *L, Raw table, Raw key, Raw value); /* a nil or NaN key is ignored */
void raw_set_metatable(lua_State *L, Raw table, Raw metatable);  /* unless the VM forbids it */
void raw_append(RawArray *array, RawList list);

static inline size_t contents_length(RawList contents) {
    return (size_t)contents.items[CONTENTS_LENGTH].bits;
}

static inline size_t contents_first_pair(RawList contents) {
    return CONTENTS_FIRST_ITEM + contents_length(contents);
}

void contents_read(Raw object, RawArray *out); /* appends */
/* Some of a table's places, as changes. */
void contents_read_places(Raw table, uint32_t first, uint32_t count, RawArray *out);
/* Puts contents or changes into a table or a cell, but for the metatable. */
void contents_store(lua_State *L, Raw object, RawList contents);
void contents_clear(lua_State *L, Raw table);
void contents_push_table(lua_State *L, RawList contents); /* a new one, without a metatable */

/* Appends how a table differs from earlier contents, and says whether it does. A value for which
 * `always` is true counts as changed; that may be NULL. */
typedef bool AlwaysChanged(const void *context, Raw value);
bool contents_compare(Raw table, RawList earlier, AlwaysChanged *always, const void *context,
                      RawArray *changes);

/* Of a cell, or of some of a table's places. While what they held is kept alive, they are unchanged
 * if this is. It is never zero. */
uint64_t contents_fingerprint(Raw object, uint32_t first, uint32_t count);

/* Keeps raw values alive, in tables that are small enough for the collector to take one at a time.
 * All zero is empty. */
typedef struct {
    int tables;
    Raw last;
    int count; /* in the last */
} Pins;

void pins_add(lua_State *L, Pins *pins, Raw raw);
void pins_add_list(lua_State *L, Pins *pins, RawList list);
void pins_free(lua_State *L, Pins *pins);
