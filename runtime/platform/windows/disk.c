#include "platform/windows/system.h"

#include "base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static int64_t nanoseconds(FILETIME time) {
    static const uint64_t FROM_1601_TO_1970 = 116444736000000000U;
    return (int64_t)((joined(time.dwHighDateTime, time.dwLowDateTime) - FROM_1601_TO_1970) * 100);
}

DiskStatus disk_status(const char *path) {
    HANDLE file = open_path(path, 0, SHARE_ALL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (file == INVALID_HANDLE_VALUE) return (DiskStatus){DISK_ABSENT};
    BY_HANDLE_FILE_INFORMATION facts;
    bool is_on_disk =
        GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &facts);
    CloseHandle(file);
    if (!is_on_disk) return (DiskStatus){DISK_OTHER};
    DiskStatus status = {
        .kind = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? DISK_FOLDER : DISK_FILE,
        .size = joined(facts.nFileSizeHigh, facts.nFileSizeLow),
        .written = nanoseconds(facts.ftLastWriteTime),
    };
    status.version = hash_bytes(&status.written, sizeof status.written, status.size);
    return status;
}

static DWORD attributes_of(const char *path) {
    wchar_t *wide = to_system_path(path);
    DWORD attributes = GetFileAttributesW(wide);
    free(wide);
    return attributes;
}

bool disk_has(const char *path) {
    return attributes_of(path) != INVALID_FILE_ATTRIBUTES;
}

/* A file that a cloud drive keeps is a reparse point too, but stands for no other name. */
static DiskKind kind_of_entry(const WIN32_FIND_DATAW *entry) {
    if (entry->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
        IsReparseTagNameSurrogate(entry->dwReserved0))
        return DISK_LINK;
    return entry->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? DISK_FOLDER : DISK_FILE;
}

bool disk_list(const char *folder, DiskVisitor *visit, void *context) {
    Buffer pattern = {0};
    buffer_printf(&pattern, "%s%s*", folder, *path_name(folder) ? "/" : "");
    wchar_t *wide = to_system_path(pattern.bytes);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileExW(wide, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL, 0);
    bool found = succeeded(search != INVALID_HANDLE_VALUE);
    free(wide);
    buffer_free(&pattern);
    if (!found) return false;
    do {
        if (wcscmp(entry.cFileName, L".") == 0 || wcscmp(entry.cFileName, L"..") == 0) continue;
        char *name = from_wide(entry.cFileName, wcslen(entry.cFileName));
        visit(context, name, kind_of_entry(&entry));
        free(name);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}

/* Unlike the C library's, these streams let an editor replace the file meanwhile. */
FILE *disk_open(const char *path, const char *mode) {
    DWORD access = *mode == 'r' ? GENERIC_READ : *mode == 'a' ? FILE_APPEND_DATA : GENERIC_WRITE;
    DWORD creation = *mode == 'r' ? OPEN_EXISTING : *mode == 'a' ? OPEN_ALWAYS : CREATE_ALWAYS;
    double began = clock_seconds();
    HANDLE file;
    do {
        file = open_path(path, access, SHARE_ALL, creation, 0);
    } while (file == INVALID_HANDLE_VALUE && errno == EBUSY && is_worth_retrying(began));
    if (file != INVALID_HANDLE_VALUE)
        return _fdopen(_open_osfhandle((intptr_t)file, _O_BINARY), mode);
    int cause = errno;
    errno = disk_is_folder(path) ? EISDIR : cause;
    return NULL;
}

static bool call_on_path(BOOL (*call)(const wchar_t *), const char *path) {
    wchar_t *wide = to_system_path(path);
    bool worked = succeeded(call(wide));
    free(wide);
    return worked;
}

static BOOL make_folder(const wchar_t *path) {
    return CreateDirectoryW(path, NULL);
}

bool disk_make_folder(const char *path) {
    return call_on_path(make_folder, path);
}

bool disk_make_executable(const char *path) {
    return disk_is_file(path);
}

bool disk_rename(const char *from, const char *to) {
    wchar_t *wide_from = to_system_path(from);
    wchar_t *wide_to = to_system_path(to);
    double began = clock_seconds();
    bool renamed;
    do {
        renamed = succeeded(MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING));
    } while (!renamed && is_worth_retrying(began));
    free(wide_from);
    free(wide_to);
    return renamed;
}

bool disk_remove(const char *path) {
    DWORD attributes = attributes_of(path);
    bool is_folder = attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
    double began = clock_seconds();
    bool removed;
    do {
        removed = call_on_path(is_folder ? RemoveDirectoryW : DeleteFileW, path);
    } while (!removed && is_worth_retrying(began));
    return removed;
}

/* The lock is the handle of a file that is open without sharing. */
DiskLock *disk_try_lock(const char *path) {
    HANDLE file = open_path(path, GENERIC_WRITE, 0, OPEN_ALWAYS, 0);
    if (file != INVALID_HANDLE_VALUE) return file;
    if (errno == EBUSY) errno = EAGAIN;
    return NULL;
}

void disk_unlock(DiskLock *lock) {
    if (lock) CloseHandle(lock);
}
