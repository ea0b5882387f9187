/* Tiled's objects: values as their custom properties. */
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

const char *tiled_format(const Property *property, Value value, Buffer *text) {
    uint32_t color = (uint32_t)value.integer;
    const char *link = property->type == PROPERTY_ACTOR ? value_text(value) : NULL;
    if (link && *link == '#') {
        buffer_append_text(text, link + 1);
        return "object";
    }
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
