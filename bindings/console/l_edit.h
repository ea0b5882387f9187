#pragma once
#include "bindings/api/api.h"

void open_edit(lua_State *L); /* adds `edit` to the table on top of the stack */
