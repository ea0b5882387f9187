/* The Trigger component: areas that tell their actor when a Mover or body enters and leaves. A
 * level can hold a great many, so an instance is small and its areas are in the shared block. */
#pragma once
#include "physics/collider.h"

typedef struct {
    Name name;                    /* NULL for a trigger's single area */
    double x, y;                  /* for an actor that faces right */
    double width, height, radius; /* zero where automatic */
    LayerSet detects;
    bool is_circle, enabled;
    bool is_absent; /* a slice that the frame on show does not have */
} Area;

typedef struct {
    Area *items;
    size_t count, capacity;
    LayerSet detects; /* those of them all */
} Areas;

typedef struct {
    uint8_t type;
    bool enabled;
    double width, height, radius, offset_x, offset_y;
    Value detects_names, area_records;
    Area whole; /* the single area, which supplies what a record or a slice leaves out */
    Areas areas;
} TriggerSettings;

/* An area that a script or an Animation has switched. Being by name, it outlasts a reload. */
typedef struct {
    Name area;
    bool enabled;
} AreaSwitch;

/* How one trigger differs from the others of its kind. */
typedef struct {
    ARRAY(AreaSwitch) switches;
    Areas areas; /* in place of the shared ones, if its Animation has slices */
} OwnAreas;

enum {
    TRIGGER_IN_PLAY = COMPONENT_FIRST_OWN_FLAG << 2,
    TRIGGER_LOOSE = COMPONENT_FIRST_OWN_FLAG << 3,   /* out of the index; see overlaps.h */
    TRIGGER_CHANGED = COMPONENT_FIRST_OWN_FLAG << 4, /* since overlaps were last found */
    TRIGGER_LOOKED = COMPONENT_FIRST_OWN_FLAG << 5   /* in this step */
};

struct Trigger {
    Component base;
    const TriggerSettings *settings;
    SpatialEntry entry;
    Collider *carrier; /* its actor's Mover or body, if any */
    Contact *contacts;
    OwnAreas *own; /* NULL for most */
    Size natural_size;
    uint8_t group;
};

void trigger_register(Physics *physics);
Trigger *trigger_find(const Physics *physics, ActorId actor); /* NULL unless in play */
void trigger_resize(Physics *physics, Trigger *trigger);      /* takes its natural size again */

void trigger_take_slices(Physics *physics, Trigger *trigger); /* from its Animation, as of now */

static inline const Areas *trigger_areas(const Trigger *trigger) {
    const OwnAreas *own = trigger->own;
    return own && own->areas.count ? &own->areas : &trigger->settings->areas;
}

const Area *trigger_area(const Trigger *trigger, Name name); /* NULL if it has none of that name */
void trigger_explain_unknown(const Trigger *trigger, const char *name, Buffer *why);
void trigger_switch(Physics *physics, Trigger *trigger, Name area, bool enabled);
/* The live actors in one area, or with NULL in any. Valid until the next query. */
const ActorIds *trigger_overlapping(Physics *physics, const Trigger *trigger, Name area);
