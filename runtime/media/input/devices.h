/* The state of the keyboard, the mouse and every gamepad, built from SDL's events. Gamepads may
 * come and go at any time. Every device is the first player's, until the action `join` on it makes
 * it another's. */
#pragma once
#include "media/input/typing.h"
#include "media/preferences.h"

typedef struct {
    SDL_GameController *controller;
    SDL_JoystickID id;
    int player;
    bool was_last; /* of its player's devices, to be pressed */
    double axes[SDL_CONTROLLER_AXIS_MAX];
    uint8_t strength[CONTROL_COUNT];
} Gamepad;

typedef struct {
    Control control;
    int player;
} Press;

/* Start with all zero but the preferences. */
typedef struct {
    const Preferences *preferences;
    uint8_t keys[CONTROL_BUTTON]; /* with the mouse's buttons */
    ActionLatch actions[MAX_PLAYERS][MAX_ACTIONS];
    Press pressed[MAX_WAITING_PRESSES]; /* oldest first; each tick takes one */
    size_t pressed_count;
    PlayerSet joined_by_keys;
    int last_player; /* to press anything */
    Typing typing;
    int polls_since_tick;
    bool focus_lost;
    bool knows_layout;
    uint16_t layout[LAYOUT_KEYS];
    Point mouse; /* in the window's points */
    bool knows_mouse;
    bool mouse_was_used; /* moved or clicked: a window that opens under it changes nothing */
    bool watches_gamepads;
    ARRAY(Gamepad) gamepads;
} Devices;

void devices_watch_gamepads(Devices *devices); /* slow the first time; again does nothing */
void devices_handle(Devices *devices, const SDL_Event *event);
void devices_end_poll(Devices *devices); /* after each frame's events */
/* One tick's, all but the mouse's place. The dismissed players' devices go back to the first. */
void devices_take(Devices *devices, PlayerSet dismissed, InputFrame *frame);
bool devices_gamepad_is_held(const Devices *devices);
/* These take ANY_PLAYER too. A pad that lies unused beside the keyboard does not rumble. */
bool devices_gamepad_was_last(const Devices *devices, int player);
void devices_rumble(Devices *devices, int player, double strength, double seconds);
void devices_free(Devices *devices);
