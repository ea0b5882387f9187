#include "levels/tiled/tiled_json.h"

#include <string.h>

/* Of any object but one that holds custom properties. Tiled writes about thirty. */
enum { MAX_MEMBERS = 100 };

typedef struct {
    Reading *reading;
    SplitJson *split;
    JsonFile *json;
    Buffer text;
} Conversion;

typedef void Converter(Conversion *conversion, XmlNode *parent, json_t *object);

/* ---- Elements and attributes ---- */

/* It is at the line of the container, if that is one, and else at its parent's. */
static XmlNode *add_element(Conversion *conversion, XmlNode *parent, const char *name,
                            const json_t *container) {
    Reading *reading = conversion->reading;
    Source source = json_file_source(conversion->json, container);
    return xml_add_child(&reading->scratch, parent, names_intern(reading->names, name),
                         source.line || !parent ? source : parent->source);
}

static void set_text(Conversion *conversion, XmlNode *node, const char *name, const char *text) {
    Reading *reading = conversion->reading;
    Name admitted = names_admit(reading->names, name, strlen(name));
    if (admitted) xml_set_attribute(&reading->scratch, node, admitted, text);
}

/* What stands for a list or an object shows in the report, where a plain value belongs. */
static void append_value(Buffer *text, const json_t *value) {
    if (json_is_number(value))
        buffer_append_number(text, json_number_value(value));
    else if (json_is_string(value))
        buffer_append_text(text, json_string_value(value));
    else if (json_is_boolean(value))
        buffer_append_text(text, json_is_true(value) ? "true" : "false");
    else
        buffer_append_text(text, json_is_array(value) ? "[...]" : "{...}");
}

static void set_value(Conversion *conversion, XmlNode *node, const char *name,
                      const json_t *value) {
    if (!value || json_is_null(value)) return;
    buffer_truncate(&conversion->text, 0);
    append_value(&conversion->text, value);
    set_text(conversion, node, name, buffer_text(&conversion->text));
}

/* An element with an attribute for each of the object's members. */
static XmlNode *add_copy(Conversion *conversion, XmlNode *parent, const char *name,
                         json_t *object) {
    XmlNode *node = add_element(conversion, parent, name, object);
    if (json_object_size(object) > MAX_MEMBERS) {
        json_file_error(conversion->json, object, NULL, "a %s has at most %d members", name,
                        MAX_MEMBERS);
        return node;
    }
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        if (strcmp(key, "data") != 0) set_value(conversion, node, key, value);
    }
    return node;
}

static void add_each(Conversion *conversion, XmlNode *parent, const json_t *owner, const char *key,
                     Converter *convert) {
    const json_t *list = json_file_objects(conversion->json, owner, key);
    for (size_t i = 0; i < json_array_size(list); i++)
        convert(conversion, parent, json_array_get(list, i));
}

static const char *keep_text(Conversion *conversion, Span text) {
    return arena_copy(&conversion->reading->scratch, text.start, text.length);
}

/* ---- Custom properties ---- */

static void add_members(Conversion *conversion, XmlNode *owner, json_t *values,
                        const json_t *types);

/* The members of a class come without their types. Tiled writes a colour as #AARRGGBB. */
static const char *type_by_look(const json_t *value) {
    const char *text = json_string_value(value);
    if (text && *text == '#' && strlen(text) == 9 && strspn(text + 1, "0123456789abcdef") == 8)
        return "color";
    return "string";
}

static void fill_property(Conversion *conversion, XmlNode *node, json_t *value, const char *type) {
    if (json_is_object(value)) {
        type = "class";
        add_members(conversion, node, value, NULL);
    } else if (json_is_array(value)) {
        type = "list";
        for (size_t i = 0; i < json_array_size(value); i++) {
            json_t *item = json_array_get(value, i);
            json_t *held = json_object_get(item, "value");
            fill_property(conversion, add_element(conversion, node, "item", item),
                          held ? held : item,
                          held ? json_file_text(conversion->json, item, "type", NULL) : NULL);
        }
    } else {
        set_value(conversion, node, "value", value);
    }
    set_text(conversion, node, "type", type ? type : type_by_look(value));
}

static void add_members(Conversion *conversion, XmlNode *owner, json_t *values,
                        const json_t *types) {
    XmlNode *properties = add_element(conversion, owner, "properties", values);
    const char *key;
    json_t *value;
    json_object_foreach(values, key, value) {
        XmlNode *node = add_element(conversion, properties, "property", value);
        set_text(conversion, node, "name", key);
        fill_property(conversion, node, value, json_string_value(json_object_get(types, key)));
    }
}

static void add_property(Conversion *conversion, XmlNode *properties, json_t *property) {
    JsonFile *json = conversion->json;
    XmlNode *node = add_element(conversion, properties, "property", property);
    set_text(conversion, node, "name", json_file_text(json, property, "name", ""));
    fill_property(conversion, node, json_object_get(property, "value"),
                  json_file_text(json, property, "type", "string"));
}

