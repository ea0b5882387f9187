/* A game's files, in layers: the standard library, the game, then its mods, the later winning.
 * Paths are relative to a layer's root and ignore case and slash direction. None leads outside.
 * Packages and Files stay at their addresses until `files_close`, even when deleted on disk. */
#pragma once
#include "base/diagnostics.h"

typedef struct {
    Name id;            /* "std", the game's id, or a mod's */
    const char *folder; /* on disk; NULL for a zip and for the standard library */
    size_t layer;
} Package;

typedef struct {
    Name path;  /* as spelt on disk, with forward slashes */
    Name label; /* for Sources */
    const Package *package;
    bool deleted;
} File;

typedef ARRAY(const File *) FileList;
typedef struct Files Files;

size_t files_package_count(const Files *files);
const Package *files_package(const Files *files, size_t layer);

const File *files_find(Files *files,
                       const char *path); /* the winning one, or NULL; ".." is resolved */
const File *files_find_in(Files *files, const Package *package, const char *path);
const File *files_find_label(Files *files, Name label);
/* The winning files under a folder, at any depth, by layer and then by path. */
void files_list(Files *files, const char *folder, const char *extension, FileList *found);
bool files_read(Files *files, const File *file, Buffer *bytes); /* reports its own errors */
bool files_disk_path(const File *file, Buffer *path);           /* false inside a zip */

/* The folders on disk in which a change matters. The caller frees the paths and the array. */
typedef ARRAY(char *) FolderList;
void files_folders(Files *files, FolderList *folders);
/* Looks again at these paths on disk (files or folders; new, changed or gone), and appends the
 * Files whose content is now different. */
void files_refresh(Files *files, const char *const *disk_paths, size_t count, FileList *changed);
