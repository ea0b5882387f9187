/* The debugger's life, from the editor's first request to its last, and who answers which. */
#include "bindings/debug/debugger.h"

#include <string.h>

static const double IDLE_SECONDS = 0.002;
static const double SECONDS_BETWEEN_PICTURES = 0.05;
static const char ERROR_FILTER[] = "errors";

static json_t *on_initialize(Debugger *debugger, const json_t *arguments, Buffer *why) {
    static const char *const ABILITIES[] = {
        "supportsConfigurationDoneRequest",
        "supportsConditionalBreakpoints",
        "supportsHitConditionalBreakpoints",
        "supportsLogPoints",
        "supportsEvaluateForHovers",
        "supportsSetVariable",
        "supportsExceptionInfoRequest",
        "supportsTerminateRequest",
        "supportsStepBack",
        "supportsDataBreakpoints",
    };
    const char *format = json_text_at(arguments, "pathFormat");
    if (format && strcmp(format, "path") != 0) {
        buffer_append_text(why, "the pathFormat must be 'path'");
        return NULL;
    }
    debugger->line_offset = -json_is_false(json_object_get(arguments, "linesStartAt1"));
    debugger->column_offset = -json_is_false(json_object_get(arguments, "columnsStartAt1"));
    json_t *body = json_pack("{s[{ss ss sb}]}", "exceptionBreakpointFilters", "filter",
                             ERROR_FILTER, "label", "Script errors", "default", true);
    for (size_t i = 0; i < COUNT_OF(ABILITIES); i++)
        json_object_set_new(body, ABILITIES[i], json_true());
    return body;
}

static json_t *on_configuration_done(Debugger *debugger, const json_t *arguments, Buffer *why) {
    (void)arguments;
    (void)why;
    debugger->is_configured = true;
    return NULL;
}

static json_t *on_set_exception_breakpoints(Debugger *debugger, const json_t *arguments,
                                            Buffer *why) {
    (void)why;
    const json_t *filters = json_object_get(arguments, "filters");
    debugger->stops_on_errors = false;
    for (size_t i = 0; i < json_array_size(filters); i++) {
        const char *filter = json_string_value(json_array_get(filters, i));
        if (filter && strcmp(filter, ERROR_FILTER) == 0) debugger->stops_on_errors = true;
    }
    return NULL;
}

void debugger_end_game(Debugger *debugger) {
    debugger->is_ending = debugger->is_off = debugger->search.is_abandoned = true;
    debugger->is_stopped = false;
    if (debugger->session) debugger->session->quit = true;
}

static json_t *on_terminate(Debugger *debugger, const json_t *arguments, Buffer *why) {
    (void)arguments;
    (void)why;
    debugger_end_game(debugger);
    return NULL;
}

/* ---- Serving ---- */

typedef enum { NEEDS_NOTHING, NEEDS_GAME, NEEDS_STOP } Need;

static const struct {
    const char *command;
    Handler *handle;
    Need need;
} HANDLERS[] = {
    {"initialize", on_initialize, NEEDS_NOTHING},
    {"configurationDone", on_configuration_done, NEEDS_NOTHING},
    {"setExceptionBreakpoints", on_set_exception_breakpoints, NEEDS_NOTHING},
    {"terminate", on_terminate, NEEDS_NOTHING},
    {"threads", on_threads, NEEDS_NOTHING},
    {"setBreakpoints", on_set_breakpoints, NEEDS_GAME},
    {"setDataBreakpoints", on_set_data_breakpoints, NEEDS_GAME},
    {"source", on_source, NEEDS_GAME},
    {"pause", on_pause, NEEDS_GAME},
    {"evaluate", on_evaluate, NEEDS_GAME},
    {"continue", on_continue, NEEDS_STOP},
    {"next", on_next, NEEDS_STOP},
    {"stepIn", on_step_in, NEEDS_STOP},
    {"stepOut", on_step_out, NEEDS_STOP},
    {"stepBack", on_step_back, NEEDS_STOP},
    {"reverseContinue", on_reverse_continue, NEEDS_STOP},
    {"stackTrace", on_stack_trace, NEEDS_STOP},
    {"scopes", on_scopes, NEEDS_STOP},
    {"variables", on_variables, NEEDS_STOP},
    {"setVariable", on_set_variable, NEEDS_STOP},
    {"exceptionInfo", on_exception_info, NEEDS_STOP},
    {"dataBreakpointInfo", on_data_breakpoint_info, NEEDS_STOP},
};

