/* `troupe pack` gathers everything that it will write in memory, so that a fault leaves nothing
 * half written, and the folder and the zip hold the same. Each function is false after a report. */
#pragma once
#include "cli/authoring.h"
#include "files/zip_writer.h"

typedef struct {
    Content *content;
    const Options *options;
    ZipFiles files; /* what the output folder will hold */
    Name start;     /* the one of them that a player opens */
} Pack;

/* ---- contents.c ---- */

bool pack_zip(Content *content, const ZipFiles *files, Buffer *zip);
bool pack_mod_zip(Content *content, const Mod *mod, Buffer *zip);
bool pack_game_zip(Pack *pack, Buffer *zip);
bool pack_add_game_folder(Pack *pack); /* as game/ */

/* ---- targets.c ---- */

bool pack_knows_target(const char *target);
bool pack_add_all(Pack *pack); /* the game and the program for --target, or else this program */

/* ---- output.c ---- */

/* Writes the folder, and the zip unless its path is NULL. Only what an earlier pack wrote there is
 * replaced or removed. */
bool pack_write(Pack *pack, const char *folder, const char *zip_path);
