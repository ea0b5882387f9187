#include "platform/windows/system.h"

/* `tmpfile` would use the drive's top folder, where most users may not write. */
FILE *disk_open_temporary(void) {
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
    if (!succeeded(GetTempPathW(COUNT_OF(folder), folder) != 0)) return NULL;
    if (!succeeded(GetTempFileNameW(folder, L"trp", 0, path) != 0)) return NULL;
    return _wfopen(path, L"w+bD");
}
