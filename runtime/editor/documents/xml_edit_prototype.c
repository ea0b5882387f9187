/* Finds where a prototype's value belongs. */
#include "base/text.h"
#include "content/prototypes.h"
#include "editor/documents/xml_edit_job.h"
#include "platform/platform.h"

#include <string.h>

static const char PATCH_FILE[] = "actors/patches.xml";

static bool is_writable(Content *content, Name label) {
    const File *file = files_find_label(content->files, label);
    return file && file->package->folder;
}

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

static bool change_setter(Job *job, const char *type) {
    for (int depth = 0; type && depth <= PROTOTYPE_MAX_ANCESTORS; depth++) {
        const XmlNode *actor = find_definition(job, xml_text_root(job->text), type, true);
        if (actor) return job_write_in_actor(job, actor);
        type = prototypes_parent(job->content->prototypes, type);
    }
    return job_refuse(job, "it no longer sets that property");
}

static bool add_to_definition(Job *job, Name type) {
    const XmlNode *actor = find_definition(job, xml_text_root(job->text), type, false);
    return actor ? job_write_in_actor(job, actor)
                 : job_refuse(job, "it no longer defines that prototype");
}

static bool open_patch_file(Job *job) {
    const Package *game = files_package(job->content->files, LAYER_GAME);
    const File *file = files_find_in(game, PATCH_FILE);
    if (file) return job_open(job, file->label);
    job->label = names_intern(job->content->names, PATCH_FILE);
    if (!game->folder) return job_refuse(job, "the game is not a folder");
    const File *folder = files_find_folder_in(game, "actors");
    buffer_printf(&job->path, "%s/%s", game->folder, folder ? folder->path : "actors");
    disk_make_folders(job->path.bytes);
    buffer_append_text(&job->path, strchr(PATCH_FILE, '/'));
    return job_open_path(job, "<Actors>\n</Actors>\n");
}

/* The standard library's prototypes are changed by patches in the game. */
static bool add_to_patch_file(Job *job, Name type) {
    if (!open_patch_file(job)) return false;
    const XmlNode *root = xml_text_root(job->text);
    const XmlNode *patch = find_definition(job, root, type, false);
    if (patch) return job_write_in_actor(job, patch);
    if (!xml_is(root, "Actors")) return job_refuse(job, "its outermost element is not <Actors>");
    Buffer markup = {0};
    buffer_append_text(&markup, "<Patch");
    xml_append_attribute(&markup, "type", type);
    buffer_append_text(&markup, ">");
    job_append_component(job, &markup);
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
        return job_open(job, setter) && change_setter(job, blueprint->type);
    if (layer_of(content, own) == LAYER_STD) return add_to_patch_file(job, blueprint->type);
    return job_open(job, own) && add_to_definition(job, blueprint->type);
}

bool xml_edit_prototype(Content *content, Name type, const PropertyEdit *edit, Source *written,
                        Buffer *why) {
    Job job = {content, edit, .why = why};
    const Blueprint *blueprint = content_prototype(content, type);
    if (!blueprint) content_explain_prototype(content, type, why);
    return job_finish(&job, blueprint && job_format_value(&job) && edit_prototype(&job, blueprint),
                      written);
}
