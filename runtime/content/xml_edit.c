#include "content/xml_edit.h"

#include "base/disk.h"
#include "content/prototypes.h"
#include "content/text.h"
#include "content/xml_text.h"

#include <errno.h>
#include <math.h>
#include <string.h>

static const char PATCH_FILE[] = "actors/patches.xml";

/* One file being changed. It is read afresh, and searched by structure, since its lines may have
 * moved since the game last took it in. */
typedef struct {
    Content *content;
    const PropertyEdit *edit;
    Name label;
    Buffer path, value;
    XmlText *text;
    Buffer *why;
} Job;

static bool refuse(Job *job, const char *cause) {
    buffer_printf(job->why, "cannot write to %s: %s", job->label ? job->label : "a file", cause);
    return false;
}

static bool is_writable(Content *content, Name label) {
    const File *file = files_find_label(content->files, label);
    return file && file->package->folder;
}

static bool open_path(Job *job, const char *if_missing) {
    Buffer bytes = {0};
    Buffer cause = {0};
    if (if_missing && !disk_is_file(job->path.bytes))
        buffer_append_text(&bytes, if_missing);
    else if (!disk_read(job->path.bytes, FILE_MAX_SIZE, &bytes))
        buffer_append_text(&cause, strerror(errno));
    if (!cause.size)
        job->text =
            xml_text_open(job->content->names, job->label, buffer_text(&bytes), bytes.size, &cause);
    if (!job->text) refuse(job, buffer_text(&cause));
    buffer_free(&bytes);
    buffer_free(&cause);
    return job->text != NULL;
}

static bool open_label(Job *job, Name label) {
    job->label = label;
    const File *file = files_find_label(job->content->files, label);
    if (!file) return refuse(job, "it is not one of the game's files");
    if (text_ends_with(file->path, ".wwd")) return refuse(job, "Claw levels are only read");
    if (!files_disk_path(file, &job->path)) return refuse(job, "it is inside a zip");
    return open_path(job, NULL);
}

static bool finish(Job *job, bool edited, Source *written) {
    Buffer bytes = {0};
    Buffer cause = {0};
    *written = (Source){job->label};
    if (edited && !xml_text_result(job->text, &bytes, &written->line, &cause))
        edited = refuse(job, "XML cannot hold that text");
    if (edited && !disk_write(job->path.bytes, bytes.bytes, bytes.size))
        edited = refuse(job, strerror(errno));
    if (job->text) xml_text_close(job->text);
    buffer_free(&bytes);
    buffer_free(&cause);
    buffer_free(&job->path);
    buffer_free(&job->value);
    return edited;
}

/* Only what reads back the same is written. */
static bool format_value(Job *job) {
    const PropertyEdit *edit = job->edit;
    property_format(edit->property, edit->value, &job->value);
    Value again = NIL_VALUE;
    Buffer cause = {0};
    bool same = !edit->property->read_only &&
                property_parse(edit->property, buffer_text(&job->value), &again, &cause) &&
                (value_equal(again, edit->value) || edit->value.type == VALUE_NIL);
    value_release(again);
    buffer_free(&cause);
    if (!same)
        buffer_printf(job->why, "%s.%s cannot be written as one value; edit its file instead",
                      edit->component->name, edit->property->name);
    return same;
}

static void append_attribute(Buffer *markup, const char *name, const char *value) {
    buffer_printf(markup, " %s=\"", name);
    xml_append_escaped(markup, value);
    buffer_append_text(markup, "\"");
}

static bool names_component(const Job *job, const char *name) {
    const Schema *schema = schemas_find(job->content->schemas, name);
    return schema && schema->name == job->edit->component->name;
}

static const XmlNode *find_component(const Job *job, const XmlNode *actor) {
    const XmlNode *child = actor->children;
    while (child && !names_component(job, child->name))
        child = child->next;
    return child;
}

/* The first child from this one on that sets the property. */
static const XmlNode *find_setter(const Job *job, const XmlNode *child) {
    while (child && !properties_find_element(job->edit->property, 1, child->name))
        child = child->next;
    return child;
}

/* Gives each item a child of its own, using the ones that are there first. */
static void write_items(Job *job, const XmlNode *child) {
    Property item = property_of_items(job->edit->property);
    const XmlNode *last = child;
    Buffer value = {0};
    Buffer markup = {0};
    for (size_t i = 0; i < value_count(job->edit->value); i++) {
        buffer_truncate(&value, 0);
        buffer_truncate(&markup, 0);
        property_format(&item, value_item(job->edit->value, i), &value);
        if (child) {
            xml_text_set_content(job->text, child, buffer_text(&value));
            last = child;
            child = find_setter(job, child->next);
            continue;
        }
        buffer_printf(&markup, "<%s>", last->name);
        xml_append_escaped(&markup, buffer_text(&value));
        buffer_printf(&markup, "</%s>", last->name);
        xml_text_add_sibling(job->text, last, markup.bytes);
    }
    for (; child; child = find_setter(job, child->next))
        xml_text_remove(job->text, child);
    buffer_free(&value);
    buffer_free(&markup);
}

