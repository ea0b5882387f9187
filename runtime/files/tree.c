#include "files/tree.h"

#include "base/hash.h"
#include "base/text.h"
#include "platform/platform.h"

#include <errno.h>
#include <string.h>

static const char *const OWN_FOLDERS[] = {"actors", "scripts", "levels", "assets"};

static bool is_own_folder(const char *name) {
    for (size_t i = 0; i < COUNT_OF(OWN_FOLDERS); i++)
        if (strcasecmp(name, OWN_FOLDERS[i]) == 0) return true;
    return false;
}

static Name label_of(const Tree *tree, const char *path) {
    if (!tree->label_prefix) return names_intern(tree->names, path);
    Buffer text = {0};
    buffer_printf(&text, "%s:%s", tree->label_prefix, path);
    Name label = names_intern(tree->names, buffer_text(&text));
    buffer_free(&text);
    return label;
}

Tree *tree_create(Names *names, Diagnostics *diagnostics, Name label_prefix) {
    Tree *tree = memory_zeroed(1, sizeof *tree);
    *tree = (Tree){.names = names, .diagnostics = diagnostics, .label_prefix = label_prefix};
    tree->root = (Node){.file = {"", label_of(tree, ""), &tree->package}, .is_folder = true};
    return tree;
}

static void free_children(Node *folder) {
    array_each (child, &folder->children) {
        free_children(*child);
        free(*child);
    }
    array_free(&folder->children);
    map_free(&folder->child_by_name);
    map_free(&folder->child_by_spelling);
}

void tree_destroy(Tree *tree) {
    free_children(&tree->root);
    archive_release(tree->archive);
    array_free(&tree->package.dependencies);
    array_free(&tree->drafts);
    free((char *)tree->package.folder);
    free(tree->archive_root);
    free(tree->zip_path);
    free(tree);
}

void tree_open_outside(Tree *tree, const char *folder) {
    tree->package.folder = memory_copy_text(folder);
    tree->root.file.path = names_intern(tree->names, folder);
    tree->root.file.label = tree->root.file.path;
}

void tree_locate(const Tree *tree, const Node *node, Buffer *path) {
    if (file_is_outside(&node->file)) {
        buffer_append_text(path, node->file.path);
        return;
    }
    buffer_append_text(path, tree->archive ? tree->archive_root : tree->package.folder);
    if (*node->file.path) buffer_printf(path, "/%s", node->file.path);
}

void tree_list(Tree *tree, const Node *folder, Listing *listing) {
    if (!tree->archive && !tree->package.folder) return;
    Buffer path = {0};
    tree_locate(tree, folder, &path);
    if (tree->archive)
        archive_list(tree->archive, buffer_text(&path), listing);
    else
        listing_read_disk(listing, buffer_text(&path));
    tree_list_drafts(tree, buffer_text(&path), listing);
    listing_sort(listing);
    buffer_free(&path);
}

/* The one folder in a listing that shows no other sign of being a package; else NULL. */
static const char *find_wrapper(const Listing *listing) {
    const char *wrapper = NULL;
    for (size_t i = 0; i < listing->count; i++) {
        const ListingEntry *entry = &listing->items[i];
        bool is_folder = entry->kind == ENTRY_FOLDER;
        bool is_part = is_own_folder(entry->name) || strcasecmp(entry->name, "mods") == 0 ||
                       strcasecmp(entry->name, "tests") == 0;
        if (is_folder && (wrapper || is_part)) return NULL;
        if (!is_folder && text_ends_with(entry->name, ".xml")) return NULL;
        if (is_folder) wrapper = entry->name;
    }
    return wrapper;
}

/* Zipping a folder, rather than what is in it, puts everything further down. */
static char *find_archive_root(const Archive *archive) {
    Buffer root = {0};
    buffer_append_text(&root, "");
    for (bool wrapped = true; wrapped;) {
        Listing listing = {0};
        archive_list(archive, buffer_text(&root), &listing);
        const char *wrapper = find_wrapper(&listing);
        wrapped = wrapper != NULL;
        if (wrapped) buffer_printf(&root, "/%s", wrapper);
        listing_free(&listing);
    }
    return root.bytes;
}

