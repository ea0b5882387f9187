/* Every error and warning goes through here, and is printed once as `file:line: error: cause`.
 * It then stays in `current`, for the window to show, until it is retracted.
 *
 * A diagnostic belongs to a topic, such as "prototypes" or a script's file. Checking a topic again
 * retracts whatever is not reported again, and does not print what still holds a second time. */
#pragma once
#include "base/array.h"
#include "base/buffer.h"
#include "base/map.h"
#include "base/names.h"

#include <stdio.h>

/* `file` is the label that users see: "actors/rat.xml" in the game, "wasps:actors/wasp.xml" in the
 * mod wasps, "std:scripts/std/health.lua" in the standard library. Line zero: the whole file. */
typedef struct {
    Name file;
    int line;
} Source;

#define NO_SOURCE ((Source){0})

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct {
    Severity severity;
    Source source;
    const char *message;
    const char *detail; /* optional further lines: the actor and the traceback */
    Name topic;         /* NULL: the topic being checked, if any */
    bool stale, unheard;
    const char *locals; /* optional lines of "name = value"; only a note's are printed */
} Diagnostic;

#define BREAKPOINT_TOPIC "breakpoint()" /* of notes that last until the next tick */

enum { DIAGNOSTICS_MAX_SHOWN = 1000 };

typedef struct {
    FILE *stream;       /* NULL: print nothing */
    Buffer *transcript; /* takes a copy of what is printed; may be NULL */
    ARRAY(Diagnostic) current;
    size_t errors, warnings; /* every report so far, repeats too: compare before and after a step */
    Name topic;
    Map index_by_text;
    bool overflowed;
} Diagnostics;

/* Copies the text. Repeats are told by source and message alone. */
void diagnostics_add(Diagnostics *diagnostics, Diagnostic diagnostic);
void report_error(Diagnostics *diagnostics, Source source, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void report_warning(Diagnostics *diagnostics, Source source, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Printed each time, and not kept: only a note that is added with a topic is. */
void report_note(Diagnostics *diagnostics, Source source, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

Name diagnostics_begin(Diagnostics *diagnostics, Name topic); /* returns the outer topic */
void diagnostics_end(Diagnostics *diagnostics, Name outer);
void diagnostics_retract(Diagnostics *diagnostics, Name topic);
/* Prints those that came while there was no stream, and from then on prints there. */
void diagnostics_resume(Diagnostics *diagnostics, FILE *stream);
void diagnostics_free(Diagnostics *diagnostics);
