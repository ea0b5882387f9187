/* Saves, replays and rewind over random play, and their readers over random damage. */
#include "bindings/bindings.h"
#include "platform/platform.h"
#include "played_game.h"
#include "scratch_content.h"
#include "timeline/envelope.h"
#include "timeline/rewind.h"
#include "timeline/settings.h"
#include "timeline/snapshot.h"
#include "world/persist/dormant.h"

#include <string.h>

static void every_replay_of_the_sample_matches(void **state) {
    TimelineOptions recording = {.record = scratch_path(*state, "play.replay")};
    for (int seed = 0; seed < rounds(7); seed++) {
        char *level = sample_level(seed);
        Session *session = start_game(SAMPLE, recording, seed, level);
        play(session, &(Masher){random_seeded(seed)}, 700);
        uint64_t hash = session_hash(session);
        close_game(session);

        session = start_game(SAMPLE, (TimelineOptions){.replay = recording.record}, 0, NULL);
        while (!timeline_replay_ended(session->timeline))
            session_tick(session, (InputFrame){0});
        assert_int_equal(session_hash(session), hash);
        close_game(session);
        free(level);
    }
}

static uint64_t future_of(Session *session, const Buffer *save, Masher masher) {
    /* Slots, settings and the choice of mods are no part of a save. */
    timeline_reset(session->timeline);
    session_reload(session, NULL, 0);
    assert_true(save_load(&session->simulation, save, NO_SOURCE));
    play(session, &masher, 120);
    return session_hash(session);
}

/* Once in the game that saved, and once in another that has been doing something else. */
static void a_save_of_the_sample_has_one_future(void **state) {
    (void)state;
    for (int seed = 0; seed < rounds(7); seed++) {
        char *level = sample_level(seed);
        Session *session = start_game(SAMPLE, (TimelineOptions){0}, seed, level);
        Session *other = start_game(SAMPLE, (TimelineOptions){0}, 99, NULL);
        /* A saved menu may offer a slot or a mod that the future lacks, and that is reported. */
        session->diagnostics.stream = other->diagnostics.stream = NULL;
        Masher masher = {random_seeded(seed)};
        for (int i = 0; i < 3; i++) {
            play(session, &masher, (int)random_up_to(&masher.random, 200));
            Buffer save = {0};
            assert_true(save_encode(&session->simulation, NIL_VALUE, NO_SOURCE, &save));
            assert_int_equal(future_of(session, &save, masher), future_of(other, &save, masher));
            buffer_free(&save);
        }
        session_close(session);
        session_close(other);
        free(level);
    }
}

static void loading_at_every_tick_changes_nothing(void **state) {
    (void)state;
    Session *unbroken = start_game(SMALL_GAME, (TimelineOptions){0}, 1, NULL);
    Session *broken = start_game(SMALL_GAME, (TimelineOptions){0}, 1, NULL);
    Masher mashers[2] = {{random_seeded(1)}, {random_seeded(1)}};
    for (int tick = 0; tick < rounds(1000); tick++) {
        play(unbroken, &mashers[0], 1);
        play(broken, &mashers[1], 1);
        Buffer save = {0};
        assert_true(save_encode(&broken->simulation, NIL_VALUE, NO_SOURCE, &save));
        assert_true(save_load(&broken->simulation, &save, NO_SOURCE));
        buffer_free(&save);
        if (session_hash(broken) != session_hash(unbroken)) fail_msg("differs after %d", tick + 1);
    }
    close_game(unbroken);
    close_game(broken);
}

/* ---- Rewind ---- */

static void scrubbing_goes_both_ways_within_thirty_seconds(void **state) {
    (void)state;
    Session *session =
        start_game(SMALL_GAME, (TimelineOptions){.keeps_rewind_points = true}, 0, NULL);
    idle(session, 2407, NULL);
    uint64_t hash = session_hash(session);
    go_back(session, 1000);
    assert_in_range(session->world->tick, 1, 2407 - 29 * TICKS_PER_SECOND);
    go_back(session, 0);
    assert_int_equal(session_hash(session), hash);

    go_back(session, 2);
    assert_true(rewind_status(session->rewind).position >= 2);
    idle(session, 1, NULL);
    assert_true(rewind_status(session->rewind).position == 0);
    idle(session, 2407 - (int)session->world->tick, NULL);
    assert_int_equal(session_hash(session), hash);

    evaluate(session, "world.data.f = function() end");
    idle(session, 900, NULL);
    go_back(session, 2);
    evaluate(session, "world.data.f()");
    close_game(session);
}

static double top_of_ghost(const Session *session) {
    Ghost ghost = rewind_ghost(session->rewind);
    double top = COORDINATE_LIMIT;
    for (size_t i = 0; i < ghost.count; i++)
        top = lesser(top, ghost.points[i].y);
    return top;
}

