/* Watches a game's folders, and reloads what is saved. */
#pragma once
#include "session/session.h"

typedef struct Watch Watch;

Watch *watch_create(Session *session);
void watch_poll(Watch *watch);    /* between ticks; never waits */
void watch_destroy(Watch *watch); /* takes NULL */