static void write_in_component(Job *job, const XmlNode *component) {
    const Property *property = job->edit->property;
    const XmlNode *child = find_setter(job, component->children);
    bool is_plain = child && !child->children && !child->attributes &&
                    !xml_attribute(component, property->name);
    if (is_plain && property->type == PROPERTY_LIST && value_count(job->edit->value)) {
        write_items(job, child);
        return;
    }
    if (is_plain && property->type != PROPERTY_LIST) {
        xml_text_set_content(job->text, child, buffer_text(&job->value));
        child = find_setter(job, child->next);
    } else {
        xml_text_set_attribute(job->text, component, property->name, buffer_text(&job->value));
    }
    for (; child; child = find_setter(job, child->next))
        xml_text_remove(job->text, child);
}

static void append_component(const Job *job, Buffer *markup) {
    buffer_printf(markup, "<%s", job->edit->component->name);
    append_attribute(markup, job->edit->property->name, buffer_text(&job->value));
    buffer_append_text(markup, "/>");
}

static bool write_in_actor(Job *job, const XmlNode *actor) {
    const XmlNode *component = find_component(job, actor);
    if (component) {
        write_in_component(job, component);
        return true;
    }
    Buffer markup = {0};
    append_component(job, &markup);
    xml_text_add_child(job->text, actor, markup.bytes);
    buffer_free(&markup);
    return true;
}

static bool sets_property(const Job *job, const XmlNode *actor) {
    const XmlNode *component = find_component(job, actor);
    return component && (xml_attribute(component, job->edit->property->name) ||
                         find_setter(job, component->children));
}

/* The last <Actor> or <Patch> of this type; if `setting`, of those that set the property. */
static const XmlNode *find_definition(const Job *job, const XmlNode *node, const char *type,
                                      bool setting) {
    Name own = text_name(job->content->names, xml_attribute(node, "type"));
    if (!xml_is(node, "Actors"))
        return own && strcasecmp(own, type) == 0 && (!setting || sets_property(job, node)) ? node
                                                                                           : NULL;
    const XmlNode *last = NULL;
    for (const XmlNode *child = node->children; child; child = child->next) {
        const XmlNode *found = find_definition(job, child, type, setting);
        if (found && (!last || xml_is(found, "Patch") || !xml_is(last, "Patch"))) last = found;
    }
    return last;
}

static bool change_setter(Job *job, const char *type) {
    for (int depth = 0; type && depth <= PROTOTYPE_MAX_ANCESTORS; depth++) {
        const XmlNode *actor = find_definition(job, xml_text_root(job->text), type, true);
        if (actor) return write_in_actor(job, actor);
        type = prototypes_parent(job->content->prototypes, type);
    }
    return refuse(job, "it no longer sets that property");
}

static bool add_to_definition(Job *job, Name type) {
    const XmlNode *actor = find_definition(job, xml_text_root(job->text), type, false);
    return actor ? write_in_actor(job, actor) : refuse(job, "it no longer defines that prototype");
}

/* The standard library's prototypes are changed by patches in the game. */
static bool add_to_patch_file(Job *job, Name type) {
    const char *folder = files_package(job->content->files, LAYER_GAME)->folder;
    job->label = names_intern(job->content->names, PATCH_FILE);
    if (!folder) return refuse(job, "the game is not a folder");
    buffer_printf(&job->path, "%s/actors", folder);
    disk_make_folders(job->path.bytes);
    buffer_append_text(&job->path, strchr(PATCH_FILE, '/'));
    if (!open_path(job, "<Actors>\n</Actors>\n")) return false;
    const XmlNode *root = xml_text_root(job->text);
    const XmlNode *patch = find_definition(job, root, type, false);
    if (patch) return write_in_actor(job, patch);
    if (!xml_is(root, "Actors")) return refuse(job, "its outermost element is not <Actors>");
    Buffer markup = {0};
    buffer_append_text(&markup, "<Patch");
    append_attribute(&markup, "type", type);
    buffer_append_text(&markup, ">");
    append_component(job, &markup);
    buffer_append_text(&markup, "</Patch>");
    xml_text_add_child(job->text, root, markup.bytes);
    buffer_free(&markup);
    return true;
}

