/* A reference stands for "this actor's component of this C type". Its fields are the schema's
 * properties. It is resolved on each use, so it is safe to keep. */
#pragma once
#include "bindings/host.h"

typedef struct {
    Handle handle;
    Component *component;     /* NULL once it is gone */
    const Property *property; /* NULL if it has none of that name */
} ComponentField;

/* What the value at `key` names in the reference at `index`; zeroed if that is no reference. */
ComponentField reference_field(lua_State *L, int index, int key);
void push_reference_to(lua_State *L, Component *component);
const TValue *held_reference(lua_State *L, const Component *component); /* NULL until it is made */
Handle reference_handle(lua_State *L, int index); /* HANDLE_NONE for anything else */
void push_reference_methods(lua_State *L, const ComponentType *type); /* a table, by name */
/* The writable property that the value at `key` names. Raises if there is none. */
const Property *check_writable(lua_State *L, const ComponentType *type, int key);
void references_reset(Host *host);
void references_free(Host *host);
