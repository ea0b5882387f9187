#include "files/archive.h"

#include "files/files.h"

#include <string.h>
#include <zip.h>

typedef struct {
    char *path; /* "/a/b.lua", or "/a/" for a folder */
    zip_uint64_t index, size;
    bool is_link;
} Entry;

struct Archive {
    Buffer bytes;
    zip_t *zip;
    ARRAY(Entry) entries; /* by path, so that what a folder holds is in one stretch */
    size_t references;
};

/* Archivers spell paths with backslashes, doubled slashes or "./" in front. */
static bool spell_plainly(const char *name, Buffer *path, Buffer *why) {
    bool leads_outside = strspn(name, "/\\") > 0;
    int depth = 0;
    for (const char *part = name; *part;) {
        size_t length = strcspn(part, "/\\");
        bool is_dots = strspn(part, ".") == length;
        leads_outside = leads_outside || (is_dots && length == 2);
        if (!is_dots || length > 1) {
            buffer_printf(path, "/%.*s", (int)length, part);
            depth++;
        }
        part += length;
        if (*part && !*++part) buffer_append_text(path, "/");
    }
    if (leads_outside)
        buffer_printf(why, "an entry's path leads outside it: %s", name);
    else if (depth > FOLDER_MAX_DEPTH)
        buffer_printf(why, "its folders are nested more than %d deep", FOLDER_MAX_DEPTH);
    return !leads_outside && depth <= FOLDER_MAX_DEPTH;
}

static bool is_link(zip_t *zip, zip_uint64_t index) {
    enum { UNIX_KIND_SHIFT = 28, UNIX_LINK = 012 };
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(zip, index, 0, &system, &attributes);
    return system == ZIP_OPSYS_UNIX && attributes >> UNIX_KIND_SHIFT == UNIX_LINK;
}

static bool is_readable(const zip_stat_t *status, Buffer *why) {
    bool is_ordinary = status->comp_method == ZIP_CM_STORE || status->comp_method == ZIP_CM_DEFLATE;
    if (!is_ordinary || status->encryption_method != ZIP_EM_NONE)
        buffer_append_text(why, "it is encrypted or compressed in an unusual way; zip it again "
                                "with the ordinary method, Deflate");
    else if (status->size > FILE_MAX_SIZE)
        buffer_printf(why, "'%s' inflates past the limit of %d MiB for one file", status->name,
                      FILE_MAX_SIZE >> 20);
    else
        return true;
    return false;
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const Entry *)a)->path, ((const Entry *)b)->path);
}

static bool read_entries(Archive *archive, Buffer *why) {
    zip_int64_t count = zip_get_num_entries(archive->zip, 0);
    if (count > ZIP_MAX_ENTRIES) {
        buffer_printf(why, "it has more than %d entries", ZIP_MAX_ENTRIES);
        return false;
    }
    uint64_t inflated = 0;
    /* Last first: of two entries with one path, the later is the newer, and is then found first. */
    for (zip_uint64_t index = count; index-- > 0;) {
        zip_stat_t status;
        if (zip_stat_index(archive->zip, index, 0, &status) != 0) {
            buffer_printf(why, "the zip is damaged (%s)", zip_strerror(archive->zip));
            return false;
        }
        Buffer path = {0};
        buffer_append_text(&path, "");
        bool fine = is_readable(&status, why) && spell_plainly(status.name, &path, why);
        array_push(&archive->entries,
                   (Entry){path.bytes, index, status.size, is_link(archive->zip, index)});
        if (!fine) return false;
        inflated += status.size;
    }
    array_sort(&archive->entries, compare_entries);
    if (inflated > ZIP_MAX_SIZE)
        buffer_printf(why, "it inflates past the limit of %d MiB", ZIP_MAX_SIZE >> 20);
    return inflated <= ZIP_MAX_SIZE;
}

static bool open_zip(Archive *archive, Buffer *why) {
    if (strncmp(buffer_text(&archive->bytes), "PK", 2) != 0) {
        buffer_append_text(why, "it is neither a folder nor a zip");
        return false;
    }
    zip_source_t *source =
        zip_source_buffer_create(archive->bytes.bytes, archive->bytes.size, 0, NULL);
    archive->zip = zip_open_from_source(source, ZIP_RDONLY, NULL);
    if (archive->zip) return true;
    zip_source_free(source);
    buffer_append_text(why, "the zip is damaged or cut short");
    return false;
}

Archive *archive_open(Buffer *bytes, Buffer *why) {
    Archive *archive = memory_zeroed(1, sizeof *archive);
    *archive = (Archive){.bytes = *bytes, .references = 1};
    *bytes = (Buffer){0};
    if (open_zip(archive, why) && read_entries(archive, why)) return archive;
    archive_release(archive);
    return NULL;
}

Archive *archive_retain(Archive *archive) {
    archive->references++;
    return archive;
}

void archive_release(Archive *archive) {
    if (!archive || --archive->references > 0) return;
    zip_discard(archive->zip);
    array_each (entry, &archive->entries)
        free(entry->path);
    array_free(&archive->entries);
    buffer_free(&archive->bytes);
    free(archive);
}

/* The first entry whose path does not sort before this one. */
static size_t first_from(const Archive *archive, const char *path) {
    size_t low = 0;
    size_t high = archive->entries.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(archive->entries.items[middle].path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void archive_list(const Archive *archive, const char *folder, Listing *listing) {
    Buffer start = {0};
    Buffer name = {0};
    buffer_printf(&start, "%s/", folder);
    const char *previous = NULL;
    for (size_t i = first_from(archive, start.bytes); i < archive->entries.count; i++) {
        const Entry *entry = &archive->entries.items[i];
        if (strncmp(entry->path, start.bytes, start.size) != 0) break;
        const char *rest = entry->path + start.size;
        size_t length = strcspn(rest, "/");
        if (previous && strncmp(previous, rest, length + 1) == 0) continue;
        previous = rest;
        buffer_truncate(&name, 0);
        buffer_append(&name, rest, length);
        EntryKind kind = entry->is_link ? ENTRY_LINK : ENTRY_FILE;
        listing_add(listing, buffer_text(&name), rest[length] ? ENTRY_FOLDER : kind);
    }
    buffer_free(&start);
    buffer_free(&name);
}

/* libzip checks a file's checksum and size only once a read has found its end. */
static bool read_checked(zip_file_t *file, const Entry *entry, size_t max_size, Buffer *bytes) {
    size_t size = entry->size < max_size ? entry->size : max_size;
    if (zip_fread(file, buffer_extend(bytes, size), size) != (zip_int64_t)size) return false;
    char beyond;
    return size < entry->size || zip_fread(file, &beyond, 1) == 0;
}

bool archive_read(const Archive *archive, const char *path, size_t max_size, Buffer *bytes,
                  Buffer *why) {
    size_t place = first_from(archive, path);
    if (place == archive->entries.count || strcmp(archive->entries.items[place].path, path) != 0) {
        buffer_append_text(why, "it is no longer in its zip");
        return false;
    }
    const Entry *entry = &archive->entries.items[place];
    zip_file_t *file = zip_fopen_index(archive->zip, entry->index, 0);
    bool fine = file && read_checked(file, entry, max_size, bytes);
    if (file) zip_fclose(file);
    if (!fine) buffer_append_text(why, "its zip is damaged: the file is not what was put in it");
    return fine;
}
