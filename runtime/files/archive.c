#include "files/archive.h"

#include "files/files.h"
#include "files/zip_names.h"

#include <physfs.h>
#include <stdio.h>
#include <string.h>

struct Archive {
    Buffer bytes;
    char mount[40]; /* its name, and its folder in PhysicsFS's one tree */
    size_t references;
};

typedef struct {
    uint64_t entries, inflated;
    Buffer *why;
} Survey;

/* PhysicsFS 3.0.2 never frees its own streams over memory. */
typedef struct {
    PHYSFS_Io io;
    const Buffer *bytes;
    size_t place;
} Stream;

static PHYSFS_Io *stream_open(const Buffer *bytes);

static PHYSFS_sint64 stream_read(PHYSFS_Io *io, void *to, PHYSFS_uint64 size) {
    Stream *stream = io->opaque;
    size_t left = stream->bytes->size - stream->place;
    size_t count = size < left ? size : left;
    memcpy(to, stream->bytes->bytes + stream->place, count);
    stream->place += count;
    return (PHYSFS_sint64)count;
}

static int stream_seek(PHYSFS_Io *io, PHYSFS_uint64 place) {
    Stream *stream = io->opaque;
    if (place <= stream->bytes->size) stream->place = place;
    return stream->place == place;
}

static PHYSFS_sint64 stream_tell(PHYSFS_Io *io) {
    return (PHYSFS_sint64)((Stream *)io->opaque)->place;
}

static PHYSFS_sint64 stream_length(PHYSFS_Io *io) {
    return (PHYSFS_sint64)((Stream *)io->opaque)->bytes->size;
}

static PHYSFS_Io *stream_duplicate(PHYSFS_Io *io) {
    return stream_open(((Stream *)io->opaque)->bytes);
}

static void stream_destroy(PHYSFS_Io *io) {
    free(io->opaque);
}

static PHYSFS_Io *stream_open(const Buffer *bytes) {
    Stream *stream = memory_zeroed(1, sizeof *stream);
    stream->io = (PHYSFS_Io){.opaque = stream,
                             .read = stream_read,
                             .seek = stream_seek,
                             .tell = stream_tell,
                             .length = stream_length,
                             .duplicate = stream_duplicate,
                             .destroy = stream_destroy};
    stream->bytes = bytes;
    return &stream->io;
}

static const char *last_error(void) {
    return PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode());
}

static bool survey_entry(Survey *survey, Buffer *path, int depth);

static bool survey_folder(Survey *survey, Buffer *path, int depth) {
    char **names = PHYSFS_enumerateFiles(buffer_text(path));
    size_t size = path->size;
    bool fine = names != NULL;
    if (!fine) buffer_printf(survey->why, "it is damaged (%s)", last_error());
    for (char **name = names; fine && *name; name++) {
        buffer_printf(path, "/%s", *name);
        fine = survey_entry(survey, path, depth + 1);
        buffer_truncate(path, size);
    }
    PHYSFS_freeList(names);
    return fine;
}

static bool survey_entry(Survey *survey, Buffer *path, int depth) {
    PHYSFS_Stat status;
    if (!PHYSFS_stat(buffer_text(path), &status)) return true; /* so it is never listed */
    if (depth > FOLDER_MAX_DEPTH) {
        buffer_printf(survey->why, "its folders are nested more than %d deep", FOLDER_MAX_DEPTH);
    } else if (++survey->entries > ZIP_MAX_ENTRIES) {
        buffer_printf(survey->why, "it has more than %d entries", ZIP_MAX_ENTRIES);
    } else if (status.filetype == PHYSFS_FILETYPE_DIRECTORY) {
        return survey_folder(survey, path, depth);
    } else if ((uint64_t)status.filesize > FILE_MAX_SIZE) {
        buffer_printf(survey->why, "'%s' inflates past the limit of %d MiB for one file",
                      strrchr(buffer_text(path), '/') + 1, FILE_MAX_SIZE >> 20);
    } else {
        survey->inflated += status.filesize;
        if (survey->inflated <= ZIP_MAX_SIZE) return true;
        buffer_printf(survey->why, "it inflates past the limit of %d MiB", ZIP_MAX_SIZE >> 20);
    }
    return false;
}

static bool mount(Archive *archive, Buffer *why) {
    /* PhysicsFS would try its other formats on anything else. */
    if (archive->bytes.size < 2 || memcmp(archive->bytes.bytes, "PK", 2) != 0) {
        buffer_append_text(why, "it is neither a folder nor a zip");
        return false;
    }
    if (!zip_names_mend(&archive->bytes, why)) return false;
    PHYSFS_Io *stream = stream_open(&archive->bytes);
    if ((!PHYSFS_isInit() && !PHYSFS_init(NULL)) ||
        !PHYSFS_mountIo(stream, archive->mount, archive->mount, 1)) {
        stream->destroy(stream);
        buffer_append_text(why, "the zip is damaged or cut short");
        return false;
    }
    Buffer path = {0};
    buffer_append_text(&path, archive->mount);
    bool fine = survey_folder(&(Survey){.why = why}, &path, 0);
    buffer_free(&path);
    return fine;
}

Archive *archive_open(Buffer *bytes, Buffer *why) {
    Archive *archive = memory_zeroed(1, sizeof *archive);
    *archive = (Archive){.bytes = *bytes, .references = 1};
    *bytes = (Buffer){0};
    snprintf(archive->mount, sizeof archive->mount, "%p.zip", (void *)archive);
    if (mount(archive, why)) return archive;
    archive_release(archive);
    return NULL;
}

Archive *archive_retain(Archive *archive) {
    archive->references++;
    return archive;
}

void archive_release(Archive *archive) {
    if (!archive || --archive->references > 0) return;
    if (PHYSFS_isInit()) {
        PHYSFS_unmount(archive->mount);
        char **others = PHYSFS_getSearchPath();
        bool was_last = others && !*others;
        PHYSFS_freeList(others);
        if (was_last) PHYSFS_deinit();
    }
    buffer_free(&archive->bytes);
    free(archive);
}

void archive_list(const Archive *archive, const char *folder, Listing *listing) {
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", archive->mount, folder);
    size_t size = path.size;
    char **names = PHYSFS_enumerateFiles(buffer_text(&path));
    for (char **name = names; name && *name; name++) {
        buffer_truncate(&path, size);
        buffer_printf(&path, "/%s", *name);
        PHYSFS_Stat status;
        if (!PHYSFS_stat(buffer_text(&path), &status)) continue;
        if (status.filetype == PHYSFS_FILETYPE_REGULAR) listing_add(listing, *name, ENTRY_FILE);
        if (status.filetype == PHYSFS_FILETYPE_DIRECTORY) listing_add(listing, *name, ENTRY_FOLDER);
    }
    PHYSFS_freeList(names);
    buffer_free(&path);
}

bool archive_read(const Archive *archive, const char *path, size_t max_size, Buffer *bytes,
                  Buffer *why) {
    Buffer full_path = {0};
    buffer_printf(&full_path, "%s/%s", archive->mount, path);
    PHYSFS_File *file = PHYSFS_openRead(buffer_text(&full_path));
    buffer_free(&full_path);
    bool fine = file != NULL;
    if (file) {
        size_t size = PHYSFS_fileLength(file);
        if (size > max_size) size = max_size;
        fine = PHYSFS_readBytes(file, buffer_extend(bytes, size), size) == (PHYSFS_sint64)size;
        PHYSFS_close(file);
    }
    if (!fine) buffer_printf(why, "its zip is damaged or needs a password (%s)", last_error());
    return fine;
}
