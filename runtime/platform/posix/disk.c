#include "base/hash.h"
#include "base/memory.h"
#include "platform/backend.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static DiskKind kind_of(mode_t mode) {
    if (S_ISREG(mode)) return DISK_FILE;
    if (S_ISDIR(mode)) return DISK_FOLDER;
    return S_ISLNK(mode) ? DISK_LINK : DISK_OTHER;
}

static int64_t nanoseconds(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec);
}

DiskStatus disk_status(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (DiskStatus){DISK_ABSENT};
    int64_t written = nanoseconds(status.st_mtim);
    int64_t facts[] = {written, nanoseconds(status.st_ctim), status.st_size};
    return (DiskStatus){kind_of(status.st_mode), status.st_size, written,
                        hash_bytes(facts, sizeof facts, 0)};
}

bool disk_has(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

static DiskKind kind_of_entry(DIR *folder, const struct dirent *entry) {
    if (entry->d_type != DT_UNKNOWN) return kind_of(DTTOIF(entry->d_type));
    struct stat status;
    if (fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) return DISK_OTHER;
    return kind_of(status.st_mode);
}

bool disk_list(const char *folder, DiskVisitor *visit, void *context) {
    DIR *stream = opendir(folder);
    if (!stream) return false;
    for (const struct dirent *entry; (entry = readdir(stream));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            visit(context, entry->d_name, kind_of_entry(stream, entry));
    closedir(stream);
    return true;
}

FILE *disk_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool disk_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool disk_make_executable(const char *path) {
    return chmod(path, 0755) == 0;
}

bool disk_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool disk_remove(const char *path) {
    return remove(path) == 0;
}

struct DiskLock {
    int file;
};

DiskLock *disk_try_lock(const char *path) {
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0) return NULL;
    if (flock(file, LOCK_EX | LOCK_NB) == 0)
        return memory_copy(&(DiskLock){file}, sizeof(DiskLock));
    int cause = errno;
    close(file);
    errno = cause;
    return NULL;
}

void disk_unlock(DiskLock *lock) {
    if (lock) close(lock->file);
    free(lock);
}