bool tree_open_zip(Tree *tree, Buffer *bytes, Buffer *why) {
    Archive *archive = archive_open(bytes, why);
    if (!archive) return false;
    archive_release(tree->archive);
    free(tree->archive_root);
    tree->archive = archive;
    tree->archive_root = find_archive_root(archive);
    return true;
}

static bool read_zip_from_disk(Tree *tree, Buffer *why) {
    Buffer bytes = {0};
    bool read = disk_read(tree->zip_path, ZIP_MAX_SIZE, &bytes);
    if (!read) buffer_append_text(why, strerror(errno));
    bool opened = read && tree_open_zip(tree, &bytes, why);
    buffer_free(&bytes);
    return opened;
}

bool tree_open_disk(Tree *tree, const char *path, Buffer *why) {
    char *real_path = path_resolve(path);
    if (!real_path) {
        buffer_append_text(why, strerror(errno));
        return false;
    }
    if (disk_is_folder(real_path)) {
        tree->package.folder = real_path;
        return true;
    }
    tree->zip_path = real_path;
    if (disk_is_file(real_path)) return read_zip_from_disk(tree, why);
    buffer_append_text(why, "it is neither a folder nor a zip");
    return false;
}

bool tree_open_within(Tree *tree, Tree *outer, const char *path, Buffer *why) {
    Node *node = tree_find(outer, path);
    Buffer bytes = {0};
    bool opened = node != NULL;
    if (node && node->is_folder) {
        tree_locate(outer, node, &bytes);
        tree->archive = archive_retain(outer->archive);
        tree->archive_root = memory_copy_text(buffer_text(&bytes));
    } else if (node) {
        opened = tree_read(outer, node, &bytes, why) && tree_open_zip(tree, &bytes, why);
    }
    buffer_free(&bytes);
    return opened;
}

static void relabel(Tree *tree, Node *node) {
    node->file.label = label_of(tree, node->file.path);
    array_each (child, &node->children)
        relabel(tree, *child);
}

void tree_relabel(Tree *tree, Name label_prefix) {
    tree->label_prefix = label_prefix;
    relabel(tree, &tree->root);
}

static void note_change(const Node *node, FileList *changed) {
    if (changed && !node->is_folder) array_push(changed, &node->file);
}

static void forget_children(Node *folder, FileList *changed);

static void mark_deleted(Node *node, FileList *changed) {
    if (node->file.deleted) return;
    node->file.deleted = true;
    node->hash = 0;
    note_change(node, changed);
    forget_children(node, changed);
}

static void forget_children(Node *folder, FileList *changed) {
    folder->listed = false;
    array_each (child, &folder->children)
        mark_deleted(*child, changed);
}

/* A new child starts out deleted. */
static Node *child_for(Tree *tree, Node *folder, const ListingEntry *entry) {
    size_t length = strlen(entry->name);
    uint64_t key = hash_bytes(entry->name, length, entry->kind) | 1;
    Node *child = map_get(&folder->child_by_spelling, key);
    if (child) return child;
    Buffer text = {0};
    buffer_printf(&text, "%s%s%s", folder->file.path, *folder->file.path ? "/" : "", entry->name);
    Name path = names_intern(tree->names, buffer_text(&text));
    child = memory_zeroed(1, sizeof *child);
    *child = (Node){.file = {path, label_of(tree, path), &tree->package, .deleted = true},
                    .name = path + text.size - length,
                    .is_folder = entry->kind == ENTRY_FOLDER,
                    .eager = folder == &tree->root ? is_own_folder(entry->name) : folder->eager};
    buffer_free(&text);
    map_put(&folder->child_by_spelling, key, child);
    array_push(&folder->children, child);
    return child;
}

static bool is_too_deep(const Node *node) {
    int depth = 0;
    for (const char *letter = node->file.path; *letter; letter++)
        depth += *letter == '/';
    return depth >= FOLDER_MAX_DEPTH;
}

