/* Writes a component, or one of its values, in an element whose children are components. */
#include "content/xml_values.h"
#include "editor/documents/value_writer.h"
#include "editor/documents/xml_edit_job.h"

bool job_fits_attribute(const Job *job) {
    return !job->edit->property ||
           part_fits_attribute(&(Part){*job->edit->property, job->edit->value});
}

bool job_names_component(const Job *job, const char *name) {
    const Schema *schema = schemas_find(job->content->schemas, name);
    return schema && schema->name == job->edit->component->name;
}

static const XmlNode *find_component(const Job *job, const XmlNode *actor) {
    const XmlNode *child = actor->children;
    while (child && !job_names_component(job, child->name))
        child = child->next;
    return child;
}

bool job_is_set_in(const Job *job, const XmlNode *actor) {
    const Property *property = job->edit->property;
    const XmlNode *component = find_component(job, actor);
    return component && (!property || xml_attribute(component, property->name) ||
                         next_setter(component->children, property));
}

/* What the element says by itself, with an item for each of its children. Release it. */
static Value own_value(const Job *job, const XmlNode *component) {
    ComponentSpec *spec =
        spec_of_defaults(schemas_find(job->content->schemas, job->edit->component->name));
    Diagnostics unheard = {0};
    xml_read_values(&(ValueReader){&unheard}, component, spec);
    size_t index = job->edit->property - job->edit->component->properties;
    Value value = spec->sources[index].file ? value_retain(spec->values[index]) : NIL_VALUE;
    diagnostics_free(&unheard);
    spec_release(spec);
    return value;
}

static void write_value(Job *job, const XmlNode *actor, const XmlNode *component) {
    Part part = {*job->edit->property, job->edit->value};
    Value own = own_value(job, component);
    bool is_patch = xml_is(actor, "Patch") || xml_is(actor, "Change");
    bool starts_anew = has_text(component, "replace", "true") ||
                       (has_text(component, part.property.name, "") && value_count(own));
    if (!is_patch || part.property.type != PROPERTY_LIST || starts_anew)
        write_part(job->text, component, &part, own);
    else if (part.property.fields && job->edit->before.type == VALUE_LIST)
        write_list_edits(job->text, component, &part, own, job->edit->before);
    else
        write_whole_list(job->text, component, &part);
    value_release(own);
}

static void add_component(Job *job, const XmlNode *actor, const char *attributes) {
    Buffer markup = {0};
    buffer_printf(&markup, "\n<%s%s/>", job->edit->component->name, attributes);
    /* One component is short enough to share a placement's line. */
    if (xml_is(actor, "Patch") || actor->children)
        xml_text_add_lines(job->text, actor, actor->last_child, markup.bytes);
    else
        xml_text_add_child(job->text, actor, markup.bytes + 1);
    buffer_free(&markup);
}

static void write_presence(Job *job, const XmlNode *actor, const XmlNode *component) {
    bool is_wanted = job->edit->value.boolean;
    if (!component)
        add_component(job, actor, is_wanted ? "" : " remove=\"true\"");
    else if (is_wanted)
        xml_text_remove_attribute(job->text, component, "remove");
    else
        xml_text_remove(job->text, component);
}

bool job_write_in_actor(Job *job, const XmlNode *actor) {
    const XmlNode *component = find_component(job, actor);
    if (!job->edit->property) {
        write_presence(job, actor, component);
        return true;
    }
    if (!component) {
        add_component(job, actor, "");
        actor = job_reopen_at(job, actor);
        if (!actor) return false;
        component = find_component(job, actor);
    }
    write_value(job, actor, component);
    return true;
}
