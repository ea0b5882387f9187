/* From a component's `props` table to its schema's properties. */
#pragma once
#include "bindings/host.h"

typedef struct {
    Arena arena;
    ARRAY(Value) defaults;
    const char *where; /* "file:line: " of the `prop` call that is being read, if any */
} PropsMemory;

void open_prop(lua_State *L);
/* In name order. False, and the cause, for a mistake. It does not raise while the cap is lifted. */
bool props_read(lua_State *L, int index, PropsMemory *memory, const Property **properties,
                size_t *count, Buffer *why);
void props_memory_free(PropsMemory *memory);

bool is_identifier(lua_State *L, int index); /* a string fit to name a component or a property */
/* The strings of the list at `index`, ending in NULL. NULL if it holds anything else. */
const char *const *read_strings(lua_State *L, int index, Arena *arena);