static void take_entry(Tree *tree, Node *folder, const ListingEntry *entry) {
    Node *child = child_for(tree, folder, entry);
    MapSlot *slot = map_insert(&folder->child_by_name, text_key(child->name, strlen(child->name)));
    const Node *duplicate = slot->pointer;
    const char *problem = NULL;
    if (entry->kind == ENTRY_LINK)
        problem = "a symbolic link could lead outside the package";
    else if (duplicate && duplicate->seen)
        problem =
            "another name beside it differs only in letter case, or in how an accent is stored";
    else if (is_too_deep(child))
        problem = "its folders are nested more than 32 deep";
    if (problem && child->eager)
        report_warning(tree->diagnostics, (Source){child->file.label}, "not read: %s", problem);
    if (problem) return;
    slot->pointer = child;
    child->seen = true;
}

/* Brings a folder's children up to date, and lists the game's own folders all the way down. */
static void list_folder(Tree *tree, Node *folder, FileList *changed) {
    Listing listing = {0};
    tree_list(tree, folder, &listing);
    folder->listed = true;
    folder->listed_in = tree->refreshes;
    array_each (child, &folder->children)
        (*child)->seen = false;
    Name outer = diagnostics_begin(tree->diagnostics, folder->file.label);
    array_each (entry, &listing)
        take_entry(tree, folder, entry);
    diagnostics_end(tree->diagnostics, outer);
    listing_free(&listing);
    array_each (slot, &folder->children) {
        Node *child = *slot;
        if (!child->seen) {
            mark_deleted(child, changed);
            continue;
        }
        if (child->file.deleted) note_change(child, changed);
        child->file.deleted = false;
        if (child->is_folder && child->eager && !child->listed && tree->active)
            list_folder(tree, child, changed);
    }
}

void tree_set_active(Tree *tree, bool active, FileList *changed) {
    if (tree->active == active) return;
    tree->active = active;
    forget_children(&tree->root, active ? NULL : changed);
    list_folder(tree, &tree->root, active ? changed : NULL);
}

static Node *live_child(const Node *folder, Span name) {
    Node *child = map_get(&folder->child_by_name, text_key(name.start, name.length));
    return child && !child->file.deleted ? child : NULL;
}

/* Splits a path into its names, with "." and ".." resolved. -1 if it leads outside. */
static int split_path(const char *path, Span parts[FOLDER_MAX_DEPTH]) {
    int count = 0;
    while (*path) {
        Span part = {path, strcspn(path, "/\\")};
        path += part.length + (path[part.length] != '\0');
        if (part.length == 2 && memcmp(part.start, "..", 2) == 0) {
            if (--count < 0) return -1;
        } else if (part.length > 1 || (part.length == 1 && *part.start != '.')) {
            if (count == FOLDER_MAX_DEPTH) return -1;
            parts[count++] = part;
        }
    }
    return count;
}

Node *tree_find(Tree *tree, const char *path) {
    Span parts[FOLDER_MAX_DEPTH];
    int count = split_path(path, parts);
    Node *node = count < 0 ? NULL : &tree->root;
    for (int i = 0; node && i < count; i++) {
        if (node->is_folder && !node->listed) list_folder(tree, node, NULL);
        node = live_child(node, parts[i]);
    }
    return node;
}

void tree_gather(Tree *tree, Node *folder, const char *extension, FileList *found) {
    if (!folder->listed) list_folder(tree, folder, NULL);
    array_each (slot, &folder->children) {
        Node *child = *slot;
        if (child->file.deleted) continue;
        if (child->is_folder)
            tree_gather(tree, child, extension, found);
        else if (!extension || text_ends_with(child->name, extension))
            array_push(found, &child->file);
    }
}

static bool read_hashed(const Tree *tree, const Node *node, Buffer *bytes, uint64_t *hash,
                        Buffer *why) {
    Buffer path = {0};
    tree_locate(tree, node, &path);
    size_t start = bytes->size;
    const Buffer *draft = tree_draft(tree, path.bytes);
    bool read = true;
    if (draft)
        buffer_append(bytes, buffer_text(draft), draft->size);
    else if (tree->archive)
        read = archive_read(tree->archive, path.bytes, FILE_MAX_SIZE, bytes, why);
    else
        read = disk_read(path.bytes, FILE_MAX_SIZE, bytes);
    if (!read && !tree->archive)
        buffer_append_text(why, errno == EFBIG ? "it is larger than the limit of 256 MiB"
                                               : strerror(errno));
    buffer_free(&path);
    if (!read) buffer_truncate(bytes, start);
    *hash = read ? hash_bulk(buffer_text(bytes) + start, bytes->size - start) | 1 : 0;
    return read;
}

