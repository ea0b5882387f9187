#include "editor/documents/xml_edit_job.h"

#include "base/text.h"
#include "content/xml_values.h"
#include "platform/platform.h"

#include <errno.h>
#include <string.h>

bool job_refuse(Job *job, const char *cause) {
    buffer_printf(job->why, "cannot write to %s: %s", job->label ? job->label : "a file", cause);
    return false;
}

bool job_open_path(Job *job, const char *if_missing) {
    Buffer bytes = {0};
    Buffer cause = {0};
    if (if_missing && !disk_is_file(job->path.bytes))
        buffer_append_text(&bytes, if_missing);
    else if (!disk_read(job->path.bytes, FILE_MAX_SIZE, &bytes))
        buffer_append_text(&cause, strerror(errno));
    if (!cause.size)
        job->text =
            xml_text_open(job->content->names, job->label, buffer_text(&bytes), bytes.size, &cause);
    if (!job->text) job_refuse(job, buffer_text(&cause));
    buffer_free(&bytes);
    buffer_free(&cause);
    return job->text != NULL;
}

bool job_open(Job *job, Name label) {
    job->label = label;
    const File *file = files_find_label(job->content->files, label);
    if (!file) return job_refuse(job, "it is not one of the game's files");
    if (text_ends_with(file->path, ".wwd")) return job_refuse(job, "Claw levels are only read");
    if (!files_disk_path(file, &job->path)) return job_refuse(job, "it is inside a zip");
    return job_open_path(job, NULL);
}

bool job_reopen(Job *job) {
    Buffer bytes = {0};
    int line;
    bool fine = xml_text_result(job->text, &bytes, &line, job->why);
    xml_text_close(job->text);
    job->text =
        fine ? xml_text_open(job->content->names, job->label, bytes.bytes, bytes.size, job->why)
             : NULL;
    buffer_free(&bytes);
    return job->text != NULL;
}

bool job_finish(Job *job, bool edited, Source *written) {
    Buffer bytes = {0};
    Buffer cause = {0};
    *written = (Source){job->label};
    if (edited && !xml_text_result(job->text, &bytes, &written->line, &cause))
        edited = job_refuse(job, "XML cannot hold that text");
    if (edited && !disk_write(job->path.bytes, bytes.bytes, bytes.size))
        edited = job_refuse(job, strerror(errno));
    if (job->text) xml_text_close(job->text);
    buffer_free(&bytes);
    buffer_free(&cause);
    buffer_free(&job->path);
    buffer_free(&job->value);
    return edited;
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
        buffer_printf(job->why, "%s.%s cannot be written as one value; edit its file instead",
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

void job_append_component(const Job *job, Buffer *markup) {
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
    job_append_component(job, &markup);
    xml_text_add_child(job->text, actor, markup.bytes);
    buffer_free(&markup);
    return true;
}

bool job_is_set_in(const Job *job, const XmlNode *actor) {
    const XmlNode *component = find_component(job, actor);
    return component && (xml_attribute(component, job->edit->property->name) ||
                         find_setter(job, component->children));
}
