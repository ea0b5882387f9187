/* Replacing a file. The new one is marked for deletion until it is whole, so a kill leaves nothing.
 * It is renamed while still open, so no other process can take its temporary name meanwhile. */
#include "platform/windows/system.h"

#include <errno.h>
#include <string.h>

enum { LARGEST_WRITE = 16 << 20 };

static bool fill(HANDLE file, const char *bytes, size_t size) {
    for (DWORD written = 0; size > 0; bytes += written, size -= written) {
        DWORD wanted = size < LARGEST_WRITE ? (DWORD)size : LARGEST_WRITE;
        if (!succeeded(WriteFile(file, bytes, wanted, &written, NULL))) return false;
    }
    return true;
}

static bool mark_for_deletion(HANDLE file, bool is_marked) {
    FILE_DISPOSITION_INFO mark = {is_marked};
    return SetFileInformationByHandle(file, FileDispositionInfo, &mark, sizeof mark);
}

static bool rename_open_file(HANDLE file, const char *path) {
    wchar_t *wide = to_system_path(path);
    size_t name_size = wcslen(wide) * sizeof *wide;
    DWORD size = (DWORD)(sizeof(FILE_RENAME_INFO) + name_size);
    FILE_RENAME_INFO *request = memory_zeroed(1, size);
    request->ReplaceIfExists = true;
    request->FileNameLength = (DWORD)name_size;
    memcpy((char *)request + offsetof(FILE_RENAME_INFO, FileName), wide, name_size);
    double began = clock_seconds();
    bool renamed;
    do {
        renamed = succeeded(SetFileInformationByHandle(file, FileRenameInfo, request, size));
    } while (!renamed && is_worth_retrying(began));
    free(request);
    free(wide);
    return renamed;
}

static HANDLE open_temporary(const char *folder, DWORD number) {
    Buffer path = {0};
    buffer_printf(&path, "%s/" TEMPORARY_NAME, folder, (int)number);
    HANDLE file = open_path(path.bytes, GENERIC_WRITE | DELETE, FILE_SHARE_READ, CREATE_ALWAYS, 0);
    buffer_free(&path);
    return file;
}

static bool replace(const char *path, const void *bytes, size_t size) {
    char *folder = path_folder(path);
    HANDLE file = open_temporary(folder, 0);
    if (file == INVALID_HANDLE_VALUE) file = open_temporary(folder, GetCurrentProcessId());
    free(folder);
    if (file == INVALID_HANDLE_VALUE) return false;
    bool is_marked = mark_for_deletion(file, true);
    bool replaced = fill(file, bytes, size) && succeeded(FlushFileBuffers(file)) &&
                    succeeded(!is_marked || mark_for_deletion(file, false)) &&
                    rename_open_file(file, path);
    if (replaced)
        FlushFileBuffers(file);
    else
        mark_for_deletion(file, true);
    CloseHandle(file);
    return replaced;
}

static bool write_to_device(const char *path, const void *bytes, size_t size) {
    HANDLE file = open_path(path, GENERIC_WRITE, SHARE_ALL, OPEN_EXISTING, 0);
    if (file == INVALID_HANDLE_VALUE) return false;
    bool written = fill(file, bytes, size);
    CloseHandle(file);
    return written;
}

bool disk_write(const char *path, const void *bytes, size_t size) {
    DiskKind kind = disk_status(path).kind;
    if (kind == DISK_ABSENT) return replace(path, bytes, size);
    if (kind == DISK_OTHER) return write_to_device(path, bytes, size);
    errno = EISDIR;
    char *target = kind == DISK_FILE ? path_resolve(path) : NULL;
    bool replaced = target && replace(target, bytes, size);
    free(target);
    return replaced;
}
