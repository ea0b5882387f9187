/* Opens any level file for `info` and `render`, without running a script. If the file lies in a
 * game, that game supplies its tilesets and its Claw table. */
#pragma once
#include "cli/options.h"
#include "levels/level.h"

typedef struct {
    Names *names;
    Diagnostics diagnostics;
    Content *content;
    Level *level;
} LevelFile;

bool level_file_open(LevelFile *opened, const Options *options); /* false after a report */
int level_file_close(LevelFile *opened);                         /* always; the exit status */
