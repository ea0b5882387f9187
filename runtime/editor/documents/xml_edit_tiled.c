/* Tiled's objects: new ones, and values as their custom properties. */
#include "base/text.h"
#include "editor/documents/xml_edit_job.h"

#include <string.h>

static bool is_of_component(const Job *job, const char *name) {
    size_t length = text_until(name, '.') - name;
    return job_names_component(job, names_intern_bytes(job->content->names, name, length));
}

/* <property name="Health.max">, or the member `max` of a class property called Health. */
static const XmlNode *find_tiled_property(const Job *job, const XmlNode *owner, bool is_member) {
    const XmlNode *properties = xml_child(owner, "properties");
    for (const XmlNode *node = properties ? properties->children : NULL; node; node = node->next) {
        const char *name = xml_attribute(node, "name");
        if (!name) continue;
        const char *dot = text_until(name, '.');
        if (is_member && names_alike(name, job->edit->property->name)) return node;
        if (is_member || !is_of_component(job, name)) continue;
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
        /* A colour that is kept as text is in our own order. */
        buffer_truncate(&job->markup, 0);
        property_format(job->edit->property, job->edit->value, &job->markup);
        value = buffer_text(&job->markup);
    }
    if (xml_attribute(node, "value") || text_is_blank(node->text))
        xml_text_set_attribute(job->text, node, "value", value);
    else
        xml_text_set_content(job->text, node, value);
}

/* A class has no value, and is of the type that `troupe api` names after the component. */
static void add_tiled_property(Job *job, const XmlNode *object, const char *member,
                               const char *type, const char *value) {
    const XmlNode *properties = xml_child(object, "properties");
    Name component = job->edit->component->name;
    Buffer markup = {0};
    buffer_printf(&markup, "%s<property name=\"%s%s%s\"", properties ? "" : "<properties>",
                  component, member ? "." : "", member ? member : "");
    if (strcmp(type, "string") != 0) xml_append_attribute(&markup, "type", type);
    xml_append_attribute(&markup, member ? "value" : "propertytype", member ? value : component);
    buffer_append_text(&markup, properties ? "/>" : "/></properties>");
    xml_text_add_child(job->text, properties ? properties : object, markup.bytes);
    buffer_free(&markup);
}

/* Whatever the object says of the component goes first, whether it gives it or takes it away. */
static void write_presence(Job *job, const XmlNode *object) {
    const XmlNode *properties = xml_child(object, "properties");
    bool said_anything = false;
    for (const XmlNode *node = properties ? properties->children : NULL; node; node = node->next) {
        const char *name = xml_attribute(node, "name");
        if (!name || !is_of_component(job, name)) continue;
        xml_text_remove(job->text, node);
        said_anything = true;
    }
    if (said_anything) return;
    if (job->edit->value.boolean)
        add_tiled_property(job, object, NULL, "class", NULL);
    else
        add_tiled_property(job, object, "remove", "bool", "true");
}

bool job_write_in_object(Job *job, const XmlNode *object) {
    if (!job->edit->property) {
        write_presence(job, object);
        return true;
    }
    Buffer value = {0};
    const char *type = tiled_format(job->edit->property, job->edit->value, &value);
    const XmlNode *node = find_tiled_property(job, object, false);
    if (node)
        change_tiled_property(job, node, type, buffer_text(&value));
    else
        add_tiled_property(job, object, job->edit->property->name, type, buffer_text(&value));
    buffer_free(&value);
    return true;
}

typedef struct {
    const XmlNode *group; /* the highest that has an object with a class, or else the highest */
    bool has_class;
    Point offset;
    double next_object, next_layer; /* ids that nothing has */
} Survey;

static void survey_layers(const XmlNode *parent, Point offset, Survey *survey) {
    for (const XmlNode *node = parent->children; node; node = node->next) {
        survey->next_layer = greater(survey->next_layer, number_in(node, "id") + 1);
        Point own = {offset.x + number_in(node, "offsetx"), offset.y + number_in(node, "offsety")};
        if (xml_is(node, "group")) survey_layers(node, own, survey);
        if (!xml_is(node, "objectgroup")) continue;
        bool has_class = false;
        for (const XmlNode *object = node->children; object; object = object->next) {
            survey->next_object = greater(survey->next_object, number_in(object, "id") + 1);
            has_class |= xml_attribute(object, "type") || xml_attribute(object, "class");
        }
        if (has_class || !survey->has_class)
            *survey = (Survey){node, has_class, own, survey->next_object, survey->next_layer};
    }
}

bool job_add_object(Job *job, Name type, Point place) {
    const XmlNode *map = xml_text_root(job->text);
    Survey survey = {.next_object = greater(number_in(map, "nextobjectid"), 1),
                     .next_layer = greater(number_in(map, "nextlayerid"), 1)};
    survey_layers(map, (Point){0}, &survey);
    Buffer *markup = &job->markup;
    if (!survey.group)
        buffer_printf(markup, "<objectgroup id=\"%.0f\" name=\"Actors\">\n  ", survey.next_layer);
    buffer_printf(markup, "<object id=\"%.0f\"", survey.next_object);
    xml_append_attribute(markup, "type", type);
    append_place(markup, (Point){place.x - survey.offset.x, place.y - survey.offset.y});
    buffer_printf(markup, "><point/></object>%s", survey.group ? "" : "\n </objectgroup>");
    xml_text_add_child(job->text, survey.group ? survey.group : map, markup->bytes);
    if (!survey.group) job_set_number(job, map, "nextlayerid", survey.next_layer + 1);
    job_set_number(job, map, "nextobjectid", survey.next_object + 1);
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
