/* Which mods the player has turned on or off, and what their settings are, kept in the settings. */
#pragma once
#include "session/session.h"

ModChoices session_mod_choices(Session *session); /* for `content_open`, once there is a timeline */
bool session_wants_mod(const Session *session, const Mod *mod); /* as last chosen, loaded or not */
/* Takes effect between ticks, as a reload. Turning a mod on turns on those that it needs, and
 * turning one off turns off those that need it. Turning one on turns off those that conflict. */
void session_choose_mod(Session *session, const Mod *mod, bool on);

/* What the player chose if today's mod.xml allows it, or else the default. The caller releases it.
 */
Value session_mod_setting(const Session *session, const Mod *mod, const ModSetting *setting);
/* Takes a value that the setting accepts, or nil for its default. False past the settings' limits.
 */
bool session_set_mod_setting(Session *session, const Mod *mod, const ModSetting *setting,
                             Value value);

/* Puts every mod and its settings back as the files have them, at the next `session_settle`. */
void session_forget_mod_choices(Session *session);
