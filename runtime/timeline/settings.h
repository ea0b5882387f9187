/* What a player chose, kept between runs and apart from any save: values by name. Names that start
 * with "troupe." are the engine's. Changes reach the disk within a second, and at the end. They are
 * merged into the file, so what another running copy wrote there stays. */
#pragma once
#include "timeline/setting_table.h"
#include "timeline/user_folder.h"

typedef struct Settings Settings;

Settings *settings_create(UserFolder *folder, Names *names, Diagnostics *diagnostics);
void settings_destroy(Settings *settings); /* writes what has changed */

Value settings_get(const Settings *settings, const char *key); /* borrowed; nil if absent */
/* Retains the value; nil removes the setting. False past the limits of a SettingTable. */
bool settings_set(Settings *settings, const char *key, Value value);
/* For a table that is set whole: as it stands with its defaults filled in, which are then not taken
 * for choices of this copy's. */
void settings_assume(Settings *settings, const char *key, Value value);

/* A file that cannot be used gets a warning, and is set aside before it would be replaced. */
void settings_load(Settings *settings);
void settings_flush(Settings *settings); /* writes what has changed, unless it has just written */
void settings_write_now(Settings *settings);
void settings_write(const Settings *settings, Buffer *out);
bool settings_read(Settings *settings, Reader *in); /* replaces them all */

/* While ticks are played again, `get`, `set` and `write` use this table in place of the player's.
 * NULL ends that. */
void settings_substitute(Settings *settings, SettingTable *substitute);
