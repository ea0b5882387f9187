/* The layouts are those of Microsoft's "PE Format". The resources go in a new section at the end
 * of the file, so nothing else moves. Troupe's own program has none. */
#include "cli/pack/windows_program.h"

#include "base/bytes.h"
#include "base/text.h"
#include "cli/pack/windows_resources.h"

#include <string.h>

const int WINDOWS_ICON_SIDES[WINDOWS_ICON_COUNT] = {16, 32, 48, 64, 256};

enum { HEADER_PLACE = 0x3c };

/* Offsets from the signature, "PE". */
enum {
    SECTION_COUNT = 6,
    OPTIONAL_HEADER_SIZE = 20,
    OPTIONAL_HEADER = 24,
    SECTION_ALIGNMENT = 56,
    FILE_ALIGNMENT = 60,
    IMAGE_SIZE = 80,
    HEADERS_SIZE = 84,
    CHECKSUM = 88,
    SUBSYSTEM = 92,
    RESOURCES_ADDRESS = 152,
    RESOURCES_SIZE = 156,
};

/* Offsets in a section's header. */
enum { LOADED_SIZE = 8, ADDRESS = 12, STORED_SIZE = 16, PLACE = 20, FLAGS = 36, SECTION_SIZE = 40 };

enum {
    MAGIC_64_BITS = 0x20b,
    SUBSYSTEM_GUI = 2,
    READABLE_DATA = 0x40000040,
    MAX_ALIGNMENT = 65536
};

typedef struct {
    Buffer *bytes;
    uint64_t header, sections, section_count;
} Program;

/* Zero past the end. */
static uint64_t number_at(const Program *program, uint64_t place, int size) {
    return place + size <= program->bytes->size ? little_endian(program->bytes->bytes + place, size)
                                                : 0;
}

static uint64_t field(const Program *program, int offset) {
    return number_at(program, program->header + offset, 4);
}

static void set_number(Program *program, uint64_t place, int size, uint64_t number) {
    put_little_endian(program->bytes->bytes + place, size, number);
}

static bool is_alignment(uint64_t size) {
    return size > 0 && size <= MAX_ALIGNMENT && (size & (size - 1)) == 0;
}

static uint64_t round_up(uint64_t size, uint64_t alignment) {
    return (size + alignment - 1) & ~(alignment - 1);
}

static bool read_headers(Program *program) {
    uint64_t header = program->header = number_at(program, HEADER_PLACE, 4);
    program->section_count = number_at(program, header + SECTION_COUNT, 2);
    program->sections =
        header + OPTIONAL_HEADER + number_at(program, header + OPTIONAL_HEADER_SIZE, 2);
    uint64_t end = program->sections + (program->section_count + 1) * SECTION_SIZE;
    return number_at(program, header + OPTIONAL_HEADER, 2) == MAGIC_64_BITS &&
           program->sections >= header + RESOURCES_SIZE + 4 &&
           field(program, RESOURCES_SIZE) == 0 && end <= field(program, HEADERS_SIZE) &&
           end <= program->bytes->size && is_alignment(field(program, SECTION_ALIGNMENT)) &&
           is_alignment(field(program, FILE_ALIGNMENT));
}

static void pad_file(Program *program) {
    Buffer *bytes = program->bytes;
    size_t missing = round_up(bytes->size, field(program, FILE_ALIGNMENT)) - bytes->size;
    memset(buffer_extend(bytes, missing), 0, missing);
}

static void add_resources(Program *program, uint64_t address, const Buffer *resources) {
    pad_file(program);
    size_t place = program->bytes->size;
    buffer_append(program->bytes, resources->bytes, resources->size);
    pad_file(program);

    char *section =
        program->bytes->bytes + program->sections + program->section_count * SECTION_SIZE;
    memset(section, 0, SECTION_SIZE);
    memcpy(section, ".rsrc", sizeof ".rsrc");
    put_little_endian(section + LOADED_SIZE, 4, resources->size);
    put_little_endian(section + ADDRESS, 4, address);
    put_little_endian(section + STORED_SIZE, 4, program->bytes->size - place);
    put_little_endian(section + PLACE, 4, place);
    put_little_endian(section + FLAGS, 4, READABLE_DATA);

    uint64_t end = round_up(address + resources->size, field(program, SECTION_ALIGNMENT));
    set_number(program, program->header + SECTION_COUNT, 2, program->section_count + 1);
    set_number(program, program->header + IMAGE_SIZE, 4, end);
    set_number(program, program->header + RESOURCES_ADDRESS, 4, address);
    set_number(program, program->header + RESOURCES_SIZE, 4, resources->size);
}

bool windows_program_brand(Buffer *bytes, const WindowsBrand *brand) {
    Program program = {bytes};
    if (!read_headers(&program)) return false;
    uint64_t address = field(&program, IMAGE_SIZE);
    Buffer resources = {0};
    windows_resources_write(brand, address, &resources);
    add_resources(&program, address, &resources);
    set_number(&program, program.header + SUBSYSTEM, 2, SUBSYSTEM_GUI);
    set_number(&program, program.header + CHECKSUM, 4, 0); /* only drivers need one */
    buffer_free(&resources);
    return true;
}

static bool is_device(const char *name) {
    size_t length = strcspn(name, "./");
    bool is_numbered = length == 4 && name[3] >= '1' && name[3] <= '9';
    const char *devices = is_numbered ? "com lpt" : length == 3 ? "aux con nul prn" : "";
    for (Span device; text_next(&devices, " ", &device);)
        if (text_key(name, device.length) == text_key(device.start, device.length)) return true;
    return false;
}

bool windows_allows_path(const char *path) {
    for (const char *at = path; *at; at++) {
        bool starts_name = at == path || at[-1] == '/';
        bool ends_name = !at[1] || at[1] == '/';
        if ((unsigned char)*at < ' ' || strchr("<>:\"|?*\\", *at)) return false;
        if ((starts_name && is_device(at)) || (ends_name && strchr(". ", *at))) return false;
    }
    return true;
}
