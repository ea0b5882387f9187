/* The files under assets/ that scripts read: texts, tables and JSON. */
#pragma once
#include "files/files.h"

/* From what a script wrote to "assets/a/b". False if ".." would lead out of assets/. */
bool data_path(const char *written, Buffer *path);
/* Drops a byte order mark, and makes each CRLF a line feed. If the bytes are not UTF-8 text, it
 * gives the first line that is not, and else zero. */
int data_make_text(Buffer *bytes);
/* Appends the winning files under a folder, at any depth, in natural order. */
void data_list(Files *files, const char *folder, FileList *found);
