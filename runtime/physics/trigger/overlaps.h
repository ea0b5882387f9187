/* Which colliders are inside which triggers, and the `enter` and `exit` events as that changes.
 *
 * Only what changed is looked at. A trigger that changed is loose: it leaves the index and looks
 * for colliders itself, and goes back after a step in which it was still. A collider keeps a
 * quiet box, within which it can neither enter nor leave a still trigger, and looks for them only
 * when it moves out of that. So each pair is found once, and a still pair costs nothing. */
#pragma once
#include "physics/trigger/trigger.h"

/* The still triggers that detect the same layers, so that a collider asks only those who care. */
typedef struct {
    LayerSet detects;
    Spatial still;
} TriggerGroup;

enum { MAX_TRIGGER_GROUPS = 64 };

typedef struct {
    ActorId trigger, other;
    Name area;
    bool entered;
    bool is_new; /* of a contact that began in this step */
    float when;  /* in the step, from 0 to 1; exits come last */
    Point side;
} Crossing;

/* Some may be gone. One that was removed and added again may be there twice. */
typedef ARRAY(ComponentEntry) ComponentEntries;

typedef struct {
    TriggerGroup groups[MAX_TRIGGER_GROUPS]; /* the first detects all, and takes any overflow */
    int group_count;
    uint32_t version; /* never zero; grows when a trigger enters a group */
    bool settled;     /* none entered a group in the last step */
    uint32_t epoch;   /* never zero; grows when `changed` is emptied */
    ComponentEntries loose, changed;
    Map contacts; /* by trigger, collider and area */
    ARRAY(Crossing) crossings;
    size_t pairs_ended; /* of those that began in this step, and are not yet announced */
} Overlaps;

void overlaps_init(Overlaps *overlaps);
void overlaps_free(Overlaps *overlaps);
void overlaps_step(Physics *physics);

void overlaps_unindex(Overlaps *overlaps, Trigger *trigger);
void overlaps_loosen(Overlaps *overlaps, Trigger *trigger);

static inline void overlaps_note_trigger(Overlaps *overlaps, Trigger *trigger) {
    if (!(trigger->base.flags & TRIGGER_IN_PLAY)) return;
    if (!(trigger->base.flags & TRIGGER_LOOSE)) overlaps_loosen(overlaps, trigger);
    trigger->base.flags |= TRIGGER_LOOSE | TRIGGER_CHANGED;
}

static inline void overlaps_note_collider(Overlaps *overlaps, Collider *collider) {
    if (collider->quiet_box_version == overlaps->version &&
        box_holds(collider->quiet_box, collider->box))
        return;
    if (collider->changed_epoch == overlaps->epoch) return;
    collider->changed_epoch = overlaps->epoch;
    array_push(&overlaps->changed, (ComponentEntry){collider->base.actor, &collider->base});
}

/* ---- crowding.c ---- */

enum { MAX_PAIRS = 1000000, MORE_PAIRS_PER_ACTOR = 2 };

/* Pairs grow with the square of a crowd. Past the limit, this switches off the triggers of the
 * prototype that has most of them, and reports that. */
void overlaps_limit_pairs(Physics *physics);

/* ---- contacts.c: the pairs that overlap ---- */

/* Tests each area against the collider, all the way along both their paths in this step. */
void contacts_test(Physics *physics, Trigger *trigger, Collider *collider);
/* Each ends the contacts that `contacts_test` did not find in this step. */
void contacts_prune_trigger(Physics *physics, Trigger *trigger);
void contacts_prune_collider(Physics *physics, Collider *collider);
void contacts_announce(Physics *physics); /* sends what was found, in order */
size_t contacts_count(const Trigger *trigger);
void contacts_end(Physics *physics, Trigger *trigger); /* all of them, to be announced later */
/* Each ends all of its contacts. */
void overlaps_end_trigger(Physics *physics, Trigger *trigger, bool announce);
void overlaps_end_collider(Physics *physics, Collider *collider, bool announce);
void contacts_save(Physics *physics, Buffer *out);
void contacts_load(Physics *physics, Reader *in);
