#include "files/scan.h"

#include "base/array.h"
#include "base/hash.h"
#include "base/map.h"
#include "files/listing.h"
#include "platform/platform.h"

#include <string.h>

/* In seconds. */
#define SHORTEST_ROUND 0.1
#define LONGEST_SLICE 0.0005

enum { REST_FOR_EACH_SECOND_OF_WORK = 100 };
enum { STATE_ABSENT = 0, STATE_FOLDER = 2 }; /* a file's is odd */

typedef struct {
    char *path;
    bool is_listed;
    uint64_t accepted, latest; /* states */
} Entry;

struct Scan {
    ARRAY(Entry) entries;
    Map entry_by_path; /* the path's hash to 1 + its index */
    size_t next;
    double rest_until, round_began;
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

/* A file that is still being written differs from one look to the next. */
static void look_at(Scan *scan, Entry *entry, ScanVisitor *visit, void *context) {
    uint64_t state = state_of(entry->path);
    if (state != entry->accepted && state == entry->latest) {
        entry->accepted = state;
        visit(context, entry->path);
    }
    entry->latest = state;
    if (entry->is_listed && state == STATE_FOLDER) add_children(scan, entry->path, false);
}

void scan_continue(Scan *scan, ScanVisitor *visit, void *context) {
    double start = clock_seconds();
    if (start < scan->rest_until) return;
    if (scan->next == 0) scan->round_began = start;
    double now = start;
    while (scan->next < scan->entries.count && now - start < LONGEST_SLICE) {
        look_at(scan, &scan->entries.items[scan->next++], visit, context);
        now = clock_seconds();
    }
    /* The cap is for a slice that the system interrupted, which says nothing about the disk. */
    double rest = (now - start) * REST_FOR_EACH_SECOND_OF_WORK;
    scan->rest_until = now + (rest < SHORTEST_ROUND ? rest : SHORTEST_ROUND);
    if (scan->next < scan->entries.count) return;
    scan->next = 0;
    if (scan->rest_until < scan->round_began + SHORTEST_ROUND)
        scan->rest_until = scan->round_began + SHORTEST_ROUND;
}

void scan_destroy(Scan *scan) {
    array_each (entry, &scan->entries)
        free(entry->path);
    array_free(&scan->entries);
    map_free(&scan->entry_by_path);
    free(scan);
}
