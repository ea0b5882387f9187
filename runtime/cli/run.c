#include "base/clock.h"
#include "base/disk.h"
#include "cli/commands.h"
#include "cli/profile_table.h"
#include "editor/editor.h"
#include "session/loop.h"
#include "session/terminal.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static int check_combination(const Options *options) {
    if (options->replay && (options->load || options->input || options->record))
        return usage_error("a recording holds its own start and input, so --replay takes no "
                           "--load, --input or --record");
    if (options->timings && !options->has_ticks) return usage_error("--timings needs --ticks");
    if (!options->game && !options->level)
        return usage_error("no game here: name one, or make one with 'troupe new game NAME'");
    return EXIT_FINE;
}

/* Only a person playing gets a new seed each time. */
static uint64_t choose_seed(const Options *options) {
    if (options->has_seed || options->headless || options->has_ticks) return options->seed;
    return hash_integer((uint64_t)(clock_seconds() * 1e9)) >> 32;
}

static void write_timings(Session *session, const char *path, const Durations *durations) {
    Buffer text = {0};
    array_each (seconds, durations)
        buffer_printf(&text, "%.5f\n", *seconds * 1000);
    if (!disk_write(path, text.bytes, text.size))
        report_error(&session->diagnostics, (Source){names_intern(session->names, path), 0},
                     "cannot be written: %s", strerror(errno));
    buffer_free(&text);
}

static void after_last_tick(Session *session, const Options *options) {
    if (options->profile) profile_table_print(&session->world->profile);
    /* The recording is complete: what follows does not cut it short. */
    timeline_finish(session->timeline);
    array_each (lua, &options->evals)
        terminal_run(session, (Source){names_intern(session->names, "--eval"), 1}, *lua);
    if (options->screenshot) media_screenshot(session->media, options->screenshot);
    if (options->save) session_save_file(session, options->save);
    if (options->hash) printf("%016" PRIx64 "\n", session_hash(session));
}

static void update_editor(void *editor) {
    editor_update(editor);
}

static void play(Session *session, const Options *options, InputScript *input) {
    Durations durations = {0};
    bool has_editor = !options->headless && session->content->game.developer_tools;
    Editor *editor = has_editor ? editor_create(session) : NULL;
    bool runs_out = options->headless && options->replay && !options->has_ticks;
    LoopOptions loop = {
        .headless = options->headless,
        .replaying = options->replay,
        .counted = options->has_ticks || runs_out,
        .ticks = runs_out ? UINT64_MAX : options->ticks,
        .input = input,
        .before_frame = editor ? update_editor : NULL,
        .context = editor,
        .tick_seconds = options->timings ? &durations : NULL,
    };
    if (options->profile) session->world->profile.enabled = true;
    loop_run(session, &loop);
    if (options->timings) write_timings(session, options->timings, &durations);
    after_last_tick(session, options);
    if (editor) editor_destroy(editor);
    array_free(&durations);
}

static bool start(Session *session, const Options *options) {
    MediaOptions media = {.headless = options->headless, .vsync = !options->has_ticks};
    if (!media_open(session->media, &media)) return false;
    const char *level = options->level;
    if (level && !files_find(session->content->files, level)) {
        const File *outside = files_outside(session->content->files, level);
        if (outside) level = outside->path;
    }
    bool started = timeline_start(session->timeline, level);
    /* A broken first level can be mended while the game waits. */
    return started || (session->unread_level && !options->has_ticks &&
                       files_find(session->content->files, session->unread_level));
}

int command_run(const Options *given) {
    int status = check_combination(given);
    if (status != EXIT_FINE) return status;
    Options options = *given;
    options.seed = choose_seed(given);
    loop_catch_signals();
    TimelineOptions timeline = {
        .load = options.load,
        .record = options.record,
        .replay = options.replay,
        .keeps_rewind_points = !options.headless || !options.has_ticks,
        .uses_user_folder = true,
    };
    Session *session = command_open_on(&options, &timeline);
    if (!session) return EXIT_REPORTED;
    if (options.has_seed && (options.load || options.replay))
        report_note(&session->diagnostics, NO_SOURCE,
                    "--seed is not used: a save or a recording holds its own random numbers");
    InputScript input = {0};
    bool has_input =
        !options.input || input_script_read(&input, options.input, &session->content->game,
                                            session->names, &session->diagnostics);
    if (has_input && start(session, &options)) play(session, &options, &input);
    input_script_free(&input);
    return command_close(session);
}
