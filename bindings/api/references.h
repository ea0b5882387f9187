/* A reference stands for "this actor's component of this C type". Its fields are the schema's
 * properties. It is resolved on each use, so it is safe to keep. */
#pragma once
#include "bindings/host.h"

void push_reference_to(lua_State *L, Component *component);
Handle reference_handle(lua_State *L, int index); /* HANDLE_NONE for anything else */
void push_reference_methods(lua_State *L, const ComponentType *type); /* a table, by name */
const Property *reference_property(lua_State *L, const ComponentType *type, int key); /* or NULL */
/* The writable property that the value at `key` names. Raises if there is none. */
const Property *check_writable(lua_State *L, const ComponentType *type, int key);
void references_reset(Host *host);
void references_free(Host *host);
