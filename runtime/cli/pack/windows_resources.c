#include "cli/pack/windows_resources.h"

#include "base/array.h"
#include "base/bytes.h"

#include <string.h>
#include <utf8proc.h>

enum { US_ENGLISH = 0x409, UTF16_CODE_PAGE = 1200, MAX_TEXT_BYTES = 2000 };

enum { RESOURCE_ICON = 3, RESOURCE_ICON_GROUP = 14, RESOURCE_VERSION = 16 };

/* A directory is a header and then entries, each an id and an offset in the section. */
enum { DIRECTORY_ID_COUNT = 14, DIRECTORY_SIZE = 16, DIRECTORY_ENTRY_SIZE = 8 };
#define IS_DIRECTORY 0x80000000U /* in such an offset */

static void put(Buffer *bytes, int size, uint64_t number) {
    put_little_endian(buffer_extend(bytes, size), size, number);
}

static void align(Buffer *bytes) {
    while (bytes->size % 4)
        put(bytes, 1, 0);
}

static void put_utf16(Buffer *bytes, const char *text) {
    for (size_t start = bytes->size; *text && bytes->size - start < MAX_TEXT_BYTES;) {
        utf8proc_int32_t letter;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &letter);
        if (length < 0) break;
        text += length;
        if (letter > 0xffff) put(bytes, 2, 0xd800 + ((letter - 0x10000) >> 10));
        put(bytes, 2, letter > 0xffff ? 0xdc00 + (letter & 0x3ff) : letter);
    }
    put(bytes, 2, 0);
}

/* ---- VS_VERSIONINFO: blocks, each with its size, a key, a value, and the blocks inside it ---- */

static size_t begin_block(Buffer *bytes, const char *key, const Buffer *value, bool is_text) {
    align(bytes);
    size_t start = bytes->size;
    put(bytes, 2, 0);
    put(bytes, 2, is_text ? value->size / 2 : value->size);
    put(bytes, 2, is_text);
    put_utf16(bytes, key);
    align(bytes);
    buffer_append(bytes, buffer_text(value), value->size);
    return start;
}

static void end_block(Buffer *bytes, size_t start) {
    put_little_endian(bytes->bytes + start, 2, bytes->size - start);
}

static void put_text_block(Buffer *bytes, const char *key, const char *text) {
    Buffer value = {0};
    put_utf16(&value, text);
    end_block(bytes, begin_block(bytes, key, &value, true));
    buffer_free(&value);
}

/* The first four numbers in the text, of 16 bits each, with the first in the highest bits. */
static uint64_t version_number(const char *text) {
    uint64_t number = 0;
    for (int i = 0; i < 4; i++) {
        char *end;
        unsigned long part = strtoul(text + strcspn(text, "0123456789"), &end, 10);
        number = number << 16 | (part < UINT16_MAX ? part : UINT16_MAX);
        text = end;
    }
    return number;
}

/* VS_FIXEDFILEINFO */
static void put_fixed_facts(Buffer *bytes, uint64_t version) {
    enum { LAYOUT = 0x10000, FOR_WINDOWS_NT = 0x40004, APPLICATION = 1 };
    uint32_t high = version >> 32;
    uint32_t low = (uint32_t)version;
    const uint32_t fields[13] = {0xfeef04bd, LAYOUT, high,           low,        high, low,
                                 0,          0,      FOR_WINDOWS_NT, APPLICATION};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        put(bytes, 4, fields[i]);
}

