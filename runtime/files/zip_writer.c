#include "files/zip_writer.h"

#include "base/memory.h"

#include <string.h>
#include <zlib.h>

enum {
    VERSION = 20,
    MADE_ON_UNIX = 3 << 8,
    UTF8_NAMES = 1 << 11,
    STORED = 0,
    DEFLATED = 8,
    FIRST_OF_2000 = 20 << 9 | 1 << 5 | 1,
    /* What zlib puts around the raw deflate data that a zip holds. */
    ZLIB_HEADER = 2,
    ZLIB_TRAILER = 4,
};

#define READABLE_FILE (0100644U << 16)

static void put(Buffer *bytes, uint64_t number, int size) {
    for (int i = 0; i < size; i++)
        *buffer_extend(bytes, 1) = (char)(number >> (8 * i));
}

void zip_writer_add(ZipWriter *zip, const char *path, const Buffer *content) {
    const Bytef *plain = (const Bytef *)buffer_text(content);
    uLongf size = compressBound(content->size);
    Bytef *packed = memory_zeroed(size, 1);
    bool shrank = compress(packed, &size, plain, content->size) == Z_OK && size < content->size;
    size = shrank ? size - ZLIB_HEADER - ZLIB_TRAILER : content->size;

    Buffer facts = {0}; /* both of the file's headers have them */
    put(&facts, VERSION, 2);
    put(&facts, UTF8_NAMES, 2);
    put(&facts, shrank ? DEFLATED : STORED, 2);
    put(&facts, 0, 2); /* the time of day */
    put(&facts, FIRST_OF_2000, 2);
    put(&facts, crc32_z(0, plain, content->size), 4);
    put(&facts, size, 4);
    put(&facts, content->size, 4);
    put(&facts, strlen(path), 2);
    put(&facts, 0, 2); /* no extra fields */

    buffer_append_text(&zip->directory, "PK\1\2");
    put(&zip->directory, MADE_ON_UNIX | VERSION, 2);
    buffer_append(&zip->directory, facts.bytes, facts.size);
    put(&zip->directory, 0, 6); /* no comment, the first disk, not marked as text */
    put(&zip->directory, READABLE_FILE, 4);
    put(&zip->directory, zip->bytes.size, 4);
    buffer_append_text(&zip->directory, path);

    buffer_append_text(&zip->bytes, "PK\3\4");
    buffer_append(&zip->bytes, facts.bytes, facts.size);
    buffer_append_text(&zip->bytes, path);
    buffer_append(&zip->bytes, shrank ? packed + ZLIB_HEADER : plain, size);
    zip->count++;
    buffer_free(&facts);
    free(packed);
}

Buffer zip_writer_finish(ZipWriter *zip) {
    Buffer bytes = zip->bytes;
    size_t directory_start = bytes.size;
    buffer_append(&bytes, zip->directory.bytes, zip->directory.size);
    buffer_append_text(&bytes, "PK\5\6");
    put(&bytes, 0, 4); /* one disk */
    put(&bytes, zip->count, 2);
    put(&bytes, zip->count, 2);
    put(&bytes, zip->directory.size, 4);
    put(&bytes, directory_start, 4);
    put(&bytes, 0, 2); /* no comment */
    buffer_free(&zip->directory);
    *zip = (ZipWriter){0};
    return bytes;
}
