/* Once the scripts have loaded, each table, function and cell that they left behind is an entry of
 * the baseline, which keeps a copy of its contents. A save holds how the entry differs from that,
 * and calls it by its path from a module, a class, a file's local or a package's globals.
 *
 * What belongs to one game and not to the files is no entry: a component, `world.data`, a
 * coroutine, a table of random numbers. Where an entry holds such a thing, that is always saved.
 *
 * A ghost is an entry that today's scripts do not make. It came from a save or from before a
 * reload, and is kept under its path, so that it wakes when the path leads somewhere again. */
#pragma once
#include "bindings/save/code.h"

typedef struct Script Script;

enum {
    ENTRY_BARE = 1 << 0,         /* globals, a class or the engine's: a save holds no copy of it */
    ENTRY_VARIES = 1 << 1,       /* its script drew random numbers, so its plain values are saved */
    ENTRY_ALWAYS_SAVED = 1 << 2, /* it holds something that is */
    ENTRY_FILE_LOCAL = 1 << 3,   /* known once it is named */
    ENTRY_GHOST = 1 << 4,
    ENTRY_NEW_SEQUENCE = 1 << 5, /* a ghost's sequence is not the one that the files gave it */
};

typedef struct {
    Raw object;
    size_t first, count;  /* in the baseline's `contents` */
    uint64_t fingerprint; /* of the object when it held those; zero if it never has */
    const Script *script; /* that made it, or NULL */
    uint32_t path;
    unsigned flags;
} Entry;

/* A step leads from one entry to another. It is a hash of a key, of a variable's name, or of a list
 * item's contents. */
typedef struct {
    uint64_t hash;
    uint64_t words;    /* of an item's strings alone, if no other item has the same; else zero */
    const char *label; /* the key or the name, for messages; may be NULL */
} Step;

/* Entries and paths count from 1, so that zero is none. */
typedef struct {
    Step step;
    uint32_t parent, entry;
} NamePath;

typedef enum {
    ORIGIN_ENGINE,
    ORIGIN_MODULE,
    ORIGIN_GLOBALS,
    ORIGIN_CLASS,
    ORIGIN_CHAIN
} OriginKind;

typedef struct {
    OriginKind kind;
    Name name;
    Raw value;
} Origin;

typedef struct {
    ARRAY(Entry) entries;
    RawArray contents;
    Map by_address;
    ARRAY(Origin) origins;
    Pins pins;
    size_t made_count; /* the entries after these are ghosts */

    /* Names are worked out when they are first needed. */
    bool is_named;
    ARRAY(NamePath) paths;
    size_t made_path_count;
    Map steps;         /* from an entry and a step to an entry */
    bool *has_steps;   /* by entry: whether those from it are in there */
    uint64_t *digests; /* of contents, by entry and depth */
    Pins ghost_pins;
} Baseline;

typedef struct SaveState SaveState;

static inline uint32_t baseline_find(const Baseline *baseline, Raw value) {
    const MapSlot *slot = raw_is_object(value) ? map_find(&baseline->by_address, value.bits) : NULL;
    return slot ? (uint32_t)slot->number : 0;
}

static inline Entry *baseline_entry(const Baseline *baseline, uint32_t number) {
    return &baseline->entries.items[number - 1];
}

static inline RawList baseline_contents(const Baseline *baseline, const Entry *entry) {
    return (RawList){baseline->contents.items + entry->first, entry->count};
}

static inline bool entry_can_change(const Entry *entry) {
    return entry->object.tag == RAW_TABLE || entry->object.tag == RAW_CELL;
}

static inline uint64_t entry_fingerprint(const Entry *entry) {
    return contents_fingerprint(entry->object, 0, UINT32_MAX);
}

/* ---- baseline.c ---- */

/* Appends how the entry differs from its baseline, and says whether it does. With `for_save`, what
 * is always saved counts as different. */
bool baseline_changes(const Baseline *baseline, const Entry *entry, bool for_save, RawArray *out);
void baseline_restore(lua_State *L, Baseline *baseline); /* every entry gets its contents back */
/* `contents` may hold the state's `unknown` for a value that the files gave and nobody knows. */
void baseline_add_ghost(lua_State *L, Baseline *baseline, Entry ghost, RawList contents);
void baseline_drop_ghosts(lua_State *L, Baseline *baseline);
void baseline_free(lua_State *L, Baseline *baseline);

/* ---- capture.c ---- */

/* What the game had done to an entry when scripts began to run again. */
typedef struct {
    uint32_t entry;
    uint64_t fingerprint;
    RawArray contents, changes;
} GameChange;

typedef struct {
    ARRAY(GameChange) list;
    Map by_entry; /* 1 + an index in the list */
    Pins pins;
} GameChanges;

void game_changes_note(lua_State *L, const Baseline *baseline, GameChanges *changes);
void game_changes_free(lua_State *L, GameChanges *changes);
/* The baseline that the scripts have now left. An entry of the state's old one keeps its contents,
 * with what the scripts have done to it since the game's changes were noted. */
Baseline baseline_capture(lua_State *L, const SaveState *state);

/* ---- names.c ---- */

void baseline_name(lua_State *L, Baseline *baseline, const CodeIndex *code);
void baseline_forget_names(Baseline *baseline); /* it must have no ghosts */
/* Where a step leads from an entry or, for zero, from the top. Zero if it leads nowhere. */
uint32_t baseline_follow(lua_State *L, Baseline *baseline, uint32_t from, Step step);
uint32_t baseline_add_path(lua_State *L, Baseline *baseline, uint32_t parent,
                           Step step); /* a ghost's */
void baseline_describe_path(const Baseline *baseline, uint32_t path, Buffer *text);

static inline NamePath *baseline_path(const Baseline *baseline, uint32_t number) {
    return &baseline->paths.items[number - 1];
}
