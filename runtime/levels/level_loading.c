/* From a level's path or text to a level that is ready to play, with the mods' patches. */
#include "levels/level_loading.h"

#include "content/prototypes.h"
#include "content/shipped.h"
#include "levels/level_document.h"
#include "levels/tiled/tiled_json.h"

#include <string.h>

static Level *settled(Content *content, Level *level) {
    if (!level) return NULL;
    level_finish(level, content);
    content_check_placements(content, level);
    return level;
}

static bool is_patch_of(Content *content, const XmlNode *patch, const LevelDocument *document,
                        const LdtkLevel *part) {
    const char *path = xml_attribute(patch, "level");
    if (level_path_file(content->files, path) != document->file) return false;
    if (!part) return true;
    Buffer why = {0};
    const LdtkLevel *patched = ldtk_find_level(&document->project, level_path_part(path), &why);
    if (!patched)
        report_warning(content->diagnostics, patch->source, "cannot patch the level: %s",
                       why.bytes);
    buffer_free(&why);
    return patched == part;
}

static Level *load_part(Content *content, LevelDocument *document, const LdtkLevel *part) {
    LevelPatches patches = {0};
    const XmlNode *patch;
    for (size_t i = 0; (patch = prototypes_level_patch(content->prototypes, i)); i++)
        if (is_patch_of(content, patch, document, part)) array_push(&patches, patch);
    Level *level = level_read(content, document, part, &patches);
    for (size_t i = 0; level && i < patches.count; i++) {
        const File *patch_file = files_find_label(content->files, patches.items[i]->source.file);
        if (patch_file) array_push(&level->files, patch_file);
    }
    if (level) level_patch(level, content, &patches);
    array_free(&patches);
    return settled(content, level);
}

static bool open_file(Content *content, const File *file, LevelDocument *document) {
    return level_document_open(document, content->files, content->names, content->diagnostics,
                               file);
}

/* False after a report. Close the document either way. */
static bool open_path(Content *content, const char *path, Source asked_by, LevelDocument *document,
                      const LdtkLevel **part) {
    const File *file = level_path_file(content->files, path);
    *document = (LevelDocument){0};
    *part = NULL;
    if (file && !open_file(content, file, document)) return false;
    Buffer why = {0};
    if (!file)
        level_path_explain_missing(content->files, path, &why);
    else if (document->kind == DOCUMENT_LDTK)
        *part = ldtk_find_level(&document->project, level_path_part(path), &why);
    else if (level_path_part(path))
        buffer_printf(&why, "%s is no LDtk project, so its path takes no '#'", file->label);
    bool is_found = !why.size;
    if (!is_found)
        report_error(content->diagnostics, asked_by, "cannot load the level: %s", why.bytes);
    buffer_free(&why);
    return is_found;
}

Level *content_load_level(Content *content, const char *path, Source asked_by) {
    const File *file = level_path_file(content->files, path);
    Name spelling = names_intern(content->names, path);
    Name topic = file ? file->path : spelling;
    /* While the file was missing, the errors went under the path as it was asked for. */
    if (topic != spelling) diagnostics_retract(content->diagnostics, spelling);
    Name outer = diagnostics_begin(content->diagnostics, topic);
    LevelDocument document;
    const LdtkLevel *part;
    bool is_open = open_path(content, path, asked_by, &document, &part);
    Level *level = is_open ? load_part(content, &document, part) : NULL;
    level_document_close(&document);
    diagnostics_end(content->diagnostics, outer);
    return level;
}

Level *content_read_level(Content *content, const char *path) {
    LevelDocument document;
    const LdtkLevel *part;
    bool is_open = open_path(content, path, NO_SOURCE, &document, &part);
    Level *level = is_open ? level_read(content, &document, part, &(LevelPatches){0}) : NULL;
    level_document_close(&document);
    return level;
}

Level *content_parse_level(Content *content, LevelText text) {
    Diagnostics *diagnostics = content->diagnostics;
    Name outer = diagnostics_begin(diagnostics, names_intern(content->names, "level text"));
    Level *level = settled(content, level_parse(content->files, content->names, diagnostics, text));
    diagnostics_end(diagnostics, outer);
    return level;
}

bool content_knows_level(Content *content, const char *path, Map *known) {
    if (!level_path_part(path)) return level_path_file(content->files, path);
    if (map_find(known, text_key(path, strlen(path)))) return true;
    Diagnostics unheard = {0};
    Content quiet = {content->names, &unheard, content->files};
    LevelDocument document;
    const LdtkLevel *part;
    bool is_there = open_path(&quiet, path, NO_SOURCE, &document, &part);
    array_each (level, &document.project.levels)
        if (level->path) map_insert(known, text_key(level->path, strlen(level->path)));
    level_document_close(&document);
    diagnostics_free(&unheard);
    return is_there;
}

bool content_has_level(Content *content, const char *path) {
    Map known = {0};
    bool is_there = content_knows_level(content, path, &known);
    map_free(&known);
    return is_there;
}

/* ---- All of a package's ---- */

/* Outside levels/, an XML or a JSON file may be anything. */
static bool may_be_level(Files *files, const File *file) {
    Name path = file->path;
    if (!path_is_of_level(path) || text_starts_with(path, "tests/")) return false;
    if (files_find(files, path) != file) return false;
    if (text_starts_with(path, "levels/")) return true;
    return text_ends_with(path, ".json") ? json_is_of_map_editor(files, file)
                                         : !text_ends_with(path, ".xml");
}

/* A .json file may also be a tileset, a template or a script's data. */
static bool holds_one_level(const LevelDocument *document) {
    if (document->kind == DOCUMENT_LDTK) return false;
    if (!text_ends_with(document->file->path, ".json")) return true;
    return document->kind == DOCUMENT_TILED_JSON &&
           strcmp(tiled_json_kind(document->json.outline.root), "map") == 0;
}

static void visit_file(Content *content, const File *file, LevelVisitor *visit, void *context) {
    Name outer = diagnostics_begin(content->diagnostics, file->path);
    LevelDocument document;
    size_t count = 0;
    if (open_file(content, file, &document))
        count = holds_one_level(&document) ? 1 : document.project.levels.count;
    for (size_t i = 0; i < count; i++) {
        bool is_project = document.kind == DOCUMENT_LDTK;
        Level *level =
            load_part(content, &document, is_project ? &document.project.levels.items[i] : NULL);
        if (level && visit) visit(context, level);
        level_free(level);
    }
    level_document_close(&document);
    diagnostics_end(content->diagnostics, outer);
}

void content_visit_levels(Content *content, const Package *package, LevelVisitor *visit,
                          void *context) {
    const Game *game = &content->game;
    const File *start = game->start ? level_path_file(content->files, game->start) : NULL;
    FileList files = {0};
    list_shipped(content->files, package, &files);
    array_each (file, &files)
        if (may_be_level(content->files, *file) || *file == start)
            visit_file(content, *file, visit, context);
    array_free(&files);
}
