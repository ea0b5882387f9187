#include "base/disk.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool disk_read(const char *path, size_t max_size, Buffer *bytes) {
    FILE *file = fopen(path, "rb");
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

static bool write_and_close(FILE *file, const void *bytes, size_t size) {
    bool written = (size == 0 || fwrite(bytes, size, 1, file) == 1) && fflush(file) == 0;
    written = written && (fsync(fileno(file)) == 0 || errno == EINVAL);
    int cause = errno;
    bool closed = fclose(file) == 0;
    if (!written) errno = cause;
    return written && closed;
}

static bool replace(const char *path, const struct stat *old, const void *bytes, size_t size) {
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash - path + 1) : 0;
    Buffer temporary = {0};
    /* The leading dot keeps the game's readers and the watcher away from it. */
    buffer_printf(&temporary, "%.*s.troupe-%d.tmp", folder_length, path, (int)getpid());
    FILE *file = fopen(temporary.bytes, "wb");
    if (file && old) fchmod(fileno(file), old->st_mode & ALLPERMS);
    bool replaced =
        file && write_and_close(file, bytes, size) && rename(temporary.bytes, path) == 0;
    int cause = errno;
    if (!replaced) unlink(temporary.bytes);
    buffer_free(&temporary);
    errno = cause;
    return replaced;
}

bool disk_write(const char *path, const void *bytes, size_t size) {
    struct stat old;
    if (stat(path, &old) != 0) return replace(path, NULL, bytes, size);
    if (!S_ISREG(old.st_mode)) {
        /* A pipe or a device is written to, never replaced. */
        FILE *file = fopen(path, "wb");
        return file && write_and_close(file, bytes, size);
    }
    char *target = realpath(path, NULL);
    bool replaced = target && replace(target, &old, bytes, size);
    free(target);
    return replaced;
}

bool disk_make_folders(const char *path) {
    char *partial = memory_copy_text(path);
    for (char *slash = strchr(partial, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(partial, ACCESSPERMS);
        *slash = '/';
    }
    free(partial);
    return mkdir(path, ACCESSPERMS) == 0 || (errno == EEXIST && disk_is_folder(path));
}

bool disk_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool disk_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}
