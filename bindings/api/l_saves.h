#pragma once
#include "bindings/api/api.h"

void open_rewind(lua_State *L); /* adds `rewind` and `loop` to the console's globals, on top */
