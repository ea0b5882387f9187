#include "editor/documents/xml_edit_job.h"

#include "base/text.h"
#include "content/xml_values.h"

#include <math.h>
#include <string.h>

Job job_begin(Editing *editing, const PropertyEdit *edit) {
    return (Job){editing, editing->content, edit};
}

bool job_refuse(Job *job, const char *cause) {
    buffer_printf(job->editing->why, "cannot edit %s: %s", job->label ? job->label : "the level",
                  cause);
    return false;
}

static bool parse(Job *job, const char *bytes, size_t size) {
    Buffer cause = {0};
    job->text = xml_text_open(job->content->names, job->label, bytes, size, &cause);
    if (!job->text) job_refuse(job, buffer_text(&cause));
    buffer_free(&cause);
    return job->text != NULL;
}

static bool open_document(Job *job, const Package *package, const char *path, const char *blank) {
    Buffer cause = {0};
    job->document = documents_open(job->editing->documents, package, job->label, path, &cause);
    if (!job->document) job_refuse(job, buffer_text(&cause));
    buffer_free(&cause);
    if (!job->document) return false;
    job->text = document_take_parsed(job->document);
    if (job->text) return true;
    const Buffer *text = &job->document->text;
    return text->size ? parse(job, text->bytes, text->size) : parse(job, blank, strlen(blank));
}

bool job_open(Job *job, Name label) {
    job->label = label;
    const File *file = files_find_label(job->content->files, label);
    if (!file) return job_refuse(job, "it is not one of the game's files");
    Buffer path = {0};
    bool opened = files_disk_path(file, &path) ? open_document(job, file->package, path.bytes, "")
                                               : job_refuse(job, "it is inside a zip");
    buffer_free(&path);
    return opened;
}

bool job_open_in(Job *job, const Package *package, const char *path, const char *blank) {
    const File *file = files_find_in(package, path);
    if (file) return job_open(job, file->label);
    Names *names = job->content->names;
    const char *name = strrchr(path, '/');
    Name folder = names_intern_bytes(names, path, name - path);
    const File *spelt = files_find_folder_in(package, folder);
    if (spelt) folder = spelt->path;
    Buffer text = {0};
    if (package->layer != LAYER_GAME) buffer_printf(&text, "%s:", package->id);
    buffer_printf(&text, "%s%s", folder, name);
    job->label = names_intern(names, text.bytes);
    buffer_truncate(&text, 0);
    if (package->folder) buffer_printf(&text, "%s/%s%s", package->folder, folder, name);
    bool opened = package->folder ? open_document(job, package, text.bytes, blank)
                                  : job_refuse(job, "it would be inside a zip");
    buffer_free(&text);
    return opened;
}

void job_close(Job *job) {
    xml_text_close(job->text);
    job->text = NULL;
    job->placers.count = 0;
}

bool job_reopen(Job *job) {
    Buffer cause = {0};
    job->editing->written = (Source){job->label};
    XmlText *result = xml_text_result(job->text, &job->editing->written.line, &cause);
    buffer_free(&cause);
    job_close(job);
    job->text = result;
    return result || job_refuse(job, "XML cannot hold that text");
}

bool job_finish(Job *job, bool edited) {
    edited = edited && job_reopen(job);
    if (edited)
        documents_write(job->editing->documents, job->document, job->text);
    else
        job_close(job);
    array_free(&job->placers);
    buffer_free(&job->value);
    buffer_free(&job->markup);
    return edited;
}

double number_in(const XmlNode *node, const char *name) {
    const char *text = xml_attribute(node, name);
    return text ? strtod(text, NULL) : 0;
}

bool has_text(const XmlNode *node, const char *name, const char *text) {
    const char *own = xml_attribute(node, name);
    return own && text ? strcmp(own, text) == 0 : own == text;
}

static void append_rounded(Buffer *text, double number) {
    buffer_append_number(text, round(number * 1e4) / 1e4 + 0.0);
}

void append_place(Buffer *markup, Point place) {
    buffer_append_text(markup, " x=\"");
    append_rounded(markup, place.x);
    buffer_append_text(markup, "\" y=\"");
    append_rounded(markup, place.y);
    buffer_append_text(markup, "\"");
}

void job_set_number(Job *job, const XmlNode *node, const char *name, double number) {
    Buffer text = {0};
    append_rounded(&text, number);
    xml_text_set_attribute(job->text, node, name, text.bytes);
    buffer_free(&text);
}

/* Only what reads back the same is written. */
bool job_format_value(Job *job) {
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
        buffer_printf(job->editing->why,
                      "%s.%s cannot be written as one value; edit its file instead",
                      edit->component->name, edit->property->name);
    return same;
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
    xml_append_attribute(markup, job->edit->property->name, buffer_text(&job->value));
    buffer_append_text(markup, "/>");
}

bool job_write_in_actor(Job *job, const XmlNode *actor) {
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

bool job_is_set_in(const Job *job, const XmlNode *actor) {
    const XmlNode *component = find_component(job, actor);
    return component && (xml_attribute(component, job->edit->property->name) ||
                         find_setter(job, component->children));
}
