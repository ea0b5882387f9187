#include "session/terminal.h"

#include "platform/platform.h"
#include "session/completion.h"

#include <string.h>

enum { MAX_LINE = 16 << 20, MAX_READS_AT_ONCE = 64 };

struct Terminal {
    Session *session;
    TerminalInput *input;
    Buffer pending; /* the start of a line */
    Source source;
    bool closed;
};

void terminal_run(Session *session, Source source, const char *line) {
    Buffer result = {0};
    if (!session_evaluate(session, source.file, line, &result)) {
        /* The same mistake, typed again, gets its answer again. */
        Name topic = names_intern(session->names, "console");
        diagnostics_add(&session->diagnostics,
                        (Diagnostic){SEVERITY_ERROR, source, buffer_text(&result), .topic = topic});
        diagnostics_retract(&session->diagnostics, topic);
    } else if (result.size) {
        session_print(session, result.bytes, result.size);
    }
    buffer_free(&result);
}

static void complete(void *scripts, const char *typed, Buffer *addition, Buffer *choices) {
    completion_find(scripts, typed, addition, choices);
}

Terminal *terminal_create(Session *session, bool prompts) {
    Terminal *terminal = memory_zeroed(1, sizeof *terminal);
    terminal->session = session;
    terminal->source.file = names_intern(session->names, "stdin");
    terminal->input = terminal_input_open(prompts ? complete : NULL, session->scripts);
    return terminal;
}

static void run_pending(Terminal *terminal) {
    const char *line = buffer_text(&terminal->pending);
    terminal->source.line++;
    if (line[strspn(line, " \t\r\n")]) terminal_run(terminal->session, terminal->source, line);
    buffer_truncate(&terminal->pending, 0);
}

static void take_text(Terminal *terminal, const Buffer *text) {
    for (size_t i = 0; i < text->size; i++) {
        if (text->bytes[i] == '\n')
            run_pending(terminal);
        else
            buffer_append(&terminal->pending, &text->bytes[i], 1);
    }
    if (terminal->closed) run_pending(terminal);
    if (terminal->pending.size <= MAX_LINE) return;
    report_error(&terminal->session->diagnostics, terminal->source,
                 "a line is longer than %d MiB; the rest is not read", MAX_LINE >> 20);
    terminal->closed = true;
}

void terminal_poll(Terminal *terminal) {
    for (int reads = 0; reads < MAX_READS_AT_ONCE && !terminal->closed; reads++) {
        Buffer text = {0};
        TerminalResult result = terminal_input_read(terminal->input, &text);
        if (result == TERMINAL_IDLE) return;
        terminal->closed = result == TERMINAL_CLOSED;
        take_text(terminal, &text);
        buffer_free(&text);
    }
}

void terminal_destroy(Terminal *terminal) {
    if (!terminal) return;
    terminal_input_close(terminal->input);
    buffer_free(&terminal->pending);
    free(terminal);
}
