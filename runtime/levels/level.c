#include "base/hash.h"
#include "levels/level_document.h"

#include <string.h>

static Reading begin(Files *files, Names *names, Diagnostics *diagnostics, const File *file) {
    Level *level = memory_zeroed(1, sizeof *level);
    level->format = "xml";
    level->path = file ? file->path : NULL;
    Reading reading = {files, names, diagnostics, file, level, .grid.level = level};
    for (int shape = 0; shape < BASIC_SHAPE_COUNT; shape++)
        reading_add_art(&reading, (TileArt){.shape = shape});
    return reading;
}

static int compare_layers(const void *a, const void *b) {
    const Layer *left = a;
    const Layer *right = b;
    if (left->z != right->z) return left->z < right->z ? -1 : 1;
    return layers_compare_order(a, b);
}

int layers_compare_order(const void *a, const void *b) {
    uint32_t left = ((const Layer *)a)->order;
    uint32_t right = ((const Layer *)b)->order;
    return (left > right) - (left < right);
}

static void sort_layers(Level *level) {
    for (uint32_t i = 0; i < level->layers.count; i++)
        level->layers.items[i].order = i;
    array_sort(&level->layers, compare_layers);
}

static Level *end(Reading *reading, Name label, bool usable) {
    if (reading->grid.overflowed)
        report_error(reading->diagnostics, (Source){label},
                     "the collision shapes are too large or intricate, so some are left out: they "
                     "can cover %d cells, of %d kinds with up to %d pieces",
                     GRID_MAX_CUTS, GRID_MAX_SHAPES, CELL_MAX_PIECES);
    grid_end(&reading->grid);
    reading_end(reading);
    if (!usable) {
        level_free(reading->level);
        return NULL;
    }
    Box *bounds = &reading->level->bounds;
    *bounds = (Box){within_limit(bounds->left), within_limit(bounds->top),
                    within_limit(bounds->right), within_limit(bounds->bottom)};
    sort_layers(reading->level);
    return reading->level;
}

static bool read_document(Reading *reading, const XmlNode *root) {
    if (!root) return false;
    if (xml_is(root, "Level")) return xml_level_read(reading, root);
    if (xml_is(root, "map")) return tiled_read(reading, root);
    if (xml_is(root, "tileset") || xml_is(root, "template"))
        report_error(reading->diagnostics, root->source, "this is a %s of Tiled's, and no map",
                     root->name);
    else
        report_error(reading->diagnostics, root->source,
                     "a level starts with <Level>, or with Tiled's <map>, not <%s>", root->name);
    return false;
}

static bool read_file(Reading *reading, LevelDocument *document, const LdtkLevel *part) {
    reading_uses_file(reading, document->file);
    if (document->kind == DOCUMENT_CLAW) return claw_read(reading, &document->bytes);
    if (document->kind == DOCUMENT_LDTK) return ldtk_read(reading, &document->project, part);
    bool is_usable = read_document(reading, level_document_tree(document, reading));
    if (document->kind == DOCUMENT_TILED_JSON) reading->level->format = "tmj";
    return is_usable;
}

Level *level_read(Content *content, LevelDocument *document, const LdtkLevel *part,
                  const LevelPatches *patches) {
    Reading reading = begin(content->files, content->names, content->diagnostics, document->file);
    reading.patches = *patches;
    return end(&reading, document->file->label, read_file(&reading, document, part));
}

/* Blank lines go in front, so that lines are counted from the source's. */
static const XmlNode *parse_text(Reading *reading, LevelText text) {
    Buffer xml = {0};
    for (int line = 1; line < text.source.line; line++)
        buffer_append_text(&xml, "\n");
    buffer_append(&xml, text.xml.start, text.xml.length);
    const XmlNode *root = xml_parse(&reading->scratch, reading->names, reading->diagnostics,
                                    text.source.file, buffer_text(&xml), xml.size);
    buffer_free(&xml);
    return root;
}

Level *level_parse(Files *files, Names *names, Diagnostics *diagnostics, LevelText text) {
    Reading reading = begin(files, names, diagnostics, NULL);
    Level *level = reading.level;
    level->text = text;
    level->text.xml.start = arena_copy(&level->arena, text.xml.start, text.xml.length);
    level->text_hash = hash_bytes(text.xml.start, text.xml.length, 0);
    return end(&reading, text.source.file, read_document(&reading, parse_text(&reading, text)));
}

Level *level_empty(void) {
    Reading reading = begin(NULL, NULL, NULL, NULL);
    return end(&reading, NULL, true);
}

void level_free(Level *level) {
    if (!level) return;
    array_each (layer, &level->layers) {
        free(layer->cells);
        spatial_free(&layer->index);
        array_free(&layer->objects);
    }
    array_free(&level->layers);
    array_free(&level->arts);
    map_free(&level->art_by_number);
    array_free(&level->placements);
    array_free(&level->files);
    free(level->grid.cells);
    arena_free(&level->arena);
    free(level);
}
