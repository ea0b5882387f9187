#include "files/files.h"

#include "base/suggesting.h"
#include "base/suggestion.h"
#include "base/text.h"
#include "files/builtin.h"
#include "files/tree.h"
#include "platform/platform.h"

#include <string.h>

struct Files {
    Names *names;
    Diagnostics *diagnostics;
    ARRAY(Tree *) trees; /* mods that are off too */
    PackageList layers;
    Map winner_by_path; /* what `files_find` gave since the last change */
    FileList admitted;  /* by `files_outside` */
};

static Tree *tree_of(const Package *package) {
    return CONTAINER_OF(package, Tree, package);
}

static Node *node_of(const File *file) {
    return CONTAINER_OF(file, Node, file);
}

static Tree *add_layer(Files *files, const char *id, bool prefixed) {
    Name name = names_intern(files->names, id);
    Tree *tree = tree_create(files->names, files->diagnostics, prefixed ? name : NULL);
    tree->package = (Package){.id = name, .layer = files->layers.count};
    array_push(&files->trees, tree);
    array_push(&files->layers, &tree->package);
    return tree;
}

Files *files_open(Names *names, Diagnostics *diagnostics, const char *game) {
    Files *files = memory_zeroed(1, sizeof *files);
    *files = (Files){.names = names, .diagnostics = diagnostics};
    Tree *standard = add_layer(files, "std", true);
    Tree *own = add_layer(files, "game", false);
    Buffer builtin = {0};
    Buffer why = {0};
    buffer_append(&builtin, BUILTIN_ZIP, BUILTIN_ZIP_SIZE);
    if (!tree_open_zip(standard, &builtin, &why))
        report_error(diagnostics, NO_SOURCE, "cannot open the standard library: %s", why.bytes);
    else if (game && !tree_open_disk(own, game, &why))
        report_error(diagnostics, NO_SOURCE, "cannot open the game '%s': %s", game, why.bytes);
    bool failed = why.size > 0;
    buffer_free(&why);
    if (failed) {
        files_close(files);
        return NULL;
    }
    tree_set_active(standard, true, NULL);
    tree_set_active(own, true, NULL);
    return files;
}

void files_close(Files *files) {
    array_each (tree, &files->trees)
        tree_destroy(*tree);
    array_free(&files->trees);
    array_free(&files->layers);
    array_free(&files->admitted);
    map_free(&files->winner_by_path);
    free(files);
}

size_t files_package_count(const Files *files) {
    return files->layers.count;
}

const Package *files_package(const Files *files, size_t layer) {
    return files->layers.items[layer];
}

const char *package_disk_path(const Package *package) {
    return package->folder ? package->folder : tree_of(package)->zip_path;
}

bool package_builds_on(const Package *later, const Package *earlier) {
    if (earlier->layer < LAYER_FIRST_MOD) return later->layer > earlier->layer;
    for (size_t i = 0; i < later->dependencies.count; i++)
        if (later->dependencies.items[i] == earlier) return true;
    return false;
}

bool label_is_standard(Name label) {
    return label && (text_starts_with(label, "std:") || text_starts_with(label, "scripts/std/") ||
                     text_starts_with(label, "actors/std/"));
}

const File *files_find_folder_in(const Package *package, const char *path) {
    const Node *node = tree_find(tree_of(package), path);
    return node && node->is_folder ? &node->file : NULL;
}

const File *files_find_in(const Package *package, const char *path) {
    const Node *node = tree_find(tree_of(package), path);
    return node && !node->is_folder ? &node->file : NULL;
}

const File *files_find(Files *files, const char *path) {
    array_each (outside, &files->admitted)
        if (strcmp((*outside)->path, path) == 0 && !(*outside)->deleted) return *outside;
    uint64_t key = text_key(path, strlen(path));
    const File *file = map_get(&files->winner_by_path, key);
    for (size_t layer = files->layers.count; !file && layer-- > 0;)
        file = files_find_in(files->layers.items[layer], path);
    if (file && strcasecmp(file->path, path) == 0)
        map_put(&files->winner_by_path, key, (void *)file);
    return file;
}

bool file_is_outside(const File *file) {
    return *tree_of(file->package)->root.file.path != '\0';
}

static Tree *outside_tree(Files *files, const char *folder) {
    array_each (tree, &files->trees)
        if (strcmp((*tree)->root.file.path, folder) == 0) return *tree;
    Tree *tree = tree_create(files->names, files->diagnostics, NULL);
    tree->package = (Package){.id = names_intern(files->names, "outside"), .layer = LAYER_GAME};
    tree_open_outside(tree, folder);
    array_push(&files->trees, tree);
    return tree;
}

/* The system follows the absolute path as far as it exists, and the rest may be in any case. */
static const File *find_outside(Files *files, const char *path) {
    char *start = memory_copy_text(path);
    char *folder = NULL;
    char *slash;
    while (!folder && (slash = strrchr(start, '/'))) {
        slash[1] = '\0';
        folder = path_resolve(start);
        slash[0] = '\0';
    }
    const Package *package = folder ? &outside_tree(files, folder)->package : NULL;
    const File *file = package ? files_find_in(package, path + strlen(start)) : NULL;
    free(folder);
    free(start);
    return file;
}

