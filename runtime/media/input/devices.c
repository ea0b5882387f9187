#include "media/input/devices.h"

#include "media/input/plain_gamepad.h"

#define DEAD_ZONE 0.25
/* A stick's lesser axis counts only beyond this share of the greater: about 22 degrees. So running
 * with the thumb a little low does not duck. */
#define DIAGONAL_SHARE 0.4

/* In frames. Past this the game is standing still, and presses are not saved up for it. */
enum { MAX_POLLS_A_TICK = 60 };

static const Game *game_of(const Devices *devices) {
    return devices->preferences->game;
}

static bool binds(const Devices *devices, int player, int action, Control control) {
    return action >= 0 && binding_has(&devices->preferences->bindings[player][action], control);
}

/* ---- Whose a device is ---- */

static PlayerSet players_with_gamepads(const Devices *devices) {
    PlayerSet players = 0;
    array_each (gamepad, &devices->gamepads)
        players |= player_bit(gamepad->player);
    return players;
}

static PlayerSet players_with_keys(const Devices *devices) {
    return devices->joined_by_keys | game_standing_players(game_of(devices));
}

/* A key is the first player's, unless one who plays on the keyboard too has it. */
static int owner_of_key(const Devices *devices, Control key) {
    const Game *game = game_of(devices);
    for (int player = 1; player < game->players; player++) {
        if (!(players_with_keys(devices) & player_bit(player))) continue;
        for (int action = 0; action < (int)game->actions.count; action++)
            if (binds(devices, player, action, key)) return player;
    }
    return 0;
}

static bool join_by_key(Devices *devices, Control key) {
    const Game *game = game_of(devices);
    for (int player = 1; player < game->players; player++) {
        if (players_with_keys(devices) & player_bit(player)) continue;
        if (!binds(devices, player, action_find(game, JOIN_ACTION), key)) continue;
        devices->joined_by_keys |= player_bit(player);
        return true;
    }
    return false;
}

static bool join_by_gamepad(Devices *devices, Gamepad *gamepad, Control control) {
    const Game *game = game_of(devices);
    if (gamepad->player || !binds(devices, 0, action_find(game, JOIN_ACTION), control))
        return false;
    PlayerSet taken = players_with_gamepads(devices) | devices->joined_by_keys;
    for (int player = 1; player < game->players; player++) {
        if (taken & player_bit(player)) continue;
        gamepad->player = player;
        gamepad->was_last = true;
        return true;
    }
    return false;
}

static void dismiss(Devices *devices, PlayerSet players) {
    devices->joined_by_keys &= ~players;
    array_each (gamepad, &devices->gamepads) {
        if (!gamepad->player || !(players & player_bit(gamepad->player))) continue;
        gamepad->player = 0;
        gamepad->was_last = false;
        memset(gamepad->strength, 0, sizeof gamepad->strength);
    }
}

/* ---- Controls, and the actions that they work ---- */

static uint8_t strength_of(const Devices *devices, int player, Control control) {
    if (!control_is_gamepad(control)) {
        uint8_t strength = devices->keys[control];
        return strength && owner_of_key(devices, control) == player ? strength : 0;
    }
    uint8_t strongest = 0;
    array_each (gamepad, &devices->gamepads)
        if (gamepad->player == player) strongest = SDL_max(strongest, gamepad->strength[control]);
    return strongest;
}

static void follow_bindings(Devices *devices) {
    const Game *game = game_of(devices);
    for (int player = 0; player < game->players; player++) {
        for (size_t action = 0; action < game->actions.count; action++) {
            const Binding *binding = &devices->preferences->bindings[player][action];
            uint8_t strongest = 0;
            for (size_t i = 0; i < binding->count; i++) {
                uint8_t strength = strength_of(devices, player, binding->controls[i]);
                strongest = SDL_max(strongest, strength);
            }
            latch_set(&devices->actions[player][action], strongest);
        }
    }
}

/* `source` is NULL for the keyboard and the mouse. */
static void note_press(Devices *devices, const Gamepad *source, Control control) {
    Press press = {control, source ? source->player : owner_of_key(devices, control)};
    devices->last_player = press.player;
    array_each (gamepad, &devices->gamepads)
        if (gamepad->player == press.player) gamepad->was_last = gamepad == source;
    for (size_t i = 0; control >= CONTROL_AXIS && i < devices->pressed_count; i++)
        if (devices->pressed[i].control == control) return; /* a stick that trembles halfway */
    if (devices->pressed_count < MAX_WAITING_PRESSES)
        devices->pressed[devices->pressed_count++] = press;
}

/* The press that joins does nothing else. */
static void set_held(Devices *devices, Gamepad *gamepad, Control control, uint8_t strength) {
    uint8_t *held = gamepad ? &gamepad->strength[control] : &devices->keys[control];
    if (strength == *held) return;
    if (strength > ACTION_FULL / 2 && *held <= ACTION_FULL / 2) {
        if (gamepad ? join_by_gamepad(devices, gamepad, control) : join_by_key(devices, control))
            return;
        note_press(devices, gamepad, control);
    }
    *held = strength;
    follow_bindings(devices);
}

