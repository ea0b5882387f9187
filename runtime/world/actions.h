/* Input as the simulation sees it: one frame a tick, from devices, a file, a test or a recording.
 */
#pragma once
#include "content/game.h"

enum { ACTION_FULL = 255 };

/* Plain bytes without padding, so that frames can be compared. */
typedef struct {
    uint8_t
        strength[MAX_ACTIONS]; /* by index in the game's actions; zero is up; a stick gives part */
    int16_t mouse_x, mouse_y;  /* on the screen, in the game's pixels */
    char control[28]; /* a key or button that went down, for remapping: "key:Z", "button:a" */
} InputFrame;

typedef struct {
    InputFrame now, before;
} Actions;

int action_find(const Game *game, const char *name); /* -1 if unknown */
void action_explain_unknown(const Game *game, const char *name, Buffer *why);

static inline bool action_down(const Actions *actions, int action) {
    return actions->now.strength[action] > 0;
}

static inline bool action_pressed(const Actions *actions, int action) {
    return actions->now.strength[action] && !actions->before.strength[action];
}

static inline bool action_released(const Actions *actions, int action) {
    return !actions->now.strength[action] && actions->before.strength[action];
}
