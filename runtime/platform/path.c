#include "base/memory.h"
#include "platform/backend.h"

#include <string.h>

bool path_is_absolute(const char *path) {
    return path_root_length(path) > 0;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_folder(const char *path) {
    size_t root = path_root_length(path);
    size_t length = strlen(path);
    while (length > root && path[length - 1] == '/')
        length--;
    while (length > root && path[length - 1] != '/')
        length--;
    while (length > root && path[length - 1] == '/')
        length--;
    if (!length) return memory_copy_text(".");
    Buffer folder = {0};
    buffer_append(&folder, path, length);
    return folder.bytes;
}

char *path_of_user_data(void) {
    const char *chosen = process_variable("XDG_DATA_HOME");
    char *path = memory_copy_text(chosen ? chosen : "");
    path_adopt(path);
    if (path_is_absolute(path)) return path;
    free(path);
    return usual_user_data();
}
