/* Going backwards. Nothing is noted while the game runs forward. The tick in progress is finished,
 * and earlier ticks are played again, in ever longer spans, until one holds a place to stop. Its
 * tick is then played once more, up to that moment. */
#include "bindings/debug/debugger.h"
#include "timeline/rewind.h"

#include <limits.h>

enum { SPAN_GROWTH = 4, LONGEST_SPAN = 1024 };

/* Which thread a line runs on, in a way that outlasts a load. A run's is its `run_key`. */
enum { STRAND_ANY, STRAND_MAIN, STRAND_COROUTINE };

static uint64_t strand_of(const Debugger *debugger, const lua_State *thread) {
    if (thread == debugger->threads.items[0]) return STRAND_MAIN;
    uint64_t run = run_key(debugger, thread);
    return run ? run : STRAND_COROUTINE;
}

static void set_silent(const Debugger *debugger, bool is_silent) {
    const Simulation *simulation = &debugger->session->simulation;
    simulation->hooks->set_silent(simulation->context, is_silent);
}

/* ---- Requests ---- */

static json_t *leave(Debugger *debugger, Search search, Buffer *why) {
    RewindStatus past = rewind_status(debugger->session->rewind);
    if (past.available == 0) {
        buffer_printf(why, "cannot go back: %s", past.notice ? past.notice : "no tick has run yet");
        return NULL;
    }
    debugger->search = search;
    debugger->search.before = debugger->stopped_at;
    debugger->course = COURSE_LEAVING;
    debugger->is_stopped = false;
    set_silent(debugger, true);
    return NULL;
}

/* It undoes a step over: to the line before in this function or else in its caller. Before the
 * first line of a thread comes whichever line ran last. */
json_t *on_step_back(Debugger *debugger, const json_t *arguments, Buffer *why) {
    Search search = {.is_for_line = true, .strand = STRAND_ANY, .deepest = INT_MAX};
    lua_State *thread = debugger->stopped_thread;
    json_int_t id = json_integer_at(arguments, "threadId");
    lua_State *run = waiting_run(debugger, id);
    if (run) {
        search.strand = run_key_of_id(debugger, id);
        search.deepest = thread_depth(run);
    } else if (thread && debugger->now.stretch != AFTER_TICK) {
        bool is_first_line = debugger->is_new_function && debugger->now.line == 2;
        int deepest = thread_depth(thread) - is_first_line;
        if (deepest > 0) search.strand = strand_of(debugger, thread);
        if (deepest > 0) search.deepest = deepest;
        if (lua_status(thread) != LUA_OK) search.strand = STRAND_ANY;
    }
    return leave(debugger, search, why);
}

json_t *on_reverse_continue(Debugger *debugger, const json_t *arguments, Buffer *why) {
    (void)arguments;
    return leave(debugger, (Search){0}, why);
}

/* ---- Searching ---- */

void search_note(Debugger *debugger, Moment moment, const Cause *cause) {
    Search *search = &debugger->search;
    if (!moment_is_before(moment, search->before)) return;
    search->has_found = true;
    search->found = moment;
    search->cause = *cause;
}

void search_consider_line(Debugger *debugger, lua_State *L) {
    static const Cause STEP = {"step"};
    const Search *search = &debugger->search;
    if (search->strand != STRAND_ANY && search->strand != strand_of(debugger, L)) return;
    if (thread_depth(L) <= search->deepest) search_note(debugger, debugger->now, &STEP);
}

/* Gives the tick that it has reached, which is a later one if the past does not go back so far. */
static uint64_t go_to_end_of(Debugger *debugger, uint64_t tick, Course then) {
    Timeline *timeline = debugger->session->timeline;
    debugger->course = COURSE_LEAVING;
    timeline_go_to_tick(timeline, tick);
    set_silent(debugger, true);
    running_end_tick(debugger);
    debugger->course = then;
    debugger->running_depth = 0;
    fields_accept(debugger);
    return timeline_tick(timeline);
}

static bool repeat_tick(Debugger *debugger) {
    if (!timeline_repeat_tick(debugger->session->timeline)) return false;
    running_end_tick(debugger);
    return true;
}

/* Without a find, it settles for the first line of the last span. */
static void find_place(Debugger *debugger) {
    Search *search = &debugger->search;
    Session *session = debugger->session;
    uint64_t last = search->before.tick;
    for (uint64_t span = 1;; span = span < LONGEST_SPAN ? span * SPAN_GROWTH : span) {
        uint64_t first = go_to_end_of(debugger, last > span ? last - span : 0, COURSE_SEARCHING);
        while (timeline_tick(session->timeline) < last && repeat_tick(debugger)) {
        }
        if (search->has_found) return;
        requests_serve(debugger);
        if (first >= last || search->is_abandoned) {
            search->found = (Moment){first + 1};
            search->cause = search->is_abandoned
                                ? (Cause){"pause"}
                                : (Cause){"entry", "this is as far back as the game can go"};
            return;
        }
        last = first;
    }
}

/* ---- Landing, and playing on from there ---- */

/* Drawing is not played again, so nothing stops in it. */
static void show_frame(Debugger *debugger) {
    debugger->is_busy = true;
    if (!media_poll(debugger->session->media)) debugger_end_game(debugger);
    media_draw(debugger->session->media, 1);
    debugger->is_busy = false;
}

/* With the input that it had, so that what happened happens again. */
static void return_to_the_present(Debugger *debugger) {
    while (debugger->course == COURSE_FORWARD && !debugger->is_off) {
        show_frame(debugger);
        requests_serve(debugger);
        if (!repeat_tick(debugger)) break;
    }
}

void backwards_travel(Debugger *debugger) {
    find_place(debugger);
    if (debugger->is_off) return;
    go_to_end_of(debugger, debugger->search.found.tick - 1, COURSE_LANDING);
    show_frame(debugger);
    if (!repeat_tick(debugger) || debugger->course == COURSE_LANDING) {
        debugger->search.found = debugger->now;
        running_end_tick(debugger);
    }
    return_to_the_present(debugger);
}
