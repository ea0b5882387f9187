/* Where one game's settings and slots are kept: $XDG_DATA_HOME/troupe/GAME, or only memory, for
 * tests and replays. Names are plain file names. Failures leave their cause in errno. */
#pragma once
#include "base/diagnostics.h"
#include "platform/platform.h"

typedef struct {
    char *name;
    Buffer bytes;    /* empty in a listing */
    int64_t written; /* nanoseconds since 1970 */
} UserFile;

typedef ARRAY(UserFile) UserFiles;

/* All zero is an empty one in memory. */
typedef struct {
    char *path; /* NULL: in memory */
    UserFiles files;
    int64_t writes;
} UserFolder;

void user_folder_open(UserFolder *folder, const char *game_id); /* creates nothing yet */
void user_folder_free(UserFolder *folder);
/* For diagnostics. It leaves errno alone. */
Source user_folder_source(const UserFolder *folder, const char *name, Names *names);

bool user_folder_read(const UserFolder *folder, const char *name, Buffer *bytes);
bool user_folder_write(UserFolder *folder, const char *name, const Buffer *bytes); /* atomic */
bool user_folder_remove(UserFolder *folder, const char *name);
/* Keeps other running copies of the game waiting. NULL in memory, or if the system has no locks. */
DiskLock *user_folder_lock(const UserFolder *folder);
UserFiles user_folder_list(const UserFolder *folder);
void user_files_free(UserFiles *files);
