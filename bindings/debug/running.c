/* Following the scripts as they run: where they are, when to stop them, and steps forward.
 *
 * Lua's line hook slows every instruction, so it is on only while a function with a breakpoint is
 * on the running thread's stack, or a step or a search needs it. */
#include "bindings/debug/debugger.h"
#include "bindings/vm/lua_private.h"

#include <string.h>

static void listen_for_lines(Debugger *debugger, bool wants_lines);

int thread_depth(lua_State *thread) {
    int depth = 0;
    for (CallInfo *frame = NULL; (frame = thread_next_frame(thread, frame));)
        depth += frame_proto(frame) != NULL;
    return depth;
}

/* ---- Stopping ---- */

void running_end_step(Debugger *debugger) {
    forget(debugger->work, &debugger->stepping.anchor);
    debugger->stepping = (Stepping){0};
}

static void tell_of_stop(Debugger *debugger) {
    const Cause *cause = &debugger->cause;
    json_t *body = json_pack("{ss si sb}", "reason", cause->reason, "threadId", GAME_THREAD_ID,
                             "allThreadsStopped", true);
    if (cause->text[0]) {
        json_object_set_new(body, "description", json_of_text(cause->text));
        json_object_set_new(body, "text", json_of_text(cause->text));
    }
    if (cause->breakpoint)
        json_object_set_new(body, "hitBreakpointIds", json_pack("[i]", cause->breakpoint));
    debug_client_tell(debugger->client, "stopped", body);
}

/* Editors have room for only a few words of a stop's description. */
static void show_cause(Debugger *debugger) {
    const Cause *cause = &debugger->cause;
    if (!cause->text[0] || strcmp(cause->reason, "exception") == 0) return;
    Buffer text = {0};
    buffer_printf(&text, "%s\n", cause->text);
    debug_client_tell(
        debugger->client, "output",
        json_pack("{ss so}", "category", "console", "output", json_of_text(text.bytes)));
    buffer_free(&text);
}

static void stop(Debugger *debugger, lua_State *thread, const Cause *cause) {
    debugger->cause = *cause;
    debugger->stopped_thread = thread;
    debugger->stopped_at = debugger->now;
    if (debugger->course == COURSE_LANDING) {
        debugger->stopped_at = debugger->search.found;
        debugger->course = COURSE_FORWARD;
        debugger->session->is_silent = false;
    }
    running_end_step(debugger);
    debugger->is_stopped = debugger->is_busy = true;
    vm_pause_clock(debugger->host->vm);
    show_cause(debugger);
    tell_of_stop(debugger);
    requests_serve_stop(debugger);
    vm_resume_clock(debugger->host->vm);
    variables_forget(debugger);
    debugger->is_busy = false;
    fields_accept(debugger);
}

void running_stop_soon(Debugger *debugger, const Cause *cause) {
    running_end_step(debugger);
    debugger->stepping = (Stepping){.is_on = true, .ends_soon = true, .cause = *cause};
}

/* ---- Steps ---- */

static bool step_ends_at_line(const Stepping *step, lua_State *L) {
    if (!step->is_on || !step->thread) return step->is_on;
    if (step->goes_in) return !step->is_run || lua_status(step->thread) != LUA_YIELD;
    return L == step->thread && thread_depth(L) <= step->deepest;
}

/* A function that has returned takes its depth with it, and after a thread's last any line will do.
 */
static void step_follow_returns(Stepping *step, const lua_State *entered) {
    if (!step->thread || lua_status(step->thread) == LUA_YIELD) return;
    int left = thread_depth(step->thread) - (entered == step->thread);
    if (left < step->deepest) step->deepest = left;
    if (left == 0 || lua_status(step->thread) != LUA_OK) step->thread = NULL;
}

static json_t *begin_step(Debugger *debugger, const json_t *arguments, bool goes_in, int outward) {
    lua_State *run = waiting_run(debugger, json_integer_at(arguments, "threadId"));
    lua_State *thread = run ? run : debugger->stopped_thread;
    Stepping *step = &debugger->stepping;
    *step = (Stepping){.is_on = true, .goes_in = goes_in, .thread = thread, .cause = {"step"}};
    debugger->is_stopped = false;
    if (!thread) return NULL;
    step->is_run = run || run_key(debugger, thread);
    step->deepest = thread_depth(thread) - outward;
    step->anchor = thread_keep(debugger, thread);
    step_follow_returns(step, NULL);
    return NULL;
}

json_t *on_next(Debugger *debugger, const json_t *arguments, Buffer *why) {
    (void)why;
    return begin_step(debugger, arguments, false, 0);
}

