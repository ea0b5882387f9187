/* The state of the keyboard, the mouse and every gamepad, built from SDL's events. Gamepads may
 * come and go at any time, and all of them work the same actions. All zero is a valid start. */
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

typedef struct {
    uint8_t held[CONTROL_COUNT];
    uint8_t tapped[CONTROL_COUNT]; /* the most since the last tick, so that no tap is missed */
    Control pressed;               /* the first to go down since the last tick */
    bool gamepad_was_last;
    Point mouse; /* in the window's pixels */
    bool knows_mouse;
    bool mouse_was_used; /* moved or clicked: a window that opens under it changes nothing */
    bool watches_gamepads;
    ARRAY(Gamepad) gamepads;
} Devices;

void devices_watch_gamepads(Devices *devices); /* slow the first time; again does nothing */
void devices_handle(Devices *devices, const SDL_Event *event);
/* Fills in the actions and the pressed control for one tick. */
void devices_take(Devices *devices, const Preferences *preferences, InputFrame *frame);
void devices_free(Devices *devices);
