#include "played_game.h"

#include "bindings/bindings.h"
#include "timeline/rewind.h"

int rounds(int usual) {
    const char *factor = getenv("TROUPE_FUZZ");
    return factor ? usual * (int)strtol(factor, NULL, 10) : usual;
}

Session *open_game(const char *game, TimelineOptions timeline, uint64_t seed) {
    return session_open(&(SessionOptions){
        .content.game = game, .timeline = timeline, .seed = seed, .create_host = bindings_create});
}

Session *start_game(const char *game, TimelineOptions timeline, uint64_t seed, const char *level) {
    Session *session = open_game(game, timeline, seed);
    assert_non_null(session);
    assert_true(timeline_start(session->timeline, level));
    return session;
}

void close_game(Session *session) {
    assert_int_equal(session->diagnostics.errors, 0);
    session_close(session);
}

/* Pausing, saving and loading are rarer than moving, or little would happen. */
void play(Session *session, Masher *masher, int ticks) {
    const Game *game = &session->content->game;
    size_t pause = (size_t)action_find(game, "pause");
    for (; ticks > 0; ticks--) {
        masher->frame.players[0].went_down = 0;
        for (size_t i = 0; i < game->actions.count; i++) {
            uint8_t *strength = &masher->frame.players[0].strength[i];
            if (random_up_to(&masher->random, i >= pause && !*strength ? 300 : 20) == 0)
                *strength = *strength ? 0 : ACTION_FULL;
            if (*strength && !random_up_to(&masher->random, 40))
                masher->frame.players[0].went_down |= action_bit(i);
        }
        session_tick(session, masher->frame);
    }
}

void evaluate(Session *session, const char *source) {
    Buffer result = {0};
    if (!session_evaluate(session, "test", source, &result)) fail_msg("%s", buffer_text(&result));
    buffer_free(&result);
}

char *sample_level(size_t turn) {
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

void go_back(Session *session, double seconds) {
    assert_true(rewind_to(session->rewind, seconds));
    session_settle(session);
}

void idle(Session *session, int ticks, const char *held) {
    InputFrame frame = {0};
    int action = held ? action_find(&session->content->game, held) : -1;
    assert_true(!held || action >= 0);
    if (action >= 0) frame.players[0].strength[action] = ACTION_FULL;
    for (; ticks > 0; ticks--)
        session_tick(session, frame);
}
