/* Builds a zip in memory. The same files give the same bytes. All zero is an empty one. */
#pragma once
#include "base/buffer.h"

enum { ZIP_WRITER_MAX_FILES = 65535 };

typedef struct {
    Buffer bytes, directory;
    size_t count;
} ZipWriter;

void zip_writer_add(ZipWriter *zip, const char *path, const Buffer *content);
Buffer zip_writer_finish(ZipWriter *zip); /* the caller frees it; the writer is left empty */
