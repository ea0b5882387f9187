/* A WWD file's header, its compression and its objects. */
#include "levels/claw/claw.h"

#include "base/text.h"
#include "levels/decompress.h"

#include <string.h>

enum { HEADER_SIZE = 1524, BODY_MAX_SIZE = 128 << 20, FLAG_COMPRESSED = 2 };

/* Offsets in the header, */
enum {
    HEADER_FLAGS = 8,
    HEADER_NAME = 16,
    HEADER_START_X = 720,
    HEADER_START_Y = 724,
    HEADER_PLANE_COUNT = 732,
    HEADER_PLANES = 736,
    HEADER_BODY_SIZE = 744,
    HEADER_IMAGE_FOLDERS = 884,
    HEADER_PREFIXES = 1396,
};

/* and the sizes of its texts. */
enum { NAME_SIZE = 64, FOLDER_SIZE = 128, PREFIX_SIZE = 32 };

enum { PLANE_OBJECT_COUNT = 128, PLANE_OBJECTS = 140, OBJECT_TEXT_SIZES = 4, OBJECT_TEXTS = 4 };

const uint8_t *claw_part(const Claw *claw, uint64_t offset, uint64_t size, const char *what) {
    if (offset <= claw->size && size <= claw->size - offset) return claw->bytes + offset;
    report_error(claw->reading->diagnostics, claw->source,
                 "the file is cut short or damaged: %s, %llu bytes at offset %llu, would pass its "
                 "end at %zu",
                 what, (unsigned long long)size, (unsigned long long)offset, claw->size);
    return NULL;
}

Name claw_text(const Claw *claw, const uint8_t *text, size_t size) {
    char utf8[NAME_MAX_LENGTH];
    size_t length = 0;
    for (size_t i = 0; i < size && text[i] && length + 2 < sizeof utf8; i++) {
        if (text[i] >= 0x80) utf8[length++] = (char)(0xc0 | text[i] >> 6);
        utf8[length++] = (char)(text[i] < ' ' ? ' ' : text[i] < 0x80 ? text[i] : text[i] & 0xbf);
    }
    Name name = names_admit(claw->reading->names, utf8, length);
    return name ? name : names_intern(claw->reading->names, "");
}

/* LEVEL_RAT is the folder RAT in the one that the header pairs with the prefix LEVEL. */
static Name find_image(const Claw *claw, Name image_set) {
    Buffer path = {0};
    Name found = NULL;
    for (size_t i = 0; i < CLAW_IMAGE_FOLDERS && !found; i++) {
        Name prefix = claw_text(claw, claw->bytes + HEADER_PREFIXES + i * PREFIX_SIZE, PREFIX_SIZE);
        if (!*prefix || !text_starts_with(image_set, prefix) || image_set[strlen(prefix)] != '_')
            continue;
        Name folder =
            claw_text(claw, claw->bytes + HEADER_IMAGE_FOLDERS + i * FOLDER_SIZE, FOLDER_SIZE);
        buffer_truncate(&path, 0);
        buffer_printf(&path, "assets/%s%s", folder + (*folder == '\\'), image_set + strlen(prefix));
        for (char *next = path.bytes; *next; next++)
            if (*next == '_' || *next == '\\') *next = '/';
        const char *name = strchr(path.bytes, '/') + 1;
        FileList frames = {0};
        files_list(claw->reading->files, path.bytes, NULL, &frames);
        if (frames.count) found = names_admit(claw->reading->names, name, strlen(name));
        array_free(&frames);
    }
    buffer_free(&path);
    return found;
}

Name claw_image_name(Claw *claw, Name image_set) {
    const MapSlot *known = map_find(&claw->image_by_set, map_key(image_set));
    if (known) return known->pointer;
    Name name = find_image(claw, image_set);
    map_put(&claw->image_by_set, map_key(image_set), (void *)name);
    return name;
}

