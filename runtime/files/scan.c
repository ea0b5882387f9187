#include "files/scan.h"

#include "base/array.h"
#include "base/geometry.h"
#include "base/hash.h"
#include "base/map.h"
#include "files/listing.h"
#include "platform/platform.h"

#include <string.h>

/* In seconds. */
#define LONGEST_SLICE 0.001
#define SHORTEST_REST_AFTER_ROUND 0.25
#define LONGEST_REST_AFTER_ROUND 1.0
#define SETTLING_TIME 0.1

/* Seconds of rest for each second of work. */
enum { REST_AFTER_SLICE = 10, REST_AFTER_ROUND = 100 };
enum { STATE_ABSENT = 0, STATE_FOLDER = 2 }; /* a file's is odd */

typedef struct {
    char *path;
    bool is_listed;
    uint64_t accepted, latest; /* states */
    double settled_at;         /* when to look again, while those differ */
} Entry;

struct Scan {
    ARRAY(Entry) entries;
    Map entry_by_path; /* the path's hash to 1 + its index */
    ARRAY(size_t) unsettled;
    size_t next;
    double rest_until, work_in_round;
};

static uint64_t key_of(const char *path) {
    return hash_bytes(path, strlen(path), 0) | 1;
}

static uint64_t state_of(const char *path) {
    DiskStatus status = disk_status(path);
    if (status.kind == DISK_ABSENT) return STATE_ABSENT;
    return status.kind == DISK_FOLDER ? STATE_FOLDER : status.version | 1;
}

static void accept(Entry *entry) {
    entry->accepted = entry->latest = state_of(entry->path);
}

/* A new one starts out absent. */
static Entry *entry_for(Scan *scan, const char *path) {
    MapSlot *slot = map_insert(&scan->entry_by_path, key_of(path));
    if (!slot->number) {
        array_push(&scan->entries, (Entry){.path = memory_copy_text(path)});
        slot->number = scan->entries.count;
    }
    return &scan->entries.items[slot->number - 1];
}

static void add_children(Scan *scan, const char *folder, bool are_accepted) {
    Listing listing = {0};
    listing_read_disk(&listing, folder);
    Buffer path = {0};
    array_each (child, &listing) {
        buffer_truncate(&path, 0);
        buffer_printf(&path, "%s/%s", folder, child->name);
        Entry *entry = entry_for(scan, path.bytes);
        if (are_accepted) accept(entry);
    }
    buffer_free(&path);
    listing_free(&listing);
}

Scan *scan_create(void) {
    return memory_zeroed(1, sizeof(Scan));
}

bool scan_add_folder(Scan *scan, const char *folder) {
    Entry *entry = entry_for(scan, folder);
    if (entry->is_listed) return false;
    entry->is_listed = true;
    accept(entry);
    add_children(scan, folder, true);
    return true;
}

void scan_accept(Scan *scan, const char *path) {
    const MapSlot *slot = map_find(&scan->entry_by_path, key_of(path));
    if (slot)
        accept(&scan->entries.items[slot->number - 1]);
    else if (disk_has(path))
        accept(entry_for(scan, path));
}

static void look_at(Scan *scan, size_t index) {
    Entry *entry = &scan->entries.items[index];
    if (entry->latest != entry->accepted) return;
    entry->latest = state_of(entry->path);
    if (entry->latest != entry->accepted) {
        entry->settled_at = clock_seconds() + SETTLING_TIME;
        array_push(&scan->unsettled, index);
    }
    if (entry->is_listed && entry->latest == STATE_FOLDER) add_children(scan, entry->path, false);
}

/* A file that is still being written differs from one look to the next. */
static void settle(Entry *entry, double now, ScanVisitor *visit, void *context) {
    if (now < entry->settled_at || entry->latest == entry->accepted) return;
    uint64_t state = state_of(entry->path);
    if (state == entry->latest) {
        entry->accepted = state;
        visit(context, entry->path);
    }
    entry->latest = state;
    entry->settled_at = now + SETTLING_TIME;
}

static void settle_all(Scan *scan, double now, ScanVisitor *visit, void *context) {
    size_t kept = 0;
    array_each (index, &scan->unsettled) {
        Entry *entry = &scan->entries.items[*index];
        settle(entry, now, visit, context);
        if (entry->latest != entry->accepted) scan->unsettled.items[kept++] = *index;
    }
    scan->unsettled.count = kept;
}

void scan_continue(Scan *scan, ScanVisitor *visit, void *context) {
    double start = clock_seconds();
    settle_all(scan, start, visit, context);
    if (start < scan->rest_until) return;
    double now = start;
    for (; scan->next < scan->entries.count && now - start < LONGEST_SLICE; now = clock_seconds())
        look_at(scan, scan->next++);
    scan->work_in_round += now - start;
    double rest = (now - start) * REST_AFTER_SLICE;
    if (scan->next == scan->entries.count) {
        rest = greater(scan->work_in_round * REST_AFTER_ROUND, SHORTEST_REST_AFTER_ROUND);
        scan->next = 0;
        scan->work_in_round = 0;
    }
    scan->rest_until = now + lesser(rest, LONGEST_REST_AFTER_ROUND);
}

void scan_destroy(Scan *scan) {
    array_each (entry, &scan->entries)
        free(entry->path);
    array_free(&scan->entries);
    array_free(&scan->unsettled);
    map_free(&scan->entry_by_path);
    free(scan);
}
