/* The debugger behind `troupe debug`. These calls come in this order. */
#pragma once
#include "session/session.h"

typedef struct Debugger Debugger;

Debugger *debugger_create(void); /* takes stdin and stdout; NULL, with the cause in errno */
/* The words of a command line, which last as long as the debugger. NULL if the editor leaves. */
char **debugger_await_launch(Debugger *debugger);
/* For the session that is to be debugged. It waits for the editor's breakpoints as it opens. */
void debugger_adjust_options(Debugger *debugger, SessionOptions *options);
void debugger_before_frame(Debugger *debugger);
void debugger_after_tick(Debugger *debugger);
void debugger_detach(Debugger *debugger);             /* before the session is closed */
void debugger_finish(Debugger *debugger, int status); /* tells the editor, and frees it */
