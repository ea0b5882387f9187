/* The developer tools in the window: errors, the console, the inspector and the profiler. They draw
 * over the game and take their input first. They change the game only between ticks. */
#pragma once
#include "session/session.h"

typedef struct Editor Editor;

Editor *editor_create(Session *session); /* once the window is open, and after `edits_create` */
void editor_destroy(Editor *editor);     /* before the session closes; takes NULL */
void editor_update(Editor *editor);      /* once a frame, after `media_poll` and before ticking */
/* If the session is to quit with unsaved edits, it goes on instead, and asks what to do. */
bool editor_puts_off_quitting(Editor *editor);
