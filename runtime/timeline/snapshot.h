/* The whole state of a game as bytes, and the save files that hold them. Call these between ticks.
 * A load that fails leaves the running game as it was. */
#pragma once
#include "timeline/simulation.h"

/* In memory. False, and the cause, if a script holds something that cannot be saved. */
bool snapshot_take(Simulation *simulation, SaveMode mode, Buffer *out, Buffer *why);
/* For bytes that `snapshot_take` gave in this process. What has gone from the files since was
 * taken out before the user's eyes, so it goes dormant without a warning. */
bool snapshot_restore(Simulation *simulation, const Buffer *bytes, Buffer *why);

typedef struct {
    uint64_t bits;
    size_t size; /* of the state, which tells what hashing it costs */
} StateHash;

StateHash snapshot_hash(Simulation *simulation);

/* What a list of saves shows. */
typedef struct {
    Name game, level;
    Name level_mod; /* NULL if the level is the game's own */
    uint64_t tick;
    Value label; /* a string or nil, which the caller releases */
} SaveSummary;

/* These report their failures at `source`. */
bool save_encode(Simulation *simulation, Value label, Source source, Buffer *file);
bool save_load(Simulation *simulation, const Buffer *file, Source source);
bool save_to_file(Simulation *simulation, const char *path); /* false after a report */
/* Reports nothing. False if it is not a whole save. */
bool save_summarise(const Buffer *file, Names *names, SaveSummary *summary);
