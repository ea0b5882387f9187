#include "media/input/plain_gamepad.h"

#include "base/buffer.h"

#include <SDL.h>

static const char *const BUTTONS[] = {"a",
                                      "b",
                                      "x",
                                      "y",
                                      "leftshoulder",
                                      "rightshoulder",
                                      "lefttrigger",
                                      "righttrigger",
                                      "back",
                                      "start",
                                      "leftstick",
                                      "rightstick"};
static const char *const STICK_AXES[] = {"leftx", "lefty", "rightx", "righty"};

/* An axis that rests far from its middle is a trigger or a throttle, and would be held for ever. */
static void describe_sticks(SDL_Joystick *joystick, Buffer *mapping) {
    size_t mapped = 0;
    SDL_JoystickUpdate();
    for (int axis = 0; axis < SDL_JoystickNumAxes(joystick); axis++) {
        bool is_centred = abs(SDL_JoystickGetAxis(joystick, axis)) < SDL_JOYSTICK_AXIS_MAX / 2;
        if (is_centred && mapped < SDL_arraysize(STICK_AXES))
            buffer_printf(mapping, "%s:a%d,", STICK_AXES[mapped++], axis);
    }
}

static void describe(SDL_Joystick *joystick, Buffer *mapping) {
    SDL_JoystickGUID id = SDL_JoystickGetGUID(joystick);
    id.data[2] = id.data[3] = 0; /* a checksum of its name, which mappings leave out */
    char guid[33];
    SDL_JoystickGetGUIDString(id, guid, sizeof guid);
    buffer_printf(mapping, "%s,Gamepad,", guid);
    for (int i = 0; i < SDL_JoystickNumButtons(joystick) && i < (int)SDL_arraysize(BUTTONS); i++)
        buffer_printf(mapping, "%s:b%d,", BUTTONS[i], i);
    if (SDL_JoystickNumHats(joystick) > 0)
        buffer_append_text(mapping, "dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,");
    describe_sticks(joystick, mapping);
}

void plain_gamepad_map(int device_index) {
    SDL_Joystick *joystick = SDL_JoystickOpen(device_index);
    if (!joystick) return;
    if (SDL_JoystickNumButtons(joystick) > 0) {
        Buffer mapping = {0};
        describe(joystick, &mapping);
        SDL_GameControllerAddMapping(mapping.bytes);
        buffer_free(&mapping);
    }
    SDL_JoystickClose(joystick);
}
