#include "editor/documents/xml_edit_job.h"

#include "base/text.h"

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

/* Counts the elements in the order of the file, until it comes to that one or that number. */
static const XmlNode *count_to(const XmlNode *node, const XmlNode *wanted, size_t number,
                               size_t *count) {
    if (node == wanted || *count == number) return node;
    ++*count;
    const XmlNode *found = NULL;
    for (const XmlNode *child = node->children; child && !found; child = child->next)
        found = count_to(child, wanted, number, count);
    return found;
}

const XmlNode *job_reopen_at(Job *job, const XmlNode *node) {
    size_t number = 0;
    count_to(xml_text_root(job->text), node, SIZE_MAX, &number);
    return job_reopen(job) ? count_to(xml_text_root(job->text), NULL, number, &(size_t){0}) : NULL;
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

void append_rounded(Buffer *text, double number) {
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
