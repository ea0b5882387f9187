/* The files that the editor has changed, and the history of those changes. A change is a splice in
 * a file's text, and undoing it is the opposite splice. Until it is saved the text is the file's
 * draft (files/drafts.h), so the ordinary reload gives the game what the file will give. */
#pragma once
#include "files/files.h"
#include "levels/tiled/tiled_blocks.h"
#include "xml/xml_text.h"

typedef struct {
    const Package *package;
    Name label;
    char *disk_path;
    Buffer text;     /* empty: there is no such file */
    Buffer saved;    /* what the disk held when the two last agreed or were merged */
    XmlText *parsed; /* `text`, or NULL; it spares the next edit and the reload a parse each */
    uint64_t disk_version;
    bool is_unsaved;
    bool conflicts;    /* the disk has a change that cannot be merged */
    bool needs_reload; /* the text has changed since `documents_take_changes` */
} Document;

typedef struct {
    Document *document;
    size_t start;
    Buffer removed, inserted;
    uint64_t step; /* those of one step are undone together */
} Splice;

typedef ARRAY(Splice) Splices;

/* Set `names`, and leave the rest zero. */
typedef struct {
    Names *names;
    ARRAY(Document *) all;
    Splices done, undone; /* each as it is to be made next: those that were done are inverses */
    uint64_t step;
    TiledPacker packer;
} Documents;

void documents_free(Documents *documents); /* before the files close */
/* The file need not exist. NULL, and the cause, if it cannot be read. */
Document *documents_open(Documents *documents, const Package *package, Name label,
                         const char *disk_path, Buffer *why);
/* Appends the paths to reload, which the caller frees. */
void documents_take_changes(Documents *documents, FolderList *disk_paths);

/* Adds the splices that give it this text, which it takes, to the current step. */
void documents_write(Documents *documents, Document *document, XmlText *text);
/* NULL if it has not been parsed since it changed. The caller closes it. */
XmlText *document_take_parsed(Document *document);
/* Takes back, for good, all but that many of `done`. */
void documents_roll_back(Documents *documents, size_t count);
void documents_forget_undone(Documents *documents);
void documents_end_step(Documents *documents);
bool documents_undo(Documents *documents); /* false if there is nothing to undo */
bool documents_redo(Documents *documents);

/* Takes in what another program has written to the file. That is never undone, and the history
 * ends at the last step that changed the same lines. */
void documents_follow_disk(Documents *documents, Document *document);
size_t documents_unsaved_count(const Documents *documents);
/* Writes nothing if any file conflicts. False, and the cause, unless all were saved. */
bool documents_save(Documents *documents, Buffer *why);
void documents_discard(Documents *documents); /* gives each what the disk holds */
