/* What data_writer.c and refusal.c share. */
#pragma once
#include "bindings/save/script_data.h"
#include "bindings/script/persist.h"
#include "bindings/vm/keys.h"

/* The stack, while writing. */
enum { EXPORTS = 1, EXPORT_NAMES, OBJECTS, STRING_TAGS, KEYS, CURRENT };

typedef struct {
    uint64_t serial;
    uint32_t number; /* its key in OBJECTS */
    uint32_t holder; /* the object in which it was first met; zero for a root or an instance */
} Object;

typedef struct {
    lua_State *L;
    SaveMode mode;
    ARRAY(Object) objects;
    Map number_by_address, string_tag_by_address;
    uint32_t current;
    lua_Integer string_count;
    ARRAY(Key) keys;
    Buffer heads, bodies;
    Buffer *why;
    bool refused;
} Writer;

void writer_refuse(Writer *writer); /* the current object cannot be saved: says where it is */
