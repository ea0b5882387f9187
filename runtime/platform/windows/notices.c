/* Only the outermost folders are opened, each with all that is under it, since Windows lets nobody
 * rename a folder while another inside it is open. */
#include "platform/windows/system.h"

#include "base/array.h"
#include "base/map.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>

enum {
    CHANGES = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME | FILE_NOTIFY_CHANGE_SIZE |
              FILE_NOTIFY_CHANGE_LAST_WRITE,
};

typedef struct {
    char *path;
    HANDLE folder;
    OVERLAPPED request;
    DWORD records[8192];
} Root;

struct Notices {
    ARRAY(Root *) roots;
    Map folders;           /* the keys of the paths that were added */
    ARRAY(char *) written; /* files that a writer may still have open */
};

typedef struct {
    NoticeVisitor *visit;
    void *context;
} Listener;

Notices *notices_create(void) {
    return memory_zeroed(1, sizeof(Notices));
}

static bool ask_for_changes(Root *root) {
    return ReadDirectoryChangesW(root->folder, root->records, sizeof root->records, true, CHANGES,
                                 NULL, &root->request, NULL);
}

static void close_root(Root *root) {
    DWORD size;
    if (CancelIo(root->folder)) GetOverlappedResult(root->folder, &root->request, &size, true);
    CloseHandle(root->folder);
    free(root->path);
    free(root);
}

static bool is_within(const char *path, const char *folder) {
    return text_starts_with(path, folder) && strchr("/", path[strlen(folder)]);
}

void notices_add_folder(Notices *notices, const char *folder) {
    map_insert(&notices->folders, text_key(folder, strlen(folder)));
    array_each (root, &notices->roots)
        if (is_within(folder, (*root)->path)) return;
    HANDLE handle = open_path(folder, FILE_LIST_DIRECTORY, SHARE_ALL, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OVERLAPPED);
    if (handle == INVALID_HANDLE_VALUE) return;
    Root *root = memory_zeroed(1, sizeof *root);
    root->path = memory_copy_text(folder);
    root->folder = handle;
    if (ask_for_changes(root))
        array_push(&notices->roots, root);
    else
        close_root(root);
}

/* False if its folder is not one that was added. */
static bool tell(const Notices *notices, Listener listener, const char *path, NoticeKind kind) {
    char *folder = path_folder(path);
    bool is_wanted = map_find(&notices->folders, text_key(folder, strlen(folder))) != NULL;
    if (is_wanted) listener.visit(listener.context, folder, path_name(path), kind);
    free(folder);
    return is_wanted;
}

/* A folder counts as modified with each change in it, which is no news. */
static void take_change(Notices *notices, Listener listener, const char *path, DWORD action) {
    if (action == FILE_ACTION_REMOVED || action == FILE_ACTION_RENAMED_OLD_NAME)
        tell(notices, listener, path, NOTICE_REMOVED);
    else if (!disk_is_file(path) && action != FILE_ACTION_MODIFIED)
        tell(notices, listener, path, NOTICE_CHANGED);
    else if (disk_is_file(path) && tell(notices, listener, path, NOTICE_WRITING))
        array_push(&notices->written, memory_copy_text(path));
}

static void take_records(Notices *notices, Listener listener, const Root *root) {
    const FILE_NOTIFY_INFORMATION *record = (const void *)root->records;
    for (;; record = (const void *)((const char *)record + record->NextEntryOffset)) {
        char *relative = from_wide(record->FileName, record->FileNameLength / sizeof(wchar_t));
        Buffer path = {0};
        buffer_printf(&path, "%s/%s", root->path, relative);
        path_adopt(path.bytes);
        take_change(notices, listener, path.bytes, record->Action);
        buffer_free(&path);
        free(relative);
        if (!record->NextEntryOffset) return;
    }
}

/* False once the folder is gone. */
static bool take_from_root(Notices *notices, Listener listener, Root *root) {
    while (HasOverlappedIoCompleted(&root->request)) {
        DWORD size = 0;
        bool worked = GetOverlappedResult(root->folder, &root->request, &size, false);
        if (!worked && GetLastError() != ERROR_NOTIFY_ENUM_DIR) return false;
        if (worked && size) take_records(notices, listener, root);
        if (!ask_for_changes(root)) return false;
    }
    return true;
}

/* Nothing tells when a writer closes a file, but until then it cannot be opened like this. */
static bool has_writer(const char *path) {
    HANDLE file =
        open_path(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, OPEN_EXISTING, 0);
    if (file == INVALID_HANDLE_VALUE) return errno == EBUSY;
    CloseHandle(file);
    return false;
}

static void tell_of_closed_files(Notices *notices, Listener listener) {
    for (size_t i = notices->written.count; i-- > 0;) {
        char *path = notices->written.items[i];
        if (has_writer(path)) continue;
        tell(notices, listener, path, disk_has(path) ? NOTICE_CHANGED : NOTICE_REMOVED);
        notices->written.items[i] = array_pop(&notices->written);
        free(path);
    }
}

void notices_take(Notices *notices, NoticeVisitor *visit, void *context) {
    Listener listener = {visit, context};
    /* First, so that an editor that opens a file twice to save it has a frame to do so. */
    tell_of_closed_files(notices, listener);
    for (size_t i = notices->roots.count; i-- > 0;) {
        Root *root = notices->roots.items[i];
        if (take_from_root(notices, listener, root)) continue;
        notices->roots.items[i] = array_pop(&notices->roots);
        close_root(root);
    }
}

void notices_destroy(Notices *notices) {
    array_each (root, &notices->roots)
        close_root(*root);
    array_each (path, &notices->written)
        free(*path);
    array_free(&notices->roots);
    array_free(&notices->written);
    map_free(&notices->folders);
    free(notices);
}