json_t *on_step_in(Debugger *debugger, const json_t *arguments, Buffer *why) {
    (void)why;
    return begin_step(debugger, arguments, true, 0);
}

json_t *on_step_out(Debugger *debugger, const json_t *arguments, Buffer *why) {
    (void)why;
    return begin_step(debugger, arguments, false, 1);
}

json_t *on_continue(Debugger *debugger, const json_t *arguments, Buffer *why) {
    (void)arguments;
    (void)why;
    debugger->is_stopped = false;
    return json_pack("{sb}", "allThreadsContinued", true);
}

json_t *on_pause(Debugger *debugger, const json_t *arguments, Buffer *why) {
    (void)arguments;
    (void)why;
    if (debugger->course != COURSE_FORWARD)
        debugger->search.is_abandoned = true;
    else if (!debugger->is_stopped)
        running_stop_soon(debugger, &(Cause){"pause"});
    return NULL;
}

json_t *on_exception_info(Debugger *debugger, const json_t *arguments, Buffer *why) {
    (void)arguments;
    if (strcmp(debugger->cause.reason, "exception") != 0) {
        buffer_append_text(why, "the game has not stopped at an error");
        return NULL;
    }
    return json_pack("{ss so ss}", "exceptionId", "script error", "description",
                     json_of_text(debugger->cause.text), "breakMode", "unhandled");
}

/* ---- What the VM tells ---- */

/* A rewind by the inspector is silent, and must not stop on its way. */
static bool is_heeding(const Debugger *debugger) {
    if (debugger->is_busy || debugger->is_off || debugger->course == COURSE_LEAVING) return false;
    return debugger->course != COURSE_FORWARD || !debugger->session->is_silent;
}

static void begin_stretch(Debugger *debugger, bool is_new_function) {
    Moment *now = &debugger->now;
    uint64_t tick = timeline_tick(debugger->session->timeline);
    if (tick != now->tick) *now = (Moment){tick};
    if (now->stretch != AFTER_TICK) now->stretch++;
    now->line = 0;
    debugger->is_new_function = is_new_function;
}

static bool needs_every_line(const Debugger *debugger, const lua_State *L) {
    const Stepping *step = &debugger->stepping;
    if (debugger->fields.count || debugger->course == COURSE_LANDING) return true;
    if (debugger->course == COURSE_SEARCHING) return debugger->search.is_for_line;
    return step->is_on && (!step->thread || step->goes_in || step->thread == L);
}

static bool has_landed(const Debugger *debugger) {
    return debugger->course == COURSE_LANDING &&
           !moment_is_before(debugger->now, debugger->search.found);
}

static void search_line(Debugger *debugger, lua_State *L, int line) {
    if (!moment_is_before(debugger->now, debugger->search.before)) return;
    if (debugger->search.is_for_line) {
        search_consider_line(debugger, L);
        return;
    }
    int breakpoint = breakpoints_hit(debugger, L, line);
    if (breakpoint)
        search_note(debugger, debugger->now, &(Cause){"breakpoint", .breakpoint = breakpoint});
}

static void on_line(Debugger *debugger, lua_State *L, int line) {
    if (debugger->now.stretch != AFTER_TICK) debugger->now.line = (debugger->now.line | 1) + 1;
    if (debugger->fields.count) {
        const char *chunk = proto_place(frame_proto(thread_innermost_frame(L))).chunk;
        fields_follow(debugger, EVENT_LINE, chunk + (*chunk == '@'), line);
    }
    if (debugger->course == COURSE_SEARCHING) {
        search_line(debugger, L, line);
    } else if (has_landed(debugger)) {
        stop(debugger, L, &debugger->search.cause);
    } else if (debugger->course == COURSE_FORWARD) {
        int breakpoint = breakpoints_hit(debugger, L, line);
        if (breakpoint && !debugger->stepping.cause.breakpoint)
            stop(debugger, L, &(Cause){"breakpoint", .breakpoint = breakpoint});
        else if (step_ends_at_line(&debugger->stepping, L))
            stop(debugger, L, &debugger->stepping.cause);
    }
    listen_for_lines(debugger,
                     needs_every_line(debugger, L) || breakpoints_are_in(debugger, L, false));
}

/* It is heard only while fields are watched, to stop in the function that changed one. */
static void on_return(Debugger *debugger, lua_State *L) {
    if (!frame_proto(thread_innermost_frame(L))) return;
    if (debugger->now.stretch != AFTER_TICK) debugger->now.line |= 1;
    fields_follow(debugger, EVENT_RETURN, NULL, 0);
    if (debugger->stepping.cause.breakpoint) stop(debugger, L, &debugger->stepping.cause);
}