static void a_loop_repeats_the_input_and_leaves_a_ghost(void **state) {
    (void)state;
    Session *session =
        start_game(SMALL_GAME, (TimelineOptions){.keeps_rewind_points = true}, 0, NULL);
    idle(session, 30, NULL);
    idle(session, 60, "jump");
    uint64_t hash = session_hash(session);
    /* Choosing the actor that is followed anyway keeps its path. */
    rewind_follow(session->rewind, world_find(session->world, "hero"));
    assert_true(rewind_loop(session->rewind, 1));
    session_settle(session);
    double played = top_of_ghost(session);
    int length = 90 - (int)session->world->tick;
    assert_true(played < 80);
    idle(session, 3 * length, "left");
    assert_int_equal(session_hash(session), hash);

    idle(session, 1, NULL);
    assert_true(top_of_ghost(session) == played);
    rewind_stop_loop(session->rewind);
    idle(session, 100, NULL);
    assert_true(session->world->tick > 90 && rewind_ghost(session->rewind).count == 0);
    close_game(session);
}

/* ---- Damage behind a checksum that fits ---- */

static void damage(Buffer *part, Random *random) {
    static const uint8_t EDGES[] = {0, 1, 2, 0x7f, 0x80, 0xf0, 0xff};
    for (uint64_t left = 1 + random_up_to(random, 2); left > 0 && part->size; left--) {
        size_t at = random_up_to(random, part->size - 1);
        size_t rest = part->size - at;
        switch (random_up_to(random, 7)) {
        case 0: memset(part->bytes + at, 0xff, rest < 9 ? rest : 9); break;
        case 1:
            memmove(part->bytes + at, part->bytes + at + 1, rest - 1);
            buffer_truncate(part, part->size - 1);
            break;
        case 2:
        case 3: part->bytes[at] = (char)EDGES[random_up_to(random, sizeof EDGES - 1)]; break;
        case 4: part->bytes[at]++; break;
        default: part->bytes[at] ^= (char)(1 << random_up_to(random, 7));
        }
    }
}

static Buffer damaged_copy(const Buffer *original, FileKind kind, Random *random) {
    Reader file = reader_of(original->bytes, original->size);
    Buffer copy = {0};
    Buffer why = {0};
    assert_true(envelope_open(&file, kind, &why));
    buffer_append(&copy, original->bytes, original->size - reader_left(&file));
    while (reader_left(&file)) {
        Buffer part = {0};
        assert_true(envelope_next_part(&file, &part, &why));
        if (!reader_left(&file) || random_up_to(random, 3) == 0) damage(&part, random);
        envelope_add_part(&copy, &part);
        buffer_free(&part);
    }
    return copy;
}

/* Whatever loads is played, saved and loaded again. What does not must leave the game as it was. */
static void fuzz_save(Session *session, const Buffer *save, int count) {
    Simulation *simulation = &session->simulation;
    Masher masher = {random_seeded(3)};
    session->diagnostics.stream = NULL;
    assert_true(save_load(simulation, save, NO_SOURCE));
    int loaded = 0;
    for (int i = 0; i < count; i++) {
        Buffer damaged = damaged_copy(save, FILE_SAVE, &masher.random);
        size_t actors = session->world->actor_count;
        if (save_load(simulation, &damaged, NO_SOURCE)) {
            loaded++;
            play(session, &masher, 4);
            buffer_truncate(&damaged, 0);
            if (save_encode(simulation, NIL_VALUE, NO_SOURCE, &damaged))
                save_load(simulation, &damaged, NO_SOURCE);
            assert_true(save_load(simulation, save, NO_SOURCE));
        } else {
            assert_int_equal(session->world->actor_count, actors);
        }
        buffer_free(&damaged);
    }
    assert_in_range(loaded, 1, count - 1);
}

static void fuzz_saves(const char *game, const char *level, int count) {
    Session *session = start_game(game, (TimelineOptions){0}, 0, level);
    idle(session, 50, "right");
    evaluate(session, "local d = world.data d.cycle = d d[1.5] = setmetatable({ 1, 'a' }, {})");
    Buffer save = {0};
    assert_true(save_encode(&session->simulation, NIL_VALUE, NO_SOURCE, &save));
    fuzz_save(session, &save, count);
    buffer_free(&save);
    session_close(session);
}

static void damaged_saves_of_format_1_do_no_harm(void **state) {
    (void)state;
    Session *session = start_game(SMALL_GAME, (TimelineOptions){0}, 0, NULL);
    Buffer save = {0};
    assert_true(disk_read(SMALL_GAME "/fixtures/1.save", SIZE_MAX, &save));
    fuzz_save(session, &save, rounds(300));
    buffer_free(&save);
    session_close(session);
}

/* It has a global, a patch and a spawn, and a yard with another row. */
static Session *start_with_mod(Scratch *scratch, const char **path) {
    scratch_write(scratch, "mod/mod.xml", "<Mod id='more'><Global type='Box'/></Mod>");
    scratch_write(scratch, "mod/actors/more.xml",
                  "<Actors><Actor type='Runner' parent='Walker'/>"
                  "<Patch type='Hero'><Fading/></Patch></Actors>");
    scratch_write(
        scratch, "mod/levels/yard.xml",
        "<Level><Key char='r' spawn='Runner'/><Tiles>\n#######\n#.....#\n#..r..#\n#.....#\n"
        "#.....#\n#######\n</Tiles><Spawn type='Hero' name='hero' x='80' y='100'/></Level>");
    *path = scratch_path(scratch, "mod");
    Session *session = session_open(
        &(SessionOptions){.content = {SMALL_GAME, path, 1}, .create_host = bindings_create});
    assert_true(timeline_start(session->timeline, NULL));
    return session;
}

