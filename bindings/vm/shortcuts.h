/* A shortcut answers the plain calls of one C function where its arguments lie, without the frame
 * that costs more than the function itself. It must not raise, allocate in Lua or run a script.
 * It returns how many results it gave, at most three, or DECLINED to have the function called.
 *
 * Only the interpreter takes shortcuts, so `pcall(f, ...)` shows what one has to agree with. */
#pragma once
#include "bindings/vm/lua_private.h"

enum { SHORTCUT_SLOTS = 256 };

typedef struct {
    lua_CFunction function; /* NULL in a free slot */
    Shortcut *shortcut;
} ShortcutSlot;

void vm_add_shortcut(lua_State *L, lua_CFunction function, Shortcut *shortcut);
/* For the function of this name in the table on top. */
void vm_add_shortcut_to(lua_State *L, const char *name, Shortcut *shortcut);
