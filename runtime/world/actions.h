/* Input as the simulation sees it: one frame a tick, from devices, a file, a test or a recording.
 * Players are counted from zero here, and from one wherever users see them. */
#pragma once
#include "base/geometry.h"
#include "content/game.h"

enum { ACTION_FULL = 255, LAYOUT_KEYS = 102, MAX_WAITING_PRESSES = 32, ANY_PLAYER = -1 };

typedef uint64_t ActionSet; /* a bit for each, by its index in the game's actions */
_Static_assert(MAX_ACTIONS <= 64, "each action has a bit");

static inline ActionSet action_bit(size_t action) {
    return (ActionSet)1 << action;
}

typedef struct {
    uint8_t strength[MAX_ACTIONS]; /* zero is up; a stick gives part */
    ActionSet went_down;           /* new presses, even of what was down in the last tick as well */
} PlayerInput;

/* Plain bytes without padding, so that frames can be compared. Texts are filled up with zeros. */
typedef struct {
    PlayerInput players[MAX_PLAYERS];
    int16_t mouse_x, mouse_y; /* on the screen, in the game's pixels */
    char control[29]; /* a key or button that went down, for remapping: "key:Z", "button:a" */
    uint8_t control_player;
    bool focus_lost;
    PlayerSet joined;             /* besides `game_standing_players` */
    uint16_t layout[LAYOUT_KEYS]; /* by key, its letter; zero where that is as on a US keyboard */
    char text[32];                /* see typed_text.h */
    char composition[95];         /* what an input method has not finished */
    uint8_t composition_caret;    /* in characters */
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

typedef enum {
    CURSOR_ARROW,
    CURSOR_HAND,
    CURSOR_TEXT,
    CURSOR_CROSSHAIR,
    CURSOR_NONE,
    CURSOR_SHAPE_COUNT
} CursorShape;

/* What scripts asked of the input in the last tick. Whoever makes the next frame reads it. */
typedef struct {
    bool reads_text;
    bool has_field; /* a text field has the keys that type and edit */
    Box caret;      /* of that field, on the screen */
    PlayerSet dismissed;
} InputWishes;

typedef struct {
    InputFrame now, before;
    uint8_t held_ticks[MAX_PLAYERS][MAX_ACTIONS]; /* goes round once it has begun to repeat */
    InputWishes wishes;
    CursorShape cursor;
    bool confines_cursor;
} Actions;

void actions_advance(Actions *actions, const Game *game, const InputFrame *input);

int action_find(const Game *game, const char *name); /* -1 if unknown */
void action_explain_unknown(const Game *game, const char *name, Buffer *why);

/* These take ANY_PLAYER too. */
uint8_t action_strength(const Actions *actions, int action, int player);
bool action_pressed(const Actions *actions, int action, int player);
bool action_released(const Actions *actions, int action, int player);
bool action_repeated(const Actions *actions, int action, int player);

static inline PlayerSet players_present(const Game *game, const InputFrame *frame) {
    return game_standing_players(game) | (frame->joined & ((1U << game->players) - 1));
}
