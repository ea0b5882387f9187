/* What each system supplies for the files that all share. Nothing outside includes this. */
#pragma once
#include "platform/platform.h"

enum { SECONDS_TO_QUIT = 5 };

/* The leading dot keeps the game's readers and the watcher away from it. */
#define TEMPORARY_NAME ".troupe-%d.tmp"
#define CRASH_TEXT "troupe: error: the program crashed, which is a fault in Troupe itself\n"

char *usual_user_data(void);
bool disk_make_folder(const char *path);
DiskLock *disk_try_lock(const char *path); /* EAGAIN while another process holds it */
FILE *disk_open_temporary(void);           /* for reading and writing; closing removes it */
