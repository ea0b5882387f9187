/* Notices where one mod's patch undoes another's, when neither mod knows of the other. */
#pragma once
#include "base/value.h"
#include "files/files.h"

/* A component of a prototype or a placement, one of its properties, or an item of a list. */
typedef struct {
    Name component;
    Name property; /* NULL for the whole component */
    Value key;     /* nil for the whole property */
} PatchedPlace;

/* For one prototype or one placement. Start from all zero but the first two. */
typedef struct {
    Files *files;
    Diagnostics *diagnostics;
    ARRAY(struct PatchWrite) writes;
    ARRAY(struct PatchLink) links;
    Map first_link_by_place;
} Overwrites;

/* A patch gives the place this value, or for nil removes it. It warns if that changes what an
 * unrelated mod had put there. True if the last patch of that place did the same. */
bool overwrites_note(Overwrites *overwrites, PatchedPlace place, Value value, Source source);
/* A patch adds an item that nothing tells from others, which only a new list can undo. */
void overwrites_note_addition(Overwrites *overwrites, PatchedPlace list, Source source);
void overwrites_free(Overwrites *overwrites);
