#include "media/input/devices.h"

#include "media/input/plain_gamepad.h"

#define DEAD_ZONE 0.25
/* A stick's lesser axis counts only beyond this share of the greater: about 22 degrees. So running
 * with the thumb a little low does not duck. */
#define DIAGONAL_SHARE 0.4

/* In frames. Past this the game is standing still, and presses are not saved up for it. */
enum { MAX_POLLS_A_TICK = 60 };

static void follow_bindings(Devices *devices) {
    for (size_t action = 0; action < devices->preferences->game->actions.count; action++) {
        const Binding *binding = &devices->preferences->bindings[action];
        uint8_t strongest = 0;
        for (size_t i = 0; i < binding->count; i++)
            strongest = SDL_max(strongest, devices->held[binding->controls[i]]);
        latch_set(&devices->actions[action], strongest);
    }
}

static void note_press(Devices *devices, Control control) {
    devices->gamepad_was_last = control_is_gamepad(control);
    for (size_t i = 0; control >= CONTROL_AXIS && i < devices->pressed_count; i++)
        if (devices->pressed[i] == control) return; /* a stick that trembles halfway */
    if (devices->pressed_count < MAX_WAITING_PRESSES)
        devices->pressed[devices->pressed_count++] = control;
}

static void set_held(Devices *devices, Control control, uint8_t strength) {
    if (strength == devices->held[control]) return;
    if (strength > ACTION_FULL / 2 && devices->held[control] <= ACTION_FULL / 2)
        note_press(devices, control);
    devices->held[control] = strength;
    follow_bindings(devices);
}

static void merge_gamepads(Devices *devices) {
    for (int control = CONTROL_BUTTON; control < CONTROL_COUNT; control++) {
        uint8_t strongest = 0;
        array_each (gamepad, &devices->gamepads)
            strongest = SDL_max(strongest, gamepad->strength[control]);
        set_held(devices, control, strongest);
    }
}

static Gamepad *find_gamepad(Devices *devices, SDL_JoystickID id) {
    array_each (gamepad, &devices->gamepads)
        if (gamepad->id == id) return gamepad;
    return NULL;
}

static void plug_in(Devices *devices, int index) {
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(index);
    if (find_gamepad(devices, id)) return;
    if (!SDL_IsGameController(index)) plain_gamepad_map(index);
    SDL_GameController *controller = SDL_GameControllerOpen(index);
    if (controller) array_push(&devices->gamepads, (Gamepad){controller, id});
}

static void unplug(Devices *devices, SDL_JoystickID id) {
    Gamepad *gamepad = find_gamepad(devices, id);
    if (!gamepad) return;
    SDL_GameControllerClose(gamepad->controller);
    *gamepad = array_pop(&devices->gamepads);
    merge_gamepads(devices);
}

static void move_axis(Devices *devices, const SDL_ControllerAxisEvent *event) {
    Gamepad *gamepad = find_gamepad(devices, event->which);
    if (!gamepad || event->axis >= SDL_CONTROLLER_AXIS_MAX) return;
    gamepad->axes[event->axis] = (double)event->value / SDL_JOYSTICK_AXIS_MAX;
    for (int axis = 0; axis < SDL_CONTROLLER_AXIS_MAX; axis++) {
        double tilt = gamepad->axes[axis];
        bool is_stick = axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT;
        if (is_stick && fabs(tilt) < DIAGONAL_SHARE * fabs(gamepad->axes[axis ^ 1])) tilt = 0;
        /* Many sticks never quite reach their end, so full strength comes a little before it. */
        double share = clamp((fabs(tilt) - DEAD_ZONE) / (0.9 - DEAD_ZONE), 0, 1);
        uint8_t strength = (uint8_t)lround(share * ACTION_FULL);
        gamepad->strength[CONTROL_AXIS + 2 * axis] = tilt < 0 ? strength : 0;
        gamepad->strength[CONTROL_AXIS + 2 * axis + 1] = tilt > 0 ? strength : 0;
    }
    merge_gamepads(devices);
}

