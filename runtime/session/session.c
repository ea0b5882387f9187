#include "session/session.h"

#include "session/mod_choices.h"
#include "session/mod_trials.h"
#include "timeline/settings.h"
#include "timeline/snapshot.h"

/* A level's `init` may ask for another level, but not for ever. */
enum { MAX_LEVEL_CHANGES_AT_ONCE = 16 };

static const char PREFERENCES_KEY[] = "troupe.media";

/* ---- What the timeline asks of it ---- */

static bool start(void *session, const char *level) {
    return session_start(session, level);
}

static void tick(void *session) {
    session_tick(session, (InputFrame){0});
}

static void repeat_line(void *context, const char *label, const char *source) {
    Session *session = context;
    bool was_silent = session->is_silent;
    session->is_silent = true;
    Buffer result = {0};
    session->scripts->evaluate(session->scripts, label, source, &result);
    session_settle(session);
    buffer_free(&result);
    session->is_silent = was_silent;
}

static void set_silent(void *context, bool is_silent) {
    Session *session = context;
    session->is_silent = is_silent;
    if (!is_silent) audio_drop_requests(media_audio(session->media));
}

static void forget_level_requests(void *context) {
    Session *session = context;
    session->next_level.path = session->unread_level = NULL;
    session->next_level.carry.count = 0;
    buffer_free(&session->next_level.text);
}

static void tell_of_load(void *context) {
    const SessionObserver *observer = &((Session *)context)->observer;
    if (observer->restored) observer->restored(observer->context);
}

static bool is_leaving_level(void *context) {
    return ((Session *)context)->next_level.path != NULL;
}

static void take_preferences(void *context) {
    Session *session = context;
    media_set_preferences(session->media, settings_get(session->settings, PREFERENCES_KEY));
}

static const SimulationHooks HOOKS = {
    .start = start,
    .tick = tick,
    .repeat_line = repeat_line,
    .set_silent = set_silent,
    .loading = forget_level_requests,
    .loaded = tell_of_load,
    .is_leaving_level = is_leaving_level,
    .settings_replaced = take_preferences,
};

/* ---- Opening and closing ---- */

static void open_media(Session *session) {
    session->media = media_create(session->world);
    take_preferences(session);
    Value preferences = media_preferences(session->media);
    settings_assume(session->settings, PREFERENCES_KEY, preferences);
    value_release(preferences);
}

static bool open_parts(Session *session, const SessionOptions *options) {
    Simulation *simulation = &session->simulation;
    *simulation =
        (Simulation){session->names, &session->diagnostics, .hooks = &HOOKS, .context = session};
    simulation->first_calendar = options->timeline.calendar;
    session->timeline = timeline_create(simulation, &options->timeline, options->seed);
    if (!session->timeline) return false;
    session->settings = timeline_settings(session->timeline);
    session->slots = timeline_slots(session->timeline);
    session->rewind = timeline_rewind(session->timeline);
    ContentOptions content = options->content;
    if (!content.choices.is_on) content.choices = session_mod_choices(session);
    session->content = simulation->content =
        content_open(session->names, &session->diagnostics, &content);
    if (!session->content) return false;
    timeline_identify(session->timeline, session->content->game.id);
    session->world = simulation->world = world_create(session->content);
    session->world->random = random_seeded(timeline_seed(session->timeline));
    session->world->calendar = simulation->first_calendar;
    session->physics = physics_create(session->world);
    open_media(session);
    session->scripts = simulation->scripts = options->create_host(session);
    if (!session->scripts) return false;
    return !options->before_load || options->before_load(options->context, session);
}

Session *session_create(const SessionOptions *options, FILE *stream) {
    Session *session = memory_zeroed(1, sizeof *session);
    session->options = *options;
    session->names = names_create();
    session->diagnostics.stream = stream;
    session->diagnostics.transcript = options->transcript;
    session->speed = 1;
    session->mutes_scripts = options->mutes_scripts;
    if (!open_parts(session, options)) {
        session_close(session);
        return NULL;
    }
    return session;
}

void session_load(Session *session) {
    session->scripts->load(session->scripts);
    content_resolve(session->content);
}

Session *session_open(const SessionOptions *options) {
    Session *session = session_create(options, stderr);
    if (!session) return NULL;
    /* The errors that a mod causes in the game's files go with it, if it is left out. */
    bool has_mods = files_package_count(session->content->files) > LAYER_FIRST_MOD;
    if (has_mods) session->diagnostics.stream = NULL;
    session_load(session);
    if (mods_may_break_game(session) && mods_try(session)) session_follow_mods(session);
    if (has_mods) diagnostics_resume(&session->diagnostics, stderr);
    return session;
}

