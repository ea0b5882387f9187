/* Watches a game's folders, and reloads what is saved. It uses inotify itself, because only that
 * tells when a writer has closed a file, and so keeps half-written ones from being read. */
#pragma once
#include "session/session.h"

typedef struct Watch Watch;

Watch *watch_create(Session *session); /* NULL after a warning */
void watch_poll(Watch *watch);         /* between ticks; never waits */
void watch_destroy(Watch *watch);      /* takes NULL */
