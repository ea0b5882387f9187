/* The file that --input names: each line is a tick and what happens in it. */
#pragma once
#include "world/world.h"

typedef enum { INPUT_DOWN, INPUT_UP, INPUT_JOIN, INPUT_LEAVE, INPUT_MOUSE, INPUT_TYPE } InputKind;

typedef struct {
    uint64_t tick;
    int line;
    InputKind kind;
    int player;
    Name action; /* by name, as a reload may renumber the actions */
    int16_t x, y;
    char *text;
} InputChange;

typedef struct {
    Name action;
    int player;
    ActionLatch latch;
} ScriptedAction;

typedef struct {
    ARRAY(InputChange) changes; /* by tick */
    size_t next;
    ARRAY(ScriptedAction) actions;
    PlayerSet joined;
    const InputChange *mouse; /* the latest */
    Buffer typed;
} InputScript;

/* False after reporting every bad line. */
bool input_script_read(InputScript *script, const char *path, const Game *game, Names *names,
                       Diagnostics *diagnostics);
/* Adds to the frame of the world's next tick. */
void input_script_apply(InputScript *script, const World *world, InputFrame *frame);
void input_script_free(InputScript *script);
