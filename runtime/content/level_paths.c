#include "content/level_paths.h"

#include "base/text.h"
#include "platform/platform.h"

#include <string.h>

const char *level_path_part(const char *path) {
    const char *mark = text_find_any_case(path, ".ldtk#");
    if (!mark) mark = text_find_any_case(path, ".json#");
    return mark ? strchr(mark, '#') + 1 : NULL;
}

bool path_is_of_level(const char *path) {
    static const char *const EXTENSIONS[] = {".xml", ".tmx", ".tmj", ".json", ".ldtk", ".wwd"};
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++)
        if (text_ends_with(path, EXTENSIONS[i])) return true;
    return level_path_part(path);
}

char *level_path_of_file(const char *path) {
    char *copy = memory_copy_text(path);
    const char *part = level_path_part(path);
    if (part) copy[part - 1 - path] = '\0';
    return copy;
}

const File *level_path_file(Files *files, const char *path) {
    char *file_path = level_path_of_file(path);
    const File *file = files_find(files, file_path);
    free(file_path);
    return file;
}

void level_path_explain_missing(Files *files, const char *path, Buffer *why) {
    char *file_path = level_path_of_file(path);
    files_explain_missing(files, "levels", file_path, why);
    free(file_path);
}

const File *level_path_outside(Files *files, const char *disk_path, Buffer *path) {
    char *file_path = level_path_of_file(disk_path);
    const File *file = disk_is_file(file_path) ? files_outside(files, file_path) : NULL;
    if (file) buffer_printf(path, "%s%s", file->path, disk_path + strlen(file_path));
    free(file_path);
    return file;
}

bool json_is_of_map_editor(Files *files, const File *file) {
    static const char *const KEYS[] = {"\"tilewidth\"", "\"jsonVersion\"", "\"template\""};
    Buffer bytes = {0};
    files_read(files, file, &bytes);
    bool is_found = false;
    for (size_t i = 0; i < COUNT_OF(KEYS) && !is_found; i++)
        is_found = strstr(buffer_text(&bytes), KEYS[i]);
    buffer_free(&bytes);
    return is_found;
}
