/* What a page does not have. */
#include "platform/platform.h"

Notices *notices_create(void) {
    return NULL;
}

void notices_add_folder(Notices *notices, const char *folder) {
    (void)notices, (void)folder;
}

void notices_take(Notices *notices, NoticeVisitor *visit, void *context) {
    (void)notices, (void)visit, (void)context;
}

void notices_destroy(Notices *notices) {
    (void)notices;
}

TerminalInput *terminal_input_open(Completer *complete, void *context) {
    (void)complete, (void)context;
    return NULL;
}

TerminalResult terminal_input_read(TerminalInput *input, Buffer *text) {
    (void)input, (void)text;
    return TERMINAL_CLOSED;
}

void terminal_input_close(TerminalInput *input) {
    (void)input;
}

Watchdog *watchdog_start(double period, WatchdogInterrupt *interrupt, void *context) {
    (void)period, (void)interrupt, (void)context;
    return NULL;
}

void watchdog_stop(Watchdog *watchdog) {
    (void)watchdog;
}

void process_catch_quit(void) {
}

bool process_asked_to_quit(void) {
    return false;
}

void system_quiet_sound_driver(void) {
}
