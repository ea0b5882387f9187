#include "session/loop.h"

#include "platform/platform.h"
#include "session/pacer.h"
#include "session/terminal.h"
#include "session/watch.h"

/* How often a counted run looks at the outside world, in seconds. */
#define POLL_PERIOD 0.002

struct Loop {
    Session *session;
    LoopOptions options;
    Watch *watch;
    Terminal *terminal;
    Pacer pacer;
    double previous_frame; /* when it began */
    uint64_t ticks_counted;
};

static void poll_outside(const Loop *loop) {
    Session *session = loop->session;
    if (process_asked_to_quit() || !media_poll(session->media)) session->quit = true;
    /* Scripts can read the preference, so a recording or a replay must not see it change. */
    if (!timeline_is_exact(session->timeline) && media_adopt_fullscreen(session->media))
        session_keep_preferences(session);
    if (loop->watch) watch_poll(loop->watch);
    if (loop->terminal) terminal_poll(loop->terminal);
    if (loop->options.before_frame) loop->options.before_frame(loop->options.context);
}

static void tick(const Loop *loop) {
    Session *session = loop->session;
    InputFrame input = {0};
    media_take_input(session->media, &input);
    input_script_apply(loop->options.input, session->world, &input);
    session_tick(session, input);
    if (loop->options.after_tick) loop->options.after_tick(loop->options.context);
}

/* In a window, the player takes over where a replay ends. */
static bool is_over(const Loop *loop) {
    const LoopOptions *options = &loop->options;
    bool stops_with_replay = options->headless && options->replaying;
    return loop->session->quit ||
           (stops_with_replay && timeline_replay_ended(loop->session->timeline));
}

/* Without a window, a frame is all the ticks between two looks at the outside world. */
static bool counted_frame(Loop *loop) {
    const LoopOptions *options = &loop->options;
    if (loop->ticks_counted == options->ticks) return false;
    double began = clock_seconds();
    double now = began;
    poll_outside(loop);
    do {
        if (is_over(loop)) return false;
        double start = now;
        tick(loop);
        if (!options->headless) media_draw(loop->session->media, 1);
        now = clock_seconds();
        if (options->tick_seconds) array_push(options->tick_seconds, now - start);
    } while (++loop->ticks_counted < options->ticks && options->headless &&
             now - began < POLL_PERIOD);
    return true;
}

/* A little under the display's, so that it holds back only a display that does not make us wait. */
static double shortest_frame(const Loop *loop) {
    if (loop->options.headless) return TICK_SECONDS / 4;
    double rate = media_refresh_rate(loop->session->media);
    return 0.97 / (rate >= 24 ? rate : TICKS_PER_SECOND);
}

static int ticks_for_frame(Session *session, Pacer *pacer, double seconds) {
    int ticks = session->frozen ? session->steps : pacer_advance(pacer, seconds, session->speed);
    session->steps = 0;
    return ticks;
}

/* A script's `breakpoint()` freezes the game, which ends the frame's ticks. */
static void run_ticks(const Loop *loop, int count) {
    Session *session = loop->session;
    bool was_frozen = session->frozen;
    if (count > 0 && session->diagnostics.current.count)
        diagnostics_retract(&session->diagnostics, names_intern(session->names, BREAKPOINT_TOPIC));
    for (; count > 0 && !is_over(loop) && session->frozen == was_frozen; count--)
        tick(loop);
}

static bool real_time_frame(Loop *loop, double *next_at) {
    Session *session = loop->session;
    double start = clock_seconds();
    poll_outside(loop);
    run_ticks(loop, ticks_for_frame(session, &loop->pacer, start - loop->previous_frame));
    if (!loop->options.headless)
        media_draw(session->media, session->frozen ? 1 : loop->pacer.blend);
    loop->previous_frame = start;
    *next_at = start + shortest_frame(loop);
    return !is_over(loop);
}

Loop *loop_create(Session *session, const LoopOptions *options) {
    Loop *loop = memory_zeroed(1, sizeof *loop);
    *loop = (Loop){.session = session, .options = *options};
    if (session->content->game.developer_tools) {
        loop->watch = watch_create(session);
        if (!options->leaves_stdin) loop->terminal = terminal_create(session, !options->counted);
    }
    loop->previous_frame = clock_seconds() - TICK_SECONDS;
    return loop;
}

bool loop_frame(Loop *loop, double *next_at) {
    if (loop->options.counted) return counted_frame(loop);
    return !is_over(loop) && real_time_frame(loop, next_at);
}

void loop_destroy(Loop *loop) {
    terminal_destroy(loop->terminal);
    watch_destroy(loop->watch);
    free(loop);
}
