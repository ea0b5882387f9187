/* How the runtime calls the scripts, without knowing Lua. bindings/ fills this in, and runtime/cli
 * hands it over. Component types reach the world directly, through `world_define_type`. */
#pragma once
#include "base/buffer.h"
#include "files/files.h"
#include "world/events.h"

typedef struct ScriptHost ScriptHost;

typedef enum {
    SAVE_EXACT,   /* fails on what cannot be saved */
    SAVE_LENIENT, /* for memory and hashes: never fails; in memory it holds such a thing by
                     reference */
} SaveMode;

typedef struct {
    ActorId actor;
    Name to;
    const char *how; /* such as "self:go" */
    Name event;      /* that was being handled; may be NULL */
    Source source;
} StateChange;

typedef struct {
    void *context;
    void (*observe)(void *context, const StateChange *change);
} StateObserver;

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
    /* Appends to a note as editor/payload_note.h writes one; nothing if there is no payload. */
    void (*describe_payload)(ScriptHost *host, const Event *event, Buffer *note);
    StateObserver state_observer; /* write freely */
    /* All script data: `world.data`, every instance's, and the scripts' own variables. */
    bool (*save)(ScriptHost *host, SaveMode mode, Buffer *out, Buffer *why);
    bool (*restore)(ScriptHost *host, Reader *in, Buffer *why);
    /* Spreads the cost of a large heap over many ticks: spends about this long on writing ahead.
     * Once it says true, a SAVE_LENIENT that follows before any script runs is quick. */
    bool (*prepare_save)(ScriptHost *host, double seconds);
    bool (*can_wake)(ScriptHost *host); /* a load would bring back a function that was missing */
    void (*destroy)(ScriptHost *host);  /* last of all: specs' caches may point into it */
};
