/* A draft is what a file will hold once the editor's changes are saved. It lies above the disk:
 * whoever lists or reads the package gets it in place of the file, which need not exist yet. */
#pragma once
#include "files/files.h"

/* The pointers are borrowed until the draft is taken away, with NULL for `bytes`. An empty draft
 * stands for no file. As with a change on disk, refresh the path afterwards. `root` is what the
 * bytes parse to, or NULL. */
struct XmlNode;
void files_set_draft(const Package *package, const char *disk_path, const Buffer *bytes,
                     const struct XmlNode *root);
const struct XmlNode *files_draft_root(const File *file); /* NULL without one */
