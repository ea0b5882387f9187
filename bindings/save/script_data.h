/* Scripts' data in a save: `world.data`, every instance's fields, and all that they lead to.
 * docs/file-formats.md has the format. Neither direction recurses or runs a script.
 * A save holds no code: a function or class is saved as the name under which a module exports it.
 */
#pragma once
#include "bindings/vm/vm.h"
#include "timeline/host.h"

/* False, and the cause with the path to the value, if something cannot be saved. */
bool script_data_save(lua_State *L, SaveMode mode, Buffer *out, Buffer *why);
/* Once the components are loaded. What has gone from the scripts is warned of. */
bool script_data_restore(lua_State *L, Reader *in, Buffer *why);
