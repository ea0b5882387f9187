/* What the parts of xml_edit.h share. A function that returns false has put the cause in `why`. */
#pragma once
#include "editor/documents/xml_edit.h"
#include "xml/xml_text.h"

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

bool job_refuse(Job *job, const char *cause); /* always false */
bool job_open(Job *job, Name label);
bool job_open_path(Job *job, const char *if_missing); /* the text to start from; may be NULL */
bool job_reopen(Job *job); /* so that the changes so far are in the tree */
bool job_format_value(Job *job);
bool job_finish(Job *job, bool edited, Source *written); /* writes it if `edited`, and frees it */

/* `actor` is an element whose children are components. */
bool job_is_set_in(const Job *job, const XmlNode *actor);
bool job_write_in_actor(Job *job, const XmlNode *actor);
bool job_write_in_object(Job *job, const XmlNode *object); /* Tiled's */
bool job_names_component(const Job *job, const char *name);
void job_append_component(const Job *job, Buffer *markup);
