/* Scripts' data in a save: `world.data`, every instance's fields and `run`, all that they lead to,
 * and whatever has changed in the scripts' own tables and variables since they loaded.
 * docs/file-formats.md has the format. Neither direction runs a script, and a save holds no code.
 */
#pragma once
#include "bindings/host.h"

void script_data_open(Host *host); /* once the whole API is there */
void script_data_free(Host *host);

/* False, and the cause with the path to the value, if something cannot be saved. */
bool script_data_save(Host *host, SaveMode mode, Buffer *out, Buffer *why);
bool script_data_prepare_save(Host *host, double seconds); /* see ScriptHost */
/* Once the components are loaded. What has gone from the scripts is warned of, and kept dormant. */
bool script_data_restore(Host *host, Reader *in, Buffer *why);
void script_data_reset(Host *host);                   /* the world was cleared */
bool script_data_is_dormant(lua_State *L, int index); /* it is the `self` of a dormant component */
bool script_data_can_wake(Host *host); /* a load would now bring a dormant function back */

/* ---- Baselines: scripts that run between these two leave a new one ---- */

void baselines_begin(Host *host);
void baselines_end(Host *host);
/* Whose top level runs from now on; NULL for nobody's. */
void baselines_note_running(Host *host, Script *script);
void baselines_note_load(Host *host); /* a save was loaded meanwhile */

/* Lets saves name the functions of the file whose compiled form is on top. */
typedef struct Chunk Chunk;
Chunk *baselines_add_code(Host *host, Name file);
void baselines_use_code(Host *host, Name file, Chunk *chunk); /* NULL once the file has gone */

/* Pushes a function whose upvalue is that local of the file's outermost block, which no load of a
 * save replaces, and gives the upvalue's number. For zero it pushes nothing. */
int baselines_push_holder(lua_State *L, const char *file, const char *local);
