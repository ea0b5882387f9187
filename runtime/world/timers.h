/* Timers belong to a component and end with it. They are plain data, so they outlast reloads and
 * saves. They fire at the start of a tick, by due tick and then in the order they were started. */
#pragma once
#include "world/component.h"

struct Timer {
    Name name;    /* the owner's to choose, such as a method */
    uint8_t kind; /* likewise */
    bool repeats;
    uint32_t scope; /* the owner's to choose too, such as a state */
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
void timers_cancel(World *world, Component *owner, TimerFilter filter);
/* Start with `cursor` zero. NULL after the last. Restoring them in reverse gives this order again.
 */
const Timer *timers_next(const World *world, const Component *owner, uint32_t *cursor);
