#include "levels/reading.h"

#include "base/hash.h"
#include "base/suggestion.h"
#include "content/images/image_size.h"
#include "levels/identity.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

void reading_end(Reading *reading) {
    arena_free(&reading->scratch);
    map_free(&reading->used_keys);
    map_free(&reading->duplicates_by_hash);
    map_free(&reading->used_files);
}

void reading_uses_file(Reading *reading, const File *file) {
    MapSlot *slot = map_insert(&reading->used_files, map_key(file));
    if (!slot->number) array_push(&reading->level->files, file);
    slot->number = 1;
}

const XmlNode *reading_parse_root(Reading *reading, const File *file, const char *root_name) {
    const XmlNode *root = reading_parse_file(reading, file);
    if (!root || xml_is(root, root_name)) return root;
    report_error(reading->diagnostics, root->source, "this file must start with <%s>, not <%s>",
                 root_name, root->name);
    return NULL;
}

static bool leaves_package(const File *from, const char *path) {
    if (!from || file_is_outside(from)) return false;
    if (*path == '/' || strchr(path, ':')) return true;
    int depth = 0;
    for (const char *letter = from->path; *letter; letter++)
        depth += *letter == '/';
    for (; text_starts_with(path, "../") || text_starts_with(path, "..\\"); path += strlen("../"))
        depth--;
    return depth < 0;
}

const File *reading_find_file(Reading *reading, const File *from, const char *path,
                              const char *what, Source source) {
    const File *file =
        from ? files_find_beside(reading->files, from, path) : files_find(reading->files, path);
    if (file)
        reading_uses_file(reading, file);
    else
        report_error(
            reading->diagnostics, source, "cannot find the %s '%s'%s", what, path,
            leaves_package(from, path)
                ? ": it is outside the game; copy it in, and choose the copy in the map's editor"
                : "");
    return file;
}

TileArt reading_image(Reading *reading, const File *from, const char *path, Source source) {
    ImageFrame frame = {reading_find_file(reading, from, path, "image", source)};
    if (!frame.file) return (TileArt){0};
    if (image_size_of(reading->files, frame.file, &frame.width, &frame.height))
        return (TileArt){frame, frame.width, frame.height};
    report_error(reading->diagnostics, source, "'%s' is not an image that can be read",
                 frame.file->label);
    return (TileArt){0};
}

double layer_depth(size_t index, size_t highest) {
    enum { GAP = 100 };
    return (double)index - (double)highest + (index > highest ? GAP : -GAP);
}

bool reading_cover(Reading *reading, CellRange extent, Source source) {
    bool fits = (uint64_t)extent.columns * extent.rows <= LAYER_MAX_CELLS;
    if (fits)
        grid_cover(&reading->grid, extent);
    else
        report_error(reading->diagnostics, source,
                     "the map and its collision span %d by %d cells, past the limit of %d cells",
                     extent.columns, extent.rows, LAYER_MAX_CELLS);
    return fits;
}

Layer *reading_add_layer(Reading *reading, LayerKind kind, Source source) {
    Level *level = reading->level;
    if (level->layers.count >= LEVEL_MAX_LAYERS) {
        report_error(reading->diagnostics, (Source){source.file},
                     "a level can have at most %d layers", LEVEL_MAX_LAYERS);
        return NULL;
    }
    Layer layer = {.kind = kind, .source = source, .visible = true, .tint = OPAQUE_WHITE};
    layer.parallax_x = layer.parallax_y = 1;
    for (Cell shape = 0; shape < BASIC_SHAPE_COUNT; shape++)
        layer.changed_art[shape] = shape;
    array_push(&level->layers, layer);
    return &array_last(&level->layers);
}

Layer *reading_find_layer(Reading *reading, const XmlNode *tiles) {
    const char *name = xml_attribute(tiles, "layer");
    Suggestion suggestion = {name};
    Layer *first = NULL;
    array_each (layer, &reading->level->layers) {
        if (layer->kind != LAYER_TILES || !layer->name) continue;
        suggestion_offer(&suggestion, layer->name);
        if (!first && names_alike(layer->name, name)) first = layer;
    }
    if (!first)
        report_error(reading->diagnostics, tiles->source,
                     "the level has no layer of tiles called '%s'%s", name,
                     suggestion_text(&suggestion));
    return first;
}

bool reading_make_cells(Reading *reading, Layer *layer, CellRange range) {
    uint64_t count = (uint64_t)range.columns * range.rows;
    if (count > LAYER_MAX_CELLS || reading->cell_count + count > LEVEL_MAX_CELLS) {
        report_error(reading->diagnostics, layer->source,
                     "a layer of %d by %d cells is too large: the limits are %d cells in a layer "
                     "and %d in a level",
                     range.columns, range.rows, LAYER_MAX_CELLS, LEVEL_MAX_CELLS);
        return false;
    }
    reading->cell_count += count;
    layer->range = range;
    layer->cells = memory_zeroed(count + 1, sizeof *layer->cells);
    return true;
}

Cell reading_add_art(Reading *reading, TileArt art) {
    art.largest_side = greater(art.width, art.height);
    array_push(&reading->level->arts, art);
    return (Cell)reading->level->arts.count - 1;
}

