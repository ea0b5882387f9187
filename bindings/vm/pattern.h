/* Lua's patterns, as its manual defines them. Lua's own matcher can backtrack for years where no
 * hook reaches it; this one watches the time limit. Malformed patterns raise Lua errors. */
#pragma once
#include "bindings/vm/internal.h"

enum { PATTERN_MOST_CAPTURES = 32 };

typedef enum { CAPTURE_OPEN, CAPTURE_TEXT, CAPTURE_POSITION } CaptureKind;

typedef struct {
    CaptureKind kind;
    const char *start, *end;
} Capture;

/* Both strings are Lua's, so a zero follows each. */
typedef struct {
    lua_State *L;
    const char *subject, *subject_end;
    const char *pattern, *pattern_end;
    int depth;
    int capture_count;
    Capture captures[PATTERN_MOST_CAPTURES];
} Matcher;

/* Where a match that starts exactly at `start` ends, or NULL. Fills in the captures. */
const char *pattern_match(Matcher *matcher, const char *start);
