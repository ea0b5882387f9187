/* Runs scripts, each once and in its package's globals. A run takes effect only if it ends well:
 * until then, what it made waits in `next`, and the last good run stays in force. */
#pragma once
#include "bindings/script/types.h"

typedef struct {
    Name module;
    Script *script; /* NULL if there was no such file */
} Requirement;

typedef struct {
    uint64_t key; /* of the request */
    ActorId actor;
    bool is_new;
    size_t next_alike; /* while a later run claims them: 1 + the index of the next with this key */
} Spawned;

/* What one run of a script made. */
typedef struct {
    int result; /* what it returned */
    ARRAY(Declaration *) declarations;
    ARRAY(Requirement) requirements;
    ARRAY(Spawned) spawns;
    Map reads; /* by File, and by the `text_key` of a path; see `loader_note_read` */
} ScriptRun;

typedef enum {
    SCRIPT_SETTLED,
    SCRIPT_DUE,     /* it has to run */
    SCRIPT_SUSPECT, /* it has to run if something that it requires does */
    SCRIPT_RUNNING,
} ScriptStatus;

struct Script {
    const File *file; /* NULL for the console and for a test, which run bit by bit */
    const Package *package;
    Name label;
    ScriptStatus status;
    ScriptRun current, next;
    Map spawn_by_key; /* while it runs: 1 + the index of the last run's first unclaimed spawn */
    Script *outer;    /* while it runs: the one that was loading before */
    int depth;        /* likewise: the host's */
    bool is_random;   /* its last run drew random numbers, or used a script that did */
    bool failed;      /* its last run */
    bool renewed;     /* in this reload */
    bool removed;
    bool is_needed; /* by a script that is no library's, or by one that is needed */
    struct {
        Name message;
        int line;
    } held_fault; /* see libraries.h; it runs again, and reports it, once it is needed */
};

static inline size_t script_layer(const Script *script) {
    return script->file ? script->package->layer : SIZE_MAX;
}

void add_require(lua_State *L); /* and `package`, to the globals on top */
void push_environment(lua_State *L, const Package *package);
const Package *game_package(const Host *host);

void loader_load(Host *host);
Script *loader_script(Host *host, const File *file);
const File *loader_find_module(const Host *host, const char *module);
/* "lib.steer", in the emptied buffer. */
const char *module_name(const Host *host, const File *file, Buffer *name);
void loader_bring_up_to_date(Host *host, Script *script);
void loader_free(Host *host);

/* The script whose top level is running, unless a hook is running inside it. */
Script *loader_at_top_level(const Host *host);
/* If a script is loading, it will run again whenever this file changes. */
void loader_note_read(Host *host, const File *file);
/* Or whenever a file of any layer changes, comes or goes at this path or below it. */
void loader_note_path(Host *host, const char *path);
/* Puts in force what loading scripts have declared so far, since they are about to use it. */
void loader_declare_early(lua_State *L);
/* An actor that the script's last run spawned with the same request, if one is alive. */
ActorId script_reclaim_spawn(Host *host, Script *script, uint64_t key);
void script_remove(Host *host, Script *script); /* follow with `types_settle` */

/* A script without a file, whose declarations win over every package's. Run its code between
 * `script_open` and `script_close`, which keeps what was declared unless the code `failed`. */
Script *loader_open_script(Host *host, const Package *package, Name label);
void script_open(Host *host, Script *script);
void script_close(Host *host, Script *script, bool failed);
