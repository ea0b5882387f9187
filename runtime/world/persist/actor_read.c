/* Reads the saved actors as they were, without regard to today's files. */
#include "world/persist/loading.h"

#include <math.h>

/* Gives one of a SavedActor's arrays as many items as the next number says. Each takes at least
 * `least_bytes`, so a damaged count cannot ask for much more memory than the save has bytes. */
#define read_array(load, array, least_bytes)                                                       \
    ((array)->count = (size_t)read_up_to(load, reader_left((load)->in) / (least_bytes)),           \
     (array)->items = (array)->count ? arena_zeroed(&(load)->saved.arena, (array)->count,          \
                                                    sizeof *(array)->items)                        \
                                     : NULL)

static Timer read_timer(WorldLoad *load) {
    Timer timer = {.name = read_optional_name(load)};
    timer.property = read_optional_name(load);
    timer.kind = (uint8_t)read_up_to(load, UINT8_MAX);
    timer.scope = (uint32_t)read_up_to(load, UINT32_MAX);
    timer.repeats = read_up_to(load, 1);
    timer.seconds = reader_double(load->in);
    timer.started = reader_finite(load->in, (double)LARGEST_COUNT);
    timer.due = read_up_to(load, INT64_MAX);
    timer.order = read_up_to(load, INT64_MAX);
    refuse_if(load, isnan(timer.seconds));
    return timer;
}

static void read_component_contents(WorldLoad *load, SavedComponent *saved) {
    enum { LEAST_TIMER_BYTES = 23 };
    unsigned format = load->in->format;
    saved->tick = load->world->tick;
    saved->game_tick = load->world->game_tick;
    if (saved->flags & SAVED_DORMANT) {
        format = (unsigned)read_up_to(load, SAVE_FORMAT);
        saved->tick = read_up_to(load, saved->tick);
        saved->game_tick = read_up_to(load, saved->game_tick);
    }
    read_array(load, &saved->properties, 2);
    array_each (property, &saved->properties) {
        property->name = read_name(load);
        property->value = reader_value(load->in);
        if (property->value.type >= VALUE_STRING) array_push(&load->saved.values, property->value);
    }
    saved->state = reader_bytes(load->in);
    saved->state.format = format;
    read_array(load, &saved->timers, LEAST_TIMER_BYTES);
    array_each (timer, &saved->timers)
        *timer = read_timer(load);
}

static void read_components(WorldLoad *load, SavedActor *actor) {
    load->components.count = 0;
    for (Name name; (name = read_optional_name(load));) {
        SavedComponent saved = {name, (unsigned)read_up_to(load, SAVED_DORMANT | SAVED_ADDED)};
        refuse_if(load, saved.flags & SAVED_REMOVED && saved.flags != SAVED_REMOVED);
        /* Position comes first, and only there. */
        refuse_if(load, (name == load->world->position_type->name) != !load->components.count);
        if (saved.flags != SAVED_REMOVED) read_component_contents(load, &saved);
        array_push(&load->components, saved);
    }
    size_t count = load->components.count;
    refuse_if(load, !count || count > MAX_COMPONENT_TYPES ||
                        load->components.items[0].flags & ~SAVED_DORMANT);
    if (load->in->failed) return;
    actor->components.count = count;
    actor->components.items = arena_zeroed(&load->saved.arena, count, sizeof(SavedComponent));
    for (size_t i = 0; i < count; i++)
        actor->components.items[i] = load->components.items[i];
}

static void read_extras(WorldLoad *load, ActorExtras *extras) {
    extras->name = read_optional_name(load);
    extras->key = read_optional_name(load);
    read_array(load, &extras->tags, 1);
    array_each (tag, &extras->tags)
        *tag = read_name(load);
    read_array(load, &extras->dropped_tags, 1);
    array_each (tag, &extras->dropped_tags)
        *tag = read_name(load);
    read_array(load, &extras->pins, 2);
    array_each (pin, &extras->pins) {
        pin->component = read_name(load);
        pin->property = read_name(load);
    }
}

static SavedActor read_actor(WorldLoad *load) {
    SavedActor actor = {.flags = (unsigned)read_up_to(load, SAVED_EXTRAS * 2 - 1)};
    actor.id.bits = reader_unsigned(load->in);
    actor.type = read_name(load);
    if (actor.flags & SAVED_PLACED) {
        uint64_t index = reader_unsigned(load->in);
        refuse_if(load, actor.flags & SAVED_GLOBAL || index >= load->placements.count ||
                            load->placements.items[index].actor.bits != actor.id.bits);
        actor.placement = (size_t)index;
    }
    if (actor.flags & SAVED_EXTRAS) read_extras(load, &actor.extras);
    read_components(load, &actor);
    return actor;
}

/* Each slot is free or one actor's, exactly once. */
static void claim_slot(WorldLoad *load, bool *claimed, uint64_t slot) {
    refuse_if(load, slot >= load->world->actors.count || claimed[slot]);
    if (!load->in->failed) claimed[slot] = true;
}

void read_saved_actors(WorldLoad *load) {
    World *world = load->world;
    size_t count = reader_count(load->in);
    size_t free_count = reader_count(load->in);
    refuse_if(load, count + free_count > (size_t)1 << ACTOR_SLOT_BITS);
    if (load->in->failed) return;
    while (world->actors.count < count + free_count)
        array_push(&world->actors, (Actor){0});
    bool *claimed = memory_zeroed(world->actors.count, sizeof *claimed);
    for (size_t i = 0; i < free_count && !load->in->failed; i++) {
        uint64_t slot = reader_unsigned(load->in);
        claim_slot(load, claimed, slot);
        array_push(&world->internals->free_slots, (uint32_t)slot);
    }
    uint64_t previous_serial = 0;
    for (size_t i = 0; i < count && !load->in->failed; i++) {
        SavedActor actor = read_actor(load);
        uint64_t serial = actor_serial(actor.id);
        refuse_if(load, serial <= previous_serial || serial > world->internals->last_serial);
        previous_serial = serial;
        claim_slot(load, claimed, actor_slot(actor.id));
        array_push(&load->saved.actors, actor);
    }
    free(claimed);
}
