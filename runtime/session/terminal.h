/* The console on stdin: each line is run as Lua between ticks, and its values go to stdout. At a
 * terminal it has a prompt, editing, history and completion. */
#pragma once
#include "session/session.h"

typedef struct Terminal Terminal;

Terminal *terminal_create(Session *session, bool prompts);
void terminal_poll(Terminal *terminal);    /* never waits */
void terminal_destroy(Terminal *terminal); /* takes NULL */

/* Runs one line and prints its values, or reports its error at `source`. */
void terminal_run(Session *session, Source source, const char *line);