static void put_version(Buffer *bytes, const WindowsBrand *brand) {
    const Buffer nothing = {0};
    Buffer value = {0};
    put_fixed_facts(&value, version_number(brand->version));
    size_t whole = begin_block(bytes, "VS_VERSION_INFO", &value, false);

    size_t strings = begin_block(bytes, "StringFileInfo", &nothing, true);
    size_t table = begin_block(bytes, "040904B0", &nothing, true); /* the language and code page */
    put_text_block(bytes, "FileDescription", brand->title);
    put_text_block(bytes, "FileVersion", brand->version);
    put_text_block(bytes, "ProductName", brand->title);
    put_text_block(bytes, "ProductVersion", brand->version);
    end_block(bytes, table);
    end_block(bytes, strings);

    size_t languages = begin_block(bytes, "VarFileInfo", &nothing, true);
    buffer_truncate(&value, 0);
    put(&value, 2, US_ENGLISH);
    put(&value, 2, UTF16_CODE_PAGE);
    end_block(bytes, begin_block(bytes, "Translation", &value, false));
    end_block(bytes, languages);
    end_block(bytes, whole);
    buffer_free(&value);
}

/* ---- The icon: a list of its pictures, which are resources of their own ---- */

static void put_icon_group(Buffer *bytes, const WindowsBrand *brand) {
    enum { OF_ICONS = 1, PLANES = 1, BITS_PER_PIXEL = 32 };
    put(bytes, 2, 0);
    put(bytes, 2, OF_ICONS);
    put(bytes, 2, WINDOWS_ICON_COUNT);
    for (int i = 0; i < WINDOWS_ICON_COUNT; i++) {
        put(bytes, 1, WINDOWS_ICON_SIDES[i]); /* 256 is written as zero */
        put(bytes, 1, WINDOWS_ICON_SIDES[i]);
        put(bytes, 2, 0);
        put(bytes, 2, PLANES);
        put(bytes, 2, BITS_PER_PIXEL);
        put(bytes, 4, brand->icons[i].size);
        put(bytes, 2, i + 1);
    }
}

/* ---- The tree ---- */

typedef struct {
    int type;
    const Buffer *resources; /* their ids count from one */
    int count;
} ResourceType;

/* Leaves room for its entries, and gives the place of the first. */
static size_t put_directory(Buffer *section, int count) {
    size_t start = section->size;
    size_t size = DIRECTORY_SIZE + (size_t)count * DIRECTORY_ENTRY_SIZE;
    memset(buffer_extend(section, size), 0, size);
    put_little_endian(section->bytes + start + DIRECTORY_ID_COUNT, 2, count);
    return start + DIRECTORY_SIZE;
}

/* Makes an entry lead to what is written next, and gives the place of the following entry. */
static size_t set_entry(Buffer *section, size_t entry, int id, uint32_t flag) {
    put_little_endian(section->bytes + entry, 4, id);
    put_little_endian(section->bytes + entry + 4, 4, section->size | flag);
    return entry + DIRECTORY_ENTRY_SIZE;
}

static void put_type(Buffer *section, const ResourceType *type, uint64_t address) {
    enum { LEAF_SIZE = 16 };
    size_t entry = put_directory(section, type->count);
    for (int i = 0; i < type->count; i++) {
        const Buffer *resource = &type->resources[i];
        entry = set_entry(section, entry, i + 1, IS_DIRECTORY);
        size_t language = put_directory(section, 1);
        set_entry(section, language, US_ENGLISH, 0);
        put(section, 4, address + section->size + LEAF_SIZE);
        put(section, 4, resource->size);
        put(section, 8, 0);
        buffer_append(section, buffer_text(resource), resource->size);
        align(section);
    }
}

void windows_resources_write(const WindowsBrand *brand, uint64_t address, Buffer *section) {
    Buffer icon_group = {0};
    Buffer version = {0};
    put_icon_group(&icon_group, brand);
    put_version(&version, brand);
    const ResourceType types[] = {{RESOURCE_ICON, brand->icons, WINDOWS_ICON_COUNT},
                                  {RESOURCE_ICON_GROUP, &icon_group, 1},
                                  {RESOURCE_VERSION, &version, 1}};
    int first = brand->icons[0].size ? 0 : 2;
    int end = COUNT_OF(types);
    size_t entry = put_directory(section, end - first);
    for (int i = first; i < end; i++) {
        entry = set_entry(section, entry, types[i].type, IS_DIRECTORY);
        put_type(section, &types[i], address);
    }
    buffer_free(&icon_group);
    buffer_free(&version);
}