static void on_event(void *context, lua_State *L, lua_Debug *event) {
    Debugger *debugger = context;
    bool is_call = event->event == LUA_HOOKCALL || event->event == LUA_HOOKTAILCALL;
    if (is_call) evaluate_on_call(debugger, L, event);
    if (is_call || !is_heeding(debugger)) return;
    if (event->event == LUA_HOOKLINE)
        on_line(debugger, L, event->currentline);
    else
        on_return(debugger, L);
}

static void on_entry(void *context, lua_State *L) {
    Debugger *debugger = context;
    if (!is_heeding(debugger)) return;
    begin_stretch(debugger, true);
    if (debugger->fields.count) fields_follow(debugger, EVENT_ENTRY, NULL, 0);
    step_follow_returns(&debugger->stepping, L);
    if (needs_every_line(debugger, L) || breakpoints_are_in(debugger, L, true))
        listen_for_lines(debugger, true);
}

static void on_switch(void *context, lua_State *L) {
    Debugger *debugger = context;
    if (debugger->is_busy) return;
    size_t below = 0;
    while (below < debugger->threads.count && debugger->threads.items[below] != L)
        below++;
    debugger->threads.count = below;
    array_push(&debugger->threads, L);
    if (!is_heeding(debugger)) return;
    begin_stretch(debugger, false);
    if (debugger->fields.count) fields_follow(debugger, EVENT_SWITCH, NULL, 0);
    step_follow_returns(&debugger->stepping, NULL);
    listen_for_lines(debugger,
                     needs_every_line(debugger, L) || breakpoints_are_in(debugger, L, false));
}

/* For a stop that the script brings about itself, where lines may not have been counted. */
static void interrupt(Debugger *debugger, lua_State *L, const Cause *cause, bool is_wanted) {
    if (debugger->now.stretch != AFTER_TICK) debugger->now.line = AFTER_LINES;
    if (debugger->course == COURSE_SEARCHING) {
        if (is_wanted && !debugger->search.is_for_line) search_note(debugger, debugger->now, cause);
    } else if (debugger->course == COURSE_FORWARD ? is_wanted : has_landed(debugger)) {
        stop(debugger, L, cause);
    }
    begin_stretch(debugger, false);
}

static void on_fault(void *context, lua_State *L, const VmFault *fault) {
    Debugger *debugger = context;
    if (!is_heeding(debugger) || !thread_depth(L)) return;
    if (debugger->fields.count) fields_follow(debugger, EVENT_RETURN, NULL, 0);
    Cause cause = {"exception"};
    snprintf(cause.text, sizeof cause.text, "%s",
             fault->kind == VM_FAULT_TIME ? "time-out (an endless loop?)" : fault->message);
    interrupt(debugger, L, &cause, debugger->stops_on_errors);
    debugger->running_depth = 0;
}

static void on_break(void *context, lua_State *L) {
    if (is_heeding(context)) interrupt(context, L, &(Cause){"breakpoint"}, true);
}

void running_end_tick(Debugger *debugger) {
    debugger->now = (Moment){timeline_tick(debugger->session->timeline), AFTER_TICK};
    if (!is_heeding(debugger)) return;
    if (debugger->fields.count) fields_follow(debugger, EVENT_ENGINE, NULL, 0);
    if (has_landed(debugger))
        stop(debugger, NULL, &debugger->search.cause);
    else if (debugger->stepping.ends_soon)
        stop(debugger, NULL, &debugger->stepping.cause);
}

static void listen_for_lines(Debugger *debugger, bool wants_lines) {
    int mask = VM_MASK_ENTRY;
    if (wants_lines) mask |= LUA_MASKLINE;
    if (debugger->fields.count) mask |= LUA_MASKRET;
    if (debugger->tried_expression) mask |= LUA_MASKCALL;
    if (debugger->is_off) mask = 0;
    if (mask == debugger->mask) return;
    debugger->mask = mask;
    vm_set_debugger(debugger->host->vm, (VmDebugger){mask, on_event, debugger, on_entry, on_switch,
                                                     on_fault, on_break});
}

/* The next line turns the hook off again, if it is not needed. */
void running_listen(Debugger *debugger) {
    listen_for_lines(debugger, true);
}

void running_begin(Debugger *debugger) {
    lua_State *L = host_state(debugger->host);
    debugger->work = lua_newthread(L);
    keep(L);
    evaluate_open(debugger);
    array_push(&debugger->threads, L);
    debugger->now = (Moment){timeline_tick(debugger->session->timeline), AFTER_TICK};
    running_listen(debugger);
}
