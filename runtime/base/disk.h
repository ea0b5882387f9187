/* Whole files on the real file system. On failure these return false and leave the cause in errno.
 */
#pragma once
#include "base/buffer.h"

bool disk_read(const char *path, size_t max_size, Buffer *bytes); /* appends; EFBIG past the size */
/* Atomic: a kill or a full disk leaves the old file whole. Keeps the old file's permissions, and
 * writes through a symbolic link. */
bool disk_write(const char *path, const void *bytes, size_t size);
bool disk_make_folders(const char *path); /* with any missing parents */
bool disk_is_folder(const char *path);
bool disk_is_file(const char *path);
