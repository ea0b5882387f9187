/* What recorder.c and replay.c agree on. */
#pragma once
#include "session/session.h"

/* A tick's record starts with these flags, and goes on with what they announce, in this order. */
enum {
    RECORD_INPUT = 1 << 0,
    RECORD_JOURNAL = 1 << 1,
    RECORD_CHECKSUM = 1 << 2,
    RECORD_END = 1 << 3, /* no tick: the recording was finished */
};

/* One byte of where every actor is and of the random generator. It is cheap enough for each tick,
 * and tells which tick first differs, where the full checksum would tell only which second. */
uint8_t record_glance(const World *world);

typedef struct {
    Name label;
    uint64_t hash;
} Fingerprint;

typedef ARRAY(Fingerprint) Fingerprints;

/* Of game.xml and each script, actor file and level. */
Fingerprints record_fingerprints(Session *session);
