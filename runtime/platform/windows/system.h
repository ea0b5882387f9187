/* What the files for Windows share. They use only the wide calls, so no code page matters. */
#pragma once
#define WIN32_LEAN_AND_MEAN
#include "base/memory.h"
#include "platform/backend.h"

#include <windows.h>

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

/* The caller frees what these three give. */
wchar_t *to_wide(const char *text);
char *from_wide(const wchar_t *text, size_t length);
wchar_t *to_system_path(const char *path); /* absolute, in the form that may have any length */

HANDLE open_path(const char *path, DWORD access, DWORD sharing, DWORD creation, DWORD flags);
bool succeeded(BOOL result); /* if not, it puts the system's last error in errno */
/* Virus scanners and indexers hold files for a moment. After a failure that may be their doing,
 * this waits and is true, until the moment since `began` has passed. */
bool is_worth_retrying(double began);
