/* A Tiled map and its tree of layers. */
#include "levels/tiled/tiled.h"

#include "base/text.h"

#include "base/color.h"

#include <math.h>
#include <string.h>

enum { OBJECTS_MAX_BYTES = 1 << 29 };

static const uint32_t OUTLINE_COLOR = 0xa0a0a4ff;

/* What a group hands down to the layers in it. */
typedef struct {
    Layer look;
    LayerNotes notes;
} Inherited;

bool tiled_is_spent(const Tiled *tiled) {
    return tiled->spent > OBJECTS_MAX_BYTES;
}

bool tiled_spend(Tiled *tiled, size_t bytes) {
    if (tiled_is_spent(tiled)) return false;
    tiled->spent += bytes;
    if (!tiled_is_spent(tiled)) return true;
    report_error(tiled->reading->diagnostics, tiled->source,
                 "the objects, with their templates, shapes and properties, take more than "
                 "%d MiB",
                 OBJECTS_MAX_BYTES >> 20);
    return false;
}

const File *tiled_find_file(Tiled *tiled, const File *from, const XmlNode *node,
                            const char *attribute, const char *what) {
    const char *path = xml_attribute(node, attribute);
    return reading_find_file(tiled->reading, from, path ? path : "", what, node->source);
}

uint32_t tiled_color(Tiled *tiled, Source source, const char *text, uint32_t otherwise) {
    if (!text || !*text) return otherwise;
    const char *digits = text + (*text == '#');
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] || (length != 6 && length != 8)) {
        report_error(tiled->reading->diagnostics, source,
                     "a colour must be #RRGGBB or #AARRGGBB, not '%.40s'", text);
        return otherwise;
    }
    uint32_t argb = strtoul(digits, NULL, 16);
    return argb << 8 | (length == 8 ? argb >> 24 : 0xff);
}

static double number_property(Tiled *tiled, const XmlNode *property, double otherwise) {
    if (!property) return otherwise;
    return parse_number(tiled->reading, property->source, xml_attribute(property, "name"),
                        tiled_property_text(property), otherwise, -COORDINATE_LIMIT,
                        COORDINATE_LIMIT);
}

static Inherited inherit(Tiled *tiled, const XmlNode *node, Inherited from) {
    Reading *reading = tiled->reading;
    Layer *look = &from.look;
    /* Before offsets, an image layer had a position. */
    bool is_image = xml_is(node, "imagelayer");
    Point old = {is_image ? read_number(reading, node, "x", 0) : 0,
                 is_image ? read_number(reading, node, "y", 0) : 0};
    double limit = TILED_MAX_INDEX;
    look->offset_x =
        clamp(look->offset_x + read_number(reading, node, "offsetx", old.x), -limit, limit);
    look->offset_y =
        clamp(look->offset_y + read_number(reading, node, "offsety", old.y), -limit, limit);
    look->parallax_x =
        clamp(look->parallax_x * read_number(reading, node, "parallaxx", 1), -100, 100);
    look->parallax_y =
        clamp(look->parallax_y * read_number(reading, node, "parallaxy", 1), -100, 100);
    look->visible &= read_flag(reading, node, "visible", true);
    const char *given = xml_attribute(node, "tintcolor");
    /* Tiled ignores a tint that has no #. */
    uint32_t tint =
        tiled_color(tiled, node->source, given && *given == '#' ? given : NULL, OPAQUE_WHITE);
    look->tint =
        color_faded(color_tinted(look->tint, tint), read_within(reading, node, "opacity", 1, 0, 1));
    const XmlNode *z = tiled_property(node, "z");
    look->z = number_property(tiled, z, look->z);
    from.notes.has_z |= z != NULL;
    from.notes.collision = tiled_collision_of(tiled, node, from.notes.collision);
    /* A group's mode serves the layers in it that have none. */
    const char *mode = xml_attribute(node, "mode");
    if (mode && !names_alike(mode, "normal"))
        look->blend = read_choice(reading, node, "mode", BLEND_NAMES, look->blend);
    return from;
}

static Layer *add_layer(Tiled *tiled, const XmlNode *node, LayerKind kind, Inherited from) {
    Inherited own = inherit(tiled, node, from);
    Layer *layer = reading_add_layer(tiled->reading, kind, node->source);
    if (!layer) return NULL;
    *layer = own.look;
    layer->kind = kind;
    layer->source = node->source;
    layer->name = read_name(tiled->reading, node, "name");
    array_push(&tiled->notes, own.notes);
    return layer;
}

static void read_image_layer(Tiled *tiled, const XmlNode *node, Layer *layer) {
    layer->repeat_x = read_flag(tiled->reading, node, "repeatx", false);
    layer->repeat_y = read_flag(tiled->reading, node, "repeaty", false);
    const XmlNode *image = xml_child(node, "image");
    const char *source = image ? xml_attribute(image, "source") : NULL;
    if (image && (image->children || (source && *source)))
        layer->image = tiled_add_art(tiled, tiled_read_image(tiled, tiled->scope.file, image),
                                     (TileOrigin){0});
}

static void read_layers(Tiled *tiled, const XmlNode *parent, Inherited from) {
    for (const XmlNode *node = parent->children; node; node = node->next) {
        if (xml_is(node, "group")) {
            read_layers(tiled, node, inherit(tiled, node, from));
        } else if (xml_is(node, "layer")) {
            Layer *layer = add_layer(tiled, node, LAYER_TILES, from);
            if (layer) tiled_read_cells(tiled, node, layer);
        } else if (xml_is(node, "imagelayer")) {
            Layer *layer = add_layer(tiled, node, LAYER_IMAGE, from);
            if (layer) read_image_layer(tiled, node, layer);
        } else if (xml_is(node, "objectgroup")) {
            Layer *layer = add_layer(tiled, node, LAYER_OBJECTS, from);
            if (!layer) continue;
            layer->outline_color =
                tiled_color(tiled, node->source, xml_attribute(node, "color"), OUTLINE_COLOR);
            tiled_read_objects(tiled, node, tiled->notes.count - 1);
        }
    }
}

