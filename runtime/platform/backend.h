/* What each system supplies for the files that all share. Nothing outside includes this. */
#pragma once
#include "platform/platform.h"

enum { SECONDS_TO_QUIT = 5 };

bool disk_make_folder(const char *path);
DiskLock *disk_try_lock(const char *path); /* EAGAIN while another process holds it */
