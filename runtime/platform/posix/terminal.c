/* libedit is fed one key at a time, so that the game never waits for a line. It writes to stderr.
 */
#include "base/memory.h"
#include "platform/platform.h"

#include <histedit.h>
#include <locale.h>
#include <poll.h>
#include <unistd.h>

enum { HISTORY_LINES = 1000, END_OF_TRANSMISSION = 4 };

struct TerminalInput {
    EditLine *editor; /* NULL unless a person types */
    History *history;
    bool is_prompting;
    Completer *complete;
    void *context;
};

/* A background job that read its terminal would be stopped. */
static bool in_foreground(void) {
    return tcgetpgrp(STDIN_FILENO) == getpgrp();
}

static const char *prompt_text(EditLine *editor) {
    (void)editor;
    return "> ";
}

static unsigned char complete_word(EditLine *editor, int key) {
    (void)key;
    TerminalInput *input;
    el_get(editor, EL_CLIENTDATA, &input);
    const LineInfo *info = el_line(editor);
    Buffer typed = {0};
    Buffer addition = {0};
    Buffer choices = {0};
    buffer_append(&typed, info->buffer, info->cursor - info->buffer);
    input->complete(input->context, buffer_text(&typed), &addition, &choices);
    if (addition.size) el_insertstr(editor, addition.bytes);
    if (choices.size) fprintf(stderr, "\n%s\n", choices.bytes);
    unsigned char outcome = choices.size ? CC_REDISPLAY : CC_REFRESH;
    buffer_free(&typed);
    buffer_free(&addition);
    buffer_free(&choices);
    return outcome;
}

static void set_prompting(TerminalInput *input, bool is_prompting) {
    input->is_prompting = is_prompting;
    el_set(input->editor, EL_UNBUFFERED, is_prompting);
}

static void open_editor(TerminalInput *input) {
    /* For accents. The user's own locale could change how scripts compare text and read numbers. */
    setlocale(LC_CTYPE, "C.UTF-8");
    input->editor = el_init("troupe", stdin, stderr, stderr);
    input->history = history_init();
    HistEvent event;
    history(input->history, &event, H_SETSIZE, HISTORY_LINES);
    history(input->history, &event, H_SETUNIQUE, 1);
    el_set(input->editor, EL_CLIENTDATA, input);
    el_set(input->editor, EL_EDITOR, "emacs");
    el_set(input->editor, EL_PROMPT, prompt_text);
    el_set(input->editor, EL_HIST, history, input->history);
    el_set(input->editor, EL_ADDFN, "complete", "Completes a Lua name", complete_word);
    el_set(input->editor, EL_BIND, "^I", "complete", NULL);
    set_prompting(input, true);
}

TerminalInput *terminal_input_open(Completer *complete, void *context) {
    TerminalInput *input = memory_zeroed(1, sizeof *input);
    *input = (TerminalInput){.complete = complete, .context = context};
    if (complete && isatty(STDIN_FILENO) && isatty(STDERR_FILENO) && in_foreground())
        open_editor(input);
    return input;
}

static TerminalResult read_key(TerminalInput *input, Buffer *text) {
    int count;
    const char *line = el_gets(input->editor, &count);
    if (count < 0 || (line && line[0] == END_OF_TRANSMISSION)) {
        set_prompting(input, false);
        return TERMINAL_CLOSED;
    }
    if (!line || count == 0 || line[count - 1] != '\n') return TERMINAL_READ;
    size_t start = text->size;
    buffer_append(text, line, count - 1);
    HistEvent event;
    if (count > 1) history(input->history, &event, H_ENTER, text->bytes + start);
    buffer_append_text(text, "\n");
    set_prompting(input, false);
    return TERMINAL_READ;
}

static TerminalResult read_piped(Buffer *text) {
    char bytes[16384];
    ssize_t size = read(STDIN_FILENO, bytes, sizeof bytes);
    if (size <= 0) return TERMINAL_CLOSED;
    buffer_append(text, bytes, (size_t)size);
    return TERMINAL_READ;
}

TerminalResult terminal_input_read(TerminalInput *input, Buffer *text) {
    if (input->editor && !input->is_prompting) set_prompting(input, true);
    struct pollfd waiting = {.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&waiting, 1, 0) <= 0 || (isatty(STDIN_FILENO) && !in_foreground()))
        return TERMINAL_IDLE;
    return input->editor ? read_key(input, text) : read_piped(text);
}

void terminal_input_close(TerminalInput *input) {
    if (input->editor) {
        el_end(input->editor);
        history_end(input->history);
        fputc('\n', stderr);
    }
    free(input);
}
