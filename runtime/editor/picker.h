/* A list that takes the inspector's place until something is chosen from it. */
#pragma once
#include "editor/documents/value_parts.h"
#include "editor/field.h"

typedef struct Inspector Inspector;

/* A property of one actor's component. The names outlast reloads, as pointers would not. */
typedef struct {
    ActorId actor;
    Name component, property;
} Subject;

typedef enum {
    PICK_NOTHING, /* it is closed */
    PICK_IMAGE,
    PICK_SOUND,
    PICK_PROTOTYPE,
    PICK_CHOICE,
    PICK_KIND, /* of a new element in a tree */
    PICK_COMPONENT,
    PICK_STATE,
} Picking;

typedef struct {
    Picking picking;
    Value choices, current; /* a list of names, and one name or nil */
    Subject subject;
    PartAction action;
    Buffer path;
    Field search;
    Scroll scroll;
    bool was_shown; /* and so has scrolled to the current one */
} Picker;

void picker_show(Inspector *inspector, Ui *ui, Box room);
void picker_close(Picker *picker); /* and frees what it holds */
