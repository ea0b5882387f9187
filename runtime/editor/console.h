/* The console in the window: Lua with history and completion, and all that scripts print. */
#pragma once
#include "editor/field.h"
#include "session/session.h"

enum { CONSOLE_MAX_LINES = 1000 };

typedef struct {
    char *text;
    uint32_t color;
} ConsoleLine;

/* Set `session`, and leave the rest zero. */
typedef struct {
    Session *session;
    bool open;
    ConsoleLine lines[CONSOLE_MAX_LINES]; /* a ring */
    size_t line_count;                    /* ever added */
    size_t scrolled;                      /* lines back from the newest */
    Field input;
    ARRAY(char *) history;
    size_t recalled; /* entries back in the history; zero: the line being typed */
    Buffer draft;
} Console;

void console_print(Console *console, const char *text, size_t length);
void console_toggle(Console *console, Ui *ui);
void console_show(Console *console, Ui *ui, Box box);
void console_free(Console *console);
