#include "platform/windows/system.h"

#include <errno.h>

#define LONGEST_RETRY 0.5

wchar_t *to_wide(const char *text) {
    int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = memory_zeroed(size, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
    return wide;
}

char *from_wide(const wchar_t *text, size_t length) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, (int)length, NULL, 0, NULL, NULL);
    char *narrow = memory_zeroed((size_t)size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, text, (int)length, narrow, size, NULL, NULL);
    return narrow;
}

static int cause_of(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return ENOENT;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_DIR_NOT_EMPTY: return ENOTEMPTY;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_INVALID_NAME: return EINVAL;
    default: return EIO;
    }
}

bool succeeded(BOOL result) {
    if (!result) errno = cause_of(GetLastError());
    return result;
}

bool is_worth_retrying(double began) {
    if ((errno != EBUSY && errno != EACCES) || clock_seconds() > began + LONGEST_RETRY)
        return false;
    Sleep(5);
    return true;
}

HANDLE open_path(const char *path, DWORD access, DWORD sharing, DWORD creation, DWORD flags) {
    wchar_t *wide = to_system_path(path);
    HANDLE file = CreateFileW(wide, access, sharing, NULL, creation, flags, NULL);
    succeeded(file != INVALID_HANDLE_VALUE);
    free(wide);
    return file;
}
