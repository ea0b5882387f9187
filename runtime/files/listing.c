#include "files/listing.h"

#include "base/text.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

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

static int type_of(DIR *folder, const struct dirent *entry) {
    struct stat status;
    if (entry->d_type == DT_UNKNOWN &&
        fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
        return IFTODT(status.st_mode);
    return entry->d_type;
}

void listing_read_disk(Listing *listing, const char *folder) {
    DIR *stream = opendir(folder);
    if (!stream) return;
    for (const struct dirent *entry = readdir(stream); entry; entry = readdir(stream)) {
        int type = type_of(stream, entry);
        if (type == DT_REG) listing_add(listing, entry->d_name, ENTRY_FILE);
        if (type == DT_DIR) listing_add(listing, entry->d_name, ENTRY_FOLDER);
        if (type == DT_LNK) listing_add(listing, entry->d_name, ENTRY_LINK);
    }
    closedir(stream);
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
