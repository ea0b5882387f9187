/* Input as bytes, for saves and recordings. Actions are listed by name first, so the bytes still
 * mean the same after game.xml has gained, lost or reordered some. */
#pragma once
#include "world/actions.h"

/* For each action as it was listed, its index today, or -1. */
typedef struct {
    int today[MAX_ACTIONS];
} ActionMap;

void input_log_put_actions(Buffer *out, const Game *game);
ActionMap input_log_read_actions(Reader *in, Names *names, const Game *game);

void input_log_put_change(Buffer *out, const InputFrame *from, const InputFrame *to);
void input_log_read_change(Reader *in, const ActionMap *map, InputFrame *frame);

/* For a save: the last frame, which decides what is newly pressed in the next, and the cursor. */
void input_log_put_state(Buffer *out, const Actions *actions);
void input_log_read_state(Reader *in, const ActionMap *map, Actions *actions);