const File *files_outside(Files *files, const char *disk_path) {
    char *path = path_resolve(disk_path);
    const File *file = path ? find_outside(files, path) : NULL;
    free(path);
    if (!file) return NULL;
    node_of(file)->file.label = names_intern(files->names, disk_path);
    array_push(&files->admitted, file);
    return file;
}

const File *files_find_beside(Files *files, const File *from, const char *relative) {
    const char *slash = strrchr(from->path, '/');
    Buffer path = {0};
    if (slash && !path_is_absolute(relative))
        buffer_append(&path, from->path, slash + 1 - from->path);
    buffer_append_text(&path, relative);
    for (char *letter = path.bytes; *letter; letter++)
        if (*letter == '\\') *letter = '/';
    const File *file =
        file_is_outside(from) ? find_outside(files, path.bytes) : files_find(files, path.bytes);
    buffer_free(&path);
    return file;
}

const File *files_find_label(Files *files, Name label) {
    if (!label) return NULL;
    array_each (outside, &files->admitted)
        if ((*outside)->label == label) return *outside;
    array_each (package, &files->layers) {
        Name prefix = tree_of(*package)->label_prefix;
        size_t length = prefix ? strlen(prefix) : 0;
        if (prefix && strncmp(label, prefix, length) == 0 && label[length] == ':')
            return files_find_in(*package, label + length + 1);
    }
    return files_find_in(files->layers.items[LAYER_GAME], label);
}

static int compare_files(const void *a, const void *b) {
    const File *left = *(const File *const *)a;
    const File *right = *(const File *const *)b;
    if (left->package->layer != right->package->layer)
        return left->package->layer < right->package->layer ? -1 : 1;
    int order = strcasecmp(left->path, right->path);
    return order ? order : strcmp(left->label, right->label);
}

void files_list_in(const Package *package, const char *folder, const char *extension,
                   FileList *found) {
    Tree *tree = tree_of(package);
    Node *node = tree_find(tree, folder);
    size_t start = found->count;
    if (node && node->is_folder) tree_gather(tree, node, extension, found);
    if (found->count > start)
        sort_items(found->items + start, found->count - start, sizeof *found->items, compare_files);
}

void files_list(Files *files, const char *folder, const char *extension, FileList *found) {
    FileList all = {0};
    array_each (package, &files->layers)
        files_list_in(*package, folder, extension, &all);
    /* Files of one path form a chain, from each to the one before. Both hold an index plus one. */
    Map last_by_path = {0};
    size_t *previous = memory_zeroed(all.count, sizeof *previous);
    for (size_t i = 0; i < all.count; i++) {
        const File *file = all.items[i];
        MapSlot *last = map_insert(&last_by_path, text_key(file->path, strlen(file->path)));
        previous[i] = last->number;
        last->number = i + 1;
        for (size_t link = previous[i]; link; link = previous[link - 1]) {
            const File *rival = all.items[link - 1];
            if (rival && package_builds_on(file->package, rival->package))
                all.items[link - 1] = NULL;
        }
    }
    array_each (file, &all)
        if (*file) array_push(found, *file);
    free(previous);
    map_free(&last_by_path);
    array_free(&all);
}

/* Equal for paths whose last names match up to their first dots. */
static uint64_t key_of_stem(const char *path) {
    const char *name = path_name(path);
    return text_key(name, strcspn(name, "."));
}

void files_explain_missing(Files *files, const char *folder, const char *path, Buffer *why) {
    FileList candidates = {0};
    if (may_suggest(files->diagnostics)) files_list(files, folder, NULL, &candidates);
    Suggestion suggestion = {.wrong = path};
    const File *namesake = NULL;
    array_each (file, &candidates) {
        suggestion_offer(&suggestion, (*file)->path);
        if (!namesake && key_of_stem((*file)->path) == key_of_stem(path)) namesake = *file;
    }
    buffer_printf(why, "there is no file '%s'", path);
    if (namesake)
        buffer_printf(why, " (did you mean '%s'?)", namesake->path);
    else
        buffer_append_text(why, suggestion_text(&suggestion));
    array_free(&candidates);
}

bool files_read(Files *files, const File *file, Buffer *bytes) {
    Buffer why = {0};
    bool read = tree_read(tree_of(file->package), node_of(file), bytes, &why);
    if (!read)
        report_error(files->diagnostics, (Source){file->label}, "cannot be read: %s",
                     buffer_text(&why));
    buffer_free(&why);
    return read;
}

size_t files_peek(const File *file, void *bytes, size_t size) {
    return tree_peek(tree_of(file->package), node_of(file), bytes, size);
}

bool files_disk_path(const File *file, Buffer *path) {
    if (file->package->folder) tree_locate(tree_of(file->package), node_of(file), path);
    return file->package->folder != NULL;
}