/* Before Tiled 1.2 they were an object, with their types in another. */
static XmlNode *add_with_properties(Conversion *conversion, XmlNode *parent, const char *name,
                                    json_t *object) {
    XmlNode *node = add_copy(conversion, parent, name, object);
    json_t *properties = json_object_get(object, "properties");
    if (json_is_object(properties))
        add_members(conversion, node, properties, json_object_get(object, "propertytypes"));
    else if (properties)
        add_each(conversion, add_element(conversion, node, "properties", properties), object,
                 "properties", add_property);
    return node;
}

/* ---- Objects ---- */

static void add_points(Conversion *conversion, XmlNode *node, const json_t *object,
                       const char *figure) {
    const json_t *points = json_file_objects(conversion->json, object, figure);
    if (!points) return;
    Buffer *text = &conversion->text;
    buffer_truncate(text, 0);
    for (size_t i = 0; i < json_array_size(points); i++) {
        const json_t *point = json_array_get(points, i);
        buffer_append_number(text, json_file_number(conversion->json, point, "x", 0));
        buffer_append_text(text, ",");
        buffer_append_number(text, json_file_number(conversion->json, point, "y", 0));
        buffer_append_text(text, " ");
    }
    set_text(conversion, add_element(conversion, node, figure, points), "points",
             buffer_text(text));
}

static void add_object(Conversion *conversion, XmlNode *parent, json_t *object) {
    JsonFile *json = conversion->json;
    XmlNode *node = add_with_properties(conversion, parent, "object", object);
    for (const char *const *figure = NAME_LIST("point", "ellipse", "capsule"); *figure; figure++)
        if (json_file_boolean(json, object, *figure, false))
            add_element(conversion, node, *figure, NULL);
    add_points(conversion, node, object, "polygon");
    add_points(conversion, node, object, "polyline");
    json_t *text = json_file_object(json, object, "text");
    if (!text) return;
    XmlNode *caption = add_copy(conversion, node, "text", text);
    const char *words = xml_attribute(caption, "text");
    caption->text = words ? words : "";
}

static void add_object_group(Conversion *conversion, XmlNode *parent, json_t *layer) {
    XmlNode *node = add_with_properties(conversion, parent, "objectgroup", layer);
    add_each(conversion, node, layer, "objects", add_object);
}

/* ---- Tilesets ---- */

static void add_image(Conversion *conversion, XmlNode *owner, const json_t *object) {
    const char *path = json_file_text(conversion->json, object, "image", NULL);
    if (!path) return;
    XmlNode *image = add_element(conversion, owner, "image", NULL);
    set_text(conversion, image, "source", path);
    set_value(conversion, image, "trans", json_object_get(object, "transparentcolor"));
}

static void add_frame(Conversion *conversion, XmlNode *animation, json_t *frame) {
    add_copy(conversion, animation, "frame", frame);
}

static void add_tile(Conversion *conversion, XmlNode *tileset, json_t *tile) {
    XmlNode *node = add_with_properties(conversion, tileset, "tile", tile);
    add_image(conversion, node, tile);
    json_t *shapes = json_file_object(conversion->json, tile, "objectgroup");
    if (shapes) add_object_group(conversion, node, shapes);
    if (json_object_get(tile, "animation"))
        add_each(conversion, add_element(conversion, node, "animation", NULL), tile, "animation",
                 add_frame);
}

/* Before Tiled 1.2, tiles and their properties were objects with the tiles' ids as keys. */
static void add_old_tiles(Conversion *conversion, XmlNode *node, const json_t *tileset) {
    json_t *tiles = json_object_get(tileset, "tiles");
    json_t *properties = json_file_object(conversion->json, tileset, "tileproperties");
    const json_t *types = json_object_get(tileset, "tilepropertytypes");
    const char *id;
    json_t *value;
    json_object_foreach(tiles, id, value) {
        if (json_object_get(properties, id)) continue;
        add_tile(conversion, node, value);
        set_text(conversion, node->last_child, "id", id);
    }
    json_object_foreach(properties, id, value) {
        add_tile(conversion, node, json_object_get(tiles, id));
        set_text(conversion, node->last_child, "id", id);
        add_members(conversion, node->last_child, value, json_object_get(types, id));
    }
}

static void add_wang_color(Conversion *conversion, XmlNode *set, json_t *color) {
    add_copy(conversion, set, "wangcolor", color);
}

static void add_wang_tile(Conversion *conversion, XmlNode *set, json_t *tile) {
    XmlNode *node = add_copy(conversion, set, "wangtile", tile);
    const json_t *colors = json_object_get(tile, "wangid");
    buffer_truncate(&conversion->text, 0);
    for (size_t i = 0; i < json_array_size(colors); i++) {
        if (i) buffer_append_text(&conversion->text, ",");
        append_value(&conversion->text, json_array_get(colors, i));
    }
    set_text(conversion, node, "wangid", buffer_text(&conversion->text));
}

