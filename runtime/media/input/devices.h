/* The state of the keyboard, the mouse and every gamepad, built from SDL's events. Gamepads may
 * come and go at any time, and all of them work the same actions. */
#pragma once
#include "base/geometry.h"
#include "media/preferences.h"
#include "world/actions.h"

#include <SDL.h>

typedef struct {
    SDL_GameController *controller;
    SDL_JoystickID id;
    double axes[SDL_CONTROLLER_AXIS_MAX];
    uint8_t strength[CONTROL_COUNT];
} Gamepad;

/* Start with all zero but the preferences. */
typedef struct {
    const Preferences *preferences;
    uint8_t held[CONTROL_COUNT];
    ActionLatch actions[MAX_ACTIONS];
    Control pressed[MAX_WAITING_PRESSES]; /* oldest first; each tick takes one */
    size_t pressed_count;
    int polls_since_tick;
    bool focus_lost;
    bool knows_layout;
    uint16_t layout[LAYOUT_KEYS];
    bool gamepad_was_last;
    Point mouse; /* in the window's points */
    bool knows_mouse;
    bool mouse_was_used; /* moved or clicked: a window that opens under it changes nothing */
    bool watches_gamepads;
    ARRAY(Gamepad) gamepads;
} Devices;

void devices_watch_gamepads(Devices *devices); /* slow the first time; again does nothing */
void devices_handle(Devices *devices, const SDL_Event *event);
void devices_end_poll(Devices *devices);                /* after each frame's events */
void devices_take(Devices *devices, InputFrame *frame); /* one tick's, all but the mouse's place */
bool devices_gamepad_is_held(const Devices *devices);
void devices_free(Devices *devices);
