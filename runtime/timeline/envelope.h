/* The wrapping of every file that Troupe writes for itself: what it is, the format's version, and
 * parts that are each compressed and checksummed. docs/file-formats.md has the layout. */
#pragma once
#include "base/buffer.h"

typedef enum { FILE_SAVE, FILE_RECORDING, FILE_SETTINGS } FileKind;

enum { ENVELOPE_MAX_SIZE = 1 << 30 }; /* of a file, and of a part once it is inflated */

void envelope_begin(Buffer *file, FileKind kind);
void envelope_add_part(Buffer *file, const Buffer *part);

/* These give false, and the cause as a clause such as "it is cut short". */
bool envelope_open(Reader *file, FileKind kind, Buffer *why);     /* sets the reader's format */
bool envelope_next_part(Reader *file, Buffer *part, Buffer *why); /* appends */
bool envelope_close(const Reader *file, Buffer *why);             /* nothing may be left */
