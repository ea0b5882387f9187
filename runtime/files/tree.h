/* One package's files and folders, as far as they have been looked at. Private to files.c.
 * A Node is never freed before its tree: one that goes is marked deleted, and may come back. */
#pragma once
#include "files/archive.h"
#include "files/files.h"

typedef struct Node {
    File file;
    const char *name; /* the end of the path */
    bool is_folder;

    ARRAY(struct Node *) children;
    Map child_by_name;     /* ignoring case; the child may be deleted */
    Map child_by_spelling; /* and by kind */
    bool listed;
    bool eager;         /* a new folder in it is listed at once */
    uint64_t listed_in; /* which of the tree's refreshes */
    bool seen;          /* by the listing in progress */

    uint64_t hash; /* of the content as it was read; zero if it was not */
} Node;

typedef struct {
    const char *disk_path;
    const Buffer *bytes;
    const struct XmlNode *root;
} Draft;

typedef struct {
    Package package;
    Names *names;
    Diagnostics *diagnostics;
    Name label_prefix; /* NULL for the game */
    char *zip_path;    /* on disk, if it is a zip of its own */
    Archive *archive;
    char *archive_root; /* the package's folder in the archive */
    bool active;        /* it is a layer */
    uint64_t refreshes;
    ARRAY(Draft) drafts;
    Node root;
} Tree;

/* Wherever a FileList is taken, the Files that changed are appended to it. It may be NULL. */

Tree *tree_create(Names *names, Diagnostics *diagnostics, Name label_prefix); /* empty */
void tree_destroy(Tree *tree);
/* Each gives a new tree its files, or false and the cause. */
bool tree_open_disk(Tree *tree, const char *path, Buffer *why);
bool tree_open_zip(Tree *tree, Buffer *bytes, Buffer *why); /* takes the bytes */
bool tree_open_within(Tree *tree, Tree *outer, const char *path, Buffer *why);
void tree_open_outside(Tree *tree, const char *folder); /* its Files get absolute paths */

/* drafts.c */
const Buffer *tree_draft(const Tree *tree, const char *disk_path); /* NULL without one */
void tree_list_drafts(const Tree *tree, const char *disk_folder, Listing *listing);

void tree_relabel(Tree *tree, Name label_prefix);
void tree_set_active(Tree *tree, bool active, FileList *changed);
Node *tree_find(Tree *tree, const char *path); /* a file or a folder; NULL if there is none */
void tree_list(Tree *tree, const Node *folder, Listing *listing);
void tree_gather(Tree *tree, Node *folder, const char *extension, FileList *found);
bool tree_read(Tree *tree, Node *node, Buffer *bytes, Buffer *why);
size_t tree_peek(const Tree *tree, const Node *node, void *bytes, size_t size);
void tree_locate(const Tree *tree, const Node *node, Buffer *path); /* on disk, or in the zip */
void tree_folders(const Tree *tree, FolderList *folders);
/* The paths are absolute. Those outside the package are passed over. */
void tree_refresh(Tree *tree, const FolderList *disk_paths, FileList *changed);
