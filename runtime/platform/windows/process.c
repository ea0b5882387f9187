#include "platform/windows/system.h"

#include <fcntl.h>
#include <io.h>
#include <malloc.h>
#include <psapi.h>
#include <shellapi.h>
#include <stdatomic.h>
#include <string.h>

/* Handlers are given no context. */
static atomic_bool asked_to_quit;
static UINT earlier_code_page;
static HANDLE abort_log;

static bool is_open(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

/* A packed game has no console of its own, and borrows that of a shell that gave it options. */
static void borrow_console(void) {
    bool has_output = is_open(STD_OUTPUT_HANDLE);
    bool has_errors = is_open(STD_ERROR_HANDLE);
    if ((has_output && has_errors) || !AttachConsole(ATTACH_PARENT_PROCESS)) return;
    if (!has_output) freopen("CONOUT$", "wb", stdout);
    if (!has_errors) freopen("CONOUT$", "wb", stderr);
}

static void restore_code_page(void) {
    SetConsoleOutputCP(earlier_code_page);
}

/* The C library has no line buffering. Lines end in LF, so that output is the same everywhere. */
static void prepare_stream(FILE *stream) {
    if (_fileno(stream) >= 0) _setmode(_fileno(stream), _O_BINARY);
    setvbuf(stream, NULL, _IONBF, 0);
}

/* The arguments that `main` gets are in the user's code page, which lacks most letters. */
char **process_begin(char **arguments) {
    int count;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    if (!wide) return arguments;
    arguments = memory_zeroed((size_t)count + 1, sizeof *arguments);
    for (int i = 0; i < count; i++)
        arguments[i] = from_wide(wide[i], wcslen(wide[i]));
    LocalFree(wide);
    if (count > 1) borrow_console();
    prepare_stream(stdout);
    prepare_stream(stderr);
    earlier_code_page = GetConsoleOutputCP();
    if (earlier_code_page && SetConsoleOutputCP(CP_UTF8)) atexit(restore_code_page);
    return arguments;
}

/* The few values that are asked for last as long as the process. */
const char *process_variable(const char *name) {
    wchar_t *wide_name = to_wide(name);
    const wchar_t *value = _wgetenv(wide_name);
    free(wide_name);
    return value && *value ? from_wide(value, wcslen(value)) : NULL;
}

/* Walking a large heap takes a second, so the size of the whole process comes first. */
uint64_t process_heap_bytes(uint64_t exact_from) {
    PROCESS_MEMORY_COUNTERS memory;
    if (K32GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory) &&
        memory.PagefileUsage < exact_from)
        return memory.PagefileUsage;
    HANDLE heap = (HANDLE)_get_heap_handle();
    uint64_t bytes = 0;
    HeapLock(heap);
    for (PROCESS_HEAP_ENTRY block = {0}; HeapWalk(heap, &block);)
        if (block.wFlags & PROCESS_HEAP_ENTRY_BUSY) bytes += block.cbData + block.cbOverhead;
    HeapUnlock(heap);
    return bytes;
}

/* A console that no other process shares closes with this one. */
bool process_errors_are_lost(void) {
    DWORD mode, process;
    if (!is_open(STD_ERROR_HANDLE)) return true;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) &&
           GetConsoleProcessList(&process, 1) == 1;
}

/* It has a thread of its own. When a console is closed, the process ends as this returns. */
static BOOL WINAPI ask_to_quit(DWORD cause) {
    (void)cause;
    asked_to_quit = true;
    Sleep(SECONDS_TO_QUIT * 1000);
    if (asked_to_quit) TerminateProcess(GetCurrentProcess(), EXIT_FAILURE);
    return true;
}

void process_catch_quit(void) {
    SetConsoleCtrlHandler(ask_to_quit, true);
}

bool process_asked_to_quit(void) {
    return atomic_exchange(&asked_to_quit, false);
}

static void write_last_words(const char *text) {
    DWORD written;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), text, (DWORD)strlen(text), &written, NULL);
    if (abort_log) WriteFile(abort_log, text, (DWORD)strlen(text), &written, NULL);
}

static LONG WINAPI note_crash(EXCEPTION_POINTERS *exception) {
    (void)exception;
    write_last_words(CRASH_TEXT);
    return EXCEPTION_CONTINUE_SEARCH;
}

void process_log_aborts(const char *path) {
    abort_log = open_path(path, FILE_APPEND_DATA, SHARE_ALL, OPEN_ALWAYS, 0);
    SetUnhandledExceptionFilter(note_crash);
}

void watchdog_abort(const char *text) {
    write_last_words(text);
    TerminateProcess(GetCurrentProcess(), EXIT_FAILURE);
    abort();
}
