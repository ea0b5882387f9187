#include "files/zip_names.h"

#include "base/bytes.h"
#include "base/text.h"
#include "files/files.h"

#include <string.h>

/* Offsets in the record that ends a zip, and in each entry of its directory. */
enum { END_DIRECTORY = 16, END_SIZE = 22, END_MAX_COMMENT = 0xffff };
enum { ENTRY_METHOD = 10, ENTRY_NAME_SIZE = 28, ENTRY_EXTRA_SIZE = 30, ENTRY_COMMENT_SIZE = 32 };
enum { ENTRY_NAME = 46 };

enum { METHOD_STORED = 0, METHOD_DEFLATED = 8 };

/* The zip's size if it has no directory. */
static size_t find_directory(const Buffer *zip) {
    for (size_t back = END_SIZE; back <= zip->size && back <= END_SIZE + END_MAX_COMMENT; back++) {
        const char *end = zip->bytes + zip->size - back;
        if (memcmp(end, "PK\5\6", 4) == 0) return little_endian(end + END_DIRECTORY, 4);
    }
    return zip->size;
}

static bool mend_name(char *name, size_t size, Buffer *why) {
    for (size_t i = 0; i < size; i++)
        if (name[i] == '\\') name[i] = '/';
    /* A name cannot shrink in place, so "." becomes a folder, which the package is then found in.
     */
    if (size >= 2 && memcmp(name, "./", 2) == 0) *name = '_';
    bool leads_outside = (size && *name == '/') || (size >= 3 && memcmp(name, "../", 3) == 0) ||
                         text_find((Span){name, size}, "/../");
    if (leads_outside)
        buffer_printf(why, "an entry's path leads outside it: %.*s", (int)size, name);
    return !leads_outside;
}

bool zip_names_mend(Buffer *zip, Buffer *why) {
    size_t place = find_directory(zip);
    size_t count = 0;
    while (place + ENTRY_NAME <= zip->size && memcmp(zip->bytes + place, "PK\1\2", 4) == 0) {
        char *entry = zip->bytes + place;
        size_t name_size = little_endian(entry + ENTRY_NAME_SIZE, 2);
        place += ENTRY_NAME + name_size + little_endian(entry + ENTRY_EXTRA_SIZE, 2) +
                 little_endian(entry + ENTRY_COMMENT_SIZE, 2);
        if (place > zip->size) break;
        /* PhysicsFS would take quadratic time to list them all. */
        if (++count > ZIP_MAX_ENTRIES) {
            buffer_printf(why, "it has more than %d entries", ZIP_MAX_ENTRIES);
            return false;
        }
        if (!mend_name(entry + ENTRY_NAME, name_size, why)) return false;
        size_t method = little_endian(entry + ENTRY_METHOD, 2);
        if (method == METHOD_STORED || method == METHOD_DEFLATED) continue;
        buffer_append_text(why, "it is encrypted or compressed in an unusual way; zip it again "
                                "with the ordinary method, Deflate");
        return false;
    }
    return true;
}
