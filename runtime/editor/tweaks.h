/* A tweak is a value that the inspector has changed, and that no file holds yet. It follows the
 * game: a prototype's reaches actors that spawn later, and all are put back after a rewind. It ends
 * when it is kept or undone, or when its file gives the property another value.
 *
 * To a rewind point, a tweaked value looks like one that the game set. So an ended tweak is
 * remembered, and takes its values back out of whatever is loaded. */
#pragma once
#include "session/session.h"

/* A property of one actor's component. The names outlast reloads, as pointers would not. */
typedef struct {
    ActorId actor;
    Name component, property;
} Subject;

typedef struct {
    Subject subject;
    Name type;          /* of that actor */
    bool for_prototype; /* or only for that actor */
    Value value;
    Value before;       /* for undoing */
    Value baseline;     /* what the files said */
    ARRAY(Value) tried; /* every value that it has had */
} Tweak;

/* Set `session`, and leave the rest zero. */
typedef struct {
    Session *session;
    ARRAY(Tweak) all, ended;
    ActorId newest; /* the last actor that has had them */
} Tweaks;

Tweak *tweaks_find(Tweaks *tweaks, Subject subject); /* its own or its prototype's; may be NULL */
/* The value must have come through `property_accept` or `property_parse`, and is borrowed. If the
 * actor's level or a script gave it a value of its own, the tweak is for that actor alone. */
void tweaks_set(Tweaks *tweaks, Subject subject, bool for_prototype, Value value);
void tweaks_undo(Tweaks *tweaks, Subject subject);
/* Writes it to its file. Either way, `outcome` gets a sentence for the user. */
bool tweaks_keep(Tweaks *tweaks, Subject subject, Buffer *outcome);
void tweaks_update(Tweaks *tweaks); /* once a frame, between ticks */
void tweaks_after_load(Tweaks *tweaks);
void tweaks_free(Tweaks *tweaks);
