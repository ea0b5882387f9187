#include "platform/windows/system.h"

#include "base/text.h"

#include <ctype.h>
#include <shlobj.h>
#include <string.h>

enum { LONGEST_PATH = 32768 };

static bool has_drive(const char *path) {
    return isalpha((unsigned char)path[0]) && path[1] == ':' && path[2] == '/';
}

size_t path_root_length(const char *path) {
    if (has_drive(path)) return strlen("C:/");
    if (strncmp(path, "//", 2) != 0) return *path == '/';
    const char *end = path + 2;
    for (int name = 0; name < 2; name++) {
        end = text_until(end, '/');
        end += *end == '/';
    }
    return (size_t)(end - path);
}

void path_adopt(char *path) {
    for (; *path; path++)
        if (*path == '\\') *path = '/';
}

/* Takes off the prefix that `to_system_path` puts on. */
static char *from_system_path(const wchar_t *wide) {
    char *path = from_wide(wide, wcslen(wide));
    path_adopt(path);
    if (text_starts_with(path, "//?/UNC/"))
        memmove(path + 2, path + strlen("//?/UNC/"), strlen(path) + 1 - strlen("//?/UNC/"));
    else if (text_starts_with(path, "//?/") && has_drive(path + strlen("//?/")))
        memmove(path, path + strlen("//?/"), strlen(path) + 1 - strlen("//?/"));
    return path;
}

static char *full_path(const char *path) {
    wchar_t *wide = to_wide(path);
    DWORD size = GetFullPathNameW(wide, 0, NULL, NULL);
    wchar_t *full = memory_zeroed(size, sizeof *full);
    GetFullPathNameW(wide, size, full, NULL);
    char *result = from_system_path(full);
    free(full);
    free(wide);
    return result;
}

/* A name in a folder is not shown to the system's parser, which would take a save that is called
 * "con" or "nul" for a device. */
static char *full_path_of_name(const char *path) {
    const char *name = path_name(path);
    bool is_plain = name > path && name >= path + path_root_length(path) && name[strspn(name, ".")];
    if (!is_plain) return full_path(path);
    Buffer whole = {0};
    buffer_append(&whole, path, (size_t)(name - path));
    char *folder = full_path(whole.bytes);
    buffer_truncate(&whole, 0);
    buffer_printf(&whole, "%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name);
    free(folder);
    return whole.bytes;
}

wchar_t *to_system_path(const char *path) {
    char *full = full_path_of_name(path);
    Buffer prefixed = {0};
    if (has_drive(full))
        buffer_printf(&prefixed, "//?/%s", full);
    else if (text_starts_with(full, "//") && !strchr(".?", full[2]))
        buffer_printf(&prefixed, "//?/UNC/%s", full + 2);
    else
        buffer_append_text(&prefixed, full);
    wchar_t *wide = to_wide(buffer_text(&prefixed));
    for (wchar_t *letter = wide; *letter; letter++)
        if (*letter == L'/') *letter = L'\\';
    buffer_free(&prefixed);
    free(full);
    return wide;
}

/* The drivers of some shared folders cannot give a final name. */
char *path_resolve(const char *path) {
    HANDLE file = open_path(path, 0, SHARE_ALL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (file == INVALID_HANDLE_VALUE) return NULL;
    wchar_t final[LONGEST_PATH];
    bool is_known = GetFinalPathNameByHandleW(file, final, LONGEST_PATH, VOLUME_NAME_DOS) > 0;
    CloseHandle(file);
    char *resolved = is_known ? from_system_path(final) : full_path(path);
    size_t length = strlen(resolved);
    if (length > path_root_length(resolved) && resolved[length - 1] == '/')
        resolved[length - 1] = '\0';
    return resolved;
}

char *path_of_program(void) {
    wchar_t path[LONGEST_PATH];
    bool is_known = succeeded(GetModuleFileNameW(NULL, path, LONGEST_PATH) > 0);
    return is_known ? from_system_path(path) : NULL;
}

char *usual_user_data(void) {
    wchar_t *wide = NULL;
    bool is_known = SUCCEEDED(SHGetKnownFolderPath(&FOLDERID_RoamingAppData, 0, NULL, &wide));
    char *path = is_known ? from_system_path(wide) : memory_copy_text(".");
    CoTaskMemFree(wide);
    return path;
}
