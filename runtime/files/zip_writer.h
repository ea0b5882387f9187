/* Makes a zip in memory. The same files give the same bytes. */
#pragma once
#include "base/array.h"
#include "base/buffer.h"

typedef struct {
    char *path;
    Buffer bytes;
    bool is_program;
} ZipFile;

typedef ARRAY(ZipFile) ZipFiles;

ZipFile *zip_files_add(ZipFiles *files, const char *path); /* empty, for the caller to fill */
void zip_files_free(ZipFiles *files);
bool zip_files_write(const ZipFiles *files, Buffer *zip, Buffer *why); /* appends */