static size_t layer_of(Content *content, Name label) {
    const File *file = files_find_label(content->files, label);
    return file ? file->package->layer : LAYER_STD;
}

static bool edit_prototype(Job *job, const Blueprint *blueprint) {
    Content *content = job->content;
    const ComponentSpec *spec = blueprint_component(blueprint, job->edit->component->name);
    const Property *property =
        spec ? schema_property(spec->schema, job->edit->property->name) : NULL;
    Name setter = property ? spec->sources[property - spec->schema->properties].file : NULL;
    Name own = blueprint->source.file;
    if (is_writable(content, setter) || layer_of(content, setter) > layer_of(content, own))
        return open_label(job, setter) && change_setter(job, blueprint->type);
    if (layer_of(content, own) == LAYER_STD) return add_to_patch_file(job, blueprint->type);
    return open_label(job, own) && add_to_definition(job, blueprint->type);
}

bool xml_edit_prototype(Content *content, Name type, const PropertyEdit *edit, Source *written,
                        Buffer *why) {
    Job job = {content, edit, .why = why};
    const Blueprint *blueprint = content_prototype(content, type);
    if (!blueprint) content_explain_prototype(content, type, why);
    return finish(&job, blueprint && format_value(&job) && edit_prototype(&job, blueprint),
                  written);
}

static double number_in(const XmlNode *node, const char *name) {
    const char *text = xml_attribute(node, name);
    return text ? strtod(text, NULL) : 0;
}

static bool has_text(const XmlNode *node, const char *name, const char *text) {
    const char *own = xml_attribute(node, name);
    return own && text ? strcmp(own, text) == 0 : own == text;
}

/* How surely an element is the one that was placed; zero if it is not. */
static int likeness(const XmlNode *node, const Placement *placement) {
    bool same_line = node->source.line == placement->source.line;
    if (xml_is(node, "object"))
        return xml_attribute(node, "id") ? number_in(node, "id") == (double)placement->key
                                         : same_line;
    if (xml_is(node, "Key")) return same_line;
    if (!xml_is(node, "Spawn") && !xml_is(node, "Actor")) return 0;
    if (!has_text(node, "name", placement_name(placement))) return 0;
    if (xml_attribute(node, "type") && !has_text(node, "type", placement->type)) return 0;
    bool same_y = number_in(node, "y") == placement->y || xml_attribute(node, "align");
    bool same_place = number_in(node, "x") == placement->x && same_y;
    return 4 * same_place + 2 * same_line + (placement_name(placement) != NULL);
}

static const XmlNode *most_alike(const XmlNode *node, const Placement *placement) {
    const XmlNode *best = likeness(node, placement) ? node : NULL;
    for (const XmlNode *child = node->children; child; child = child->next) {
        /* A tile's collision shapes are objects too, with ids of their own. */
        const XmlNode *found = xml_is(child, "tileset") ? NULL : most_alike(child, placement);
        if (found && (!best || likeness(found, placement) > likeness(best, placement)))
            best = found;
    }
    return best;
}

static const XmlNode *open_placement(Job *job, const Placement *placement) {
    if (!open_label(job, placement->source.file)) return NULL;
    const XmlNode *node = most_alike(xml_text_root(job->text), placement);
    if (node && !xml_is(node, "Key")) return node;
    refuse(job, node ? "a character in the tiles places this actor; give it a <Spawn> of its own"
                     : "it no longer places this actor");
    return NULL;
}

/* <property name="Health.max">, or the member `max` of a class property called Health. */
static const XmlNode *find_tiled_property(const Job *job, const XmlNode *owner, bool is_member) {
    const XmlNode *properties = xml_child(owner, "properties");
    for (const XmlNode *node = properties ? properties->children : NULL; node; node = node->next) {
        const char *name = xml_attribute(node, "name");
        if (!name) continue;
        const char *dot = strchrnul(name, '.');
        if (is_member && names_alike(name, job->edit->property->name)) return node;
        if (is_member ||
            !names_component(job, names_intern_bytes(job->content->names, name, dot - name)))
            continue;
        const XmlNode *member = *dot ? NULL : find_tiled_property(job, node, true);
        if (member) return member;
        if (*dot && names_alike(dot + 1, job->edit->property->name)) return node;
    }
    return NULL;
}

