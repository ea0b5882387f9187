#include "base/memory.h"
#include "platform/backend.h"

#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Handlers are given no context. */
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
static volatile sig_atomic_t asked_to_quit;
static volatile sig_atomic_t abort_log = -1;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

char **process_begin(char **arguments) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    return arguments;
}

char *path_of_program(void) {
    return path_resolve("/proc/self/exe");
}

const char *process_variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

#ifdef __SANITIZE_ADDRESS__
size_t __sanitizer_get_current_allocated_bytes(void);
#endif

uint64_t process_heap_bytes(uint64_t exact_from) {
    (void)exact_from;
#ifdef __SANITIZE_ADDRESS__
    return __sanitizer_get_current_allocated_bytes();
#elif __GLIBC_PREREQ(2, 33)
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    struct mallinfo heap = mallinfo(); /* each figure wraps at 4 GiB */
    return (uint64_t)(unsigned)heap.uordblks + (unsigned)heap.hblkhd;
#endif
}

bool process_errors_are_lost(void) {
    return false;
}

static void write_last_words(const char *text) {
    const int files[] = {STDERR_FILENO, abort_log};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        ssize_t written = write(files[i], text, strlen(text));
        (void)written;
    }
}

static void note_crash(int signal) {
    write_last_words(CRASH_TEXT);
    raise(signal);
}

void process_log_aborts(const char *path) {
    abort_log = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
    struct sigaction action = {.sa_handler = note_crash, .sa_flags = SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++)
        sigaction(CRASHES[i], &action, NULL);
}

void watchdog_abort(const char *text) {
    write_last_words(text);
    _exit(EXIT_FAILURE);
}

static void ask_to_quit(int signal) {
    (void)signal;
    if (!asked_to_quit) alarm(SECONDS_TO_QUIT);
    asked_to_quit = true;
}

void process_catch_quit(void) {
    struct sigaction action = {.sa_handler = ask_to_quit, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool process_asked_to_quit(void) {
    if (!asked_to_quit) return false;
    alarm(0);
    asked_to_quit = false;
    return true;
}