static json_t *handle_in_game(Debugger *debugger, Handler *handle, const json_t *arguments,
                              Buffer *why) {
    bool was_busy = debugger->is_busy;
    debugger->is_busy = true;
    vm_lift_cap(debugger->host->vm);
    json_t *body = handle(debugger, arguments, why);
    lua_settop(debugger->work, 0);
    vm_restore_cap(debugger->host->vm);
    debugger->is_busy = was_busy;
    running_listen(debugger);
    return body;
}

static json_t *handle(Debugger *debugger, const json_t *request, Buffer *why) {
    const char *command = json_text_at(request, "command");
    const json_t *arguments = json_object_get(request, "arguments");
    for (size_t i = 0; i < COUNT_OF(HANDLERS); i++) {
        if (strcmp(command, HANDLERS[i].command) != 0) continue;
        if (HANDLERS[i].need != NEEDS_NOTHING && !debugger->session) {
            buffer_printf(why, "%s needs a game, and none is running", command);
        } else if (HANDLERS[i].need == NEEDS_STOP && !debugger->is_stopped) {
            buffer_printf(why, "%s needs the game to be stopped", command);
        } else if (debugger->session) {
            return handle_in_game(debugger, HANDLERS[i].handle, arguments, why);
        } else {
            return HANDLERS[i].handle(debugger, arguments, why);
        }
        return NULL;
    }
    buffer_printf(why, "Troupe has no request '%s'", command);
    return NULL;
}

static bool is_list_of_texts(const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!json_is_string(json_array_get(list, i))) return false;
    return json_is_array(list);
}

static void take_launch(Debugger *debugger, json_t *request, Buffer *why) {
    const json_t *arguments = json_object_get(request, "arguments");
    const json_t *game = json_object_get(arguments, "game");
    const json_t *words = json_object_get(arguments, "args");
    if (debugger->words.count)
        buffer_append_text(why, "a game has been launched already");
    else if ((game && !json_is_string(game)) || (words && !is_list_of_texts(words)))
        buffer_append_text(why, "'game' must be a path, and 'args' a list of strings");
    if (why->size) return;
    debugger->launch = json_incref(request);
    debugger->is_off = json_is_true(json_object_get(arguments, "noDebug"));
    array_push(&debugger->words, memory_copy_text("run"));
    if (game) array_push(&debugger->words, memory_copy_text(json_string_value(game)));
    for (size_t i = 0; i < json_array_size(words); i++)
        array_push(&debugger->words, memory_copy_text(json_string_value(json_array_get(words, i))));
    array_push(&debugger->words, NULL);
}

/* `launch` is answered once the game is open. `disconnect` is answered once it is closed, since an
 * editor then feels free to kill the process. */
static bool serve_one(Debugger *debugger) {
    json_t *request = debug_client_receive(debugger->client);
    if (debug_client_has_gone(debugger->client)) debugger_end_game(debugger);
    if (!request) return false;
    const char *command = json_text_at(request, "command");
    Buffer why = {0};
    if (strcmp(command, "launch") == 0) {
        take_launch(debugger, request, &why);
    } else if (strcmp(command, "disconnect") == 0 && !debugger->disconnect) {
        debugger->disconnect = json_incref(request);
        debugger_end_game(debugger);
    } else {
        json_t *body = handle(debugger, request, &why);
        if (!why.size) debug_client_respond(debugger->client, request, body);
    }
    if (why.size) debug_client_refuse(debugger->client, request, why.bytes);
    buffer_free(&why);
    json_decref(request);
    return true;
}

void requests_serve(Debugger *debugger) {
    while (serve_one(debugger)) {
    }
}

static void serve_or_wait(Debugger *debugger) {
    if (process_asked_to_quit()) debugger->is_asked_to_quit = true;
    if (debugger->is_asked_to_quit) debugger_end_game(debugger);
    if (!serve_one(debugger)) clock_sleep(IDLE_SECONDS);
}

void requests_serve_stop(Debugger *debugger) {
    double next_picture = clock_seconds() + SECONDS_BETWEEN_PICTURES;
    while (debugger->is_stopped) {
        serve_or_wait(debugger);
        if (clock_seconds() < next_picture) continue;
        if (!media_hold(debugger->session->media)) debugger_end_game(debugger);
        next_picture = clock_seconds() + SECONDS_BETWEEN_PICTURES;
    }
}

