/* Exports are the tables and functions that can be reached from what a script returns, or from its
 * classes, just after it has run. Each has a name, by which a save refers to it and a reload finds
 * its successor. */
#pragma once
#include "bindings/script/loader.h"

void exports_note(lua_State *L, const Script *script); /* with the cap lifted */
/* Wherever an instance or `world.data` holds an export that this reload replaced, as a key, a
 * value or a metatable, puts the new one. */
void exports_replace_old(Host *host);
