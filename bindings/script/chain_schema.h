/* The properties, vars and options of a chain, from those of its parts. */
#pragma once
#include "bindings/script/types.h"

/* Fills in the `schema`, `vars`, `var_names` and `phase` of `whole`. False after a report. */
bool chain_read_fields(lua_State *L, Declaration *whole, const Declaration *base,
                       const Declarations *parts);