static void assign_depths(Tiled *tiled) {
    size_t count = tiled->notes.count;
    size_t highest = count;
    array_each (object, &tiled->objects)
        if (object->type) highest = object->layer;
    for (size_t i = 0; i < count; i++)
        if (!tiled->notes.items[i].has_z)
            tiled->reading->level->layers.items[i].z = layer_depth(i, highest);
}

static void read_projection(Tiled *tiled, const XmlNode *root) {
    Reading *reading = tiled->reading;
    Projection *projection = &tiled->projection;
    for (const char *const *name = NAME_LIST("tilewidth", "tileheight"); *name; name++)
        if (!xml_attribute(root, *name))
            report_error(reading->diagnostics, root->source, "<map> needs a '%s'", *name);
    projection->orientation = read_choice(reading, root, "orientation", ORIENTATION_NAMES, 0);
    projection->cell_width = read_integer(reading, root, "tilewidth", 1, 1, CELL_MAX_SIZE);
    projection->cell_height = read_integer(reading, root, "tileheight", 1, 1, CELL_MAX_SIZE);
    tiled->range.columns = read_integer(reading, root, "width", 0, 0, TILED_MAX_INDEX);
    tiled->range.rows = read_integer(reading, root, "height", 0, 0, TILED_MAX_INDEX);
    tiled->infinite = read_flag(reading, root, "infinite", false);
    int order = read_choice(reading, root, "renderorder",
                            NAME_LIST("right-down", "right-up", "left-down", "left-up"), 0);
    projection->upwards = order % 2;
    projection->leftwards = order >= 2;
    projection->origin_x = floor(tiled->range.rows * projection->cell_width / 2);
    projection->stagger_x = read_choice(reading, root, "staggeraxis", NAME_LIST("y", "x"), 0);
    projection->stagger_even =
        read_choice(reading, root, "staggerindex", NAME_LIST("odd", "even"), 0);
    if (projection->orientation == ORIENTATION_HEXAGONAL)
        projection->side_length = read_integer(reading, root, "hexsidelength", 0, 0, CELL_MAX_SIZE);
    if (projection->orientation == ORIENTATION_OBLIQUE) {
        projection->skew_x = read_within(reading, root, "skewx", 0, -CELL_MAX_SIZE, CELL_MAX_SIZE);
        projection->skew_y = read_within(reading, root, "skewy", 0, -CELL_MAX_SIZE, CELL_MAX_SIZE);
    }
}

static void read_settings(Tiled *tiled, const XmlNode *root) {
    Reading *reading = tiled->reading;
    Level *level = reading->level;
    level->format = "tmx";
    level->is_infinite = tiled->infinite;
    level->orientation = tiled->projection.orientation;
    level->background = tiled_color(tiled, root->source, xml_attribute(root, "backgroundcolor"), 0);
    level->has_background = level->background != 0;
    level->parallax_origin = (Point){read_number(reading, root, "parallaxoriginx", 0),
                                     read_number(reading, root, "parallaxoriginy", 0)};
    const XmlNode *gravity = tiled_property(root, "gravity");
    level->has_gravity = gravity;
    level->gravity = number_property(tiled, gravity, 0);
    /* One that is no colour is the map maker's own, such as the name of a sound. */
    const XmlNode *ambient = tiled_property(root, "ambient");
    const char *color = tiled_property_text(ambient);
    if (color && *color == '#') level->ambient = tiled_color(tiled, ambient->source, color, 0);
    const XmlNode *sort = tiled_property(root, "sort");
    if (sort)
        level->sort_by_y = parse_choice(reading, sort->source, "sort", tiled_property_text(sort),
                                        NAME_LIST("z", "y"), 0);
}

static void keep_tilesets(Level *level, const XmlNode *root) {
    XmlNode *kept = xml_add_child(&level->arena, NULL, root->name, root->source);
    XmlNode **link = &kept->children;
    for (const XmlNode *node = root->children; node; node = node->next) {
        if (!xml_is(node, "tileset")) continue;
        kept->last_child = *link = xml_copy(&level->arena, node);
        link = &(*link)->next;
    }
    level->tilesets = kept;
}

bool tiled_read(Reading *reading, const XmlNode *root) {
    Tiled tiled = {reading, .source = root->source};
    size_t errors = reading->diagnostics->errors;
    read_projection(&tiled, root);
    if (reading->diagnostics->errors != errors) return false;
    read_settings(&tiled, root);
    for (size_t art = 0; art < reading->level->arts.count; art++)
        array_push(&tiled.origins, {0});
    tiled.scope = tiled_read_tilesets(&tiled, reading->file, root);
    keep_tilesets(reading->level, root);
    Layer look = {.visible = true, .parallax_x = 1, .parallax_y = 1, .tint = OPAQUE_WHITE};
    look.projection = tiled.projection;
    read_layers(&tiled, root, (Inherited){look, {COLLISION_UNSET}});
    tiled_patch_cells(&tiled);
    if (tiled.painted.columns) tiled.range = tiled.painted;
    reading->level->bounds = projection_bounds(&tiled.projection, tiled.range);
    assign_depths(&tiled);
    tiled_place_objects(&tiled);
    tiled_build_grid(&tiled);

    tiled_free_tilesets(&tiled);
    map_free(&tiled.template_by_file);
    map_free(&tiled.object_by_id);
    array_free(&tiled.origins);
    array_free(&tiled.notes);
    array_free(&tiled.objects);
    return true;
}
