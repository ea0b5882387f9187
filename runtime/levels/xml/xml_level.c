#include "levels/xml/xml_level.h"

#include "base/hash.h"
#include "content/schema.h"
#include "content/xml_values.h"
#include "levels/identity.h"

#include <string.h>

uint32_t xml_level_color(Reading *reading, const XmlNode *node, const char *name,
                         uint32_t otherwise) {
    const char *text = xml_attribute(node, name);
    if (!text) return otherwise;
    Value color = value_integer(otherwise);
    Buffer why = {0};
    if (!property_parse(&(Property){.name = name, .type = PROPERTY_COLOR}, text, &color, &why))
        report_error(reading->diagnostics, node->source, "'%s': %s", name, buffer_text(&why));
    buffer_free(&why);
    return color.type == VALUE_INTEGER ? (uint32_t)color.integer : otherwise;
}

/* A copy with only what the prototype's reader takes. */
static const XmlNode *copy_overrides(Reading *reading, const XmlNode *node) {
    XmlNode *copy = xml_copy(&reading->level->arena, node);
    XmlAttribute **link = &copy->attributes;
    while (*link) {
        Name name = (*link)->name;
        if (names_alike(name, "tags") || names_alike(name, "parent") || names_alike(name, "type"))
            link = &(*link)->next;
        else
            *link = (*link)->next;
    }
    return copy;
}

Placement xml_level_placement(Reading *reading, const XmlNode *node) {
    Placement placement = {
        .source = node->source,
        .on_floor = read_choice(reading, node, "align", NAME_LIST("center", "floor"), 0),
    };
    PlacementDetails details = {read_name(reading, node, "name"), .one_off = xml_is(node, "Actor")};
    if (details.one_off || node->children || xml_attribute(node, "tags"))
        details.overrides = copy_overrides(reading, node);
    if (details.name || details.overrides) placement.details = reading_details(reading, details);
    return placement;
}

/* Zero without one. Each file has ids of its own, so a mod's cannot clash with the level's. */
static uint64_t read_key(Reading *reading, const XmlNode *node) {
    const char *id = xml_attribute(node, "id");
    if (!id || !*id) return 0;
    Name patch = reading->file ? NULL : node->source.file;
    uint64_t seed = patch ? hash_bytes(patch, strlen(patch), 0) : 0;
    uint64_t key = key_of_id(id, seed);
    if (!map_find(&reading->used_keys, key)) return key;
    report_error(reading->diagnostics, node->source,
                 "an earlier spawn has the id '%.40s' too; change this one, or leave it out", id);
    return 0;
}

void xml_level_read_spawn(Reading *reading, const XmlNode *node) {
    size_t errors = reading->diagnostics->errors;
    bool one_off = xml_is(node, "Actor");
    xml_check_attributes(reading->diagnostics, node,
                         one_off ? "type parent name id x y tags align"
                                 : "type name id x y tags align");
    Placement placement = xml_level_placement(reading, node);
    placement.type = read_name(reading, node, "type");
    if (!placement.type && one_off) placement.type = read_name(reading, node, "parent");
    if (!placement.type && one_off) placement.type = names_intern(reading->names, "Actor");
    if (!placement.type)
        report_error(reading->diagnostics, node->source, "<%s> needs a 'type'", node->name);
    placement.has_x = xml_attribute(node, "x");
    placement.has_y = xml_attribute(node, "y");
    placement.x = read_number(reading, node, "x", 0);
    placement.y = read_number(reading, node, "y", 0);
    if (placement.on_floor && !placement.has_y)
        report_error(reading->diagnostics, node->source, "align=\"floor\" needs a 'y'");
    reading->level->object_count++;
    if (reading->diagnostics->errors > errors) return;
    placement.key = read_key(reading, node);
    reading_place(reading, placement);
}

bool xml_level_is_spawn(const XmlNode *node) {
    return xml_is(node, "Spawn") || xml_is(node, "Actor");
}

void xml_level_read_settings(Reading *reading, const XmlNode *root) {
    Level *level = reading->level;
    size_t errors = reading->diagnostics->errors;
    level->gravity = read_number(reading, root, "gravity", 0);
    level->has_gravity = xml_attribute(root, "gravity") && reading->diagnostics->errors == errors;
    level->sort_by_y = read_choice(reading, root, "sort", NAME_LIST("z", "y"), 0);
    level->background = xml_level_color(reading, root, "background", 0);
    level->has_background = level->background != 0;
    level->ambient = xml_level_color(reading, root, "ambient", 0);
}

bool xml_level_read(Reading *reading, const XmlNode *root) {
    xml_check_attributes(reading->diagnostics, root, "gravity sort background ambient");
    xml_level_read_settings(reading, root);
    xml_level_read_tiles(reading, root);
    for (const XmlNode *node = root->children; node; node = node->next) {
        if (xml_level_is_spawn(node))
            xml_level_read_spawn(reading, node);
        else if (!xml_is(node, "Tiles") && !xml_is(node, "Key"))
            xml_report_unexpected(reading->diagnostics, node, "Spawn Actor Tiles Key");
    }
    return true;
}
