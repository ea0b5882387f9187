/* What recorder.c and replay.c agree on. */
#pragma once
#include "timeline/simulation.h"

/* A tick's record starts with these flags, and goes on with what they announce, in this order. */
enum {
    RECORD_INPUT = 1 << 0,
    RECORD_JOURNAL = 1 << 1,
    RECORD_CHECKSUM = 1 << 2,
    RECORD_END = 1 << 3,   /* no tick: the recording was finished */
    RECORD_WHOLE = 1 << 4, /* the digest is of the whole state */
    RECORD_NO_DIGEST = 1 << 5,
};

/* It ends each tick's record, and so tells which tick first differs. Where the whole state is too
 * large to hash so often, it is of where every actor is and of the random generator. */
typedef struct {
    uint8_t bytes[2];
} Digest;

Digest record_digest(Simulation *simulation, unsigned flags);

typedef struct {
    Name label;
    uint64_t hash;
} Fingerprint;

typedef ARRAY(Fingerprint) Fingerprints;

/* Of game.xml and each script, actor file and level. */
Fingerprints record_fingerprints(Files *files);
