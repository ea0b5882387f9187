/* Timers belong to a component and end with it. They are plain data, so they outlast reloads and
 * saves. They fire at the start of a tick, by due tick and then in the order they were started. */
#pragma once
#include "world/component.h"

struct Timer {
    Name name;      /* the owner's to choose, such as a method */
    uint8_t kind;   /* likewise */
    uint32_t scope; /* likewise, such as a state */
    bool repeats;
    double
        seconds; /* rounded up to whole ticks, at least one; a repeating one keeps the fractions */
    Name property; /* optional: the owner's property that gives `seconds`, and whose edits it
                      follows */
    /* Set by the world. Ticks are counted on the owner's clock; see `world_clock`. */
    double started;
    uint64_t due, order;
};

/* The second is for each component, so that one runaway leaves room for the others. */
enum { TIMER_MAX_COUNT = 4000000, TIMER_MAX_OWNED = 100000 };

/* Which of a component's timers: a NULL name, a zero kind or a zero scope matches any. */
typedef struct {
    Name name;
    uint8_t kind;
    uint32_t scope;
} TimerFilter;

bool timers_start(World *world, Component *owner, const Timer *timer); /* false past the limit */
void timers_restore(World *world, Component *owner,
                    const Timer *timer); /* from a save, as it was */
size_t timers_cancel(World *world, Component *owner, TimerFilter filter); /* how many */
/* Start with `cursor` zero. NULL after the last. The newest comes first. */
const Timer *timers_next(const World *world, const Component *owner, uint32_t *cursor);
