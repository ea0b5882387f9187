/* Going back gives the very state that the game had at that tick, whatever happened on the way. */
#include "played_game.h"
#include "scratch_content.h"
#include "timeline/rewind.h"
#include "timeline/settings.h"

#include <inttypes.h>

typedef ARRAY(uint64_t) Hashes;

static const TimelineOptions WITH_POINTS = {.keeps_rewind_points = true};

/* Adds the hash after each tick, so that `hashes` has one for every tick from zero. */
static void play_and_hash(Session *session, Masher *masher, int ticks, Hashes *hashes) {
    if (!hashes->count) array_push(hashes, session_hash(session));
    for (; ticks > 0; ticks--) {
        play(session, masher, 1);
        array_push(hashes, session_hash(session));
    }
}

static void check_tick(Session *session, uint64_t tick, const Hashes *hashes) {
    assert_true(timeline_go_to_tick(session->timeline, tick));
    if (session_hash(session) != hashes->items[tick]) fail_msg("tick %" PRIu64 " differs", tick);
}

static void check_random_ticks(Session *session, Random *random, int count, const Hashes *hashes) {
    for (; count > 0; count--)
        check_tick(session, random_up_to(random, hashes->count - 1), hashes);
}

static void every_tick_of_the_sample_comes_back(void **state) {
    (void)state;
    for (int seed = 0; seed < rounds(8); seed++) {
        char *level = sample_level(seed);
        Session *session = start_game(SAMPLE, WITH_POINTS, seed, level);
        Masher masher = {random_seeded(seed)};
        Hashes hashes = {0};
        play_and_hash(session, &masher, 400, &hashes);
        check_random_ticks(session, &masher.random, 12, &hashes);
        array_free(&hashes);
        session_close(session);
        free(level);
    }
}

/* A small heap is saved in one go, and a large one a slice at a time. */
static void every_tick_comes_back_as_the_data_grows_and_shrinks(void **state) {
    (void)state;
    static const char *const LINES[] = {
        "world.data.hoard = {}",
        "world.data.hoard = { ('gold'):rep(1100000) }",
        "world.data.hoard = nil collectgarbage()",
    };
    Session *session = start_game(SMALL_GAME, WITH_POINTS, 0, NULL);
    Masher masher = {random_seeded(1)};
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        evaluate(session, LINES[i]);
        play(session, &masher, 200);
        uint64_t tick = timeline_tick(session->timeline);
        uint64_t hash = session_hash(session);
        play(session, &masher, 40);
        assert_true(timeline_go_to_tick(session->timeline, tick));
        assert_int_equal(session_hash(session), hash);
    }
    close_game(session);
}

static void two_seconds_are_120_ticks(void **state) {
    (void)state;
    Session *session = start_game(SMALL_GAME, WITH_POINTS, 0, NULL);
    idle(session, 307, "right");
    evaluate(session, "rewind(2)");
    assert_int_equal(session->world->tick, 187);
    evaluate(session, "rewind(1 / 60)");
    assert_int_equal(session->world->tick, 186);
    idle(session, 1, NULL);
    evaluate(session, "rewind(2)");
    assert_int_equal(session->world->tick, 67);
    close_game(session);
}

static void count_line(void *count, const char *text, size_t length) {
    (void)text;
    (void)length;
    ++*(int *)count;
}

/* In each tick it prints, counts in the settings and looks at the slots. It saves and loads too. */
static const char BUSY_SCRIPT[] =
    "local Busy = component 'Busy' {}\n"
    "function Busy:update()\n"
    "  print('tick')\n"
    "  local count = settings.get('count', 0) + 1\n"
    "  settings.set('count', count)\n"
    "  self.sum = (self.sum or 0) + count + #world.saves() + (world.data.typed or 0)\n"
    "  if count % 23 == 0 then world.save('slot' .. count) end\n"
    "  if count == 80 then world.load('slot23') end\n"
    "end\n";

