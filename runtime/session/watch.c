#include "session/watch.h"

#include "base/clock.h"

#include <errno.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

/* In seconds. Files saved together are taken in together, once all is quiet. A missing file gets
 * longer, as an editor that keeps a backup moves the old one away first. */
#define QUIET_TIME 0.008
#define MISSING_TIME 0.06
#define LONGEST_WAIT_FOR_QUIET 0.5
#define LONGEST_OPEN_WRITE 10.0
#define ROOT_CHECK_PERIOD 0.25

enum { EVENTS = IN_MODIFY | IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_ONLYDIR };

typedef struct {
    char *path;
    double ready_at;
} Change;

struct Watch {
    Session *session;
    int inotify;
    Map folders; /* watch descriptor to path */
    ARRAY(Change) changes;
    Map change_by_path; /* the path's hash to 1 + its index */
    double first_event, last_event, next_root_check;
    uint32_t level_version;
};

static uint64_t key_of(const char *path) {
    return hash_bytes(path, strlen(path), 0) | 1;
}

static void note_change(Watch *watch, const char *path, double delay) {
    watch->last_event = clock_seconds();
    if (!watch->changes.count) watch->first_event = watch->last_event;
    MapSlot *slot = map_insert(&watch->change_by_path, key_of(path));
    if (!slot->number) {
        array_push(&watch->changes, (Change){.path = memory_copy_text(path)});
        slot->number = watch->changes.count;
    }
    watch->changes.items[slot->number - 1].ready_at = watch->last_event + delay;
}

static void watch_folder(Watch *watch, char *path, bool look_again) {
    int descriptor = inotify_add_watch(watch->inotify, path, EVENTS);
    if (descriptor < 0 && errno == ENOSPC)
        report_warning(&watch->session->diagnostics, NO_SOURCE,
                       "some edits will not reload: raise fs.inotify.max_user_watches");
    if (descriptor < 0) {
        free(path);
        return;
    }
    MapSlot *slot = map_insert(&watch->folders, descriptor);
    /* Files may have been put in a new folder before it was watched. */
    if (!slot->pointer && look_again) note_change(watch, path, QUIET_TIME);
    free(slot->pointer);
    slot->pointer = path;
}

static void watch_folders(Watch *watch, bool look_again) {
    Files *files = watch->session->content->files;
    FolderList folders = {0};
    files_folders(files, &folders);
    array_each (folder, &folders)
        watch_folder(watch, *folder, look_again);
    array_free(&folders);
    watch->level_version = watch->session->world->level_version;
}

/* A package's own folder may be removed and made anew, as by a build script. No watched folder
 * holds it, so no event would tell. */
static void watch_roots_again(Watch *watch) {
    if (clock_seconds() < watch->next_root_check) return;
    watch->next_root_check = clock_seconds() + ROOT_CHECK_PERIOD;
    const Files *files = watch->session->content->files;
    for (size_t layer = LAYER_GAME; layer < files_package_count(files); layer++) {
        const char *folder = files_package(files, layer)->folder;
        if (folder) watch_folder(watch, memory_copy_text(folder), true);
    }
}

Watch *watch_create(Session *session) {
    int inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (inotify < 0) {
        report_warning(&session->diagnostics, NO_SOURCE, "edits will not reload: %s",
                       strerror(errno));
        return NULL;
    }
    Watch *watch = memory_zeroed(1, sizeof *watch);
    watch->session = session;
    watch->inotify = inotify;
    watch_folders(watch, false);
    return watch;
}

static double delay_after(uint32_t mask) {
    if (mask & IN_MODIFY) return LONGEST_OPEN_WRITE;
    /* A new file is written and closed next, unless it is a link. */
    if (mask & IN_CREATE && !(mask & IN_ISDIR)) return LONGEST_WAIT_FOR_QUIET;
    return mask & (IN_DELETE | IN_MOVED_FROM) ? MISSING_TIME : 0;
}

static void take_event(Watch *watch, const struct inotify_event *event) {
    if (event->mask & IN_Q_OVERFLOW) {
        for (size_t i = 0; i < watch->folders.capacity; i++)
            if (watch->folders.slots[i].key) note_change(watch, watch->folders.slots[i].pointer, 0);
        return;
    }
    char *folder = map_get(&watch->folders, event->wd);
    if (event->mask & IN_IGNORED) {
        map_remove(&watch->folders, event->wd);
        free(folder);
        return;
    }
    if (!folder || !event->len || event->name[0] == '.') return;
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", folder, event->name);
    note_change(watch, buffer_text(&path), delay_after(event->mask));
    buffer_free(&path);
}

static void read_events(Watch *watch) {
    _Alignas(struct inotify_event) char bytes[16384];
    for (ssize_t size; (size = read(watch->inotify, bytes, sizeof bytes)) > 0;) {
        for (const char *next = bytes; next < bytes + size;) {
            const struct inotify_event *event = (const void *)next;
            take_event(watch, event);
            next += sizeof *event + event->len;
        }
    }
}

static void take_ready(Watch *watch, double now, FolderList *ready) {
    size_t kept = 0;
    map_free(&watch->change_by_path);
    array_each (change, &watch->changes) {
        if (change->ready_at <= now) {
            array_push(ready, change->path);
            continue;
        }
        watch->changes.items[kept++] = *change;
        map_insert(&watch->change_by_path, key_of(change->path))->number = kept;
    }
    watch->changes.count = kept;
    watch->first_event = now;
}

void watch_poll(Watch *watch) {
    /* A level may use files in folders that nothing had needed before. */
    if (watch->level_version != watch->session->world->level_version) watch_folders(watch, false);
    watch_roots_again(watch);
    read_events(watch);
    if (!watch->changes.count) return;
    double now = clock_seconds();
    if (now - watch->last_event < QUIET_TIME && now - watch->first_event < LONGEST_WAIT_FOR_QUIET)
        return;
    FolderList ready = {0};
    take_ready(watch, now, &ready);
    if (ready.count) {
        session_reload(watch->session, (const char *const *)ready.items, ready.count);
        watch_folders(watch, true);
    }
    array_each (path, &ready)
        free(*path);
    array_free(&ready);
}

void watch_destroy(Watch *watch) {
    if (!watch) return;
    close(watch->inotify);
    for (size_t i = 0; i < watch->folders.capacity; i++)
        free(watch->folders.slots[i].pointer);
    array_each (change, &watch->changes)
        free(change->path);
    array_free(&watch->changes);
    map_free(&watch->folders);
    map_free(&watch->change_by_path);
    free(watch);
}
