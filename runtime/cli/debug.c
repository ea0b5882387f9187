/* troupe debug: waits for an editor to say what to launch, and then is `troupe run`. */
#include "bindings/debug/debug.h"
#include "cli/commands.h"
#include "platform/platform.h"

#include <errno.h>
#include <string.h>

int command_debug(const Options *given) {
    if (given->game_given) return usage_error("debug takes no game: the editor's launch names it");
    Debugger *debugger = debugger_create();
    if (!debugger) {
        fprintf(stderr, "troupe: error: cannot make a temporary file: %s\n", strerror(errno));
        return EXIT_REPORTED;
    }
    process_catch_quit();
    char **words = debugger_await_launch(debugger);
    int status = words ? command_line_run(words, debugger) : EXIT_FINE;
    debugger_finish(debugger, status);
    return status;
}
