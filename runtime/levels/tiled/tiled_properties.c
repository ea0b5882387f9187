/* Custom properties, and the overrides that they become: `Health.max` is <Health max="…"/>. */
#include "levels/overrides.h"
#include "levels/tiled/tiled.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

/* An object's overrides, as they are gathered from its tile, its templates and itself. */
typedef struct {
    Tiled *tiled;
    TiledObject *object;
    const File *file; /* that holds the properties being read */
} Gathering;

static const XmlNode *first_property(const XmlNode *owner) {
    const XmlNode *properties = owner ? xml_child(owner, "properties") : NULL;
    return properties ? properties->children : NULL;
}

const XmlNode *tiled_property(const XmlNode *owner, const char *name) {
    for (const XmlNode *property = first_property(owner); property; property = property->next) {
        const char *own = xml_attribute(property, "name");
        if (own && names_alike(own, name)) return property;
    }
    return NULL;
}

const char *tiled_property_text(const XmlNode *property) {
    if (!property) return NULL;
    const char *value = xml_attribute(property, "value");
    return value ? value : property->text;
}

static bool has_type(const XmlNode *property, const char *type) {
    const char *own = xml_attribute(property, "type");
    return own && strcmp(own, type) == 0;
}

static void format_reference(const Gathering *gathering, const XmlNode *property, Buffer *text) {
    Tiled *tiled = gathering->tiled;
    int id = read_integer(tiled->reading, property, "value", 0, 0, INT_MAX);
    if (!id) return;
    TiledObject *target = map_get(&tiled->object_by_id, id);
    if (!target) {
        report_error(tiled->reading->diagnostics, property->source,
                     "this refers to object %d, which the map does not have", id);
        return;
    }
    target->referenced = true;
    buffer_printf(text, "#%d", id);
    if (target->figure != FIGURE_LINE && target->figure != FIGURE_POLYGON) return;
    Point from = tiled_centre(tiled, gathering->object);
    Point to = tiled_centre(tiled, target);
    for (size_t i = 0; i < target->shown.point_count; i++)
        buffer_printf(text, " %.9g,%.9g", to.x + target->shown.points[i].x - from.x,
                      to.y + target->shown.points[i].y - from.y);
}

static void format_value(const Gathering *gathering, const XmlNode *property, Buffer *text) {
    const char *value = tiled_property_text(property);
    if (has_type(property, "object"))
        format_reference(gathering, property, text);
    else if (has_type(property, "file"))
        override_append_path(gathering->tiled->reading->files, gathering->file, value, text);
    else if (has_type(property, "color") && *value)
        buffer_printf(text, "#%08x", tiled_color(gathering->tiled, property->source, value, 0));
    else
        buffer_append_text(text, value);
}

static Arena *arena_of(const Gathering *gathering) {
    return &gathering->tiled->reading->level->arena;
}

static void remove_children(XmlNode *parent, Name name) {
    parent->last_child = NULL;
    for (XmlNode **link = &parent->children; *link;) {
        if (xml_is(*link, name)) {
            *link = (*link)->next;
        } else {
            parent->last_child = *link;
            link = &(*link)->next;
        }
    }
}

static void set_members(const Gathering *gathering, XmlNode *into, const XmlNode *owner);

/* A list is repeated children, and a list in a list has children called item. */
static void add_items(const Gathering *gathering, XmlNode *into, Name name, const XmlNode *list) {
    for (const XmlNode *item = list->children; item; item = item->next) {
        if (!tiled_spend(gathering->tiled, sizeof *item)) return;
        XmlNode *child = xml_add_child(arena_of(gathering), into, name, item->source);
        if (has_type(item, "class")) {
            set_members(gathering, child, item);
        } else if (has_type(item, "list")) {
            add_items(gathering, child, item->name, item);
        } else {
            Buffer text = {0};
            format_value(gathering, item, &text);
            if (tiled_spend(gathering->tiled, text.size))
                child->text = arena_copy_text(arena_of(gathering), buffer_text(&text));
            buffer_free(&text);
        }
    }
}