static void set_key(Devices *devices, Control key, bool is_down) {
    set_held(devices, NULL, key, is_down ? ACTION_FULL : 0);
}

/* ---- Events ---- */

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
    follow_bindings(devices);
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
        set_held(devices, gamepad, CONTROL_AXIS + 2 * axis, tilt < 0 ? strength : 0);
        set_held(devices, gamepad, CONTROL_AXIS + 2 * axis + 1, tilt > 0 ? strength : 0);
    }
}

static void press_button(Devices *devices, const SDL_ControllerButtonEvent *event) {
    Gamepad *gamepad = find_gamepad(devices, event->which);
    if (!gamepad || CONTROL_BUTTON + event->button >= CONTROL_AXIS) return;
    set_held(devices, gamepad, CONTROL_BUTTON + event->button, event->state ? ACTION_FULL : 0);
}

static void turn_wheel(Devices *devices, int notches) {
    Control control = notches > 0 ? CONTROL_WHEEL_UP : CONTROL_WHEEL_DOWN;
    for (int i = 0; i < abs(notches) && i < MAX_WAITING_PRESSES; i++) {
        set_key(devices, control, true);
        set_key(devices, control, false);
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
        set_key(devices, CONTROL_MOUSE + event->button, event->state);
}

void devices_handle(Devices *devices, const SDL_Event *event) {
    if (typing_handle(&devices->typing, event)) return;
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (!event->key.repeat && *SDL_GetScancodeName(event->key.keysym.scancode))
            set_key(devices, event->key.keysym.scancode, event->key.state);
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

/* ---- Ticks ---- */

void devices_end_poll(Devices *devices) {
    if (devices->polls_since_tick < MAX_POLLS_A_TICK) {
        devices->polls_since_tick++;
        return;
    }
    devices->pressed_count = SDL_min(devices->pressed_count, 1);
    buffer_truncate(&devices->typing.waiting, 0);
    for (size_t player = 0; player < MAX_PLAYERS; player++) {
        ActionLatch *latches = devices->actions[player];
        for (size_t i = 0; i < MAX_ACTIONS; i++)
            latches[i].presses = SDL_min(latches[i].presses, 1);
    }
}

static void take_pressed_control(Devices *devices, InputFrame *frame) {
    if (!devices->pressed_count) return;
    Buffer text = {0};
    control_format(devices->pressed[0].control, &text);
    SDL_strlcpy(frame->control, text.bytes, sizeof frame->control);
    buffer_free(&text);
    frame->control_player = (uint8_t)devices->pressed[0].player;
    memmove(devices->pressed, devices->pressed + 1, --devices->pressed_count * sizeof(Press));
}

/* Return must not confirm a name before all of it has arrived, so new presses wait for that. */
static void take_actions(Devices *devices, InputFrame *frame) {
    const Game *game = game_of(devices);
    bool presses_wait = devices->typing.wishes.has_field && frame->text[0];
    for (int player = 0; player < game->players; player++) {
        for (int action = 0; action < (int)game->actions.count; action++) {
            ActionLatch *latch = &devices->actions[player][action];
            if (!presses_wait || !latch->presses)
                latch_take(latch, &frame->players[player], action);
        }
    }
    if (!presses_wait) take_pressed_control(devices, frame);
}

void devices_take(Devices *devices, PlayerSet dismissed, InputFrame *frame) {
    PlayerSet beyond_the_game = (PlayerSet)(~0U << game_of(devices)->players); /* after an edit */
    dismiss(devices, dismissed | beyond_the_game);
    frame->joined = (devices->joined_by_keys | players_with_gamepads(devices)) & ~player_bit(0);
    follow_bindings(devices); /* a script may have changed them */
    typing_take(&devices->typing, frame);
    take_actions(devices, frame);
    if (!devices->knows_layout) controls_read_layout(devices->layout);
    devices->knows_layout = true;
    memcpy(frame->layout, devices->layout, sizeof frame->layout);
    frame->focus_lost = devices->focus_lost;
    devices->focus_lost = false;
    devices->polls_since_tick = 0;
}

/* ---- Gamepads ---- */

bool devices_gamepad_is_held(const Devices *devices) {
    array_each (gamepad, &devices->gamepads)
        for (int control = CONTROL_BUTTON; control < CONTROL_COUNT; control++)
            if (gamepad->strength[control]) return true;
    return false;
}

bool devices_gamepad_was_last(const Devices *devices, int player) {
    if (player == ANY_PLAYER) player = devices->last_player;
    array_each (gamepad, &devices->gamepads)
        if (gamepad->player == player && gamepad->was_last) return true;
    return false;
}

void devices_rumble(Devices *devices, int player, double strength, double seconds) {
    /* To SDL, no time at all means for ever. */
    Uint32 milliseconds = (Uint32)lround(seconds * 1000);
    Uint16 power = milliseconds ? (Uint16)lround(strength * UINT16_MAX) : 0;
    array_each (gamepad, &devices->gamepads)
        if (gamepad->was_last && (player == ANY_PLAYER || gamepad->player == player))
            SDL_GameControllerRumble(gamepad->controller, power, power, milliseconds);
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
    typing_free(&devices->typing);
    if (devices->watches_gamepads) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}
