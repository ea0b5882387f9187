#include "timeline/user_folder.h"

#include "base/disk.h"
#include "timeline/envelope.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void append_data_home(Buffer *path) {
    const char *data_home = getenv("XDG_DATA_HOME");
    if (data_home && data_home[0]) {
        buffer_append_text(path, data_home);
        return;
    }
    const char *home = getenv("HOME");
    buffer_printf(path, "%s/.local/share", home ? home : ".");
}

void user_folder_open(UserFolder *folder, const char *game_id) {
    Buffer path = {0};
    append_data_home(&path);
    buffer_append_text(&path, "/troupe/");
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
    bool removed = unlink(path.bytes) == 0;
    buffer_free(&path);
    return removed;
}

UserFiles user_folder_list(const UserFolder *folder) {
    UserFiles files = {0};
    array_each (file, &folder->files)
        array_push(&files,
                   (UserFile){.name = memory_copy_text(file->name), .written = file->written});
    DIR *listing = folder->path ? opendir(folder->path) : NULL;
    if (!listing) return files;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        struct stat status;
        if (fstatat(dirfd(listing), entry->d_name, &status, 0) != 0 || !S_ISREG(status.st_mode))
            continue;
        int64_t written = status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec;
        array_push(&files, (UserFile){.name = memory_copy_text(entry->d_name), .written = written});
    }
    closedir(listing);
    return files;
}
