/* The commands, one file each. They return the exit status. */
#pragma once
#include "cli/options.h"
#include "session/session.h"

enum { EXIT_FINE = 0, EXIT_REPORTED = 1, EXIT_USAGE = 2 };

int command_run(const Options *options);
int command_debug(const Options *options);
int command_check(const Options *options);
int command_test(const Options *options);
int command_show(const Options *options);
int command_info(const Options *options);
int command_render(const Options *options);
int command_new(const Options *options);
int command_api(const Options *options);
int command_strings(const Options *options);
int command_pack(const Options *options);

/* The words follow the program's name, and end in NULL. The debugger may be NULL. */
int command_line_run(char **words, struct Debugger *debugger);

Session *
command_open(const Options *options); /* the game and its mods, with Lua; NULL after a report */
Session *command_open_on(const Options *options, const TimelineOptions *timeline,
                         Buffer *transcript);
int command_close(Session *session); /* the exit status: whether an error was reported */
int usage_error(const char *format, ...) __attribute__((format(printf, 1, 2))); /* EXIT_USAGE */
