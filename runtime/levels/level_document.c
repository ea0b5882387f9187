#include "levels/level_document.h"

#include "files/drafts.h"
#include "levels/tiled/tiled_json.h"

#include <string.h>

/* Damaged XML, and XML in UTF-16, are left for its parser to explain. */
static bool may_be_xml(const char *path, const char *text) {
    for (const char *const *end = NAME_LIST(".xml", ".tmx", ".tsx", ".tx"); *end; end++)
        if (text_ends_with(path, *end)) return *text != '{';
    return *text == '<';
}

static bool may_be_json(const char *path, const char *text) {
    const char *const *end = NAME_LIST(".json", ".tmj", ".tsj", ".tj", ".ldtk");
    while (*end && !text_ends_with(path, *end))
        end++;
    return *end || *text == '{';
}

static bool open_json(LevelDocument *document, Names *names, Diagnostics *diagnostics) {
    SplitJson *json = &document->json;
    if (!split_json_parse(json, diagnostics, document->file, &document->bytes)) return false;
    const json_t *root = json->outline.root;
    document->kind = tiled_json_kind(root) ? DOCUMENT_TILED_JSON : DOCUMENT_OTHER_JSON;
    if (!ldtk_is_project(root)) return true;
    document->kind = DOCUMENT_LDTK;
    return ldtk_project_open(&document->project, json, names);
}

bool level_document_open(LevelDocument *document, Files *files, Names *names,
                         Diagnostics *diagnostics, const File *file) {
    *document = (LevelDocument){file, DOCUMENT_XML};
    if (files_draft_root(file)) return true;
    if (!files_read(files, file, &document->bytes)) return false;
    const char *text = buffer_text(&document->bytes);
    text += text_bom_size(text, document->bytes.size);
    text += strspn(text, WHITESPACE);
    if (text_ends_with(file->path, ".wwd")) {
        document->kind = DOCUMENT_CLAW;
    } else if (!may_be_xml(file->path, text)) {
        if (may_be_json(file->path, text)) return open_json(document, names, diagnostics);
        document->kind = DOCUMENT_OTHER;
    }
    return true;
}

void level_document_close(LevelDocument *document) {
    ldtk_project_free(&document->project);
    split_json_free(&document->json);
    buffer_free(&document->bytes);
}

static const char *what_it_is(const LevelDocument *document) {
    const json_t *root = document->json.outline.root;
    if (document->kind == DOCUMENT_LDTK || document->kind == DOCUMENT_CLAW)
        return "this is a level of its own, and no file of Tiled's";
    if (json_object_get(root, "layerInstances"))
        return "this is one level of an LDtk project; name it as PROJECT.ldtk#LEVEL";
    if (json_object_get(root, "maps") || json_object_get(root, "patterns"))
        return "Tiled's worlds are not read; name one of its maps";
    return "this is in no format that is read: those are Troupe's XML, Tiled's XML and JSON, "
           "LDtk's projects and Claw's WWD";
}

const XmlNode *level_document_tree(LevelDocument *document, Reading *reading) {
    const File *file = document->file;
    const XmlNode *root = NULL;
    if (document->kind == DOCUMENT_XML) {
        root = files_draft_root(file);
        if (!root)
            root = xml_parse(&reading->scratch, reading->names, reading->diagnostics, file->label,
                             buffer_text(&document->bytes), document->bytes.size);
    } else if (document->kind == DOCUMENT_TILED_JSON) {
        root = tiled_json_tree(reading, &document->json);
    } else {
        report_error(reading->diagnostics, (Source){file->label}, "%s", what_it_is(document));
    }
    buffer_free(&document->bytes);
    split_json_free(&document->json);
    return root;
}

const XmlNode *reading_parse_file(Reading *reading, const File *file) {
    reading_uses_file(reading, file);
    LevelDocument document;
    bool is_open =
        level_document_open(&document, reading->files, reading->names, reading->diagnostics, file);
    const XmlNode *root = is_open ? level_document_tree(&document, reading) : NULL;
    level_document_close(&document);
    return root;
}
