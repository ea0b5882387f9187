/* The scan finds every change. The system's notices make most known sooner, and tell when a writer
 * has closed a file, which keeps half-written ones from being read. */
#include "session/watch.h"

#include "files/scan.h"
#include "platform/platform.h"

#include <string.h>

/* In seconds. Files saved together are taken in together, once all is quiet. A missing file gets
 * longer, as an editor that keeps a backup moves the old one away first. */
#define QUIET_TIME 0.008
#define MISSING_TIME 0.06
#define LONGEST_WAIT_FOR_QUIET 0.5
#define LONGEST_OPEN_WRITE 10.0

typedef struct {
    char *path;
    double ready_at;
} Change;

struct Watch {
    Session *session;
    Scan *scan;
    Notices *notices;
    ARRAY(Change) changes;
    Map change_by_path; /* the path's hash to 1 + its index */
    double first_event, last_event;
    uint32_t level_version, reload_count; /* when the folders were last listed */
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

static void watch_folders(Watch *watch, bool look_again) {
    FolderList folders = {0};
    files_folders(watch->session->content->files, &folders);
    array_each (folder, &folders) {
        notices_add_folder(watch->notices, *folder);
        /* Files may have been put in a new folder before it was watched. */
        if (scan_add_folder(watch->scan, *folder) && look_again)
            note_change(watch, *folder, QUIET_TIME);
        free(*folder);
    }
    array_free(&folders);
    watch->level_version = watch->session->world->level_version;
    watch->reload_count = watch->session->reload_count;
}

Watch *watch_create(Session *session) {
    Watch *watch = memory_zeroed(1, sizeof *watch);
    *watch = (Watch){.session = session, .scan = scan_create(), .notices = notices_create()};
    watch_folders(watch, false);
    return watch;
}

static void take_notice(void *watch, const char *folder, const char *name, NoticeKind kind) {
    static const double DELAYS[] = {
        [NOTICE_WRITING] = LONGEST_OPEN_WRITE,
        [NOTICE_CREATED] = LONGEST_WAIT_FOR_QUIET,
        [NOTICE_CHANGED] = 0,
        [NOTICE_REMOVED] = MISSING_TIME,
    };
    if (*name == '.') return;
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", folder, name);
    note_change(watch, buffer_text(&path), DELAYS[kind]);
    buffer_free(&path);
}

static void take_scanned(void *context, const char *path) {
    Watch *watch = context;
    if (!map_find(&watch->change_by_path, key_of(path))) note_change(watch, path, 0);
}

static void take_ready(Watch *watch, double now, FolderList *ready) {
    size_t kept = 0;
    map_free(&watch->change_by_path);
    array_each (change, &watch->changes) {
        if (change->ready_at <= now) {
            scan_accept(watch->scan, change->path);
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
    /* A level, or a mod that was turned on, may use folders that nothing had needed before. */
    if (watch->level_version != watch->session->world->level_version ||
        watch->reload_count != watch->session->reload_count)
        watch_folders(watch, false);
    notices_take(watch->notices, take_notice, watch);
    scan_continue(watch->scan, take_scanned, watch);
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
    scan_destroy(watch->scan);
    notices_destroy(watch->notices);
    array_each (change, &watch->changes)
        free(change->path);
    array_free(&watch->changes);
    map_free(&watch->change_by_path);
    free(watch);
}