/* No content has this hash, so the next refresh tells everyone who read either version. */
enum { HASH_MIXED = 2 };

bool tree_read(Tree *tree, Node *node, Buffer *bytes, Buffer *why) {
    uint64_t hash;
    bool read = read_hashed(tree, node, bytes, &hash, why);
    node->hash = !node->hash || node->hash == hash ? hash : HASH_MIXED;
    return read;
}

size_t tree_peek(const Tree *tree, const Node *node, void *bytes, size_t size) {
    Buffer path = {0};
    tree_locate(tree, node, &path);
    size_t count = 0;
    if (tree->archive) {
        Buffer start = {0};
        Buffer why = {0};
        if (archive_read(tree->archive, path.bytes, size, &start, &why)) count = start.size;
        memcpy(bytes, buffer_text(&start), count);
        buffer_free(&start);
        buffer_free(&why);
    } else {
        FILE *file = disk_open(path.bytes, "rb");
        if (file) count = fread(bytes, 1, size, file);
        if (file) fclose(file);
    }
    buffer_free(&path);
    return count;
}

static void gather_folders(const Tree *tree, const Node *folder, FolderList *folders) {
    if (!folder->listed) return;
    Buffer path = {0};
    tree_locate(tree, folder, &path);
    array_push(folders, path.bytes);
    for (size_t i = 0; i < folder->children.count; i++)
        gather_folders(tree, folder->children.items[i], folders);
}

void tree_folders(const Tree *tree, FolderList *folders) {
    if (tree->package.folder) gather_folders(tree, &tree->root, folders);
}

/* A file that nobody has read whole counts as changed, since its header may have been. */
static void compare_content(Tree *tree, Node *node, FileList *changed) {
    uint64_t hash = 0;
    Buffer bytes = {0};
    Buffer why = {0};
    if (node->hash) read_hashed(tree, node, &bytes, &hash, &why);
    if (!hash || hash != node->hash) note_change(node, changed);
    node->hash = hash;
    buffer_free(&bytes);
    buffer_free(&why);
}

static void refresh_node(Tree *tree, Node *node, FileList *changed) {
    if (node->file.deleted || (node->is_folder && !node->listed)) return;
    if (!node->is_folder)
        compare_content(tree, node, changed);
    else if (node->listed_in != tree->refreshes)
        list_folder(tree, node, changed);
    array_each (child, &node->children)
        refresh_node(tree, *child, changed);
}

static void refresh_path(Tree *tree, const char *path, FileList *changed) {
    Span parts[FOLDER_MAX_DEPTH];
    int count = split_path(path, parts);
    Node *node = count < 0 ? NULL : &tree->root;
    for (int i = 0; node && i < count; i++) {
        if (!node->listed) return;
        bool may_be_new = i == count - 1 || !live_child(node, parts[i]);
        if (may_be_new && node->listed_in != tree->refreshes) list_folder(tree, node, changed);
        node = live_child(node, parts[i]);
    }
    if (node) refresh_node(tree, node, changed);
}

static void refresh_zip(Tree *tree, FileList *changed) {
    Buffer why = {0};
    Name outer = diagnostics_begin(tree->diagnostics, names_intern(tree->names, tree->zip_path));
    if (disk_is_file(tree->zip_path) && !read_zip_from_disk(tree, &why))
        report_error(tree->diagnostics, NO_SOURCE, "cannot read %s again: %s", tree->zip_path,
                     buffer_text(&why));
    diagnostics_end(tree->diagnostics, outer);
    buffer_free(&why);
    refresh_node(tree, &tree->root, changed);
}

void tree_refresh(Tree *tree, const FolderList *disk_paths, FileList *changed) {
    tree->refreshes++;
    const char *folder = tree->package.folder;
    size_t length = folder ? strlen(folder) : 0;
    for (size_t i = 0; i < disk_paths->count; i++) {
        const char *path = disk_paths->items[i];
        if (tree->zip_path && strcmp(path, tree->zip_path) == 0) refresh_zip(tree, changed);
        if (folder && strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/'))
            refresh_path(tree, path + length, changed);
    }
}
