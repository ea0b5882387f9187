/* The XML files under actors/, parsed once and kept. Each has the version that is in force and,
 * after an edit, a newer one that takes its place only if it brings no new error. */
#pragma once
#include "files/files.h"
#include "xml/xml.h"

typedef struct {
    Arena arena;
    const XmlNode *root;
    ARRAY(uint64_t) errors; /* a hash of each message that it caused when it was last resolved */
} ActorDocument;

typedef struct {
    const File *file;
    ActorDocument accepted, edited; /* either may have no root */
    bool listed;
} ActorFile;

typedef struct {
    Names *names;
    Diagnostics *diagnostics;
    Files *files;
    ARRAY(ActorFile *) in_order; /* the winning ones */
    Map by_file;
} ActorFiles;

/* Lists the files again, and reads those that are new or are in `changed`. */
void actor_files_refresh(ActorFiles *actors, const FileList *changed);
/* Given what resolving the newest versions reported, accepts each edit that brought no new error.
 * False if any is left waiting. */
bool actor_files_judge(ActorFiles *actors, const Diagnostics *reported);
void actor_files_free(ActorFiles *actors);

/* Reads and parses any file; NULL after a report. */
XmlNode *xml_read_file(Arena *arena, Names *names, Diagnostics *diagnostics, Files *files,
                       const File *file);
