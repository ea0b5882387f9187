/* A file that a level is read from, told by what it holds. It is opened once for all the levels of
 * an LDtk project. */
#pragma once
#include "levels/ldtk/ldtk_project.h"

typedef enum {
    DOCUMENT_XML,
    DOCUMENT_TILED_JSON,
    DOCUMENT_LDTK,
    DOCUMENT_CLAW,
    DOCUMENT_OTHER_JSON,
    DOCUMENT_OTHER,
} DocumentKind;

typedef struct {
    const File *file;
    DocumentKind kind;
    Buffer bytes;
    SplitJson json;
    LdtkProject project;
} LevelDocument;

/* False after a report. Close it either way, and do not move it. */
bool level_document_open(LevelDocument *document, Files *files, Names *names,
                         Diagnostics *diagnostics, const File *file);
void level_document_close(LevelDocument *document);
/* Its XML, or the same of Tiled's JSON. NULL after a report. Call it at most once. */
const XmlNode *level_document_tree(LevelDocument *document, Reading *reading);

/* `part` is one of an LDtk project's, or else NULL. Of the patches it takes only their tiles by
 * number. As `level_parse` otherwise. */
Level *level_read(Content *content, LevelDocument *document, const LdtkLevel *part,
                  const LevelPatches *patches);
