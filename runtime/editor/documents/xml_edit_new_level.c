/* A new XML level: a floor and a player, with the look and the <Key>s of the level being played. */
#include "content/actor_files.h"
#include "editor/documents/xml_edit_job.h"
#include "levels/xml/xml_level.h"

#include <string.h>

enum { COLUMNS = 40, ROWS = 16, FLOOR_ROWS = 2, USUAL_CELL_SIZE = 32 };

/* Such as a backdrop or the music. */
static bool is_setting(const XmlNode *node, Name player) {
    return xml_level_is_spawn(node) && !xml_attribute(node, "x") && !xml_attribute(node, "y") &&
           !has_text(node, "type", player);
}

static void append_settings(const Job *job, Name player, Buffer *text) {
    const Level *level = job->editing->level;
    Diagnostics unheard = {0};
    Arena arena = {0};
    const XmlNode *root = level->path && level->legend
                              ? xml_read_file(&arena, job->content->names, &unheard,
                                              job->content->files, level->files.items[0])
                              : NULL;
    buffer_append_text(text, "<Level");
    for (const XmlAttribute *each = root ? root->attributes : NULL; each; each = each->next)
        xml_append_attribute(text, each->name, each->value);
    buffer_append_text(text, ">\n");
    for (const XmlNode *node = root ? root->children : NULL; node; node = node->next) {
        if (!xml_is(node, "Key") && !is_setting(node, player)) continue;
        buffer_append_text(text, "  ");
        xml_append_element(text, node);
        buffer_append_text(text, "\n");
    }
    arena_free(&arena);
    diagnostics_free(&unheard);
}

static void append_level(const Job *job, const Layer *like, Name player, Buffer *text) {
    int size = like ? (int)like->projection.cell_width : USUAL_CELL_SIZE;
    append_settings(job, player, text);
    buffer_printf(text, "  <Tiles size=\"%d\"", size);
    if (like && like->tileset) xml_append_attribute(text, "tileset", like->tileset);
    buffer_append_text(text, ">");
    for (int row = 0; row < ROWS; row++) {
        buffer_append_text(text, "\n    ");
        memset(buffer_extend(text, COLUMNS), row < ROWS - FLOOR_ROWS ? '.' : '#', COLUMNS);
    }
    buffer_append_text(text, "\n  </Tiles>\n");
    if (player) {
        buffer_append_text(text, "  <Spawn");
        xml_append_attribute(text, "type", player);
        append_place(text, (Point){3 * size, (ROWS - FLOOR_ROWS) * size});
        buffer_append_text(text, " align=\"floor\"/>\n");
    }
    buffer_append_text(text, "</Level>\n");
}

bool xml_edit_new_level(Editing *editing, const char *path, const Layer *like, Name player) {
    Job job = job_begin(editing, NULL);
    append_level(&job, like, player, &job.markup);
    return job_finish(&job, job_open_in(&job, edited_package(job.content), path, job.markup.bytes));
}
