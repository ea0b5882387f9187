/* Converting and comparing Lua data. None of it runs a metamethod or raises. */
#pragma once
#include "bindings/api/api.h"

/* As `check_property`, but false and the cause in place of an error. */
bool to_property(lua_State *L, int index, const Property *property, Value *value, Buffer *why);
/* By contents. When `exactly`, 1 differs from 1.0 and a table from one with another metatable. */
bool data_equal(lua_State *L, int a, int b, bool exactly);
/* Whether it is exactly what `push_property` would give. It may allocate, but makes few tables. */
bool property_equals(lua_State *L, int index, const Property *property, Value value);
