#include "platform/backend.h"

#include <stdlib.h>

size_t path_root_length(const char *path) {
    return *path == '/';
}

char *path_resolve(const char *path) {
    return realpath(path, NULL);
}

// NOLINTNEXTLINE(readability-non-const-parameter): Windows writes to it
void path_adopt(char *path) {
    (void)path;
}

char *usual_user_data(void) {
    Buffer path = {0};
    const char *home = process_variable("HOME");
    buffer_printf(&path, "%s/.local/share", home ? home : ".");
    return path.bytes;
}
