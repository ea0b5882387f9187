/* Decompression into a block whose size the file has stated, so that no input can grow past it. */
#pragma once
#include <stddef.h>

typedef enum {
    DECOMPRESSED_EXACTLY,
    DECOMPRESSED_LESS,
    DECOMPRESSED_MORE,
    DECOMPRESSED_TRUNCATED,
    DECOMPRESSED_DAMAGED
} Decompressed;

typedef struct {
    const void *bytes;
    size_t size;
} Packed;

/* Takes gzip too, and ignores what follows the stream. */
Decompressed decompress_zlib(Packed packed, void *bytes, size_t size);
Decompressed decompress_zstd(Packed packed, void *bytes, size_t size);
const char *decompressed_fault(Decompressed result); /* as in "the data ... its 12 cells" */
