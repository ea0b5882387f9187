/* What a player chose, kept between runs and apart from any save: values by name. Names that start
 * with "troupe." are the engine's. Changes reach the disk within a second, and at the end. */
#pragma once
#include "base/diagnostics.h"
#include "base/value.h"
#include "timeline/user_folder.h"

typedef struct Settings Settings;

enum { SETTINGS_MAX_COUNT = 10000, SETTINGS_MAX_SIZE = 4 << 20 };

Settings *settings_create(UserFolder *folder, Names *names, Diagnostics *diagnostics);
void settings_destroy(Settings *settings); /* writes what has changed */

Value settings_get(const Settings *settings, const char *key); /* borrowed; nil if absent */
/* Retains the value; nil removes the setting. False past the limits above. */
bool settings_set(Settings *settings, const char *key, Value value);

/* A file that cannot be used gets a warning, and is set aside before it would be replaced. */
void settings_load(Settings *settings);
void settings_flush(Settings *settings); /* writes what has changed, unless it has just written */
void settings_write(const Settings *settings, Buffer *out);
bool settings_read(Settings *settings, Reader *in); /* replaces them all */
