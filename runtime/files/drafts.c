#include "files/drafts.h"

#include "files/tree.h"

#include <string.h>

static Draft *find_draft(const Tree *tree, const char *disk_path) {
    array_each (draft, &tree->drafts)
        if (strcmp(draft->disk_path, disk_path) == 0) return draft;
    return NULL;
}

void files_set_draft(const Package *package, const char *disk_path, const Buffer *bytes,
                     const struct XmlNode *root) {
    Tree *tree = CONTAINER_OF(package, Tree, package);
    Draft *old = find_draft(tree, disk_path);
    if (old) *old = array_pop(&tree->drafts);
    if (bytes) array_push(&tree->drafts, (Draft){disk_path, bytes, root});
}

const struct XmlNode *files_draft_root(const File *file) {
    Buffer path = {0};
    const Tree *tree = CONTAINER_OF(file->package, Tree, package);
    const Draft *draft = files_disk_path(file, &path) ? find_draft(tree, path.bytes) : NULL;
    buffer_free(&path);
    return draft ? draft->root : NULL;
}

const Buffer *tree_draft(const Tree *tree, const char *disk_path) {
    const Draft *draft = find_draft(tree, disk_path);
    return draft ? draft->bytes : NULL;
}

static void drop_entry(Listing *listing, const char *name) {
    array_each (entry, listing) {
        if (strcmp(entry->name, name) != 0) continue;
        free(entry->name);
        *entry = array_pop(listing);
        return;
    }
}

void tree_list_drafts(const Tree *tree, const char *disk_folder, Listing *listing) {
    size_t length = strlen(disk_folder);
    array_each (draft, &tree->drafts) {
        if (strncmp(draft->disk_path, disk_folder, length) != 0 || draft->disk_path[length] != '/')
            continue;
        char *name = memory_copy_text(draft->disk_path + length + 1);
        char *slash = strchr(name, '/');
        if (slash) *slash = '\0';
        if (draft->bytes->size || !slash) drop_entry(listing, name);
        if (draft->bytes->size) listing_add(listing, name, slash ? ENTRY_FOLDER : ENTRY_FILE);
        free(name);
    }
}
