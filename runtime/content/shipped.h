/* Which of a package's files are part of the game or the mod, for `check` and `pack`. An author's
 * folder also holds sources, builds, editor support and other packages. */
#pragma once
#include "files/files.h"

void list_shipped(Files *files, const Package *package, FileList *shipped); /* appends */
