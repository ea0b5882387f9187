/* The state behind the bindings, shared by its folders. Lua values that C keeps are registry
 * references: plain ints, with zero for none.
 *
 * The world calls into here while a script is calling into the world, and an error must never
 * unwind the world's frames. So whatever a component hook allocates, it allocates with the memory
 * cap lifted, and it touches tables only raw. */
#pragma once
#include "bindings/api/api.h"
#include "bindings/api/tween_list.h"
#include "bindings/script/persist.h"

typedef struct Declaration Declaration;
typedef struct Instance Instance;
typedef struct Members Members;
typedef struct Rollback Rollback;
typedef struct SaveState SaveState;
typedef struct Script Script;
typedef struct ScriptType ScriptType;

enum { NAME_CACHE_SIZE = 2048, PAYLOAD_SIZES = 5 };

/* A Name's Lua string is kept for good, so the string's address identifies the Name. */
typedef struct {
    struct {
        const void *string;
        Name name;
    } by_address[NAME_CACHE_SIZE];
    ARRAY(int) strings; /* by `name_index` */
} NameCache;

/* An instance that asked for another state. */
typedef struct {
    Instance *instance;
    ActorId actor;
    int chain; /* how many changes of state led to this one */
} StateRequest;

typedef struct {
    Bound bound;
    ScriptHost hooks;
    Vm *vm;
    Buffer scratch;
    NameCache names;
    ARRAY(int) free_references;
    struct {
        Name actor, state, other, nx, ny, speed, area, clip, slot, x, y;
    } words;
    ARRAY(uint64_t) particle_keys; /* the addresses of Names' strings; see l_draw_particles.c */
    int roots[ROOT_COUNT];
    TweenList tweens;
    ARRAY(Members *) members; /* of C components, by type index */
    int actor_methods;

    Map types; /* ScriptTypes, by folded name */
    ARRAY(ScriptType *) types_in_order;
    ARRAY(ScriptType *) stale_types; /* see `types_put_in_force` */
    size_t stale_types_done;
    bool has_heirs;     /* a component has used `extends` */
    bool types_changed; /* one was replaced or forgotten; see `types_publish` */

    int depth; /* calls of component functions in progress */
    ARRAY(StateRequest) requests;
    int chain, chain_depth; /* of the change of state in progress; a zero chain outside one */
    Instance *resuming;     /* whose `run` is the innermost */
    Instance *calling;      /* whose function is */
    ARRAY(int) spare_payloads[PAYLOAD_SIZES]; /* see payloads.h */
    Name handled_event;                       /* while a handler runs */
    Map state_causes; /* by Instance, while states are observed: see `state_note_cause` */

    SaveState *saves;
    bool loaded_in_place;  /* the last load was from memory, and no script had been edited since */
    uint64_t content_hash; /* of every file; zero until it is needed */

    Map scripts; /* by File */
    ARRAY(Script *) scripts_in_order;
    Map environments; /* by Package */
    Script *loading;  /* whose top level is the innermost */
    Script *console;
    int console_globals;
    bool reloading;
    bool testing;
    Rollback *rollback; /* while a reload runs scripts */
} Host;

static inline Host *host_of(lua_State *L) {
    return vm_owner(L);
}

static inline lua_State *host_state(const Host *host) {
    return vm_state(host->vm);
}

static inline Diagnostics *host_diagnostics(const Host *host) {
    return &host->bound.session->diagnostics;
}

static inline void push_kept(lua_State *L, int reference) {
    tvalue_push(L, registry_value(L, reference));
}

static inline size_t name_cache_slot(const void *string) {
    return (size_t)((uintptr_t)string * 0x9e3779b97f4a7c15U >> 40) % NAME_CACHE_SIZE;
}

static inline Name cached_name(lua_State *L, const TValue *value) { /* or NULL */
    const NameCache *cache = &host_of(L)->names;
    const void *string = tvalue_to_string(value);
    size_t slot = name_cache_slot(string);
    return cache->by_address[slot].string == string ? cache->by_address[slot].name : NULL;
}

int keep(lua_State *L);                    /* pops a value, which must not be nil */
void forget(lua_State *L, int *reference); /* zeroes it; takes zero */

Name peek_name(lua_State *L, int index); /* NULL unless it is a string that is a Name already */
int get_raw(lua_State *L, int table, Name key);  /* pushes the field, and returns its type */
void set_raw(lua_State *L, int table, Name key); /* pops the value */
int get_raw_text(lua_State *L, int table, const char *key);
size_t count_fields(lua_State *L, int index);
void clear_table(lua_State *L, int index);
void copy_fields(lua_State *L, int from, int to); /* shallowly */
void copy_missing_fields(lua_State *L, int from, int to);
