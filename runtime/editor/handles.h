/* The knobs by which the selected actor's properties are dragged in the view. They come from its
 * components' schemas: handle_layout.c finds and draws them, and handles.c follows the mouse. */
#pragma once
#include "content/schema.h"
#include "editor/ui.h"
#include "world/component.h"

typedef struct Inspector Inspector;

enum { KNOB_RADIUS = 5, PART_PATH_SIZE = 96 };

typedef enum { KNOB_NUMBER, KNOB_POINT, KNOB_NEW_POINT, KNOB_LINK } KnobKind;

/* A property, or a part of one. Names outlast reloads, as pointers would not. */
typedef struct {
    Name property;
    char path[PART_PATH_SIZE]; /* as value_parts.h takes it */
} ValuePlace;

/* A number that a knob changes. */
typedef struct {
    ValuePlace place;
    double value, min, max;
    Point rate; /* how much it grows as the knob moves by a pixel across, and down */
    double step;
} Dial;

typedef struct {
    KnobKind kind;
    Name component;
    Point at; /* in the window */
    uint32_t color;
    bool is_unset;
    bool is_of_level; /* it means this actor alone, as a way or a link does */
    Dial dials[2];    /* a point has both; else the first has at least its place */
    Value path;       /* retained: the one that a point is of */
    size_t index;     /* in that */
} Knob;

typedef ARRAY(Knob) Knobs;

typedef struct {
    Knob knob;
    Point by;       /* in the world */
    bool is_wanted; /* the files have yet to follow */
} KnobDrag;

/* With a canvas, it also draws the figures that they belong to. */
Knobs handles_lay_out(Inspector *inspector, Ui *ui);
void knobs_free(Knobs *knobs);
/* What its handles change: a list of actors as their names, where a file gives those. */
Value handles_value(World *world, Component *component, const Property *property);

Point handles_size_of(World *world, ActorId actor); /* the first that a component has, or zero */

void handles_take_event(Inspector *inspector, Ui *ui);
void handles_make_wanted(Inspector *inspector);
bool handles_draw(Inspector *inspector, Ui *ui); /* whether one has the mouse */
