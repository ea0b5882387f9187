#include "session/terminal.h"

#include "session/line_editor.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { MAX_LINE = 16 << 20, MAX_READS_AT_ONCE = 64 };

struct Terminal {
    Session *session;
    LineEditor *editor; /* NULL unless stdin is a terminal */
    Buffer pending;     /* the start of a line */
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

/* A background job that read its terminal would be stopped. */
static bool in_foreground(void) {
    return tcgetpgrp(STDIN_FILENO) == getpgrp();
}

Terminal *terminal_create(Session *session, bool prompts) {
    Terminal *terminal = memory_zeroed(1, sizeof *terminal);
    terminal->session = session;
    terminal->source.file = names_intern(session->names, "stdin");
    if (prompts && isatty(STDIN_FILENO) && isatty(STDERR_FILENO) && in_foreground())
        terminal->editor = line_editor_create(session->scripts);
    return terminal;
}

static void run_line(Terminal *terminal, const char *line) {
    terminal->source.line++;
    if (line[strspn(line, " \t\r\n")]) terminal_run(terminal->session, terminal->source, line);
}

static void read_typed(Terminal *terminal) {
    Buffer line = {0};
    LineEditorResult result = line_editor_read(terminal->editor, &line);
    if (result == LINE_ENTERED) {
        run_line(terminal, buffer_text(&line));
        line_editor_prompt(terminal->editor);
    }
    terminal->closed = result == LINE_CLOSED;
    buffer_free(&line);
}

static void read_piped(Terminal *terminal) {
    char bytes[16384];
    ssize_t size = read(STDIN_FILENO, bytes, sizeof bytes);
    Buffer *pending = &terminal->pending;
    terminal->closed = size <= 0;
    for (ssize_t i = 0; i < size; i++) {
        if (bytes[i] != '\n') {
            buffer_append(pending, &bytes[i], 1);
            continue;
        }
        run_line(terminal, buffer_text(pending));
        buffer_truncate(pending, 0);
    }
    if (terminal->closed) run_line(terminal, buffer_text(pending));
    if (pending->size <= MAX_LINE) return;
    report_error(&terminal->session->diagnostics, terminal->source,
                 "a line is longer than %d MiB; the rest is not read", MAX_LINE >> 20);
    terminal->closed = true;
}

static bool has_input(void) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return poll(&input, 1, 0) > 0 && (!isatty(STDIN_FILENO) || in_foreground());
}

void terminal_poll(Terminal *terminal) {
    for (int reads = 0; reads < MAX_READS_AT_ONCE && !terminal->closed && has_input(); reads++) {
        if (terminal->editor) {
            read_typed(terminal);
        } else {
            read_piped(terminal);
        }
    }
}

void terminal_destroy(Terminal *terminal) {
    if (!terminal) return;
    if (terminal->editor) line_editor_destroy(terminal->editor);
    buffer_free(&terminal->pending);
    free(terminal);
}
