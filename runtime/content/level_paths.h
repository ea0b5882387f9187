/* A level's path is a file's, which for an LDtk project may go on with "#" and one of its levels.
 */
#pragma once
#include "files/files.h"

bool path_is_of_level(const char *path);       /* by its extension */
const char *level_path_part(const char *path); /* what follows the "#"; NULL without one */
char *level_path_of_file(const char *path);    /* what comes before it, which the caller frees */
const File *level_path_file(Files *files, const char *path);                  /* or NULL */
void level_path_explain_missing(Files *files, const char *path, Buffer *why); /* why that was */
/* For the command line: the same for a file anywhere on disk, whose whole path is appended. */
const File *level_path_outside(Files *files, const char *disk_path, Buffer *path);
/* Whether it has a key that only Tiled's or LDtk's JSON files do. */
bool json_is_of_map_editor(Files *files, const File *file);
