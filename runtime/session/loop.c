#include "session/loop.h"

#include "base/clock.h"
#include "session/pacer.h"
#include "session/terminal.h"
#include "session/watch.h"

#include <signal.h>
#include <unistd.h>

/* How often a counted run looks at the outside world, in seconds. */
#define POLL_PERIOD 0.002

enum { SECONDS_TO_ANSWER = 5 };

typedef struct {
    Session *session;
    const LoopOptions *options;
    Watch *watch;
    Terminal *terminal;
} Loop;

/* The pending alarm is the request to end, and kills a process that never gets to answer it. */
static void ask_to_end(int signal) {
    (void)signal;
    unsigned seconds_left = alarm(SECONDS_TO_ANSWER);
    if (seconds_left) alarm(seconds_left);
}

void loop_catch_signals(void) {
    struct sigaction action = {.sa_handler = ask_to_end, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

static bool answer_request_to_end(void) {
    return alarm(0) > 0;
}

static void poll_outside(const Loop *loop) {
    Session *session = loop->session;
    if (answer_request_to_end() || !media_poll(session->media)) session->quit = true;
    /* Scripts can read the preference, so a recording or a replay must not see it change. */
    if (!timeline_is_exact(session->timeline) && media_adopt_fullscreen(session->media))
        session_keep_preferences(session);
    if (loop->watch) watch_poll(loop->watch);
    if (loop->terminal) terminal_poll(loop->terminal);
    if (loop->options->before_frame) loop->options->before_frame(loop->options->context);
}

static void tick(const Loop *loop) {
    Session *session = loop->session;
    InputFrame input = {0};
    media_take_input(session->media, &input);
    input_script_apply(loop->options->input, &session->content->game, session->world->tick + 1,
                       &input);
    session_tick(session, input);
}

/* In a window, the player takes over where a replay ends. */
static bool is_over(const Loop *loop) {
    const LoopOptions *options = loop->options;
    bool stops_with_replay = options->headless && options->replaying;
    return loop->session->quit ||
           (stops_with_replay && timeline_replay_ended(loop->session->timeline));
}

static void run_counted(const Loop *loop) {
    const LoopOptions *options = loop->options;
    double polled = 0;
    for (uint64_t done = 0; done < options->ticks; done++) {
        double start = clock_seconds();
        if (start - polled >= POLL_PERIOD || !options->headless) {
            poll_outside(loop);
            polled = start;
        }
        if (is_over(loop)) return;
        tick(loop);
        if (!options->headless) media_draw(loop->session->media, 1);
        if (options->tick_seconds) array_push(options->tick_seconds, clock_seconds() - start);
    }
}

static void sleep_until(double time) {
    double seconds = time - clock_seconds();
    if (seconds > 0) nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
}

/* A little under the display's, so that it holds back only a display that does not make us wait. */
static double shortest_frame(const Loop *loop) {
    if (loop->options->headless) return TICK_SECONDS / 4;
    double rate = media_refresh_rate(loop->session->media);
    return 0.97 / (rate >= 24 ? rate : TICKS_PER_SECOND);
}

static int ticks_for_frame(Session *session, Pacer *pacer, double seconds) {
    int ticks = session->frozen ? session->steps : pacer_advance(pacer, seconds, session->speed);
    session->steps = 0;
    return ticks;
}

static void run_in_real_time(const Loop *loop) {
    Session *session = loop->session;
    Pacer pacer = {0};
    double previous = clock_seconds() - TICK_SECONDS;
    while (!is_over(loop)) {
        double start = clock_seconds();
        poll_outside(loop);
        for (int ticks = ticks_for_frame(session, &pacer, start - previous);
             ticks > 0 && !is_over(loop); ticks--)
            tick(loop);
        if (!loop->options->headless) media_draw(session->media, session->frozen ? 1 : pacer.blend);
        sleep_until(start + shortest_frame(loop));
        previous = start;
    }
}

void loop_run(Session *session, const LoopOptions *options) {
    Loop loop = {.session = session, .options = options};
    if (session->content->game.developer_tools) {
        loop.watch = watch_create(session);
        loop.terminal = terminal_create(session, !options->counted);
    }
    if (options->counted) {
        run_counted(&loop);
    } else {
        run_in_real_time(&loop);
    }
    terminal_destroy(loop.terminal);
    watch_destroy(loop.watch);
}
