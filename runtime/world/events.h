/* One queue carries every event. It drains in order, and what is sent meanwhile joins that drain.
 * An event goes to its target's components, then to every type that listens for it on any actor. */
#pragma once
#include "world/component.h"

/* Which of an engine event's facts are set. */
enum {
    EVENT_OTHER = 1,
    EVENT_NORMAL = 2,
    EVENT_SPEED = 4,
    EVENT_AREA = 8,
    EVENT_CLIP = 16,
    EVENT_SLOT = 32,
    EVENT_OFFSET = 64 /* kept in `nx` and `ny` */
};

struct Event {
    Name name;
    ActorId target; /* none: only for those that listen on any actor */
    /* The script host's handle; zero for none. A handler may set it, to share one payload with the
     * next. The world gives it back through `release_payload` once the event is done or dropped. */
    uint32_t payload;
    uint32_t depth; /* set by the queue */
    uint8_t facts;
    bool is_payload_seen; /* by a script, which may have kept it */
    ActorId other;
    double nx, ny, speed;
    Name label; /* the area, the clip or the save slot */
};

#define SCRIPT_ERROR_EVENT "script_error" /* the script host sends it */

enum { EVENT_MAX_CHAIN = 100000, EVENT_MAX_PER_DRAIN = 1000000 };

/* Many events share a bit, so it can tell only that a type does not handle one. */
static inline uint64_t event_bit(Name name) {
    return (uint64_t)1 << name_index(name) % 64;
}

/* Gives the Name of an event that the engine itself sends, and notes it in `engine_events`, so that
 * tools know it. Call it while the world is set up. */
Name events_declare(World *world, const char *name);
/* Dropped if the target is no longer alive. False if it is refused as part of a runaway. */
bool events_send(World *world, const Event *event);
void events_send_last(World *world, const Event *event); /* reaches a destroyed actor too */
void events_listen(World *world, ComponentType *type,
                   Name name);   /* until the type is defined again */
void events_drain(World *world); /* does nothing inside a drain */
