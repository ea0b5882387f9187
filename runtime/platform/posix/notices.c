#include "base/map.h"
#include "base/memory.h"
#include "platform/platform.h"

#include <sys/inotify.h>
#include <unistd.h>

enum { EVENTS = IN_MODIFY | IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_ONLYDIR };

struct Notices {
    int inotify; /* negative if the system has none to spare */
    Map folders; /* watch descriptor to path */
};

Notices *notices_create(void) {
    Notices *notices = memory_zeroed(1, sizeof *notices);
    notices->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    return notices;
}

void notices_add_folder(Notices *notices, const char *folder) {
    int descriptor = inotify_add_watch(notices->inotify, folder, EVENTS);
    if (descriptor < 0) return;
    MapSlot *slot = map_insert(&notices->folders, descriptor);
    free(slot->pointer);
    slot->pointer = memory_copy_text(folder);
}

static NoticeKind kind_of(uint32_t mask) {
    if (mask & IN_MODIFY) return NOTICE_WRITING;
    if (mask & IN_CREATE && !(mask & IN_ISDIR)) return NOTICE_CREATED;
    return mask & (IN_DELETE | IN_MOVED_FROM) ? NOTICE_REMOVED : NOTICE_CHANGED;
}

static void take_event(Notices *notices, const struct inotify_event *event, NoticeVisitor *visit,
                       void *context) {
    char *folder = event->wd > 0 ? map_get(&notices->folders, event->wd) : NULL;
    if (folder && event->mask & IN_IGNORED) {
        map_remove(&notices->folders, event->wd);
        free(folder);
    } else if (folder && event->len) {
        visit(context, folder, event->name, kind_of(event->mask));
    }
}

void notices_take(Notices *notices, NoticeVisitor *visit, void *context) {
    _Alignas(struct inotify_event) char bytes[16384];
    for (ssize_t size; (size = read(notices->inotify, bytes, sizeof bytes)) > 0;) {
        for (const char *next = bytes; next < bytes + size;) {
            const struct inotify_event *event = (const void *)next;
            take_event(notices, event, visit, context);
            next += sizeof *event + event->len;
        }
    }
}

void notices_destroy(Notices *notices) {
    if (notices->inotify >= 0) close(notices->inotify);
    for (size_t i = 0; i < notices->folders.capacity; i++)
        free(notices->folders.slots[i].pointer);
    map_free(&notices->folders);
    free(notices);
}
