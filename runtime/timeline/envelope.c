#include "timeline/envelope.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "world/persist/world_save.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

enum { MAGIC_SIZE = 8, COMPRESSION_LEVEL = 1 };

static const struct {
    const char *magic, *noun;
    uint64_t version;
} KINDS[] = {
    [FILE_SAVE] = {"TROUPESV", "a save", SAVE_FORMAT},
    [FILE_RECORDING] = {"TROUPERC", "a recording", 2},
    [FILE_SETTINGS] = {"TROUPEST", "a settings file", 1},
};

void envelope_begin(Buffer *file, FileKind kind) {
    buffer_append(file, KINDS[kind].magic, MAGIC_SIZE);
    buffer_put_unsigned(file, KINDS[kind].version);
}

static uint32_t checksum(const char *start, const char *end) {
    return (uint32_t)crc32_z(0, (const Bytef *)start, (size_t)(end - start));
}

void envelope_add_part(Buffer *file, const Buffer *part) {
    size_t room = ZSTD_compressBound(part->size);
    char *packed = memory_resize(NULL, room, 1);
    size_t size = ZSTD_compress(packed, room, buffer_text(part), part->size, COMPRESSION_LEVEL);
    /* Zstandard fails only for want of memory, and then the part goes as it is. */
    bool is_packed = !ZSTD_isError(size) && size < part->size;
    size_t start = file->size;
    buffer_put_unsigned(file, is_packed ? part->size : 0);
    buffer_put_bytes(file, is_packed ? packed : buffer_text(part), is_packed ? size : part->size);
    uint32_t sum = checksum(file->bytes + start, file->bytes + file->size);
    put_little_endian(buffer_extend(file, sizeof sum), sizeof sum, sum);
    free(packed);
}

static bool refuse(Buffer *why, const char *cause) {
    buffer_append_text(why, cause);
    return false;
}

bool envelope_open(Reader *file, FileKind kind, Buffer *why) {
    if (reader_left(file) == 0) return refuse(why, "it is empty");
    const char *magic = reader_take(file, MAGIC_SIZE);
    for (size_t other = 0; magic && other < COUNT_OF(KINDS); other++) {
        if (other == kind || memcmp(magic, KINDS[other].magic, MAGIC_SIZE) != 0) continue;
        buffer_printf(why, "it is %s, not %s", KINDS[other].noun, KINDS[kind].noun);
        return false;
    }
    if (!magic || memcmp(magic, KINDS[kind].magic, MAGIC_SIZE) != 0) {
        buffer_printf(why, "it is not %s of Troupe's", KINDS[kind].noun);
        return false;
    }
    uint64_t version = reader_unsigned(file);
    if (file->failed) return refuse(why, "it is cut short");
    if (version > KINDS[kind].version) {
        buffer_printf(why,
                      "it is from a newer Troupe (format %" PRIu64 "; this one reads %" PRIu64 ")",
                      version, KINDS[kind].version);
        return false;
    }
    file->format = (unsigned)version;
    return version > 0 || refuse(why, "it is damaged");
}

bool envelope_next_part(Reader *file, Buffer *part, Buffer *why) {
    const char *start = file->next;
    uint64_t size = reader_unsigned(file);
    Reader stored = reader_bytes(file);
    const char *sum = reader_take(file, sizeof(uint32_t));
    if (file->failed || !sum) return refuse(why, "it is cut short");
    if (little_endian(sum, sizeof(uint32_t)) != checksum(start, sum))
        return refuse(why, "it is damaged or was altered (its checksum is wrong)");
    if (size == 0) {
        buffer_append(part, stored.next, reader_left(&stored));
        return true;
    }
    if (size > ENVELOPE_MAX_SIZE || part->size + size > ENVELOPE_MAX_SIZE)
        return refuse(why, "it inflates past the limit of 1 GiB");
    size_t inflated =
        ZSTD_decompress(buffer_extend(part, size), size, stored.next, reader_left(&stored));
    return inflated == size || refuse(why, "it is damaged");
}

bool envelope_close(const Reader *file, Buffer *why) {
    return reader_left(file) == 0 || refuse(why, "it was altered (something follows its end)");
}
