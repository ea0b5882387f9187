/* Every script is run, and so is each file of a library that was copied in whole, such as its
 * tests and the parts that need another engine. Those must not break a game that never uses them.
 */
#pragma once
#include "bindings/script/loader.h"

/* Whether nothing needs this script so far, and it is plain Lua in a folder under scripts/. */
bool library_is_optional(lua_State *L, const Script *script);
void library_hold_fault(Host *host, Script *script, const VmFault *fault);
void libraries_warn_of_held_faults(Host *host);
