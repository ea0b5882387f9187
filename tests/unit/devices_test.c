/* Several players and typing, from SDL's events and virtual gamepads to what scripts see. */
#include "played_game.h"

#include "media/input/typing.h"

#define GAME "tests/games/players"

static void frame(Session *session) {
    InputFrame input;
    assert_true(media_poll(session->media));
    media_take_input(session->media, &input);
    session_tick(session, input);
    media_draw(session->media, 1);
}

static void assert_lua(Session *session, const char *expression, const char *expected) {
    Buffer result = {0};
    session_evaluate(session, "test", expression, &result);
    assert_string_equal(buffer_text(&result), expected);
    buffer_free(&result);
}

static void assert_players(Session *session, const char *expected) {
    assert_lua(session, "tonumber(table.concat(input.players()))", expected);
}

static int open_window(void **state) {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("TROUPE_RENDERER", "software", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    Session *session = start_game(GAME, (TimelineOptions){0}, 1, NULL);
    *state = session;
    assert_true(media_open(session->media, &(MediaOptions){0}));
    frame(session);
    return 0;
}

static int close_window(void **state) {
    close_game(*state);
    return 0;
}

typedef struct {
    SDL_Joystick *joystick;
    int rumble;
} Pad;

static int note_rumble(void *pad, Uint16 low, Uint16 high) {
    ((Pad *)pad)->rumble = (low + high) / 2;
    return 0;
}

static void plug_in(Session *session, Pad *pad) {
    SDL_VirtualJoystickDesc description = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                           .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                           .userdata = pad,
                                           .Rumble = note_rumble};
    *pad = (Pad){SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description))};
    assert_non_null(pad->joystick);
    frame(session);
}

static void unplug_last(Session *session, const Pad *pad) {
    SDL_JoystickClose(pad->joystick);
    assert_int_equal(SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1), 0);
    frame(session);
}

static void press(Session *session, const Pad *pad, SDL_GameControllerButton button) {
    SDL_JoystickSetVirtualButton(pad->joystick, button, 1);
    media_poll(session->media);
    SDL_JoystickSetVirtualButton(pad->joystick, button, 0);
    frame(session);
}

static void tap(SDL_Scancode scancode) {
    SDL_Keysym keysym = {scancode, SDL_GetKeyFromScancode(scancode)};
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = keysym}});
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYUP, .keysym = keysym}});
}

static void pads_join_in_turn_and_rumble_for_their_own_player(void **state) {
    Session *session = *state;
    Pad pads[3];
    for (int i = 0; i < 3; i++) {
        plug_in(session, &pads[i]);
        press(session, &pads[i], SDL_CONTROLLER_BUTTON_A);
        assert_lua(session, "input.pressed('jump', 1)", "true");
    }
    for (int i = 2; i >= 0; i--)
        press(session, &pads[i], SDL_CONTROLLER_BUTTON_BACK);
    assert_players(session, "123");
    press(session, &pads[2], SDL_CONTROLLER_BUTTON_A);
    assert_lua(session, "input.pressed('jump', 2) and not input.down('jump', 1)", "true");
    assert_lua(session, "(select(2, input.control()))", "2");

    evaluate(session, "world.first('player_3'):send('damage')");
    frame(session);
    assert_true(pads[1].rumble > 0 && pads[0].rumble == 0 && pads[2].rumble == 0);
    tap(SDL_SCANCODE_SPACE);
    frame(session);
    evaluate(session, "input.rumble(1, 0.5)");
    assert_true(pads[2].rumble == UINT16_MAX && pads[0].rumble == 0);

    unplug_last(session, &pads[2]);
    assert_players(session, "13");
    press(session, &pads[1], SDL_CONTROLLER_BUTTON_BACK);
    frame(session);
    assert_players(session, "1");
    unplug_last(session, &pads[1]);
    unplug_last(session, &pads[0]);
    assert_lua(session, "world.count('player')", "1");
}

static void keys_are_the_first_players_until_the_second_joins(void **state) {
    Session *session = *state;
    tap(SDL_SCANCODE_LEFT);
    frame(session);
    assert_lua(session, "input.pressed('left', 1) and not input.down('left', 2)", "true");
    tap(SDL_SCANCODE_RSHIFT);
    tap(SDL_SCANCODE_LEFT);
    frame(session);
    assert_lua(session, "input.pressed('left', 2) and not input.down('left', 1)", "true");
    assert_players(session, "12");
}

static void a_field_takes_the_keys_that_type_and_return_waits_for_the_text(void **state) {
    Session *session = *state;
    assert_false(SDL_IsTextInputActive());
    evaluate(session, "world.spawn('Field', 0, 0, { name = 'field' })");
    frame(session);
    typing_post_composition("にほんごのぶんしょうをかく", 2);
    tap(SDL_SCANCODE_SPACE);
    frame(session);
    assert_true(SDL_IsTextInputActive());
    assert_lua(session, "input.composition() == 'にほんごのぶんしょうをかく'", "true");

    typing_post_text("日本語の文章を書くことができる");
    tap(SDL_SCANCODE_P);
    typing_post_text("p");
    tap(SDL_SCANCODE_BACKSPACE);
    typing_post_text("!");
    tap(SDL_SCANCODE_RETURN);
    for (int i = 0; i < 8; i++) {
        frame(session);
        assert_lua(session, "input.down('pause') or input.down('jump')", "false");
    }
    assert_lua(session,
               "world.find('field'):get('Field').confirmed == '日本語の文章を書くことができる!'",
               "true");
    evaluate(session, "world.find('field'):destroy()");
    frame(session);
    frame(session);
    assert_false(SDL_IsTextInputActive());
}

static void the_cursor_is_hidden_and_shown(void **state) {
    Session *session = *state;
    evaluate(session, "input.cursor('none')");
    frame(session);
    assert_int_equal(SDL_ShowCursor(SDL_QUERY), SDL_DISABLE);
    evaluate(session, "input.cursor('hand')");
    frame(session);
    assert_int_equal(SDL_ShowCursor(SDL_QUERY), SDL_ENABLE);
}

#define IN_WINDOW(test) cmocka_unit_test_setup_teardown(test, open_window, close_window)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WINDOW(pads_join_in_turn_and_rumble_for_their_own_player),
        IN_WINDOW(keys_are_the_first_players_until_the_second_joins),
        IN_WINDOW(a_field_takes_the_keys_that_type_and_return_waits_for_the_text),
        IN_WINDOW(the_cursor_is_hidden_and_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
