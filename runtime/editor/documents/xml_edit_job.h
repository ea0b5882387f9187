/* What the parts of xml_edit.h share. A function that returns false has put the cause in `why`. */
#pragma once
#include "editor/documents/xml_edit.h"
#include "xml/xml_text.h"

/* One file being changed. */
typedef struct {
    Editing *editing;
    Content *content;
    const PropertyEdit *edit; /* may be NULL */
    Name label;
    Document *document;
    XmlText *text;
    ARRAY(const XmlNode *) placers; /* its elements that can place actors, once they are needed */
    Buffer value, markup;
} Job;

/* xml_edit_job.c */
Job job_begin(Editing *editing, const PropertyEdit *edit);
bool job_refuse(Job *job, const char *cause); /* always false */
bool job_open(Job *job, Name label);
/* `blank` is the text to start from if there is no such file yet. */
bool job_open_in(Job *job, const Package *package, const char *path, const char *blank);
bool job_reopen(Job *job); /* so that the changes so far are in the tree */
void job_close(Job *job);  /* without its changes, so that another file can be opened */
/* Reopens after changes inside this element alone, and gives it again. NULL if refused. */
const XmlNode *job_reopen_at(Job *job, const XmlNode *node);
bool job_finish(Job *job, bool edited); /* writes to the document if `edited`, and frees the job */

double number_in(const XmlNode *node, const char *name);                /* zero if absent */
bool has_text(const XmlNode *node, const char *name, const char *text); /* NULL: it is absent */
void append_rounded(Buffer *text, double number);
void append_place(Buffer *markup, Point place); /* x and y, after a space */
void job_set_number(Job *job, const XmlNode *node, const char *name, double number);

/* xml_edit_component.c; `actor` is an element whose children are components. */
bool job_is_set_in(const Job *job, const XmlNode *actor);
bool job_write_in_actor(Job *job, const XmlNode *actor);
bool job_names_component(const Job *job, const char *name);
bool job_fits_attribute(const Job *job); /* true of a component's coming or going too */

/* xml_edit_patch.c */
const Package *package_of(const Job *job, Name label); /* the standard library, if it is unknown */
const Package *later_package(const Package *a, const Package *b);
const Package *level_package(const Content *content, const Level *level); /* that its edits go to */
bool job_open_patches(Job *job, const Package *package);                  /* its root is <Actors> */
const XmlNode *job_open_level_patch(Job *job, const Package *package);    /* NULL if refused */
/* The <Change> that speaks for this placement alone, which is added if need be. NULL if refused. */
const XmlNode *job_open_change(Job *job, const Package *package, const Placement *placement);
void job_patch_removal(Job *job, const XmlNode *patch, const Placement *placement);
void job_patch_position(Job *job, const XmlNode *patch, const Placement *placement, Point place);

/* xml_edit_tiled.c and xml_edit_tiled_cells.c */
bool job_write_in_object(Job *job, const XmlNode *object);
bool job_paint_tiled(Job *job, const Layer *layer, const PaintedCells *cells);