static void damaged_saves_with_dormant_things_do_no_harm(void **state) {
    const char *mod;
    Session *with = start_with_mod(*state, &mod);
    Session *without = start_game(SMALL_GAME, (TimelineOptions){0}, 0, NULL);
    idle(with, 10, "right");
    evaluate(with, "physics.set_tile(40, 40, 'solid')");
    Buffer save = {0};
    assert_true(save_encode(&with->simulation, NIL_VALUE, NO_SOURCE, &save));
    fuzz_save(without, &save, rounds(200));
    assert_true(world_has_dormant(without->world));
    buffer_truncate(&save, 0);
    assert_true(save_encode(&without->simulation, NIL_VALUE, NO_SOURCE, &save));
    fuzz_save(without, &save, rounds(200));
    fuzz_save(with, &save, rounds(200));
    buffer_free(&save);
    session_close(with);
    session_close(without);
}

static void damaged_saves_of_bodies_do_no_harm(void **state) {
    (void)state;
    Session *session = start_game("tests/games/bodies", (TimelineOptions){0}, 0, NULL);
    idle(session, 320, NULL);
    Buffer save = {0};
    assert_true(save_encode(&session->simulation, NIL_VALUE, NO_SOURCE, &save));
    fuzz_save(session, &save, rounds(300));
    buffer_free(&save);
    session_close(session);
}

static void damaged_saves_do_no_harm(void **state) {
    (void)state;
    fuzz_saves(SMALL_GAME, NULL, rounds(1000));
    fuzz_saves(SMALL_GAME, "levels/cellar.xml", rounds(500));
    char *level = sample_level(1);
    fuzz_saves(SAMPLE, level, rounds(60));
    free(level);
}

static void damaged_recordings_do_no_harm(void **state) {
    const char *path = scratch_path(*state, "play.replay");
    Session *session = open_game(SMALL_GAME, (TimelineOptions){.record = path}, 0);
    assert_true(timeline_start(session->timeline, NULL));
    idle(session, 20, "save");
    idle(session, 50, "load");
    close_game(session);
    Buffer original = {0};
    assert_true(disk_read(path, SIZE_MAX, &original));
    Random random = random_seeded(4);
    size_t errors = 0;
    for (int i = 0; i < rounds(40); i++) {
        Buffer damaged = damaged_copy(&original, FILE_RECORDING, &random);
        assert_true(disk_write(path, damaged.bytes, damaged.size));
        buffer_free(&damaged);
        session = open_game(SMALL_GAME, (TimelineOptions){.replay = path}, 0);
        if (!session) continue;
        session->diagnostics.stream = NULL;
        bool started = timeline_start(session->timeline, NULL);
        while (started && !timeline_replay_ended(session->timeline))
            session_tick(session, (InputFrame){0});
        errors += session->diagnostics.errors;
        session_close(session);
    }
    assert_true(errors > 0);
    buffer_free(&original);
}

static void damaged_settings_give_the_defaults(void **state) {
    (void)state;
    Buffer original = {0};
    assert_true(disk_read("tests/games/saves/fixtures/1.settings", SIZE_MAX, &original));
    Names *names = names_create();
    Diagnostics diagnostics = {0};
    UserFolder folder = {0};
    Settings *settings = settings_create(&folder, names, &diagnostics);
    Random random = random_seeded(5);
    for (int i = 0; i < rounds(2000); i++) {
        Buffer damaged = damaged_copy(&original, FILE_SETTINGS, &random);
        user_folder_write(&folder, "settings", &damaged);
        size_t warnings = diagnostics.warnings;
        settings_load(settings);
        if (diagnostics.warnings > warnings)
            assert_int_equal(settings_get(settings, "pace").type, VALUE_NIL);
        buffer_free(&damaged);
    }
    assert_true(diagnostics.warnings > 0);
    settings_destroy(settings);
    user_folder_free(&folder);
    diagnostics_free(&diagnostics);
    names_destroy(names);
    buffer_free(&original);
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_replay_of_the_sample_matches),
        cmocka_unit_test(a_save_of_the_sample_has_one_future),
        cmocka_unit_test(loading_at_every_tick_changes_nothing),
        cmocka_unit_test(scrubbing_goes_both_ways_within_thirty_seconds),
        cmocka_unit_test(a_loop_repeats_the_input_and_leaves_a_ghost),
        cmocka_unit_test(damaged_saves_do_no_harm),
        cmocka_unit_test(damaged_saves_of_bodies_do_no_harm),
        cmocka_unit_test(damaged_saves_of_format_1_do_no_harm),
        SCRATCH_TEST(damaged_saves_with_dormant_things_do_no_harm),
        SCRATCH_TEST(damaged_recordings_do_no_harm),
        cmocka_unit_test(damaged_settings_give_the_defaults),
    };
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
