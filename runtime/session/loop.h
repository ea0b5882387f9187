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
    void (*after_tick)(void *context); /* may be NULL */
    bool leaves_stdin;                 /* to a debugger, so there is no console on it */
    void *context;
    Durations *tick_seconds; /* takes how long each counted tick took; may be NULL */
} LoopOptions;

typedef struct Loop Loop;

Loop *loop_create(Session *session, const LoopOptions *options);
/* One frame, as `FrameLoop.frame` in platform.h. */
bool loop_frame(Loop *loop, double *next_at);
void loop_destroy(Loop *loop);
