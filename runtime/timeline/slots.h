/* A game's named saves, in the user's folder. Scripts ask during a tick, and it is done after it.
 * The game then hears `saved`, `save_failed`, `loaded` or `load_failed`, with the slot. */
#pragma once
#include "timeline/simulation.h"
#include "timeline/user_folder.h"

typedef struct Slots Slots;

enum { SLOT_MAX_LENGTH = 64, SLOT_MAX_LABEL = 1024, SLOT_MAX_COUNT = 1000, SLOT_MAX_REQUESTS = 64 };

typedef enum { SLOT_SAVE, SLOT_LOAD, SLOT_DELETE } SlotAction;

/* Why this cannot be a slot's name, or NULL if it can. */
const char *slot_name_problem(const char *name, size_t length);
/* `label` is for SLOT_SAVE, and may be NULL. False past the limit on requests in one tick. */
bool slots_request(Slots *slots, SlotAction action, const char *name, const char *label);
/* Borrowed: a list of tables with slot, label, level, tick and saved_at, the newest first. */
Value slots_list(Slots *slots);

/* For the timeline. What the folder answers is part of a game's input: it is written to a recording
 * and read from a replay, which leaves the folder alone. */
typedef struct {
    Buffer *record; /* may be NULL */
    Reader *replay; /* likewise */
    bool is_repeat; /* of a tick that was played before, so nothing is written or deleted */
} SlotJournal;

Slots *slots_create(Simulation *simulation, UserFolder *folder);
void slots_destroy(Slots *slots);
void slots_declare_events(World *world);
void slots_reset(Slots *slots);
void slots_set_list(Slots *slots, Value list); /* takes it; with nil the folder is read again */
void slots_journal_list(Slots *slots, const SlotJournal *journal);
bool slots_have_requests(const Slots *slots);
void slots_drop_requests(Slots *slots);
bool slots_apply_requests(Slots *slots, const SlotJournal *journal); /* whether a save was loaded */
