#include "world/internal.h"

#include <string.h>

/* Once a drain is too long, sends this deep are refused first, so that the blame falls on the
 * runaway and not on a bystander. */
enum { SUSPECT_DEPTH = 4, EVENTS_PER_ACTOR = 8 };

static void release_payload(World *world, const Event *event) {
    if (event->payload) world->payloads.release_payload(world->payloads.context, event);
}

static bool is_runaway(const World *world) {
    const Events *events = &world->internals->events;
    size_t limit = EVENT_MAX_PER_DRAIN + EVENTS_PER_ACTOR * world->actor_count;
    if (events->depth > EVENT_MAX_CHAIN) return true;
    return events->queue.count >= (events->depth >= SUSPECT_DEPTH ? limit : 2 * limit);
}

void events_send_last(World *world, const Event *event) {
    Events *events = &world->internals->events;
    array_push(&events->queue, *event);
    array_last(&events->queue).depth = events->depth;
}

Name events_declare(World *world, const char *name) {
    Name event = names_intern(world->names, name);
    map_insert(&world->engine_events, map_key(event));
    return event;
}

bool events_send(World *world, const Event *event) {
    bool reachable = !event->target.bits || actor_alive(world, event->target);
    if (reachable && !is_runaway(world)) {
        events_send_last(world, event);
        return true;
    }
    release_payload(world, event);
    return !reachable;
}

void events_listen(World *world, ComponentType *type, Name name) {
    MapSlot *slot = map_insert(&world->internals->events.listeners, map_key(name));
    if (!slot->pointer) slot->pointer = memory_zeroed(1, sizeof(ComponentTypes));
    ComponentTypes *types = slot->pointer;
    array_each (known, types)
        if (*known == type) return;
    array_push(types, type);
    for (size_t i = types->count - 1; i > 0 && strcmp(types->items[i - 1]->name, type->name) > 0;
         i--) {
        types->items[i] = types->items[i - 1];
        types->items[i - 1] = type;
    }
}

void events_forget_listener(World *world, const ComponentType *type) {
    const Map *listeners = &world->internals->events.listeners;
    for (size_t i = 0; i < listeners->capacity; i++) {
        ComponentTypes *types = listeners->slots[i].pointer;
        if (!types) continue;
        size_t kept = 0;
        array_each (known, types)
            if (*known != type) types->items[kept++] = *known;
        types->count = kept;
    }
}

static void deliver_to_target(World *world, Event *event) {
    Components *scratch = &world->internals->scratch;
    size_t first = scratch->count;
    uint64_t bit = event_bit(event->name);
    for (Component *each = (Component *)position_find(world, event->target); each;
         each = each->next)
        if (!(component_type(world, each)->ignored_events & bit)) array_push(scratch, each);
    for (size_t i = first, end = scratch->count; i < end; i++) {
        Component *component = scratch->items[i];
        const ComponentType *type = component_type(world, component);
        if (component->flags & (COMPONENT_FINISHED | COMPONENT_SUSPENDED)) continue;
        profile_enter(&world->profile, type->name, true);
        type->hooks.on_event(type->context, component, event);
        profile_leave(&world->profile);
    }
    scratch->count = first;
}

static void deliver_to_type(World *world, ComponentType *type, Event *event) {
    Components *scratch = &world->internals->scratch;
    size_t first = scratch->count;
    const ComponentList *instances = type_instances(type);
    array_each (entry, instances)
        array_push(scratch, entry->component);
    profile_enter(&world->profile, type->name, true);
    for (size_t i = first, end = scratch->count; i < end; i++) {
        Component *component = scratch->items[i];
        if (!(component->flags & (COMPONENT_RETIRED | COMPONENT_SUSPENDED)))
            type->hooks.on_any_event(type->context, component, event);
    }
    profile_leave(&world->profile);
    scratch->count = first;
}

static void deliver(World *world, Event *event) {
    for (size_t i = 0; i < world->observers.count; i++)
        world->observers.items[i].observe(world->observers.items[i].context, event);
    deliver_to_target(world, event);
    const ComponentTypes *types =
        map_get(&world->internals->events.listeners, map_key(event->name));
    for (size_t i = 0; types && i < types->count; i++)
        if (types->items[i]->count) deliver_to_type(world, types->items[i], event);
}

static ALWAYS_INLINE void fetch_link(const World *world, ActorId actor, size_t depth) {
    const Component *link = (const Component *)position_find(world, actor);
    for (; link && depth > 0; depth--)
        link = link->next;
    __builtin_prefetch(link);
}

/* Each event's actors are far apart in memory, and their components are a chain. Each call fetches
 * one more link for the events just ahead, so that the waits overlap. What a handler sends is
 * mostly about actors that it has just read. */
static ALWAYS_INLINE void fetch_ahead(const World *world, const Event *next, size_t count) {
    enum { LINKS = 5, STILL_CACHED = 1000 };
    if (count <= LINKS || (next[1].depth && count < STILL_CACHED)) return;
#pragma GCC unroll 5
    for (size_t ahead = 1; ahead <= LINKS; ahead++) {
        fetch_link(world, next[ahead].target, LINKS - ahead);
        fetch_link(world, next[ahead].other, LINKS - ahead);
    }
}

void events_drain(World *world) {
    Events *events = &world->internals->events;
    if (events->depth || !events->queue.count) return;
    profile_enter(&world->profile, "events", false);
    for (size_t i = 0; i < events->queue.count; i++) {
        Event event = events->queue.items[i]; /* a copy, as handlers make the queue grow */
        fetch_ahead(world, &events->queue.items[i], events->queue.count - i);
        events->depth = event.depth + 1;
        deliver(world, &event);
        release_payload(world, &event);
    }
    events->queue.count = 0;
    events->depth = 0;
    profile_leave(&world->profile);
}

void events_discard(World *world) {
    Events *events = &world->internals->events;
    for (; events->queue.count; events->queue.count--)
        release_payload(world, &array_last(&events->queue));
    array_free(&events->queue);
}

void events_free(Events *events) {
    for (size_t i = 0; i < events->listeners.capacity; i++) {
        ComponentTypes *types = events->listeners.slots[i].pointer;
        if (types) free(types->items);
        free(types);
    }
    map_free(&events->listeners);
}