/* ---- From first to last ---- */

Debugger *debugger_create(void) {
    Debugger *debugger = memory_zeroed(1, sizeof *debugger);
    debugger->stops_on_errors = true;
    debugger->last_id = GAME_THREAD_ID;
    debugger->client = debug_client_open(&debugger->transcript);
    if (debugger->client) return debugger;
    free(debugger);
    return NULL;
}

char **debugger_await_launch(Debugger *debugger) {
    while (!debugger->launch && !debugger->is_ending)
        serve_or_wait(debugger);
    if (!debugger->launch) return NULL;
    debugger->early_errors = diversion_begin(stderr);
    return debugger->words.items;
}

/* It is refused with what has been reported so far. */
static void answer_launch(Debugger *debugger, bool has_worked) {
    Buffer errors = {0};
    if (debugger->early_errors) diversion_take(debugger->early_errors, &errors);
    diversion_end(debugger->early_errors);
    debugger->early_errors = NULL;
    if (has_worked) {
        debug_client_respond(debugger->client, debugger->launch, NULL);
    } else {
        debug_client_refuse(debugger->client, debugger->launch,
                            errors.size ? errors.bytes : "no game was started");
    }
    buffer_free(&errors);
    json_decref(debugger->launch);
    debugger->launch = NULL;
}

static bool attach(void *context, Session *session) {
    Debugger *debugger = context;
    const Game *game = &session->content->game;
    if (!game->developer_tools) {
        report_error(&session->diagnostics, game->source,
                     "this game has its developer tools off, so it cannot be debugged");
        return false;
    }
    answer_launch(debugger, true);
    debugger->session = session;
    debugger->host = CONTAINER_OF(session->scripts, Host, hooks);
    session->quit = debugger->is_ending;
    running_begin(debugger);
    debug_client_tell(debugger->client, "initialized", NULL);
    while (!debugger->is_configured && !debugger->is_ending)
        serve_or_wait(debugger);
    return true;
}

void debugger_adjust_options(Debugger *debugger, SessionOptions *options) {
    options->timeline.keeps_rewind_points = true;
    options->transcript = &debugger->transcript;
    options->before_load = attach;
    options->context = debugger;
}

static void go_back_if_asked(Debugger *debugger) {
    while (debugger->course == COURSE_LEAVING && !debugger->is_off)
        backwards_travel(debugger);
}

void debugger_before_frame(Debugger *debugger) {
    breakpoints_follow_reload(debugger);
    debugger->now = (Moment){timeline_tick(debugger->session->timeline), AFTER_TICK};
    requests_serve(debugger);
    if (debugger->session->frozen) running_end_tick(debugger); /* no tick is coming */
    go_back_if_asked(debugger);
}

void debugger_after_tick(Debugger *debugger) {
    running_end_tick(debugger);
    go_back_if_asked(debugger);
}

void debugger_detach(Debugger *debugger) {
    if (!debugger->session) return;
    vm_set_debugger(debugger->host->vm, (VmDebugger){0});
    variables_forget(debugger);
    fields_free(debugger);
    debugger->session = NULL;
}

void debugger_finish(Debugger *debugger, int status) {
    if (debugger->launch) answer_launch(debugger, false);
    bool has_run = debugger->threads.count > 0;
    if (has_run)
        debug_client_tell(debugger->client, "exited", json_pack("{si}", "exitCode", status));
    debug_client_tell(debugger->client, "terminated", NULL);
    while (!debugger->disconnect && !debug_client_has_gone(debugger->client) &&
           !debugger->is_asked_to_quit)
        serve_or_wait(debugger);
    if (debugger->disconnect) debug_client_respond(debugger->client, debugger->disconnect, NULL);

    json_decref(debugger->disconnect);
    json_decref(debugger->launch);
    debug_client_close(debugger->client);
    buffer_free(&debugger->transcript);
    breakpoints_free(debugger);
    array_each (word, &debugger->words)
        free(*word);
    array_free(&debugger->words);
    array_free(&debugger->sources);
    array_free(&debugger->writers);
    array_free(&debugger->threads);
    array_free(&debugger->line_starts);
    map_free(&debugger->run_ids);
    free(debugger);
}