static void add_wang_set(Conversion *conversion, XmlNode *sets, json_t *set) {
    XmlNode *node = add_copy(conversion, sets, "wangset", set);
    add_each(conversion, node, set, "colors", add_wang_color);
    add_each(conversion, node, set, "wangtiles", add_wang_tile);
}

static void add_tileset(Conversion *conversion, XmlNode *parent, json_t *tileset) {
    XmlNode *node = add_with_properties(conversion, parent, "tileset", tileset);
    add_image(conversion, node, tileset);
    json_t *offset = json_file_object(conversion->json, tileset, "tileoffset");
    if (offset) add_copy(conversion, node, "tileoffset", offset);
    json_t *flips = json_file_object(conversion->json, tileset, "transformations");
    if (flips) add_copy(conversion, node, "transformations", flips);
    if (!json_is_object(json_object_get(tileset, "tiles")))
        add_each(conversion, node, tileset, "tiles", add_tile);
    add_old_tiles(conversion, node, tileset);
    add_each(conversion, add_element(conversion, node, "wangsets", NULL), tileset, "wangsets",
             add_wang_set);
}

/* ---- Layers ---- */

/* Between its brackets, a list of numbers is the same text as TMX's CSV. */
static void fill_cells(Conversion *conversion, XmlNode *node, const json_t *owner) {
    const JsonPart *numbers = split_json_part(conversion->split, owner, "data");
    if (numbers) {
        Span inside = {numbers->text.start + 1, numbers->text.length - 2};
        node->text = keep_text(conversion, inside);
        node->source.line = numbers->line;
    } else {
        const char *packed = json_file_text(conversion->json, owner, "data", "");
        node->text = keep_text(conversion, (Span){packed, strlen(packed)});
    }
}

static void add_chunk(Conversion *conversion, XmlNode *data, json_t *chunk) {
    fill_cells(conversion, add_copy(conversion, data, "chunk", chunk), chunk);
}

static void add_tile_layer(Conversion *conversion, XmlNode *parent, json_t *layer) {
    XmlNode *node = add_with_properties(conversion, parent, "layer", layer);
    XmlNode *data = add_element(conversion, node, "data", NULL);
    set_text(conversion, data, "encoding",
             json_file_text(conversion->json, layer, "encoding", "csv"));
    set_value(conversion, data, "compression", json_object_get(layer, "compression"));
    fill_cells(conversion, data, layer);
    add_each(conversion, data, layer, "chunks", add_chunk);
}

static void add_layer(Conversion *conversion, XmlNode *parent, json_t *layer) {
    enum { TILES, OBJECTS, IMAGE, GROUP, UNKNOWN };
    JsonFile *json = conversion->json;
    const char *const *types = NAME_LIST("tilelayer", "objectgroup", "imagelayer", "group");
    switch (parse_choice(conversion->reading, json_file_source(json, layer), "type",
                         json_file_text(json, layer, "type", ""), types, UNKNOWN)) {
    case TILES: add_tile_layer(conversion, parent, layer); break;
    case OBJECTS: add_object_group(conversion, parent, layer); break;
    case IMAGE:
        add_image(conversion, add_with_properties(conversion, parent, "imagelayer", layer), layer);
        break;
    case GROUP:
        add_each(conversion, add_with_properties(conversion, parent, "group", layer), layer,
                 "layers", add_layer);
        break;
    default: break;
    }
}

/* ---- Files ---- */

static void add_map(Conversion *conversion, XmlNode *parent, json_t *map) {
    XmlNode *node = add_with_properties(conversion, parent, "map", map);
    add_each(conversion, node, map, "tilesets", add_tileset);
    add_each(conversion, node, map, "layers", add_layer);
}

static void add_template(Conversion *conversion, XmlNode *parent, json_t *template) {
    XmlNode *node = add_element(conversion, parent, "template", template);
    json_t *tileset = json_file_object(conversion->json, template, "tileset");
    if (tileset) add_tileset(conversion, node, tileset);
    json_t *object = json_file_object(conversion->json, template, "object");
    if (object) add_object(conversion, node, object);
}

/* The oldest files have no "type". */
const char *tiled_json_kind(const json_t *root) {
    const char *type = json_string_value(json_object_get(root, "type"));
    if (!type && json_object_get(root, "tilewidth"))
        return json_object_get(root, "layers") ? "map" : "tileset";
    for (const char *const *kind = NAME_LIST("map", "tileset", "template"); type && *kind; kind++)
        if (strcmp(type, *kind) == 0) return *kind;
    return NULL;
}

XmlNode *tiled_json_tree(Reading *reading, SplitJson *json) {
    Conversion conversion = {reading, json, &json->outline};
    json_t *root = json->outline.root;
    const char *kind = tiled_json_kind(root);
    XmlNode *file = add_element(&conversion, NULL, "file", root);
    if (strcmp(kind, "map") == 0)
        add_map(&conversion, file, root);
    else if (strcmp(kind, "tileset") == 0)
        add_tileset(&conversion, file, root);
    else
        add_template(&conversion, file, root);
    buffer_free(&conversion.text);
    return file->children;
}
