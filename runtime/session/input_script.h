/* The file that --input names: lines of `TICK +action` and `TICK -action`, and # comments. */
#pragma once
#include "world/actions.h"

typedef struct {
    uint64_t tick;
    int line;
    Name action; /* by name, as a reload may renumber the actions */
    bool down;
} InputChange;

typedef struct {
    Name action;
    ActionLatch latch;
} ScriptedAction;

typedef struct {
    ARRAY(InputChange) changes; /* by tick */
    size_t next;
    ARRAY(ScriptedAction) actions;
} InputScript;

/* False after reporting every bad line. */
bool input_script_read(InputScript *script, const char *path, const Game *game, Names *names,
                       Diagnostics *diagnostics);
void input_script_apply(InputScript *script, const Game *game, uint64_t tick, InputFrame *frame);
void input_script_free(InputScript *script);
