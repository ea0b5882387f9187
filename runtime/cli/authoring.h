/* What the commands for authors share: check, show, new, api and pack. */
#pragma once
#include "cli/commands.h"
#include "cli/phrases.h"

/* As `command_open`, but what scripts print is dropped. */
Session *open_to_inspect(const Options *options);
Session *open_without_mods(const Options *options);
/* Likewise, with all of the game's mods on, unless --mod names some. */
Session *open_with_all_mods(const Options *options);
/* Likewise, and reports all that can be found wrong without playing. */
Session *open_and_check(const Options *options);
/* All of those checks but the ones on text, which it gathers. */
void check_and_gather(Session *session, Phrases *phrases);

/* The mod that the last --mod names. NULL without one, or if it could not be read. */
const Mod *named_mod(const Session *session, const Options *options);
/* The folder being worked on: that mod's, or the game's if it was named or is the current folder.
 * NULL for a zip, and for the sample when it only stands in. */
const char *authors_folder(const Options *options);
bool folder_has(const char *folder, const char *name);

/* Writes `name` in `folder`, which may be NULL, with any missing folders. False after a report. */
bool write_output(Diagnostics *diagnostics, const char *folder, const char *name,
                  const Buffer *bytes);
