/* The order of table keys: numbers ascending, strings by their bytes, false, true, ActorIds by
 * their bits, then objects by creation. It depends on no address, hash or history of the table. */
#pragma once
#include "bindings/vm/lua_private.h"

typedef enum {
    KEY_INTEGER,
    KEY_FLOAT,
    KEY_STRING,
    KEY_BOOLEAN,
    KEY_ID,
    KEY_BUILTIN,
    KEY_OBJECT
} KeyKind;

/* Stands for a Lua value, which something else must keep alive. */
typedef struct {
    uint64_t rank; /* orders keys of one kind; for a string, its first eight bytes */
    union {
        lua_Number number;
        const char *text;
    };
    size_t size;
    KeyKind kind;
    uint32_t place; /* the caller's: where the value is kept */
} Key;

Key key_of(lua_State *L, Raw value); /* needs one free stack slot */
bool key_before(const Key *a, const Key *b);

/* Stable. `scratch` has room for half of `count`. Time is linear if they are in order already. */
void keys_sort(Key *keys, size_t count, Key *scratch);
