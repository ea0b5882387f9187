/* The `draw` table's functions for text. */
#pragma once
#include "bindings/api/api.h"

int l_draw_text(lua_State *L);
int l_draw_measure(lua_State *L);
