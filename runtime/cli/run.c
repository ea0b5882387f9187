#include "base/text.h"
#include "bindings/debug/debug.h"
#include "cli/commands.h"
#include "cli/profile_table.h"
#include "editor/editor.h"
#include "editor/edits.h"
#include "editor/notice.h"
#include "media/message_box.h"
#include "media/system_language.h"
#include "platform/platform.h"
#include "session/add_mod.h"
#include "session/loop.h"
#include "session/reports.h"
#include "session/terminal.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

/* All that lasts from frame to frame. */
typedef struct {
    Options options;
    Session *session;
    InputScript input;
    Editor *editor;
    Buffer transcript;
    LanguageCode language;
    Reports *reports;
    Notice *notice;
    Loop *loop;
    Durations durations;
} Run;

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

static void before_frame(void *context) {
    const Run *run = context;
    if (run->session->edits) edits_update(run->session->edits);
    if (run->editor) editor_update(run->editor);
    if (run->reports && reports_update(run->reports)) notice_show(run->notice);
    if (run->options.debugger) debugger_before_frame(run->options.debugger);
}

static void after_tick(void *context) {
    const Run *run = context;
    debugger_after_tick(run->options.debugger);
}

static bool run_frame(void *context, double *next_at) {
    const Run *run = context;
    /* A signal is obeyed without a question, since nobody may be there to answer. */
    if (process_asked_to_quit()) return false;
    return loop_frame(run->loop, next_at) || (run->editor && editor_puts_off_quitting(run->editor));
}

static void add_mod(void *context, const char *zip, Buffer *answer) {
    const Run *run = context;
    session_add_mod(run->session, zip, answer);
}

static int close_run(Run *run) {
    editor_destroy(run->editor);
    if (run->session) edits_destroy(run->session->edits);
    input_script_free(&run->input);
    array_free(&run->durations);
    reports_close(run->reports);
    if (run->options.debugger) debugger_detach(run->options.debugger);
    int status = run->session ? command_close(run->session) : EXIT_REPORTED;
    buffer_free(&run->transcript);
    free(run);
    return status;
}

static int finish_run(void *context) {
    Run *run = context;
    loop_destroy(run->loop);
    notice_destroy(run->notice);
    reports_close(run->reports);
    run->reports = NULL;
    if (run->options.timings) write_timings(run->session, run->options.timings, &run->durations);
    after_last_tick(run->session, &run->options);
    return close_run(run);
}

static int play(Run *run) {
    Session *session = run->session;
    const Options *options = &run->options;
    if (run->reports)
        run->notice = notice_create(session->media, timeline_user_folder(session->timeline));
    else if (!options->debugger)
        session->diagnostics.transcript = NULL;
    bool runs_out = options->headless && options->replay && !options->has_ticks;
    LoopOptions loop = {
        .headless = options->headless,
        .replaying = options->replay,
        .counted = options->has_ticks || runs_out,
        .ticks = runs_out ? UINT64_MAX : options->ticks,
        .input = &run->input,
        .before_frame = before_frame,
        .after_tick = options->debugger ? after_tick : NULL,
        .leaves_stdin = options->debugger,
        .context = run,
        .tick_seconds = options->timings ? &run->durations : NULL,
    };
    if (options->profile) session->world->profile.enabled = true;
    run->loop = loop_create(session, &loop);
    return process_run_frames((FrameLoop){run_frame, finish_run, add_mod, run});
}

static bool start(Run *run) {
    Session *session = run->session;
    const Options *options = &run->options;
    MediaOptions media = {.headless = options->headless, .vsync = !options->has_ticks};
    if (!media_open(session->media, &media)) return false;
    /* Before the first actors come, so that their history is whole. */
    if (session->content->game.developer_tools) edits_create(session);
    if (session->edits && !options->headless) run->editor = editor_create(session);
    const char *level = options->level;
    Files *files = session->content->files;
    Buffer outside = {0};
    if (level && !level_path_file(files, level) && level_path_outside(files, level, &outside))
        level = names_intern(session->names, outside.bytes);
    buffer_free(&outside);
    bool started = timeline_start(session->timeline, level);
    /* A broken first level can be mended while the game waits. */
    return started || (session->unread_level && !options->has_ticks &&
                       session->content->game.developer_tools &&
                       level_path_file(files, session->unread_level));
}

static Calendar real_calendar(void) {
    int64_t now = clock_calendar();
    return (Calendar){now - START_OF_2000, clock_zone_offset(now)};
}

static bool is_played(const Options *options) {
    return !options->headless && !options->replay;
}

static bool open_run(Run *run) {
    const Options *options = &run->options;
    TimelineOptions timeline = {
        .load = options->load,
        .record = options->record,
        .replay = options->replay,
        .calendar = options->headless ? (Calendar){0} : real_calendar(),
        .keeps_rewind_points = !options->headless || !options->has_ticks,
        .keeps_recent = is_played(options),
        .uses_user_folder = true,
        .system_language = is_played(options) ? system_language(&run->language) : NULL,
    };
    Session *session = run->session = command_open_on(options, &timeline, &run->transcript);
    if (!session) return false;
    if (is_played(options) && !session->content->game.developer_tools)
        run->reports = reports_open(session);
    if (options->has_seed && (options->load || options->replay))
        report_note(&session->diagnostics, NO_SOURCE,
                    "--seed is not used: a save or a recording holds its own random numbers");
    bool has_input =
        !options->input || input_script_read(&run->input, options->input, &session->content->game,
                                             session->names, &session->diagnostics);
    return has_input && start(run);
}

/* For those who have no terminal to read it in. */
static void tell_why_not_started(const Options *options, const char *cause) {
    enum { MOST_LINES = 12 };
    if (options->headless || !(options->is_packed || process_errors_are_lost())) return;
    const char *end = cause;
    for (int line = 0; line < MOST_LINES && *end; line++)
        end = text_until(end + 1, '\n');
    Buffer text = {0};
    buffer_printf(&text, "The game cannot start.\n\n%.*s", (int)(end - cause), cause);
    message_box_show("The game cannot start", text.bytes);
    buffer_free(&text);
}

int command_run(const Options *given) {
    int status = check_combination(given);
    if (!given->game && !given->level)
        tell_why_not_started(given, "Its files are not beside the program. If it came in a zip, "
                                    "extract all of that first.");
    if (status != EXIT_FINE) return status;
    Run *run = memory_zeroed(1, sizeof *run);
    run->options = *given;
    run->options.seed = choose_seed(given);
    process_catch_quit();
    if (open_run(run)) return play(run);
    char *cause = memory_copy_text(buffer_text(&run->transcript));
    status = close_run(run);
    tell_why_not_started(given, cause);
    free(cause);
    return status;
}
