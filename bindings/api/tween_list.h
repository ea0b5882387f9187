/* Every tween, oldest first. One that moves a property of a C component is whole here. One that
 * moves a table's field has its Lua values in a record as well; see tween_records.h. */
#pragma once
#include "base/easing.h"
#include "world/world.h"

#define TWEEN_LARGEST_NUMBER 1e300
#define TWEEN_LONGEST_SECONDS 1e6
#define TWEEN_MOST_TICKS (TWEEN_LONGEST_SECONDS * TICKS_PER_SECOND)

typedef struct {
    double from, to;
    double elapsed, duration; /* in ticks; a delay starts `elapsed` below zero */
    Name event;               /* sent at the end; may be NULL */
    uint8_t ease;
    bool has_ended;

    uint16_t property_index; /* where the schema last had it */
    uint32_t older;          /* 1 + the place of the actor's tween before this one, or zero */
    ActorId actor;
    ComponentType *type; /* NULL for a table's */
    Name property;
    Component *component; /* where it was last found; may be NULL */
} Tween;

typedef struct {
    ARRAY(Tween) all;
    size_t ended; /* of those */
    Map newest;   /* by an actor's serial, 1 + a place */
} TweenList;

void tween_list_free(TweenList *list); /* leaves it empty and usable */
/* It replaces any of the same property, and may move the others. */
void tween_list_add(TweenList *list, const Tween *tween);
void tween_list_end(TweenList *list, Tween *tween);
void tween_list_tidy(TweenList *list); /* drops those that have ended, once they are many */
/* With a NULL property, any of the component's. NULL if there is none. */
Tween *tween_list_find(const TweenList *list, ActorId actor, const ComponentType *type,
                       Name property);

void tween_list_save(const TweenList *list, Buffer *out);
/* Leaves out those of a type that the game no longer has. */
void tween_list_load(TweenList *list, World *world, Reader *in);
