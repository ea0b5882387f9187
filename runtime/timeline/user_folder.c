#include "timeline/user_folder.h"

#include "timeline/envelope.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

void user_folder_open(UserFolder *folder, const char *game_id) {
    Buffer path = {0};
    char *user_data = path_of_user_data();
    buffer_printf(&path, "%s/troupe/", user_data);
    free(user_data);
    /* Whatever a game calls itself, that makes one plain folder name. */
    for (const unsigned char *c = (const unsigned char *)game_id; *c; c++) {
        bool is_plain = isalnum(*c) || *c == '-' || *c == '_' || *c >= 0x80;
        buffer_printf(&path, is_plain ? "%c" : "%%%02X", *c);
    }
    folder->path = path.bytes;
}

void user_files_free(UserFiles *files) {
    array_each (file, files) {
        free(file->name);
        buffer_free(&file->bytes);
    }
    array_free(files);
}

void user_folder_free(UserFolder *folder) {
    free(folder->path);
    user_files_free(&folder->files);
    *folder = (UserFolder){0};
}

static void append_path(const UserFolder *folder, const char *name, Buffer *path) {
    if (folder->path) buffer_printf(path, "%s/", folder->path);
    buffer_append_text(path, name);
}

Source user_folder_source(const UserFolder *folder, const char *name, Names *names) {
    int cause = errno;
    Buffer path = {0};
    append_path(folder, name, &path);
    Source source = {names_intern(names, buffer_text(&path)), 0};
    buffer_free(&path);
    errno = cause;
    return source;
}

static UserFile *find_in_memory(const UserFolder *folder, const char *name) {
    array_each (file, &folder->files)
        if (strcmp(file->name, name) == 0) return file;
    errno = ENOENT;
    return NULL;
}

bool user_folder_read(const UserFolder *folder, const char *name, Buffer *bytes) {
    if (!folder->path) {
        const UserFile *file = find_in_memory(folder, name);
        if (file) buffer_append(bytes, file->bytes.bytes, file->bytes.size);
        return file != NULL;
    }
    Buffer path = {0};
    append_path(folder, name, &path);
    bool was_read = disk_read(path.bytes, ENVELOPE_MAX_SIZE, bytes);
    buffer_free(&path);
    return was_read;
}

bool user_folder_write(UserFolder *folder, const char *name, const Buffer *bytes) {
    if (!folder->path) {
        user_folder_remove(folder, name);
        UserFile file = {.name = memory_copy_text(name), .written = ++folder->writes};
        buffer_append(&file.bytes, bytes->bytes, bytes->size);
        array_push(&folder->files, file);
        return true;
    }
    Buffer path = {0};
    append_path(folder, name, &path);
    bool written =
        disk_make_folders(folder->path) && disk_write(path.bytes, bytes->bytes, bytes->size);
    buffer_free(&path);
    return written;
}

bool user_folder_remove(UserFolder *folder, const char *name) {
    if (!folder->path) {
        UserFile *file = find_in_memory(folder, name);
        if (!file) return false;
        free(file->name);
        buffer_free(&file->bytes);
        *file = array_pop(&folder->files);
        return true;
    }
    Buffer path = {0};
    append_path(folder, name, &path);
    bool removed = disk_remove(path.bytes);
    buffer_free(&path);
    return removed;
}

DiskLock *user_folder_lock(const UserFolder *folder) {
    enum { LONGEST_WAIT_SECONDS = 2 };
    if (!folder->path || !disk_make_folders(folder->path)) return NULL;
    Buffer path = {0};
    append_path(folder, "lock", &path);
    DiskLock *lock = disk_lock(path.bytes, LONGEST_WAIT_SECONDS);
    buffer_free(&path);
    return lock;
}

typedef struct {
    const UserFolder *folder;
    UserFiles *files;
} Gathering;

static void gather_file(void *context, const char *name, DiskKind kind) {
    (void)kind;
    const Gathering *gathering = context;
    Buffer path = {0};
    append_path(gathering->folder, name, &path);
    DiskStatus status = disk_status(path.bytes);
    if (status.kind == DISK_FILE)
        array_push(gathering->files,
                   (UserFile){.name = memory_copy_text(name), .written = status.written});
    buffer_free(&path);
}

UserFiles user_folder_list(const UserFolder *folder) {
    UserFiles files = {0};
    array_each (file, &folder->files)
        array_push(&files,
                   (UserFile){.name = memory_copy_text(file->name), .written = file->written});
    if (folder->path) disk_list(folder->path, gather_file, &(Gathering){folder, &files});
    return files;
}
