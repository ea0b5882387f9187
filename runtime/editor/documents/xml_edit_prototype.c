/* Finds where a prototype's value belongs. */
#include "base/text.h"
#include "editor/documents/xml_edit_job.h"

#include <string.h>

/* The last <Actor> or <Patch> of this type; if `setting`, of those that set the property. */
static const XmlNode *find_definition(const Job *job, const XmlNode *node, const char *type,
                                      bool setting) {
    Name own = text_name(job->content->names, xml_attribute(node, "type"));
    if (!xml_is(node, "Actors"))
        return own && strcasecmp(own, type) == 0 && (!setting || job_is_set_in(job, node)) ? node
                                                                                           : NULL;
    const XmlNode *last = NULL;
    for (const XmlNode *child = node->children; child; child = child->next) {
        const XmlNode *found = find_definition(job, child, type, setting);
        if (found && (!last || xml_is(found, "Patch") || !xml_is(last, "Patch"))) last = found;
    }
    return last;
}

/* Leaves the file open if it has such an element. */
static const XmlNode *open_definition(Job *job, Name label, Name type, bool setting) {
    if (!job_open(job, label)) return NULL;
    const XmlNode *found = find_definition(job, xml_text_root(job->text), type, setting);
    if (!found) job_close(job);
    return found;
}

static const XmlNode *open_patch(Job *job, const Package *package, Name type) {
    if (!job_open_patches(job, package)) return NULL;
    const XmlNode *patch = find_definition(job, xml_text_root(job->text), type, false);
    if (patch) return patch;
    buffer_append_text(&job->markup, "<Patch");
    xml_append_attribute(&job->markup, "type", type);
    buffer_append_text(&job->markup, "/>");
    xml_text_add_child(job->text, xml_text_root(job->text), job->markup.bytes);
    return job_reopen(job) ? xml_text_root(job->text)->last_child : NULL;
}

static Name setter_in(const Job *job, const Blueprint *blueprint) {
    const ComponentSpec *spec = blueprint_component(blueprint, job->edit->component->name);
    if (spec && !job->edit->property) return spec->source.file;
    const Property *property =
        spec ? schema_property(spec->schema, job->edit->property->name) : NULL;
    return property ? spec->sources[property - spec->schema->properties].file : NULL;
}

static bool edit_prototype(Job *job, const Blueprint *blueprint) {
    Name setter = setter_in(job, blueprint);
    Name own = blueprint->source.file;
    const Package *package = later_package(
        edited_package(job->content), later_package(package_of(job, own), package_of(job, setter)));
    const XmlNode *element = NULL;
    if (package_of(job, setter) == package)
        element = open_definition(job, setter, blueprint->type, true);
    if (!element && !job->editing->why->size && package_of(job, own) == package)
        element = open_definition(job, own, blueprint->type, false);
    if (!element && !job->editing->why->size) element = open_patch(job, package, blueprint->type);
    return element && job_write_in_actor(job, element);
}

bool xml_edit_prototype(Editing *editing, Name type, const PropertyEdit *edit) {
    Job job = job_begin(editing, edit);
    const Blueprint *blueprint = content_prototype(editing->content, type);
    if (!blueprint) content_explain_prototype(editing->content, type, editing->why);
    return job_finish(&job, blueprint && edit_prototype(&job, blueprint));
}