static void change_tiled_property(Job *job, const XmlNode *node, const char *type,
                                  const char *value) {
    const char *old_type = xml_attribute(node, "type");
    bool stays_whole = old_type && strcmp(old_type, "int") == 0 && strcmp(type, "float") == 0 &&
                       !value[strspn(value, "-0123456789")];
    if (old_type && strcmp(old_type, "string") != 0 && !stays_whole) {
        xml_text_set_attribute(job->text, node, "type", type);
    } else {
        value = buffer_text(&job->value); /* a colour kept as text is in our own order */
    }
    if (xml_attribute(node, "value") || text_is_blank(node->text))
        xml_text_set_attribute(job->text, node, "value", value);
    else
        xml_text_set_content(job->text, node, value);
}

static void add_tiled_property(Job *job, const XmlNode *object, const char *type,
                               const char *value) {
    const XmlNode *properties = xml_child(object, "properties");
    Buffer markup = {0};
    buffer_printf(&markup, "%s<property name=\"%s.%s\"", properties ? "" : "<properties>",
                  job->edit->component->name, job->edit->property->name);
    if (strcmp(type, "string") != 0) append_attribute(&markup, "type", type);
    append_attribute(&markup, "value", value);
    buffer_append_text(&markup, properties ? "/>" : "/></properties>");
    xml_text_add_child(job->text, properties ? properties : object, markup.bytes);
    buffer_free(&markup);
}

static bool write_in_object(Job *job, const XmlNode *object) {
    Buffer value = {0};
    const char *type = tiled_format(job->edit->property, job->edit->value, &value);
    const XmlNode *node = find_tiled_property(job, object, false);
    if (node)
        change_tiled_property(job, node, type, buffer_text(&value));
    else
        add_tiled_property(job, object, type, buffer_text(&value));
    buffer_free(&value);
    return true;
}

const char *tiled_format(const Property *property, Value value, Buffer *text) {
    uint32_t color = (uint32_t)value.integer;
    if (property->type == PROPERTY_COLOR)
        buffer_printf(text, "#%02x%06x", color & 0xff, color >> 8);
    else
        property_format(property, value, text);
    switch (property->type) {
    case PROPERTY_NUMBER: return "float";
    case PROPERTY_INTEGER: return "int";
    case PROPERTY_BOOLEAN: return "bool";
    case PROPERTY_COLOR: return "color";
    default: return "string";
    }
}

static void shift(Job *job, const XmlNode *node, const char *name, double distance, bool is_given) {
    if (distance == 0 && is_given) return;
    Buffer text = {0};
    buffer_append_number(&text, round((number_in(node, name) + distance) * 1e6) / 1e6);
    xml_text_set_attribute(job->text, node, name, text.bytes);
    buffer_free(&text);
}

/* Files give corners, feet or centres, in layers with offsets, so only the distance carries over.
 */
static bool move(Job *job, const Placement *placement, const double *x, const double *y) {
    const XmlNode *node = open_placement(job, placement);
    if (!node) return false;
    const XmlNode *map = xml_text_root(job->text);
    double across = x ? *x - placement->x : 0;
    double down = y ? *y - placement->y : 0;
    if (xml_is(node, "Spawn") || xml_is(node, "Actor")) {
        across = x ? *x - number_in(node, "x") : 0;
        if (y && !has_text(node, "align", "floor")) down = *y - number_in(node, "y");
    } else if (has_text(map, "orientation", "isometric") && number_in(map, "tilewidth") > 0) {
        double skew = across * number_in(map, "tileheight") / number_in(map, "tilewidth");
        across = down + skew;
        down -= skew;
    }
    shift(job, node, "x", across, !x || placement->has_x);
    shift(job, node, "y", down, !y || placement->has_y);
    return true;
}

bool xml_edit_position(Content *content, const Placement *placement, double x, double y,
                       Source *written, Buffer *why) {
    Job job = {content, .why = why};
    return finish(&job, move(&job, placement, &x, &y), written);
}

static bool edit_placement(Job *job, const Placement *placement) {
    const PropertyEdit *edit = job->edit;
    bool is_position = names_alike(edit->component->name, "Position");
    double number = value_as_number(edit->value);
    if (is_position && names_alike(edit->property->name, "x"))
        return move(job, placement, &number, NULL);
    if (is_position && names_alike(edit->property->name, "y"))
        return move(job, placement, NULL, &number);
    const XmlNode *node = open_placement(job, placement);
    return node &&
           (xml_is(node, "object") ? write_in_object(job, node) : write_in_actor(job, node));
}

bool xml_edit_placement(Content *content, const Placement *placement, const PropertyEdit *edit,
                        Source *written, Buffer *why) {
    Job job = {content, edit, .why = why};
    return finish(&job, format_value(&job) && edit_placement(&job, placement), written);
}
