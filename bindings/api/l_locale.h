/* `tr` and the `locale` table. */
#pragma once
#include "bindings/api/api.h"

void open_locale(lua_State *L);
Name current_language(
    lua_State *L); /* the player's choice, or the system's, or else the game's own */