void files_folders(Files *files, FolderList *folders) {
    array_each (tree, &files->trees) {
        tree_folders(*tree, folders);
        const char *zip = (*tree)->zip_path;
        if (!zip || (*tree)->package.layer == LAYER_GAME) continue;
        array_push(folders, path_folder(zip));
    }
}

/* Only the folder is resolved, since the file itself may be gone, or be a link. */
static char *absolute_path(const char *path) {
    if (path_is_absolute(path) && !strstr(path, "/.")) return memory_copy_text(path);
    char *whole = path_resolve(path);
    if (whole) return whole;
    const char *slash = strrchr(path, '/');
    Buffer text = {0};
    buffer_printf(&text, "%.*s.", slash ? (int)(slash - path + 1) : 0, path);
    char *folder = path_resolve(text.bytes);
    buffer_truncate(&text, 0);
    buffer_printf(&text, "%s/%s", folder ? folder : "", slash ? slash + 1 : path);
    free(folder);
    return text.bytes;
}

/* A file that came or went hides or uncovers its namesakes in earlier layers. Those from `start`
 * on are then put in order, once each. */
static void complete_changes(Files *files, FileList *changed, size_t start) {
    map_free(&files->winner_by_path);
    if (!changed) return;
    size_t count = changed->count;
    for (size_t i = start; i < count; i++) {
        const File *file = changed->items[i];
        if (!file->deleted && node_of(file)->hash) continue; /* it was there all along */
        array_each (package, &files->layers) {
            const File *namesake = files_find_in(*package, file->path);
            if (namesake) array_push(changed, namesake);
        }
    }
    if (changed->count == start) return;
    sort_items(changed->items + start, changed->count - start, sizeof *changed->items,
               compare_files);
    size_t kept = start + 1;
    for (size_t i = kept; i < changed->count; i++)
        if (changed->items[i] != changed->items[kept - 1])
            changed->items[kept++] = changed->items[i];
    changed->count = kept;
}

void folder_list_free(FolderList *paths) {
    array_each (path, paths)
        free(*path);
    array_free(paths);
    *paths = (FolderList){0};
}

void files_refresh(Files *files, const char *const *disk_paths, size_t count, FileList *changed) {
    FolderList paths = {0};
    for (size_t i = 0; i < count; i++)
        array_push(&paths, absolute_path(disk_paths[i]));
    size_t start = changed->count;
    array_each (tree, &files->trees)
        tree_refresh(*tree, &paths, changed);
    complete_changes(files, changed, start);
    folder_list_free(&paths);
}

Package *files_open_mod(Files *files, const Package *within, const char *path) {
    Tree *tree = tree_create(files->names, files->diagnostics, NULL);
    tree->package.layer = LAYER_FIRST_MOD;
    Buffer why = {0};
    Buffer disk_path = {0};
    if (within && within->folder) buffer_printf(&disk_path, "%s/", within->folder);
    buffer_append_text(&disk_path, path);
    bool opened = within && !within->folder ? tree_open_within(tree, tree_of(within), path, &why)
                                            : tree_open_disk(tree, disk_path.bytes, &why);
    if (opened) {
        array_push(&files->trees, tree);
    } else {
        report_error(files->diagnostics, NO_SOURCE, "cannot open the mod '%s': %s", path,
                     buffer_text(&why));
        tree_destroy(tree);
    }
    buffer_free(&disk_path);
    buffer_free(&why);
    return opened ? &tree->package : NULL;
}

void files_name_package(const Package *package, Name id) {
    Tree *tree = tree_of(package);
    tree->package.id = id;
    if (package->layer >= LAYER_FIRST_MOD && tree->label_prefix != id) tree_relabel(tree, id);
}

void files_set_mods(Files *files, const PackageList *mods, FileList *changed) {
    size_t start = changed ? changed->count : 0;
    PackageList before = files->layers;
    files->layers = (PackageList){0};
    for (size_t i = 0; i < LAYER_FIRST_MOD + mods->count; i++) {
        Package *package = i < LAYER_FIRST_MOD ? before.items[i] : mods->items[i - LAYER_FIRST_MOD];
        package->layer = i;
        array_push(&files->layers, package);
        tree_set_active(tree_of(package), true, changed);
    }
    array_each (package, &before) {
        size_t layer = (*package)->layer;
        if (layer >= files->layers.count || files->layers.items[layer] != *package)
            tree_set_active(tree_of(*package), false, changed);
    }
    array_free(&before);
    complete_changes(files, changed, start);
}

void files_names_in(const Package *package, const char *folder, FolderList *names) {
    Tree *tree = tree_of(package);
    Node *node = tree_find(tree, folder);
    if (!node || !node->is_folder) return;
    Listing listing = {0};
    tree_list(tree, node, &listing);
    array_each (entry, &listing) {
        Buffer path = {0};
        buffer_printf(&path, "%s%s%s", node->file.path, *node->file.path ? "/" : "", entry->name);
        tree_find(tree, path.bytes); /* so that the folder is watched */
        array_push(names, path.bytes);
    }
    listing_free(&listing);
}
