/* A coroutine as a list of raw values: its stack, its frames, the cells that stand for its slots,
 * and its to-be-closed slots. docs/file-formats.md has the layout.
 *
 * Lua trusts its own frames, so a list from a save is checked against today's code: it must be a
 * state that the code could have been in, as far as the interpreter relies on it. */
#pragma once
#include "bindings/save/code.h"

/* Appends. False if it is running, or waits inside a function that a save cannot name. */
bool frames_read(const CodeIndex *index, lua_State *thread, RawArray *out);

typedef enum {
    FRAMES_RESTORED,
    FRAMES_RESTARTED, /* its code has changed, so it will start its outermost function again */
    FRAMES_ENDED,     /* its code has changed, and it cannot start again */
    FRAMES_DAMAGED,
} FramesOutcome;

/* `thread` is a new one. `is_whole` is false if some value in the list was lost. */
FramesOutcome frames_restore(lua_State *L, const CodeIndex *index, lua_State *thread, RawList list,
                             bool is_whole);
