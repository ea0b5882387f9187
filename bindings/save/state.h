/* What the files of this folder share. */
#pragma once
#include "bindings/save/baseline.h"
#include "bindings/save/script_data.h"
#include "bindings/script/instance.h"

typedef struct Writer Writer;

/* The objects that were made after the span before this one, up to a serial. */
typedef struct {
    uint64_t last_serial;
    Script *script;
} ScriptSpan;

struct SaveState {
    Baseline baseline;
    CodeIndex code;
    int builtins;        /* a table of the C functions that scripts can come by, by name */
    int makers;          /* likewise, an example of each kind of C closure that a call can make */
    Raw unknown;         /* a table that no script sees */
    uint64_t generation; /* of the baseline */

    /* While scripts load. */
    uint64_t last_old_serial, random_state;
    Script *running;
    ARRAY(ScriptSpan) spans;
    GameChanges game_changes;

    int dormant;        /* from each stand-in to its record; see dormant.c */
    int dormant_selves; /* a list of those that stand for components */
    bool has_dormant;
    int unsaved; /* what saves in memory hold by reference, for as long as it lives, by serial */
    Writer *draft;
};

/* Between these, nothing is collected, refused or timed, so raw values are safe. They nest. */
typedef struct {
    lua_State *L;
    int top;
    bool was_held;
} RawWork;

RawWork raw_work_begin(Host *host);
void raw_work_end(RawWork work);
Raw raw_kept(lua_State *L, int reference); /* nil for zero */

/* ---- builtins.c ---- */

void builtins_open(lua_State *L, SaveState *state);
/* For a C closure that a call has made: its name among the makers, or else nil. */
Raw builtins_maker_of(lua_State *L, const SaveState *state, Raw closure);
bool builtins_push_made(lua_State *L, const SaveState *state, Raw name); /* its upvalues are nil */

/* ---- dormant.c ---- */

/* A stand-in takes the place of a function, a coroutine or a `self` that today's files cannot make.
 * Its record is what a save needs to write the real thing again. */
void dormant_set_record(lua_State *L, SaveState *state, Raw stand_in, RawList record);
Raw dormant_record_table(lua_State *L, const SaveState *state, Raw object); /* or nil */
bool dormant_read_record(lua_State *L, const SaveState *state, Raw object, RawArray *out);
void dormant_push_function(lua_State *L, Name file);
void dormant_clear(lua_State *L, SaveState *state);

/* The record of a `self`. */
enum { DORMANT_ACTOR, DORMANT_COMPONENT, DORMANT_RUN, DORMANT_CALLBACKS, DORMANT_SELF_SIZE };
bool dormant_self_remains(lua_State *L, RawList record); /* its component is dormant still */

/* Pushes the live `self` that a save speaks of or else, returning false, a new table for it. That
 * becomes a stand-in if the component is dormant, and otherwise the `self` of one that is gone. */
bool push_saved_self(lua_State *L, SaveState *state, ActorId actor, Name component, bool was_live);

/* ---- succession.c ---- */

/* After a reload: what the game had changed goes over to the new baseline's entries, and these take
 * the place of the old ones wherever scripts hold them. */
void succession_apply(lua_State *L, SaveState *state, Baseline *next);
/* The cell for an upvalue of today's code, given the one of that name that a closure had, if any.
 * Nil if there is none. */
Raw cell_for_upvalue(lua_State *L, Baseline *baseline, const Code *code, int upvalue, Raw had);

/* ---- data_writer.c, data_reader.c and format_1.c ---- */

void draft_discard(lua_State *L, SaveState *state);
bool format_1_restore(lua_State *L, Reader *in, Buffer *why);
bool format_2_restore(lua_State *L, Reader *in, Buffer *why);