static bool read_objects(Claw *claw, const uint8_t *plane, uint64_t *bytes_read) {
    uint64_t offset = claw_unsigned(plane + PLANE_OBJECTS);
    for (uint32_t left = claw_unsigned(plane + PLANE_OBJECT_COUNT); left > 0; left--) {
        ClawObject object = {claw_part(claw, offset, CLAW_OBJECT_SIZE, "an object")};
        if (!object.record) return false;
        offset += CLAW_OBJECT_SIZE;
        Name *names[OBJECT_TEXTS] = {&object.name, &object.logic, &object.image_set, NULL};
        for (size_t i = 0; i < OBJECT_TEXTS; i++) {
            uint32_t size = claw_unsigned(object.record + OBJECT_TEXT_SIZES + i * sizeof size);
            const uint8_t *text = claw_part(claw, offset, size, "an object's names");
            if (!text) return false;
            if (names[i]) *names[i] = claw_text(claw, text, size);
            offset += size;
        }
        /* Planes that all point at the same objects would multiply them. */
        *bytes_read += CLAW_OBJECT_SIZE;
        if (!claw_part(claw, 0, *bytes_read, "the planes' objects")) return false;
        claw->reading->level->object_count++;
        claw_place(claw, &object);
    }
    return true;
}

static bool read_body(Claw *claw) {
    const uint8_t *header = claw->bytes;
    uint32_t count = claw_unsigned(header + HEADER_PLANE_COUNT);
    const uint8_t *planes = claw_part(claw, claw_unsigned(header + HEADER_PLANES),
                                      (uint64_t)count * CLAW_PLANE_SIZE, "the planes");
    if (!planes) return false;
    Point start = {claw_signed(header + HEADER_START_X), claw_signed(header + HEADER_START_Y)};
    claw_open_table(claw, claw_text(claw, header + HEADER_NAME, NAME_SIZE), start);
    bool fine = claw_read_planes(claw, planes, count);
    uint64_t bytes_read = 0;
    for (size_t i = 0; fine && i < count; i++)
        fine = read_objects(claw, planes + i * CLAW_PLANE_SIZE, &bytes_read);
    if (fine) claw_warn_of_unknown_logics(claw);
    claw_close_table(claw);
    map_free(&claw->image_by_set);
    return fine;
}

static bool read_compressed(Claw *claw) {
    Diagnostics *diagnostics = claw->reading->diagnostics;
    size_t size = claw_unsigned(claw->bytes + HEADER_BODY_SIZE);
    if (size > BODY_MAX_SIZE) {
        report_error(diagnostics, claw->source,
                     "the level would inflate to %zu bytes, past the limit of %d MiB", size,
                     BODY_MAX_SIZE >> 20);
        return false;
    }
    uint8_t *whole = memory_zeroed(HEADER_SIZE + size, 1);
    memcpy(whole, claw->bytes, HEADER_SIZE);
    Packed body = {claw->bytes + HEADER_SIZE, claw->size - HEADER_SIZE};
    Decompressed result = decompress_zlib(body, whole + HEADER_SIZE, size);
    if (result != DECOMPRESSED_EXACTLY)
        report_error(diagnostics, claw->source,
                     "the compressed data %s the %zu bytes that the header gives",
                     decompressed_fault(result), size);
    claw->bytes = whole;
    claw->size = HEADER_SIZE + size;
    bool fine = result == DECOMPRESSED_EXACTLY && read_body(claw);
    free(whole);
    return fine;
}

bool claw_read(Reading *reading, const Buffer *bytes) {
    Claw claw = {reading, {reading->file->label}, (const uint8_t *)buffer_text(bytes), bytes->size};
    reading->level->format = "wwd";
    if (claw.size < sizeof(uint32_t) || claw_unsigned(claw.bytes) != HEADER_SIZE) {
        report_error(reading->diagnostics, claw.source, "this is not a WWD level");
        return false;
    }
    if (!claw_part(&claw, 0, HEADER_SIZE, "the header")) return false;
    bool compressed = claw_unsigned(claw.bytes + HEADER_FLAGS) & FLAG_COMPRESSED;
    return compressed ? read_compressed(&claw) : read_body(&claw);
}
