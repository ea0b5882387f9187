/* Saves, replays and rewind over random play, and their readers over random damage. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "bindings/bindings.h"
#include "platform/platform.h"
#include "scratch_content.h"
#include "timeline/envelope.h"
#include "timeline/rewind.h"
#include "timeline/settings.h"
#include "timeline/snapshot.h"

#include <string.h>

static const char SAMPLE[] = ".";
static const char SMALL_GAME[] = "tests/games/saves";

/* TROUPE_FUZZ=100 makes every random test that many times longer. */
static int rounds(int usual) {
    const char *factor = getenv("TROUPE_FUZZ");
    return factor ? usual * (int)strtol(factor, NULL, 10) : usual;
}

static Session *open_game(const char *game, TimelineOptions timeline, uint64_t seed) {
    return session_open(&(SessionOptions){
        .content.game = game, .timeline = timeline, .seed = seed, .create_host = bindings_create});
}

static Session *start_game(const char *game, TimelineOptions timeline, uint64_t seed,
                           const char *level) {
    Session *session = open_game(game, timeline, seed);
    assert_non_null(session);
    assert_true(timeline_start(session->timeline, level));
    return session;
}

static void close_game(Session *session) {
    assert_int_equal(session->diagnostics.errors, 0);
    session_close(session);
}

typedef struct {
    Random random;
    InputFrame frame;
} Masher;

/* Pausing, saving and loading are rarer than moving, or little would happen. */
static void play(Session *session, Masher *masher, int ticks) {
    const Game *game = &session->content->game;
    size_t pause = (size_t)action_find(game, "pause");
    for (; ticks > 0; ticks--) {
        for (size_t i = 0; i < game->actions.count; i++) {
            uint8_t *strength = &masher->frame.player.strength[i];
            if (random_up_to(&masher->random, i >= pause && !*strength ? 300 : 20) == 0)
                *strength = *strength ? 0 : ACTION_FULL;
            masher->frame.player.went_down[i] = *strength && !random_up_to(&masher->random, 40);
        }
        session_tick(session, masher->frame);
    }
}

static void evaluate(Session *session, const char *source) {
    Buffer result = {0};
    if (!session_evaluate(session, "test", source, &result)) fail_msg("%s", buffer_text(&result));
    buffer_free(&result);
}

/* Takes turns among the title and the sample's levels. The caller frees it. */
static char *sample_level(size_t turn) {
    Session *session = open_game(SAMPLE, (TimelineOptions){0}, 0);
    FileList levels = {0};
    FileList maps = {0};
    files_list(session->content->files, "levels", ".xml", &levels);
    files_list(session->content->files, "levels", ".tmx", &maps);
    array_each (map, &maps)
        array_push(&levels, *map);
    char *path = levels.count ? memory_copy_text(levels.items[turn % levels.count]->path) : NULL;
    assert_non_null(path);
    array_free(&levels);
    array_free(&maps);
    close_game(session);
    return path;
}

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

static void go_back(Session *session, double seconds) {
    assert_true(rewind_to(session->rewind, seconds));
    session_settle(session);
}

static void idle(Session *session, int ticks, const char *held) {
    InputFrame frame = {0};
    if (held) frame.player.strength[action_find(&session->content->game, held)] = ACTION_FULL;
    for (; ticks > 0; ticks--)
        session_tick(session, frame);
}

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
    assert_non_null(strstr(rewind_status(session->rewind).notice, "world.data.f is a function"));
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
    envelope_begin(&copy, kind);
    while (reader_left(&file)) {
        Buffer part = {0};
        assert_true(envelope_next_part(&file, &part, &why));
        if (!reader_left(&file) || random_up_to(random, 3) == 0) damage(&part, random);
        envelope_add_part(&copy, &part);
        buffer_free(&part);
    }
    return copy;
}

static void fuzz_saves(const char *game, const char *level, int count) {
    Session *session = start_game(game, (TimelineOptions){0}, 0, level);
    Masher masher = {random_seeded(3)};
    idle(session, 50, "right");
    evaluate(session, "local d = world.data d.cycle = d d[1.5] = setmetatable({ 1, 'a' }, {})");
    Buffer save = {0};
    assert_true(save_encode(&session->simulation, NIL_VALUE, NO_SOURCE, &save));
    session->diagnostics.stream = NULL;
    int loaded = 0;
    for (int i = 0; i < count; i++) {
        Buffer damaged = damaged_copy(&save, FILE_SAVE, &masher.random);
        size_t actors = session->world->actor_count;
        if (save_load(&session->simulation, &damaged, NO_SOURCE)) {
            loaded++;
            play(session, &masher, 4);
            assert_true(save_load(&session->simulation, &save, NO_SOURCE));
        } else {
            assert_int_equal(session->world->actor_count, actors);
        }
        buffer_free(&damaged);
    }
    assert_in_range(loaded, 1, count - 1);
    buffer_free(&save);
    session_close(session);
}

static void damaged_saves_do_no_harm(void **state) {
    (void)state;
    fuzz_saves(SMALL_GAME, NULL, rounds(1500));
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
        SCRATCH_TEST(damaged_recordings_do_no_harm),
        cmocka_unit_test(damaged_settings_give_the_defaults),
    };
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
