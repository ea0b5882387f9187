/* Time and script allocation, by engine stage and by component type. Sections nest, and each is
 * charged only for what is not spent in another. While it is off, a section costs one test. */
#pragma once
#include "base/array.h"
#include "base/map.h"

typedef struct {
    const char *name;
    bool is_type; /* a component type, as opposed to an engine stage */
    double seconds;
    uint64_t bytes, calls;
} ProfileRow;

typedef struct {
    bool enabled;              /* change it only between ticks and frames */
    const uint64_t *allocated; /* the scripts' running total of bytes; may be NULL */
    ARRAY(ProfileRow) rows;
    uint64_t ticks; /* since the last reset */
    Map row_by_name;
    ARRAY(size_t) open;
    double marked_time;
    uint64_t marked_bytes;
} Profile;

void profile_push(Profile *profile, const char *name, bool is_type);
void profile_pop(Profile *profile);

/* Rows are told apart by the name's address: pass a literal or a Name. */
static inline void profile_enter(Profile *profile, const char *name, bool is_type) {
    if (profile->enabled) profile_push(profile, name, is_type);
}

static inline void profile_leave(Profile *profile) {
    if (profile->enabled) profile_pop(profile);
}

int profile_costliest_first(const void *a, const void *b); /* compares rows */
void profile_free(Profile *profile);
