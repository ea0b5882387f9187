/* The functions of `draw` and `locale` that lay text out. */
#pragma once
#include "bindings/api/api.h"

int l_draw_text(lua_State *L);
int l_draw_measure(lua_State *L);
int l_draw_caret(lua_State *L);
int l_draw_caret_at(lua_State *L);
int l_locale_letters(lua_State *L);
