/* What the parts of the inspector's view of one actor share:
 *   actor_view.c      its components, one under the other
 *   property_row.c    a property, and the items and fields in it
 *   self_rows.c       what a script keeps on `self`
 *   value_box.c       a value that can be typed, dragged or flipped
 *   clip_strip.c      the frames of an Animation's clip
 *   picker.c          choosing from a list that can be searched */
#pragma once
#include "editor/inspector.h"

enum { NAME_WIDTH = 122, INDENT = 10, ICON_WIDTH = 18 };

/* ---- actor_view.c ---- */

uint64_t control_key(const char *name);
bool is_unfolded(const Inspector *inspector, const char *name, bool at_first);
void set_unfolded(Inspector *inspector, const char *name, bool open);
/* Cuts a row off the room, and returns what is right of its label. With `fold`, the name of what it
 * folds, the label has an arrow and a press on it folds or unfolds. */
Box labelled_row(Inspector *inspector, Ui *ui, Box *room, int depth, Ink ink, const char *label,
                 const char *fold);

/* ---- property_row.c ---- */

void property_rows_show(Inspector *inspector, Ui *ui, Box *room, Component *component,
                        const Property *property);
/* Asks for the change. False, after a notice of the cause, if the property does not take it. */
bool property_change(Inspector *inspector, Subject subject, const PartChange *change);

/* ---- self_rows.c ---- */

/* With `wanted`, only the fields, at any depth, whose name or value has that text. */
void self_rows_show(Inspector *inspector, Ui *ui, Box *room, Component *component,
                    const char *wanted);
void self_go_to_state(Inspector *inspector, Subject subject, const char *state);

/* ---- value_box.c ---- */

typedef struct {
    const char *name; /* of the control */
    const char *text;
    Part part;
    bool is_editable;
    const char *hint; /* while it is empty */
    Value changed;    /* for BOX_CHANGED: a boolean or a number */
} ValueBox;

typedef enum {
    BOX_IDLE,
    BOX_CHANGED,
    BOX_TYPED, /* the inspector's `entry` has the text, and keeps the focus until that is cleared */
    BOX_PICKING /* a value that is chosen from a list was pressed */
} BoxResult;

BoxResult value_box_show(Inspector *inspector, Ui *ui, Box box, ValueBox *value);
void value_box_start_typing(Inspector *inspector, Ui *ui, const char *name, const char *text);
bool value_box_is_typed_in(const Inspector *inspector, const Ui *ui, const char *name);

/* ---- clip_strip.c ---- */

/* `path` leads to the clip's record from the subject. */
void clip_strip_show(Inspector *inspector, Ui *ui, Box *room, Subject subject, const char *path,
                     Value record);

/* ---- picker.c ---- */

bool picker_offers(PropertyType type);
/* What is chosen is set at the change's path, or inserted there. */
void picker_open_for_value(Inspector *inspector, Ui *ui, Subject subject, const Part *part,
                           const PartChange *change);
void picker_open_for_component(Inspector *inspector, Ui *ui);
void picker_open_for_state(Inspector *inspector, Ui *ui, Component *component);
void picker_play_sound(Inspector *inspector, const char *name);
