/* Reads each image file and atlas once, however many images are cut from it, and again when it
 * changes. One that can no longer be read, such as a half-written one, keeps what it had. */
#pragma once
#include "content/images/sheet.h"

typedef struct {
    Sheet sheet;
    uint32_t version; /* grows each time that it is read whole */
    bool is_data;     /* a JSON file that has never been seen to be an atlas, or no longer is one */
    bool is_broken, is_stale, is_reported;
} SheetFile;

typedef struct {
    Names *names;
    Diagnostics *diagnostics;
    Files *files;
    Map by_file;
} SheetFiles;

/* Its faults are reported by the first call that `reports`. It stays at its address. */
const SheetFile *sheet_files_get(SheetFiles *sheets, const File *file, bool reports);
/* Reads it again, and an Aseprite file's pixels too, to report all that is wrong. */
void sheet_files_check(SheetFiles *sheets, const File *file);
void sheet_files_refresh(SheetFiles *sheets, const Map *changed); /* keyed by File */
void sheet_files_free(SheetFiles *sheets);
