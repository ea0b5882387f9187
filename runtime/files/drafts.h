/* A draft is what a file will hold once the editor's changes are saved. It lies above the disk:
 * whoever lists or reads the package gets it in place of the file, which need not exist yet. */
#pragma once
#include "files/files.h"

/* Both pointers are borrowed until the draft is taken away, with NULL for `bytes`. An empty draft
 * stands for no file. As with a change on disk, refresh the path afterwards. */
void files_set_draft(const Package *package, const char *disk_path, const Buffer *bytes);