void layer_make_room(Layer *layer, const TileArt *art) {
    const Projection *projection = &layer->projection;
    double size = art->largest_side;
    if (projection->orientation == ORIENTATION_HEXAGONAL) size *= M_SQRT2; /* it may be turned */
    double beyond = greater(size - lesser(projection->cell_width, projection->cell_height), 0);
    layer->overhang = greater(layer->overhang, beyond + fabs(art->offset_x) + fabs(art->offset_y));
}

void reading_index_objects(Layer *layer) {
    array_each (object, &layer->objects) {
        if (object->editor_only) continue;
        double reach = hypotf(object->width, object->height);
        Box box = object->angle != 0
                      ? box_around(object->x, object->y, reach, reach)
                      : box_around(object->x, object->y, object->width, object->height);
        spatial_place(&layer->index, &object->entry, box);
    }
}

static uint64_t hash_placement(const Placement *placement) {
    Name name = placement_name(placement);
    if (name) return hash_bytes(name, strlen(name), 0);
    double position[] = {placement->x, placement->y};
    return hash_bytes(position, sizeof position,
                      hash_bytes(placement->type, strlen(placement->type), 1));
}

static uint64_t free_key(Reading *reading, const Placement *placement) {
    uint64_t hash = hash_placement(placement) | KEY_WITHOUT_ID;
    if (!map_find(&reading->used_keys, hash)) return hash;
    MapSlot *duplicates = map_insert(&reading->duplicates_by_hash, hash);
    uint64_t key = hash;
    while (map_find(&reading->used_keys, key))
        key = hash_integer(hash + ++duplicates->number) | KEY_WITHOUT_ID;
    return key;
}

uint64_t reading_place(Reading *reading, Placement placement) {
    if (reading->level->placements.count >= LEVEL_MAX_PLACEMENTS) {
        report_error(reading->diagnostics, (Source){placement.source.file},
                     "a level can place at most %d actors", LEVEL_MAX_PLACEMENTS);
        return 0;
    }
    placement.x = within_limit(placement.x);
    placement.y = within_limit(placement.y);
    if (!placement.key || map_find(&reading->used_keys, placement.key))
        placement.key = free_key(reading, &placement);
    map_insert(&reading->used_keys, placement.key);
    array_push(&reading->level->placements, placement);
    return placement.key;
}

const PlacementDetails *reading_details(Reading *reading, PlacementDetails details) {
    return arena_copy(&reading->level->arena, &details, sizeof details);
}

double parse_number(Reading *reading, Source source, const char *what, const char *text,
                    double otherwise, double min, double max) {
    if (!text) return otherwise;
    char *end = NULL;
    double number = strtod(text, &end);
    bool found = end != text;
    while (isspace((unsigned char)*end))
        end++;
    if (found && !*end && number >= min && number <= max) return number;
    if (!found || *end || isnan(number))
        report_error(reading->diagnostics, source, "'%s' must be a number, not '%.40s'", what,
                     text);
    else
        report_error(reading->diagnostics, source, "'%s' must be from %.10g to %.10g, not %.40s",
                     what, min, max, text);
    return otherwise;
}

double read_within(Reading *reading, const XmlNode *node, const char *name, double otherwise,
                   double min, double max) {
    return parse_number(reading, node->source, name, xml_attribute(node, name), otherwise, min,
                        max);
}

double read_number(Reading *reading, const XmlNode *node, const char *name, double otherwise) {
    return read_within(reading, node, name, otherwise, -COORDINATE_LIMIT, COORDINATE_LIMIT);
}

int read_integer(Reading *reading, const XmlNode *node, const char *name, int otherwise, int min,
                 int max) {
    double number = read_within(reading, node, name, otherwise, min, max);
    if (number == floor(number)) return (int)number;
    report_error(reading->diagnostics, node->source, "'%s' must be a whole number, not %g", name,
                 number);
    return otherwise;
}

int parse_choice(Reading *reading, Source source, const char *what, const char *text,
                 const char *const *choices, int otherwise) {
    if (!text) return otherwise;
    for (int i = 0; choices[i]; i++)
        if (names_alike(text, choices[i])) return i;
    Suggestion suggestion = {text};
    Buffer list = {0};
    for (int i = 0; choices[i]; i++) {
        suggestion_offer(&suggestion, choices[i]);
        if (i) buffer_append_text(&list, choices[i + 1] ? ", " : " or ");
        buffer_append_text(&list, choices[i]);
    }
    report_error(reading->diagnostics, source, "'%s' must be %s, not '%.40s'%s", what,
                 buffer_text(&list), text, suggestion_text(&suggestion));
    buffer_free(&list);
    return otherwise;
}

int read_choice(Reading *reading, const XmlNode *node, const char *name, const char *const *choices,
                int otherwise) {
    return parse_choice(reading, node->source, name, xml_attribute(node, name), choices, otherwise);
}

bool read_flag(Reading *reading, const XmlNode *node, const char *name, bool otherwise) {
    static const char *const FLAGS[] = {"false", "true", "0", "1", NULL};
    return read_choice(reading, node, name, FLAGS, otherwise) % 2;
}

Name read_name(Reading *reading, const XmlNode *node, const char *name) {
    const char *text = xml_attribute(node, name);
    if (!text || !*text) return NULL;
    Name admitted = names_admit(reading->names, text, strlen(text));
    if (!admitted)
        report_error(reading->diagnostics, node->source,
                     "'%s' is past the limits of %d bytes in a name and %d names", name,
                     NAME_MAX_LENGTH, NAME_MAX_COUNT);
    return admitted;
}
