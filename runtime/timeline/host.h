/* How the runtime calls the scripts, without knowing Lua. bindings/ fills this in, and runtime/cli
 * hands it over. Component types reach the world directly, through `world_define_type`. */
#pragma once
#include "base/buffer.h"
#include "files/files.h"

typedef struct ScriptHost ScriptHost;

typedef enum {
    SAVE_EXACT,   /* fails on what cannot be saved */
    SAVE_LENIENT, /* for hashes: writes a mark in its place */
} SaveMode;

struct ScriptHost {
    /* Runs every script once, each package's scripts/main.lua after all the others. */
    void (*load)(ScriptHost *host);
    /* Runs the changed scripts and those that require them. A broken one changes nothing. */
    void (*reload)(ScriptHost *host, const FileList *changed);
    void (*reset)(ScriptHost *host);    /* the world was cleared: empties `world.data` */
    void (*step)(ScriptHost *host);     /* after the world's tick: moves tweens */
    void (*end_tick)(ScriptHost *host); /* paces the collector */
    /* A console line, as an expression or else as statements. Appends its values, readably, to
     * `result`, or returns false with the error there. */
    bool (*evaluate)(ScriptHost *host, const char *label, const char *source, Buffer *result);
    /* Appends, one a line, the words that the end of `line` could grow into. */
    void (*complete)(ScriptHost *host, const char *line, Buffer *words);
    /* All script data in the world: `world.data` and every instance's. */
    bool (*save)(ScriptHost *host, SaveMode mode, Buffer *out, Buffer *why);
    bool (*restore)(ScriptHost *host, Reader *in, Buffer *why);
    void (*destroy)(ScriptHost *host); /* last of all: specs' caches may point into it */
};
