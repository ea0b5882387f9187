/* Which mods the player has turned on or off, kept in the settings. */
#pragma once
#include "session/session.h"

ModChoices session_mod_choices(Session *session); /* for `content_open`, once there is a timeline */
bool session_wants_mod(const Session *session, const Mod *mod); /* as last chosen, loaded or not */
/* Takes effect between ticks, as a reload. Turning a mod on turns on those that it needs, and
 * turning one off turns off those that need it. */
void session_choose_mod(Session *session, const Mod *mod, bool on);
