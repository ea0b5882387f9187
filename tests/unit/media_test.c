/* What a script's test cannot reach: frames between ticks, and a gamepad, here a virtual one. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include "bindings/bindings.h"

#include <SDL.h>
#include <cmocka.h>

static int open_game(void **state) {
    *state = session_open(
        &(SessionOptions){.content.game = "tests/games/media", .create_host = bindings_create});
    return *state ? 0 : -1;
}

static int close_game(void **state) {
    session_close(*state);
    return 0;
}

static void assert_lua(Session *session, const char *condition) {
    Buffer result = {0};
    session_evaluate(session, "test", condition, &result);
    if (strcmp(buffer_text(&result), "true") != 0) fail_msg("%s: %s", condition, result.bytes);
    buffer_free(&result);
}

static void run_frame(Session *session) {
    InputFrame input;
    assert_true(media_poll(session->media));
    media_take_input(session->media, &input);
    session_tick(session, input);
    media_draw(session->media, 1);
}

/* The first pixel of the Runner's colour. */
static int find_runner(Session *session, double blend) {
    const Game *game = &session->content->game;
    Canvas *canvas = media_render(session->media, blend);
    int found = 0;
    while (found < game->width * game->height && canvas_pixels(canvas)[found] != 0xffff00ffU)
        found++;
    canvas_destroy(canvas);
    assert_true(found < game->width * game->height);
    return found;
}

static void what_the_camera_follows_stays_still_between_ticks(void **state) {
    Session *session = *state;
    assert_lua(session, "world.spawn('Runner', 5000.3, 90):alive()");
    run_frame(session);
    int place = find_runner(session, 1);
    for (int tick = 0; tick < 40; tick++) {
        run_frame(session);
        for (int fifths = 0; fifths <= 5; fifths++)
            assert_int_equal(find_runner(session, fifths / 5.0), place);
    }
}

static void frames_between_ticks_are_between_places(void **state) {
    Session *session = *state;
    assert_lua(session, "world.spawn('Flag', 100, 90, { Render = { image = 'dot' } }):alive()");
    run_frame(session);
    int start = find_runner(session, 1);
    assert_lua(session, "world.with('Render')[1]:set_position(108, 90) == nil");
    for (int quarters = 0; quarters <= 4; quarters++)
        assert_int_equal(find_runner(session, quarters / 4.0), start + 2 * quarters);
}

static SDL_Joystick *plug_in(Session *session) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(index);
    assert_non_null(pad);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    run_frame(session);
    return pad;
}

static void unplug(Session *session, SDL_Joystick *pad) {
    SDL_JoystickClose(pad);
    assert_int_equal(SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1), 0);
    run_frame(session);
}

static void tilt(Session *session, SDL_Joystick *pad, double x, double y) {
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, (Sint16)(x * SDL_JOYSTICK_AXIS_MAX));
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, (Sint16)(y * SDL_JOYSTICK_AXIS_MAX));
    run_frame(session);
}

static void open_window(Session *session, const char *driver, const char *renderer) {
    setenv("SDL_VIDEODRIVER", driver, 1);
    setenv("TROUPE_RENDERER", renderer, 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    assert_true(media_open(session->media, &(MediaOptions){0}));
    run_frame(session);
}

static void a_gamepad_comes_and_goes(void **state) {
    Session *session = *state;
    open_window(session, "dummy", "software");
    for (int round = 0; round < 2; round++) {
        SDL_Joystick *pad = plug_in(session);
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
        run_frame(session);
        assert_lua(session, "input.pressed('jump') and input.control() == 'button:a'");
        tilt(session, pad, 0.15, -0.1);
        assert_lua(session, "input.axis('left', 'right') == 0 and not input.down('up')");
        tilt(session, pad, -0.575, 0);
        assert_lua(session, "math.abs(input.axis('left', 'right') + 0.5) < 0.01");
        tilt(session, pad, 0.95, 0.3);
        assert_lua(session, "input.axis('left', 'right') == 1 and not input.down('down')");
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
        run_frame(session);
        assert_lua(session, "input.pressed('dash')");
        unplug(session, pad);
        assert_lua(session, "input.released('jump') and input.released('right')");
    }
}

static void a_pad_without_a_mapping_works_and_keeps_the_screen_awake(void **state) {
    enum { THROTTLE = 2 };
    Session *session = *state;
    open_window(session, "dummy", "software");
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_UNKNOWN, 3, 10, 1);
    assert_false(SDL_IsGameController(index));
    SDL_Joystick *pad = SDL_JoystickOpen(index);
    SDL_JoystickSetVirtualAxis(pad, THROTTLE, SDL_JOYSTICK_AXIS_MIN);
    run_frame(session);
    run_frame(session);
    assert_true(SDL_IsScreenSaverEnabled());

    SDL_JoystickSetVirtualButton(pad, 0, 1);
    SDL_JoystickSetVirtualHat(pad, 0, SDL_HAT_UP);
    tilt(session, pad, -1, 0);
    assert_lua(session, "input.pressed('jump') and input.down('up') and input.down('left')");
    assert_false(SDL_IsScreenSaverEnabled());
    unplug(session, pad);
}

static void tap_space(int times) {
    for (int i = 0; i < 2 * times; i++) {
        SDL_KeyboardEvent key = {.type = i % 2 ? SDL_KEYUP : SDL_KEYDOWN, .state = i % 2 == 0};
        key.keysym.scancode = SDL_SCANCODE_SPACE;
        SDL_PushEvent(&(SDL_Event){.key = key});
    }
}

static void presses_are_not_saved_up_while_the_game_stands_still(void **state) {
    Session *session = *state;
    open_window(session, "dummy", "software");
    tap_space(5);
    for (int frame = 0; frame < 100; frame++)
        media_poll(session->media);
    run_frame(session);
    assert_lua(session, "input.pressed('jump')");
    run_frame(session);
    assert_lua(session, "not input.down('jump') and not input.control()");
}

static void sound_starts_again_after_its_device_is_unplugged(void **state) {
    Session *session = *state;
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    open_window(session, "dummy", "software");
    assert_lua(session, "audio.play('hum', { loop = true }) > 0");
    run_frame(session);
    SDL_PushEvent(&(SDL_Event){.type = SDL_AUDIODEVICEREMOVED});
    media_poll(session->media);
    assert_false(SDL_WasInit(SDL_INIT_AUDIO));
    run_frame(session);
    assert_true(SDL_WasInit(SDL_INIT_AUDIO));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(what_the_camera_follows_stays_still_between_ticks,
                                        open_game, close_game),
        cmocka_unit_test_setup_teardown(frames_between_ticks_are_between_places, open_game,
                                        close_game),
        cmocka_unit_test_setup_teardown(a_gamepad_comes_and_goes, open_game, close_game),
        cmocka_unit_test_setup_teardown(a_pad_without_a_mapping_works_and_keeps_the_screen_awake,
                                        open_game, close_game),
        cmocka_unit_test_setup_teardown(presses_are_not_saved_up_while_the_game_stands_still,
                                        open_game, close_game),
        cmocka_unit_test_setup_teardown(sound_starts_again_after_its_device_is_unplugged, open_game,
                                        close_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
