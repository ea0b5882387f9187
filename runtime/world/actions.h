/* Input as the simulation sees it: one frame a tick, from devices, a file, a test or a recording.
 */
#pragma once
#include "content/game.h"

enum { ACTION_FULL = 255, LAYOUT_KEYS = 102, MAX_WAITING_PRESSES = 32 };

/* What one player does, by index in the game's actions. */
typedef struct {
    uint8_t strength[MAX_ACTIONS]; /* zero is up; a stick gives part */
    bool went_down[MAX_ACTIONS];   /* a new press, even if it was down in the last tick as well */
} PlayerInput;

/* Plain bytes without padding, so that frames can be compared. */
typedef struct {
    PlayerInput player;
    int16_t mouse_x, mouse_y; /* on the screen, in the game's pixels */
    char control[29]; /* a key or button that went down, for remapping: "key:Z", "button:a" */
    bool focus_lost;
    uint16_t layout[LAYOUT_KEYS]; /* by key, its letter; zero where that is as on a US keyboard */
} InputFrame;

/* Turns one action's changes, which come at any time, into ticks. A tick shows one press, and
 * further ones wait for the ticks after it. All zero is a valid start. */
typedef struct {
    uint8_t held;
    uint8_t peak; /* of the presses that are waiting */
    uint8_t presses;
    bool was_down; /* in the last tick */
} ActionLatch;

void latch_set(ActionLatch *latch, uint8_t strength);
void latch_take(ActionLatch *latch, PlayerInput *input, int action); /* adds to the input */

typedef struct {
    InputFrame now, before;
} Actions;

int action_find(const Game *game, const char *name); /* -1 if unknown */
void action_explain_unknown(const Game *game, const char *name, Buffer *why);

static inline bool action_down(const Actions *actions, int action) {
    return actions->now.player.strength[action] > 0;
}

static inline bool action_pressed(const Actions *actions, int action) {
    return actions->now.player.strength[action] &&
           (!actions->before.player.strength[action] || actions->now.player.went_down[action]);
}

static inline bool action_released(const Actions *actions, int action) {
    return actions->before.player.strength[action] &&
           (!actions->now.player.strength[action] || actions->now.player.went_down[action]);
}
