#include "base/memory.h"
#include "platform/backend.h"

#include <errno.h>
#include <string.h>

#define LOCK_RETRY_SECONDS 0.002

bool disk_is_folder(const char *path) {
    return disk_status(path).kind == DISK_FOLDER;
}

bool disk_is_file(const char *path) {
    return disk_status(path).kind == DISK_FILE;
}

bool disk_read(const char *path, size_t max_size, Buffer *bytes) {
    FILE *file = disk_open(path, "rb");
    if (!file) return false;
    char block[16384];
    size_t total = 0;
    size_t size;
    while (total <= max_size && (size = fread(block, 1, sizeof block, file)) > 0) {
        buffer_append(bytes, block, size);
        total += size;
    }
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    errno = total > max_size ? EFBIG : cause;
    return errno == 0;
}

bool disk_make_folders(const char *path) {
    if (disk_is_folder(path)) return true;
    char *partial = memory_copy_text(path);
    for (char *slash = partial + path_root_length(path); (slash = strchr(slash, '/')); slash++) {
        *slash = '\0';
        disk_make_folder(partial);
        *slash = '/';
    }
    free(partial);
    return disk_make_folder(path) || (errno == EEXIST && disk_is_folder(path));
}

DiskLock *disk_lock(const char *path, double seconds) {
    double deadline = clock_seconds() + seconds;
    DiskLock *lock;
    while (!(lock = disk_try_lock(path)) && errno == EAGAIN && clock_seconds() < deadline)
        clock_sleep(LOCK_RETRY_SECONDS);
    return lock;
}