void session_close(Session *session) {
    if (session->scripts) timeline_finish(session->timeline);
    if (session->content) {
        world_clear(session->world, 0);
        media_destroy(session->media);
        physics_destroy(session->physics);
        world_destroy(session->world);
        content_close(session->content);
    }
    if (session->scripts) session->scripts->destroy(session->scripts);
    timeline_destroy(session->timeline);
    array_free(&session->next_level.carry);
    buffer_free(&session->next_level.text);
    array_free(&session->touched);
    diagnostics_free(&session->diagnostics);
    names_destroy(session->names);
    free(session);
}

/* ---- Playing ---- */

bool session_save_file(Session *session, const char *path) {
    return save_to_file(&session->simulation, path);
}

uint64_t session_hash(Session *session) {
    return snapshot_hash(&session->simulation).bits;
}

void session_keep_preferences(Session *session) {
    Value preferences = media_preferences(session->media);
    settings_set(session->settings, PREFERENCES_KEY, preferences);
    value_release(preferences);
}

static void enter_level(Session *session, Level *level, const LevelChange *change) {
    Name outer = simulation_begin_placing(&session->simulation);
    session->unread_level = NULL;
    world_enter_level(session->world, level, change);
    diagnostics_end(&session->diagnostics, outer);
}

bool session_start(Session *session, const char *path) {
    const Game *game = &session->content->game;
    Source asked_by = path ? NO_SOURCE : game->source;
    if (!path) path = game->start;
    Level *level = path ? content_load_level(session->content, path, asked_by) : NULL;
    world_spawn_globals(session->world);
    if (level) {
        enter_level(session, level, &(LevelChange){.keep_all = true});
    } else if (path) {
        session->unread_level = names_intern(session->names, path);
    }
    session_settle(session);
    return level || !path;
}

void session_reset(Session *session, uint64_t seed) {
    forget_level_requests(session);
    timeline_reset(session->timeline);
    world_clear(session->world, seed);
    session->scripts->reset(session->scripts);
}

static void enter_next_level(Session *session) {
    __typeof__(session->next_level) next = session->next_level;
    session->next_level = (__typeof__(next)){0};
    LevelText text = {{next.text.bytes, next.text.size}, {next.path}};
    Level *level = next.text.size ? content_parse_level(session->content, text)
                                  : content_load_level(session->content, next.path, next.asked_by);
    LevelChange change = {
        .carry = next.carry.items, .carry_count = next.carry.count, .at = next.at};
    if (level) enter_level(session, level, &change);
    array_free(&next.carry);
    buffer_free(&next.text);
}

static void follow_level_requests(Session *session) {
    for (int changes = 0; session->next_level.path; changes++) {
        if (changes == MAX_LEVEL_CHANGES_AT_ONCE) {
            report_error(&session->diagnostics, session->next_level.asked_by,
                         "runaway levels: each asks for another as it loads");
            session->next_level.path = NULL;
            buffer_free(&session->next_level.text);
            return;
        }
        enter_next_level(session);
    }
}

static void rescan_mods(Session *session) {
    session->rescan_wanted = false;
    if (timeline_is_repeating(session->timeline)) return;
    FolderList paths = mods_find_changes(session->content->mods);
    if (paths.count) session_reload(session, (const char *const *)paths.items, paths.count);
    folder_list_free(&paths);
}

void session_settle(Session *session) {
    world_settle(session->world);
    if (session->rescan_wanted) rescan_mods(session);
    if (session->reload_wanted) {
        session->reload_wanted = false;
        /* The past is played with today's mods. */
        if (!timeline_is_repeating(session->timeline)) session_reload(session, NULL, 0);
    }
    follow_level_requests(session);
    timeline_apply_requests(session->timeline);
    follow_level_requests(session);
}

void session_tick(Session *session, InputFrame input) {
    Profile *profile = &session->world->profile;
    timeline_before_tick(session->timeline, &input);
    world_tick(session->world, &input);
    profile_enter(profile, "tweens", false);
    session->scripts->step(session->scripts);
    profile_leave(profile);
    profile_enter(profile, "levels and saves", false);
    session_settle(session);
    timeline_after_tick(session->timeline);
    profile_leave(profile);
    profile_enter(profile, "collector", false);
    session->scripts->end_tick(session->scripts);
    profile_leave(profile);
}

void session_print(Session *session, const char *text, size_t length) {
    if (session->mutes_scripts || session->is_silent) return;
    fwrite(text, 1, length, stdout);
    fputc('\n', stdout);
    fflush(stdout);
    if (session->observer.printed)
        session->observer.printed(session->observer.context, text, length);
}

bool session_evaluate(Session *session, const char *label, const char *source, Buffer *result) {
    timeline_before_line(session->timeline);
    bool worked = session->scripts->evaluate(session->scripts, label, source, result);
    session_settle(session);
    timeline_after_line(session->timeline, label, source);
    return worked;
}
