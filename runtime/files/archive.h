/* A zip in memory, read through libzip. It is checked when it is opened: no entry leads outside
 * it, and it stays within the limits of files.h. Paths inside are spelt exactly, and start
 * with a slash; the top folder is "". */
#pragma once
#include "files/listing.h"

typedef struct Archive Archive;

/* Takes the buffer's bytes. NULL, and the cause, if it is refused. */
Archive *archive_open(Buffer *bytes, Buffer *why);
Archive *archive_retain(Archive *archive);
void archive_release(Archive *archive); /* takes NULL */
void archive_list(const Archive *archive, const char *folder, Listing *listing);
/* Appends at most `max_size` bytes of a file. */
bool archive_read(const Archive *archive, const char *path, size_t max_size, Buffer *bytes,
                  Buffer *why);
