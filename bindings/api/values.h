/* Copying and comparing Lua data. None of it runs a metamethod or raises. */
#pragma once
#include "bindings/api/api.h"

/* As `check_property`, but false and the cause in place of an error. */
bool to_property(lua_State *L, int index, const Property *property, Value *value, Buffer *why);
/* Replaces the value on top with a copy of all its tables, which keep their metatables. False,
 * leaving nil, if they form a cycle or are past the limits of a Value. */
bool replace_with_deep_copy(lua_State *L);
/* By contents. When `exactly`, 1 differs from 1.0 and a table from one with another metatable. */
bool data_equal(lua_State *L, int a, int b, bool exactly);