static Session *start_busy_game(void **state, Hashes *hashes) {
    scratch_write(*state, "game/game.xml", "<Game id='busy'><Global type='Busy'/></Game>");
    scratch_write(*state, "game/actors/a.xml", "<Actor type='Busy'><Busy/></Actor>");
    scratch_write(*state, "game/scripts/busy.lua", BUSY_SCRIPT);
    Session *session = start_game(scratch_path(*state, "game"), WITH_POINTS, 0, NULL);
    session->mutes_scripts = true;
    Masher masher = {0};
    play_and_hash(session, &masher, 52, hashes);
    evaluate(session, "world.data.typed = 1000 world.save('typed') print('typed')");
    array_last(hashes) = session_hash(session);
    play_and_hash(session, &masher, 48, hashes);
    return session;
}

static void assert_nothing_was_written(Session *session) {
    assert_int_equal(settings_get(session->settings, "count").integer, 100);
    slots_set_list(session->slots, NIL_VALUE);
    assert_int_equal(value_count(slots_list(session->slots)), 5);
}

static void settings_slots_and_lines_are_as_they_were_and_all_is_silent(void **state) {
    Hashes hashes = {0};
    Session *session = start_busy_game(state, &hashes);
    int printed = 0;
    session->mutes_scripts = false;
    session->observer = (SessionObserver){&printed, count_line};
    for (uint64_t tick = hashes.count - 1; tick-- > 0;)
        check_tick(session, tick, &hashes);
    for (uint64_t tick = 1; tick < hashes.count; tick++)
        check_tick(session, tick, &hashes);
    assert_int_equal(printed, 0);
    assert_nothing_was_written(session);
    array_free(&hashes);
    close_game(session);
}

static void a_loop_repeats_settings_slots_and_lines(void **state) {
    Hashes hashes = {0};
    Session *session = start_busy_game(state, &hashes);
    evaluate(session, "loop(1)");
    for (size_t i = 0; i < 180; i++) {
        idle(session, 1, NULL);
        assert_int_equal(session_hash(session), hashes.items[41 + i % 60]);
    }
    assert_nothing_was_written(session);
    array_free(&hashes);
    close_game(session);
}

static void a_replay_reaches_any_tick_and_plays_on_from_it(void **state) {
    enum { TICKS = (REWIND_SECONDS + 10) * TICKS_PER_SECOND };
    const char *path = scratch_path(*state, "play.replay");
    Session *session = start_game(SMALL_GAME, (TimelineOptions){.record = path}, 0, NULL);
    session->diagnostics.stream = NULL; /* it may load before it has saved */
    Masher masher = {random_seeded(2)};
    Hashes hashes = {0};
    play_and_hash(session, &masher, TICKS, &hashes);
    session_close(session);

    session = start_game(SMALL_GAME, (TimelineOptions){.replay = path, .keeps_rewind_points = true},
                         0, NULL);
    session->diagnostics.stream = NULL;
    check_tick(session, 200, &hashes);
    check_tick(session, 7, &hashes);
    idle(session, 300, "left");
    assert_int_equal(session_hash(session), hashes.items[307]);
    assert_false(timeline_go_to_tick(session->timeline, TICKS + 1));
    assert_int_equal(timeline_tick(session->timeline), TICKS);
    check_tick(session, 3, &hashes);
    assert_false(timeline_replay_ended(session->timeline));
    check_random_ticks(session, &masher.random, 3, &hashes);
    array_free(&hashes);
    session_close(session);
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tick_of_the_sample_comes_back),
        cmocka_unit_test(every_tick_comes_back_as_the_data_grows_and_shrinks),
        cmocka_unit_test(two_seconds_are_120_ticks),
        SCRATCH_TEST(settings_slots_and_lines_are_as_they_were_and_all_is_silent),
        SCRATCH_TEST(a_loop_repeats_settings_slots_and_lines),
        SCRATCH_TEST(a_replay_reaches_any_tick_and_plays_on_from_it),
    };
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
