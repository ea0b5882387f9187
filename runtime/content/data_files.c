#include "content/data_files.h"

#include "base/text.h"

#include <string.h>
#include <utf8proc.h>

bool data_path(const char *written, Buffer *path) {
    buffer_append_text(path, "assets");
    for (Span part; text_next(&written, "/\\", &part);) {
        if (part.length == 1 && part.start[0] == '.') continue;
        if (part.length == 2 && memcmp(part.start, "..", 2) == 0) {
            const char *slash = strrchr(path->bytes, '/');
            if (!slash) return false;
            buffer_truncate(path, slash - path->bytes);
        } else {
            buffer_printf(path, "/%.*s", (int)part.length, part.start);
        }
    }
    return true;
}

int data_make_text(Buffer *bytes) {
    const utf8proc_uint8_t *text = (const utf8proc_uint8_t *)buffer_text(bytes);
    size_t kept = 0;
    int line = 1;
    for (size_t at = text_bom_size(buffer_text(bytes), bytes->size); at < bytes->size;) {
        utf8proc_int32_t letter;
        utf8proc_ssize_t length =
            utf8proc_iterate(text + at, (utf8proc_ssize_t)(bytes->size - at), &letter);
        if (length < 0 || letter == 0) return line;
        line += letter == '\n';
        if (letter != '\r' || text[at + 1] != '\n') {
            memmove(bytes->bytes + kept, text + at, length);
            kept += length;
        }
        at += length;
    }
    buffer_truncate(bytes, kept);
    return 0;
}

static int compare_paths(const void *a, const void *b) {
    return text_compare_naturally((*(const File *const *)a)->path, (*(const File *const *)b)->path);
}

void data_list(Files *files, const char *folder, FileList *found) {
    FileList all = {0};
    files_list(files, folder, NULL, &all);
    array_sort(&all, compare_paths);
    array_each (file, &all)
        if (files_find(files, (*file)->path) == *file) array_push(found, *file);
    array_free(&all);
}
