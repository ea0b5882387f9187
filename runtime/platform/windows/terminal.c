/* Reading waits, so a second thread does it, once for each request. At a console Windows itself
 * edits the line and keeps the history, and hands the line back early at a Tab. */
#include "platform/windows/system.h"

#include <string.h>

enum { LONGEST_TYPED = 4096, PIPE_WAIT_MILLISECONDS = 20, CONTROL_Z = 26 };

struct TerminalInput {
    HANDLE stream, thread, requested, answered;
    bool is_console, is_waiting;
    volatile bool is_closing;
    Completer *complete;
    void *context;

    /* The thread's, while a request waits. */
    DWORD kept; /* letters of `typed` that are on the screen already */
    DWORD size; /* of the answer, in letters or bytes; zero at the end */
    wchar_t typed[LONGEST_TYPED];
    char piped[16384];
};

static bool read_once(TerminalInput *input) {
    if (!input->is_console)
        return ReadFile(input->stream, input->piped, sizeof input->piped, &input->size, NULL);
    CONSOLE_READCONSOLE_CONTROL control = {sizeof control, input->kept, 1 << '\t'};
    return ReadConsoleW(input->stream, input->typed, LONGEST_TYPED, &input->size,
                        input->complete ? &control : NULL);
}

static DWORD WINAPI keep_reading(void *context) {
    TerminalInput *input = context;
    while (WaitForSingleObject(input->requested, INFINITE) == WAIT_OBJECT_0 && !input->is_closing) {
        if (!read_once(input)) input->size = 0;
        SetEvent(input->answered);
    }
    return 0;
}

static bool is_console(HANDLE stream) {
    DWORD mode;
    return GetConsoleMode(stream, &mode);
}

TerminalInput *terminal_input_open(Completer *complete, void *context) {
    TerminalInput *input = memory_zeroed(1, sizeof *input);
    input->stream = GetStdHandle(STD_INPUT_HANDLE);
    input->is_console = is_console(input->stream);
    if (input->is_console && is_console(GetStdHandle(STD_ERROR_HANDLE))) input->complete = complete;
    input->context = context;
    input->requested = CreateEventW(NULL, false, false, NULL);
    input->answered = CreateEventW(NULL, false, false, NULL);
    input->thread = CreateThread(NULL, 0, keep_reading, input, 0, NULL);
    return input;
}

/* Shows the line again, longer, for the next request to go on with. */
static void complete_word(TerminalInput *input, const char *typed) {
    Buffer line = {0};
    Buffer choices = {0};
    Buffer addition = {0};
    input->complete(input->context, typed, &addition, &choices);
    buffer_printf(&line, "%s%s", typed, buffer_text(&addition));
    if (choices.size) fprintf(stderr, "\n%s\n", choices.bytes);
    fprintf(stderr, "\r> %s", buffer_text(&line));
    wchar_t *wide = to_wide(buffer_text(&line));
    input->kept = (DWORD)wcsnlen(wide, LONGEST_TYPED - 1);
    memcpy(input->typed, wide, input->kept * sizeof *wide);
    free(wide);
    buffer_free(&line);
    buffer_free(&choices);
    buffer_free(&addition);
}

static TerminalResult take_typed(TerminalInput *input, Buffer *text) {
    if (input->typed[0] == CONTROL_Z) return TERMINAL_CLOSED;
    char *typed = from_wide(input->typed, input->size);
    char *tab = input->complete ? strchr(typed, '\t') : NULL;
    input->kept = 0;
    if (tab) {
        *tab = '\0';
        complete_word(input, typed);
    } else {
        buffer_append_text(text, typed);
    }
    free(typed);
    return TERMINAL_READ;
}

/* Gives how long to wait: what a file or a pipe holds already should come before the next tick. */
static DWORD request(TerminalInput *input) {
    if (input->complete && !input->kept) fputs("\r> ", stderr);
    bool may_hold_more = input->size == 0 || input->size == sizeof input->piped;
    input->is_waiting = true;
    SetEvent(input->requested);
    if (GetFileType(input->stream) == FILE_TYPE_DISK) return INFINITE;
    return may_hold_more && !input->is_console ? PIPE_WAIT_MILLISECONDS : 0;
}

TerminalResult terminal_input_read(TerminalInput *input, Buffer *text) {
    if (!input->thread) return TERMINAL_CLOSED;
    DWORD wait = input->is_waiting ? 0 : request(input);
    if (WaitForSingleObject(input->answered, wait) != WAIT_OBJECT_0) return TERMINAL_IDLE;
    input->is_waiting = false;
    if (input->size == 0) return TERMINAL_CLOSED;
    if (input->is_console) return take_typed(input, text);
    buffer_append(text, input->piped, input->size);
    return TERMINAL_READ;
}

/* A read that cannot be cancelled keeps its thread, and the memory that it writes to. */
void terminal_input_close(TerminalInput *input) {
    if (input->complete) fputc('\n', stderr);
    input->is_closing = true;
    SetEvent(input->requested);
    CancelSynchronousIo(input->thread);
    if (WaitForSingleObject(input->thread, PIPE_WAIT_MILLISECONDS) == WAIT_TIMEOUT) return;
    CloseHandle(input->thread);
    CloseHandle(input->requested);
    CloseHandle(input->answered);
    free(input);
}
