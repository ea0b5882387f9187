/* Replacing a file. The new one is written without a name where the file system allows that, so a
 * kill leaves nothing. It has a temporary name only for the rename, and whoever has locked the
 * folder uses the same one, so the next write clears away any that was left. */
#include "base/memory.h"
#include "platform/backend.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *bytes;
    size_t size;
    const struct stat *old; /* whose permissions it takes; may be NULL */
} Contents;

/* Pipes, devices and some file systems' folders cannot be synced. */
static bool sync_if_possible(int file) {
    return fsync(file) == 0 || errno == EINVAL;
}

static bool fill(int file, Contents contents) {
    if (contents.old) fchmod(file, contents.old->st_mode & 07777);
    for (size_t done = 0; done < contents.size;) {
        ssize_t size = write(file, contents.bytes + done, contents.size - done);
        if (size < 0) return false;
        done += (size_t)size;
    }
    return sync_if_possible(file);
}

static bool close_after(int file, bool worked) {
    int cause = errno;
    bool closed = close(file) == 0;
    if (!worked) errno = cause;
    return worked && closed;
}

static bool write_named(const char *path, int flags, Contents contents) {
    int file = open(path, O_WRONLY | O_CLOEXEC | flags, 0666);
    return file >= 0 && close_after(file, fill(file, contents));
}

static bool write_then_name(const char *folder, const char *path, Contents contents) {
    int file = open(folder, O_WRONLY | O_CLOEXEC | O_TMPFILE, 0666);
    if (file < 0) return false;
    char unnamed[32];
    snprintf(unnamed, sizeof unnamed, "/proc/self/fd/%d", file);
    return close_after(file, fill(file, contents) &&
                                 linkat(AT_FDCWD, unnamed, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0);
}

static bool replace(const char *path, Contents contents) {
    char *folder_path = path_folder(path);
    int folder = open(folder_path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool is_locked = folder >= 0 && flock(folder, LOCK_EX | LOCK_NB) == 0;
    Buffer temporary = {0};
    buffer_printf(&temporary, "%s/" TEMPORARY_NAME, folder_path, is_locked ? 0 : (int)getpid());
    unlink(temporary.bytes);
    bool written = write_then_name(folder_path, temporary.bytes, contents) ||
                   write_named(temporary.bytes, O_CREAT | O_EXCL, contents);
    bool replaced = written && rename(temporary.bytes, path) == 0;
    int cause = errno;
    if (!replaced) unlink(temporary.bytes);
    buffer_free(&temporary);
    free(folder_path);
    errno = cause;
    return folder < 0 ? replaced : close_after(folder, replaced && sync_if_possible(folder));
}

bool disk_write(const char *path, const void *bytes, size_t size) {
    struct stat old;
    if (stat(path, &old) != 0) return replace(path, (Contents){bytes, size});
    /* A pipe or a device is written to, never replaced. */
    if (!S_ISREG(old.st_mode)) return write_named(path, 0, (Contents){bytes, size});
    char *target = path_resolve(path);
    bool replaced = target && replace(target, (Contents){bytes, size, &old});
    free(target);
    return replaced;
}
