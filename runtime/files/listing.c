#include "files/listing.h"

#include "base/text.h"
#include "platform/platform.h"

#include <string.h>

static bool is_ignored(const char *name) {
    static const char *const ENDINGS[] = {"~",    "#",    ".bak",     ".orig",    ".rej",
                                          ".swp", ".tmp", "__MACOSX", "Thumbs.db"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++)
        if (text_ends_with(name, ENDINGS[i])) return true;
    return *name == '.' || !*name;
}

void listing_add(Listing *listing, const char *name, EntryKind kind) {
    if (!is_ignored(name)) array_push(listing, (ListingEntry){memory_copy_text(name), kind});
}

static void add_from_disk(void *listing, const char *name, DiskKind kind) {
    if (kind == DISK_FILE) listing_add(listing, name, ENTRY_FILE);
    if (kind == DISK_FOLDER) listing_add(listing, name, ENTRY_FOLDER);
    if (kind == DISK_LINK) listing_add(listing, name, ENTRY_LINK);
}

void listing_read_disk(Listing *listing, const char *folder) {
    disk_list(folder, add_from_disk, listing);
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const ListingEntry *)a)->name, ((const ListingEntry *)b)->name);
}

void listing_sort(Listing *listing) {
    array_sort(listing, compare_entries);
}

void listing_free(Listing *listing) {
    array_each (entry, listing)
        free(entry->name);
    array_free(listing);
}
