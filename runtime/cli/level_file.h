/* Opens any level file for `info` and `render`. If the file lies in a game, that game supplies its
 * tilesets and its Claw table. Scripts are run only with --mod, since patches need the prototypes.
 */
#pragma once
#include "cli/options.h"
#include "levels/level.h"

typedef struct {
    Names *names;
    Diagnostics diagnostics;
    Options options; /* with the game that was found, which is in `game` */
    Buffer game;
    struct Session *session; /* NULL without --mod */
    Content *content;
    Level *level;
} LevelFile;

bool level_file_open(LevelFile *opened, const Options *options); /* false after a report */
int level_file_close(LevelFile *opened);                         /* always; the exit status */
