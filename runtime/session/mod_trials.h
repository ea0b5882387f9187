/* Finds the mods that would break the game, by opening it again on the side with fewer and fewer
 * of them. A mod breaks the game if, with it, the game's own files have an error that they do not
 * have without it, or one of the game's prototypes cannot be made. */
#pragma once
#include "session/session.h"

/* Cheap, once the scripts have run and the prototypes are resolved. False rules a breakage out. */
bool mods_may_break_game(const Session *session);
/* Objects to each such mod among those loaded, for the next `content_refresh`. False if none. */
bool mods_try(Session *session);
