/* Installing a mod's zip in a running game. */
#pragma once
#include "session/session.h"

/* Copies it into the game's mods/, in place of any zip that is named after its id, and turns it on.
 * The answer says how that went, for the player. Call between ticks. */
void session_add_mod(Session *session, const char *zip, Buffer *answer);
