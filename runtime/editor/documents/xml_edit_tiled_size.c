/* Grows a Tiled map that is not infinite. */
#include "editor/documents/xml_edit_cells.h"
#include "levels/tiled/tiled_blocks.h"

#include <string.h>

typedef struct {
    Job *job;
    CellRange old, range;
    Point shift; /* in pixels */
} Resizing;

static bool resize_data(const Resizing *resizing, const XmlNode *data) {
    CellRange old = resizing->old, range = resizing->range;
    TiledFormat format = tiled_format_of(data);
    uint32_t *before = memory_zeroed((size_t)old.columns * old.rows + 1, sizeof *before);
    uint32_t *after = memory_zeroed((size_t)range.columns * range.rows, sizeof *after);
    bool fine = tiled_unpack_block(format, data, before, (size_t)old.columns * old.rows);
    for (int row = 0; row < old.rows; row++)
        memcpy(after + (size_t)(row - range.row) * range.columns - range.column,
               before + (size_t)row * old.columns, old.columns * sizeof *before);
    Buffer *markup = &resizing->job->markup;
    buffer_truncate(markup, 0);
    buffer_append_text(markup, "<data");
    for (const XmlAttribute *each = data->attributes; each; each = each->next)
        xml_append_attribute(markup, each->name, each->value);
    buffer_append_text(markup, ">");
    tiled_pack_block(format, after, range.columns, range.rows, markup);
    buffer_append_text(markup, "</data>");
    xml_text_replace_element(resizing->job->text, data, markup->bytes);
    free(before);
    free(after);
    return fine;
}

static void set_size(const Resizing *resizing, const XmlNode *node) {
    job_set_number(resizing->job, node, "width", resizing->range.columns);
    job_set_number(resizing->job, node, "height", resizing->range.rows);
}

static void shift(const Resizing *resizing, const XmlNode *node, const char *x, const char *y) {
    Point by = resizing->shift;
    if (by.x != 0) job_set_number(resizing->job, node, x, number_in(node, x) + by.x);
    if (by.y != 0) job_set_number(resizing->job, node, y, number_in(node, y) + by.y);
}

static bool resize_layers(const Resizing *resizing, const XmlNode *parent) {
    for (const XmlNode *node = parent->children; node; node = node->next) {
        const XmlNode *data = xml_is(node, "layer") ? xml_child(node, "data") : NULL;
        if (xml_is(node, "layer")) set_size(resizing, node);
        if (data && !resize_data(resizing, data)) return false;
        if (xml_is(node, "imagelayer")) shift(resizing, node, "offsetx", "offsety");
        if (xml_is(node, "object")) shift(resizing, node, "x", "y");
        bool is_group = xml_is(node, "group") || xml_is(node, "objectgroup");
        if (is_group && !resize_layers(resizing, node)) return false;
    }
    return true;
}

bool job_resize_map(Job *job, CellRange range) {
    const XmlNode *map = xml_text_root(job->text);
    Resizing resizing = {
        job,
        {0, 0, (int)number_in(map, "width"), (int)number_in(map, "height")},
        range,
        {-range.column * number_in(map, "tilewidth"), -range.row * number_in(map, "tileheight")}};
    set_size(&resizing, map);
    if (!resize_layers(&resizing, map))
        return job_refuse(job, "a layer is not the size of the map; save the map in Tiled first");
    return job_reopen(job);
}
