/* A game's files, in layers: the standard library, the game, then its mods, the later winning.
 * Paths are relative to a layer's root and ignore case and slash direction. None leads outside.
 * A folder is read when it is first needed. Names that start with a dot, editors' backups and
 * symbolic links are not seen.
 * Packages and Files stay at their addresses until `files_close`, even when deleted on disk. */
#pragma once
#include "base/diagnostics.h"

enum {
    FILE_MAX_SIZE = 256 << 20,
    FOLDER_MAX_DEPTH = 32,
    ZIP_MAX_SIZE = 1 << 30, /* of the zip, and of all its files once inflated */
    ZIP_MAX_ENTRIES = 100000,
};

enum { LAYER_STD, LAYER_GAME, LAYER_FIRST_MOD };

typedef struct Package {
    Name id;            /* "std", the game's id, or a mod's */
    const char *folder; /* on disk; NULL for a zip and for the standard library */
    size_t layer;
    ARRAY(const struct Package *) dependencies; /* the mods that a mod needs, at any remove */
} Package;

typedef struct {
    Name path;  /* as spelt on disk, with forward slashes */
    Name label; /* for Sources */
    const Package *package;
    bool deleted; /* or its mod was turned off */
} File;

typedef ARRAY(const File *) FileList;
typedef ARRAY(Package *) PackageList;
typedef struct Files Files;

/* The standard library under a folder, a zip or, for NULL, an empty game. NULL after a report. */
Files *files_open(Names *names, Diagnostics *diagnostics, const char *game);
void files_close(Files *files);

size_t files_package_count(const Files *files);
const Package *files_package(const Files *files, size_t layer);
const char *
package_disk_path(const Package *package); /* its folder or zip; NULL if it has neither */
/* Whether what `later` defines is meant to replace what `earlier` does: a mod builds on the
 * standard library, the game and the mods that it depends on. */
bool package_builds_on(const Package *later, const Package *earlier);

/* Whether a file is the standard library's: the built-in one, or a game's own copy of it. */
bool label_is_standard(Name label);

/* The winning one, or NULL; ".." is resolved. */
const File *files_find(Files *files, const char *path);
const File *files_find_in(const Package *package, const char *path);
const File *files_find_folder_in(const Package *package, const char *path); /* for its spelling */
const File *files_find_label(Files *files, Name label);
/* A path that is written in a file, such as a map's tileset: it starts from that file's folder. */
const File *files_find_beside(Files *files, const File *from, const char *relative);
/* For the command line alone: a file anywhere on disk, or NULL. Its `path` is absolute, and
 * `files_find` knows that path from then on. What it names beside it may be anywhere too. */
const File *files_outside(Files *files, const char *disk_path);
bool file_is_outside(const File *file);
/* Why `files_find` gave NULL, with a suggestion from among the files under `folder`. */
void files_explain_missing(Files *files, const char *folder, const char *path, Buffer *why);
/* Appends the winning files under a folder, at any depth, by layer and then by path. Mods that do
 * not depend on each other both keep theirs. The extension, such as ".lua", may be NULL. */
void files_list(Files *files, const char *folder, const char *extension, FileList *found);
/* Likewise, but all of one package's. The folder "" is its root. */
void files_list_in(const Package *package, const char *folder, const char *extension,
                   FileList *found);
bool files_read(Files *files, const File *file,
                Buffer *bytes);                                /* appends; reports its own errors */
size_t files_peek(const File *file, void *bytes, size_t size); /* the first bytes, and how many */
bool files_disk_path(const File *file, Buffer *path);          /* false inside a zip */

/* The folders on disk in which a change matters. They grow as files are found and folders appear,
 * so ask again after a reload or a new level. The caller frees the paths and the array. */
typedef ARRAY(char *) FolderList;
void folder_list_free(FolderList *paths); /* and leaves it empty */
void files_folders(Files *files, FolderList *folders);
/* Looks again at these paths on disk (files or folders; new, changed or gone), and appends the
 * Files whose content is now different, or that now win or lose. */
void files_refresh(Files *files, const char *const *disk_paths, size_t count, FileList *changed);

/* For mods.c. A package is owned by the Files, and is no layer until `files_set_mods` makes it one.
 * `path` is on disk, or inside `within` if that is given. NULL after a report. */
Package *files_open_mod(Files *files, const Package *within, const char *path);
void files_name_package(const Package *package, Name id);
void files_set_mods(Files *files, const PackageList *mods, FileList *changed);
/* Appends the paths in one folder of a package, links too, in order. The caller frees them. */
void files_names_in(const Package *package, const char *folder, FolderList *names);
