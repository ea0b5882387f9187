/* Runs a session until it ends: input, ticks, frames, and between them edits and console lines. */
#pragma once
#include "session/input_script.h"
#include "session/session.h"

typedef ARRAY(double) Durations;

typedef struct {
    bool headless, replaying;
    /* With `counted`, it runs that many ticks as fast as it can. Otherwise it keeps real time. */
    bool counted;
    uint64_t ticks;
    InputScript *input;
    /* Called once a frame, before its ticks; may be NULL. */
    void (*before_frame)(void *context);
    void *context;
    Durations *tick_seconds; /* takes how long each counted tick took; may be NULL */
} LoopOptions;

/* Makes Ctrl-C and SIGTERM end the loop in good order, or the process if a tick or a load lasts
 * five seconds more. */
void loop_catch_signals(void);
void loop_run(Session *session, const LoopOptions *options);