static void set_member(const Gathering *gathering, XmlNode *into, Name name,
                       const XmlNode *property) {
    if (!name || !tiled_spend(gathering->tiled, 2 * sizeof *into)) return;
    Arena *arena = arena_of(gathering);
    if (has_type(property, "class")) {
        set_members(gathering, override_child(arena, into, name, property->source), property);
        return;
    }
    if (has_type(property, "list")) {
        remove_children(into, name);
        add_items(gathering, into, name, property);
        return;
    }
    Buffer text = {0};
    format_value(gathering, property, &text);
    /* An empty colour, file or reference is one that was never chosen. */
    bool is_set = text.size || !xml_attribute(property, "type") || has_type(property, "string");
    if (is_set && tiled_spend(gathering->tiled, text.size)) {
        into->source = property->source;
        xml_set_attribute(arena, into, name, buffer_text(&text));
    }
    buffer_free(&text);
}

static bool has_few_members(Tiled *tiled, const XmlNode *owner) {
    size_t count = 0;
    for (const XmlNode *property = first_property(owner); property; property = property->next)
        count++;
    /* Each is looked up among those before it. */
    if (count <= XML_MAX_ATTRIBUTES) return tiled_spend(tiled, count * count);
    tiled_spend(tiled, count);
    report_error(tiled->reading->diagnostics, owner->source, "this has more than %d properties",
                 XML_MAX_ATTRIBUTES);
    return false;
}

static void set_members(const Gathering *gathering, XmlNode *into, const XmlNode *owner) {
    if (!has_few_members(gathering->tiled, owner)) return;
    for (const XmlNode *member = first_property(owner); member; member = member->next)
        set_member(gathering, into, read_name(gathering->tiled->reading, member, "name"), member);
}

static XmlNode *overrides_of(Tiled *tiled, TiledObject *object) {
    if (!object->overrides)
        object->overrides = xml_add_child(&tiled->reading->level->arena, NULL,
                                          names_intern(tiled->reading->names, "Spawn"),
                                          object->lineage.nodes[0]->source);
    return object->overrides;
}

/* Components start with a capital. Any other property is the map maker's own, and is left alone. */
static void gather_property(const Gathering *gathering, const XmlNode *property) {
    Tiled *tiled = gathering->tiled;
    Names *names = tiled->reading->names;
    Name name = read_name(tiled->reading, property, "name");
    if (!name) return;
    const char *dot = strchr(name, '.');
    if (dot && dot > name && dot[1]) {
        XmlNode *component =
            override_child(arena_of(gathering), overrides_of(tiled, gathering->object),
                           names_intern_bytes(names, name, dot - name), property->source);
        set_member(gathering, component, names_intern(names, dot + 1), property);
    } else if (names_alike(name, "tags") ||
               (has_type(property, "class") && isupper((unsigned char)*name))) {
        set_member(gathering, overrides_of(tiled, gathering->object), name, property);
    }
}

static void gather(Tiled *tiled, TiledObject *object, const File *file, const XmlNode *owner) {
    Gathering gathering = {tiled, object, file};
    if (tiled_is_spent(tiled) || !first_property(owner) || !has_few_members(tiled, owner)) return;
    for (const XmlNode *property = first_property(owner); property; property = property->next)
        gather_property(&gathering, property);
}

void tiled_set_position(Tiled *tiled, TiledObject *object, const char *property, double value) {
    Reading *reading = tiled->reading;
    Overrider overrider = {&reading->level->arena, reading->names, overrides_of(tiled, object)};
    override_number(&overrider, "Position", property, value);
}

void tiled_read_overrides(Tiled *tiled, TiledObject *object) {
    const TileOrigin *tile = &tiled->origins.items[cell_art(object->shown.cell)];
    if (tile->node) gather(tiled, object, tile->tileset->file, tile->node);
    for (size_t i = object->lineage.count; i-- > 0;)
        gather(tiled, object, object->lineage.scopes[i]->file, object->lineage.nodes[i]);
}
