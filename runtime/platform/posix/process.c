#include "platform/backend.h"

#include <dlfcn.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a handler reaches no other
static volatile sig_atomic_t asked_to_quit;

void process_begin(void) {
    setvbuf(stdout, NULL, _IOLBF, 0);
}

const char *process_variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* AddressSanitizer has a heap of its own. */
// NOLINTNEXTLINE(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

uint64_t process_heap_bytes(void) {
    if (__sanitizer_get_current_allocated_bytes) return __sanitizer_get_current_allocated_bytes();
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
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

int process_run_frames(FrameLoop frames) {
    for (double next_at = 0; frames.frame(frames.context, &next_at); next_at = 0)
        if (next_at > 0) clock_sleep(next_at - clock_seconds());
    return frames.finish(frames.context);
}

bool system_may_have_graphics_card(void) {
    return disk_has("/dev/dri") || disk_has("/dev/nvidiactl") || disk_has("/dev/dxg");
}

typedef void AlsaErrorHandler(const char *, int, const char *, int, const char *, ...);

static void ignore_alsa_error(const char *file, int line, const char *function, int error,
                              const char *format, ...) {
    (void)file, (void)line, (void)function, (void)error, (void)format;
}

/* The library stays open, so that SDL finds the same copy, handler and all. */
void system_quiet_sound_driver(void) {
    void *alsa = dlopen("libasound.so.2", RTLD_LAZY);
    int (*set_handler)(AlsaErrorHandler *) = alsa ? dlsym(alsa, "snd_lib_error_set_handler") : NULL;
    if (set_handler) set_handler(ignore_alsa_error);
}
