/* The browser calls each frame. `Module` is the object that page/main.js made the engine from. */
#include "base/memory.h"
#include "platform/backend.h"

#include <emscripten.h>
#include <malloc.h>

const char *page_add_mod(const char *zip);

/* The page's calls bring no context. */
static FrameLoop running;
static Buffer answer;

char **process_begin(char **arguments) {
    return arguments;
}

const char *process_variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

uint64_t process_heap_bytes(uint64_t exact_from) {
    (void)exact_from;
    return mallinfo().uordblks;
}

bool process_errors_are_lost(void) {
    return true;
}

void process_log_aborts(const char *path) {
    EM_ASM(Module.abortLog = UTF8ToString($0), path);
}

void watchdog_abort(const char *text) {
    fputs(text, stderr);
    _Exit(EXIT_FAILURE);
}

static void run_frame(void) {
    double next_at = 0;
    if (running.frame(running.context, &next_at)) return;
    emscripten_cancel_main_loop();
    emscripten_force_exit(running.finish(running.context));
}

int process_run_frames(FrameLoop frames) {
    running = frames;
    emscripten_set_main_loop(run_frame, 0, false);
    EM_ASM(if (Module.onStarted) Module.onStarted());
    emscripten_exit_with_live_runtime();
}

/* For the page to call. The answer lasts until the next call. */
const char *page_add_mod(const char *zip) {
    buffer_truncate(&answer, 0);
    running.add_mod(running.context, zip, &answer);
    return buffer_text(&answer);
}