static void press_button(Devices *devices, const SDL_ControllerButtonEvent *event) {
    Gamepad *gamepad = find_gamepad(devices, event->which);
    if (!gamepad || CONTROL_BUTTON + event->button >= CONTROL_AXIS) return;
    gamepad->strength[CONTROL_BUTTON + event->button] = event->state ? ACTION_FULL : 0;
    merge_gamepads(devices);
}

static void turn_wheel(Devices *devices, int notches) {
    Control control = notches > 0 ? CONTROL_WHEEL_UP : CONTROL_WHEEL_DOWN;
    for (int i = 0; i < abs(notches) && i < MAX_WAITING_PRESSES; i++) {
        set_held(devices, control, ACTION_FULL);
        set_held(devices, control, 0);
    }
}

static void move_mouse(Devices *devices, Point place) {
    bool has_moved = place.x != devices->mouse.x || place.y != devices->mouse.y;
    if (devices->knows_mouse && has_moved) devices->mouse_was_used = true;
    devices->knows_mouse = true;
    devices->mouse = place;
}

static void click_mouse(Devices *devices, const SDL_MouseButtonEvent *event) {
    devices->mouse_was_used = true;
    devices->mouse = (Point){event->x, event->y};
    if (CONTROL_MOUSE + event->button < CONTROL_WHEEL_UP)
        set_held(devices, CONTROL_MOUSE + event->button, event->state ? ACTION_FULL : 0);
}

void devices_handle(Devices *devices, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (!event->key.repeat && *SDL_GetScancodeName(event->key.keysym.scancode))
            set_held(devices, event->key.keysym.scancode, event->key.state ? ACTION_FULL : 0);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: click_mouse(devices, &event->button); break;
    case SDL_MOUSEMOTION: move_mouse(devices, (Point){event->motion.x, event->motion.y}); break;
    case SDL_MOUSEWHEEL: turn_wheel(devices, event->wheel.y); break;
    case SDL_KEYMAPCHANGED: devices->knows_layout = false; break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) devices->focus_lost = true;
        break;
    case SDL_JOYDEVICEADDED: plug_in(devices, event->jdevice.which); break;
    case SDL_CONTROLLERDEVICEADDED: plug_in(devices, event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: unplug(devices, event->cdevice.which); break;
    case SDL_CONTROLLERAXISMOTION: move_axis(devices, &event->caxis); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: press_button(devices, &event->cbutton); break;
    default: break;
    }
}

void devices_end_poll(Devices *devices) {
    if (devices->polls_since_tick < MAX_POLLS_A_TICK) {
        devices->polls_since_tick++;
        return;
    }
    devices->pressed_count = SDL_min(devices->pressed_count, 1);
    for (size_t i = 0; i < MAX_ACTIONS; i++)
        devices->actions[i].presses = SDL_min(devices->actions[i].presses, 1);
}

static void take_pressed_control(Devices *devices, InputFrame *frame) {
    if (!devices->pressed_count) return;
    Buffer text = {0};
    control_format(devices->pressed[0], &text);
    SDL_strlcpy(frame->control, text.bytes, sizeof frame->control);
    buffer_free(&text);
    memmove(devices->pressed, devices->pressed + 1, --devices->pressed_count * sizeof(Control));
}

void devices_take(Devices *devices, InputFrame *frame) {
    follow_bindings(devices); /* a script may have changed them */
    for (size_t action = 0; action < devices->preferences->game->actions.count; action++)
        latch_take(&devices->actions[action], &frame->player, (int)action);
    take_pressed_control(devices, frame);
    if (!devices->knows_layout) controls_read_layout(devices->layout);
    devices->knows_layout = true;
    memcpy(frame->layout, devices->layout, sizeof frame->layout);
    frame->focus_lost = devices->focus_lost;
    devices->focus_lost = false;
    devices->polls_since_tick = 0;
}

bool devices_gamepad_is_held(const Devices *devices) {
    for (int control = CONTROL_BUTTON; control < CONTROL_COUNT; control++)
        if (devices->held[control]) return true;
    return false;
}

void devices_watch_gamepads(Devices *devices) {
    if (devices->watches_gamepads) return;
    devices->watches_gamepads = true;
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void devices_free(Devices *devices) {
    array_each (gamepad, &devices->gamepads)
        SDL_GameControllerClose(gamepad->controller);
    array_free(&devices->gamepads);
    if (devices->watches_gamepads) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}
