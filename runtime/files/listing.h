/* The names in one folder, on disk or in a zip. */
#pragma once
#include "base/array.h"
#include "base/buffer.h"

typedef enum { ENTRY_FILE, ENTRY_FOLDER, ENTRY_LINK } EntryKind;

typedef struct {
    char *name;
    EntryKind kind;
} ListingEntry;

typedef ARRAY(ListingEntry) Listing;

/* Leaves out hidden files, and what editors and archivers leave behind. */
void listing_add(Listing *listing, const char *name, EntryKind kind);
void listing_read_disk(Listing *listing, const char *folder); /* a missing folder is empty */
void listing_sort(Listing *listing);
void listing_free(Listing *listing);
