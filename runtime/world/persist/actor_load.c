/* Brings back saved actors, on today's blueprints. */
#include "world/persist/loading.h"
#include "world/persist/save_format.h"

#include <math.h>
#include <stdarg.h>

__attribute__((format(printf, 2, 3))) static void warn_of_loss(WorldLoad *load, const char *format,
                                                               ...) {
    if (!load->source.file) return;
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    report_warning(load->world->diagnostics, load->source, "%s", text.bytes);
    buffer_free(&text);
}

/* ---- One actor, as it was saved ---- */

static void read_timer(WorldLoad *load) {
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
    array_push(&load->timers, timer);
}

static void read_component_contents(WorldLoad *load, SavedComponent *saved) {
    saved->first_property = load->properties.count;
    saved->property_count = reader_count(load->in);
    for (size_t i = 0; i < saved->property_count && !load->in->failed; i++) {
        Name name = read_name(load);
        array_push(&load->properties, (SavedProperty){name, reader_value(load->in)});
    }
    saved->state = reader_bytes(load->in);
    saved->first_timer = load->timers.count;
    saved->timer_count = reader_count(load->in);
    for (size_t i = 0; i < saved->timer_count && !load->in->failed; i++)
        read_timer(load);
}

void forget_saved_components(WorldLoad *load) {
    array_each (property, &load->properties)
        value_release(property->value);
    load->components.count = load->properties.count = load->timers.count = 0;
}

static void read_components(WorldLoad *load) {
    forget_saved_components(load);
    for (Name name; (name = read_optional_name(load));) {
        SavedComponent saved = {.name = name, .flags = (unsigned)read_up_to(load, SAVED_REMOVED)};
        if (saved.flags != SAVED_REMOVED) read_component_contents(load, &saved);
        array_push(&load->components, saved);
    }
    refuse_if(load, !load->components.count || load->components.items[0].flags ||
                        load->components.items[0].name != load->world->position_type->name);
}

static ActorExtras read_extras(WorldLoad *load) {
    ActorExtras extras = {.name = read_optional_name(load)};
    extras.key = read_optional_name(load);
    for (size_t left = reader_count(load->in); left > 0; left--)
        array_push(&extras.tags, read_name(load));
    for (size_t left = reader_count(load->in); left > 0; left--)
        array_push(&extras.dropped_tags, read_name(load));
    for (size_t left = reader_count(load->in); left > 0; left--) {
        Name component = read_name(load);
        array_push(&extras.pins, (Pin){component, read_name(load)});
    }
    return extras;
}

/* ---- One actor, as it is today ---- */

static void restore_property(WorldLoad *load, Component *component, const SavedProperty *saved) {
    World *world = load->world;
    const ComponentType *type = component_type(world, component);
    const Property *property = NULL;
    for (size_t i = 0; !property && i < type->schema->property_count; i++)
        if (type->schema->properties[i].name == saved->name)
            property = &type->schema->properties[i];
    Buffer why = {0};
    Value value;
    if (!property || (property->read_only && !property->size)) {
        buffer_append_text(&why, "there is no such property");
    } else if (property_accept(property, saved->value, &value, &why)) {
        component_store(world, component, property, value);
        value_release(value);
        return;
    }
    warn_of_loss(load, "the saved %s.%s is left out: %s", type->name, saved->name,
                 buffer_text(&why));
    buffer_free(&why);
}

static void restore_component(WorldLoad *load, Component *component, SavedComponent *saved) {
    World *world = load->world;
    const ComponentType *type = component_type(world, component);
    saved->is_used = true;
    if (saved->flags & SAVED_ADDED) component->flags |= COMPONENT_ADDED;
    for (size_t i = 0; i < saved->property_count; i++)
        restore_property(load, component, &load->properties.items[saved->first_property + i]);
    component->flags |= COMPONENT_STARTED;
    if (type->hooks.load) type->hooks.load(type->context, component, &saved->state);
    refuse_if(load, saved->state.failed);
    refuse_if(load, world->internals->timers.count + saved->timer_count > TIMER_MAX_COUNT);
    for (size_t i = 0; i < saved->timer_count && !load->in->failed; i++)
        timers_restore(world, component, &load->timers.items[saved->first_timer + i]);
    array_push(&load->loaded, component);
}

static SavedComponent *find_saved(WorldLoad *load, Name name) {
    array_each (saved, &load->components)
        if (saved->name == name) return saved;
    return NULL;
}

static bool has_rival(const World *world, ActorId id, const ComponentType *type) {
    const Name excluded = type->schema->excludes;
    for (const Component *other = (Component *)position_find(world, id); other;
         other = other->next) {
        const ComponentType *other_type = component_type(world, other);
        if (other_type == type || other_type->name == excluded) return true;
        if (other_type->schema->excludes == type->name) return true;
    }
    return false;
}

static void restore_from_blueprint(WorldLoad *load, const Actor *actor, ComponentSpec *spec) {
    World *world = load->world;
    ComponentType *type = world_type_named(world, spec->schema->name);
    SavedComponent *saved = find_saved(load, spec->schema->name);
    if (!type || (saved && saved->flags)) return;
    Component *component = component_create(world, actor->id, type, spec);
    const Placement *placement =
        type == world->position_type ? actor_placement(world, actor) : NULL;
    if (placement) {
        Point point = placement_point(placement, actor->blueprint);
        position_move(world, actor->position, point.x, point.y);
    }
    if (saved) {
        restore_component(load, component, saved);
    } else {
        array_push(&load->created, component);
    }
}

static void restore_added(WorldLoad *load, const Actor *actor, SavedComponent *saved) {
    World *world = load->world;
    ComponentType *type = world_type_named(world, saved->name);
    if (!type || !type->schema) {
        warn_of_loss(load, "the component %s is missing, so actors are loaded without it",
                     saved->name);
    } else if (!(saved->flags & SAVED_ADDED) || has_rival(world, actor->id, type)) {
        warn_of_loss(load, "%s no longer has the component %s, so it is loaded without it",
                     actor->blueprint->type, saved->name);
    } else {
        restore_component(load, component_create(world, actor->id, type, type->defaults), saved);
    }
}

static void restore_components(WorldLoad *load, const Actor *actor) {
    for (size_t i = 0; i < actor->blueprint->component_count; i++)
        restore_from_blueprint(load, actor, actor->blueprint->components[i]);
    array_each (saved, &load->components)
        if (!saved->is_used && saved->flags != SAVED_REMOVED) restore_added(load, actor, saved);
}

static Blueprint *find_prototype(WorldLoad *load, Name type) {
    MapSlot *slot = map_insert(&load->prototypes, map_key(type));
    if (!slot->pointer) slot->pointer = content_prototype(load->world->content, type);
    return slot->pointer ? blueprint_retain(slot->pointer) : NULL;
}

static bool is_still_global(const World *world, Name type) {
    array_each (global, &world->content->game.globals)
        if (names_alike(global->type, type)) return true;
    return false;
}

/* The caller releases it. NULL, after a warning, if the files no longer have this actor. */
static Blueprint *find_blueprint(WorldLoad *load, Name type, unsigned flags, size_t placement) {
    World *world = load->world;
    if (flags & SAVED_GLOBAL && !is_still_global(world, type)) {
        warn_of_loss(load, "a saved %s is left out: it is no longer a global", type);
        return NULL;
    }
    Blueprint *blueprint = NULL;
    if (placement) {
        blueprint = content_placed_blueprint(world->content,
                                             &world->level->placements.items[placement - 1]);
    } else if (flags & SAVED_PLAIN) {
        blueprint = content_plain_blueprint(world->content, type);
    } else if (!(flags & SAVED_PLACED)) {
        blueprint = find_prototype(load, type);
    }
    if (blueprint) return blueprint;
    const char *cause = content_prototype(world->content, type)
                            ? "the level no longer places it"
                            : "its prototype is missing or broken";
    warn_of_loss(load, "a saved %s is left out: %s", type, cause);
    return NULL;
}

/* A placed actor has the name that the level gives it today. */
static void restore_extras(World *world, Actor *actor, unsigned flags, ActorExtras *extras) {
    const Placement *placement = actor_placement(world, actor);
    Name name = placement ? placement_name(placement) : extras->name;
    extras->name = NULL;
    if (flags & SAVED_EXTRAS) *actor_extras(actor) = *extras;
    *extras = (ActorExtras){0};
    if (name) actor_set_name(world, actor, name);
}

static void read_actor(WorldLoad *load, ActorId id, unsigned flags) {
    World *world = load->world;
    Name type = read_name(load);
    size_t placement = 0;
    if (flags & SAVED_PLACED) {
        size_t index = reader_unsigned(load->in);
        refuse_if(load, index >= load->placements.count ||
                            load->placements.items[index].actor.bits != id.bits);
        if (!load->in->failed) placement = load->placements.items[index].today;
    }
    ActorExtras extras = flags & SAVED_EXTRAS ? read_extras(load) : (ActorExtras){0};
    read_components(load);
    Blueprint *blueprint = load->in->failed ? NULL : find_blueprint(load, type, flags, placement);
    if (blueprint) {
        Actor *actor = registry_restore(world, id, blueprint);
        actor->placement = placement;
        if (flags & SAVED_GLOBAL) actor->flags |= ACTOR_GLOBAL;
        if (flags & SAVED_POSITIONED) actor->flags |= ACTOR_POSITIONED;
        restore_extras(world, actor, flags, &extras);
        restore_components(load, actor);
        tags_join(world, actor);
        blueprint_release(blueprint);
    } else {
        array_push(&world->internals->free_slots, actor_slot(id));
    }
    array_free(&extras.tags);
    array_free(&extras.dropped_tags);
    array_free(&extras.pins);
}

/* Each slot is free or one actor's, exactly once. */
static bool claim_slot(WorldLoad *load, bool *claimed, uint64_t slot) {
    refuse_if(load, slot >= load->world->actors.count || claimed[slot]);
    if (!load->in->failed) claimed[slot] = true;
    return !load->in->failed;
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
    for (size_t i = 0; i < free_count; i++) {
        uint64_t slot = reader_unsigned(load->in);
        if (claim_slot(load, claimed, slot))
            array_push(&world->internals->free_slots, (uint32_t)slot);
    }
    uint64_t previous_serial = 0;
    for (size_t i = 0; i < count && !load->in->failed; i++) {
        unsigned flags = (unsigned)read_up_to(load, SAVED_EXTRAS * 2 - 1);
        ActorId id = {reader_unsigned(load->in)};
        refuse_if(load, actor_serial(id) <= previous_serial ||
                            actor_serial(id) > world->internals->last_serial);
        previous_serial = actor_serial(id);
        if (claim_slot(load, claimed, actor_slot(id))) read_actor(load, id, flags);
    }
    free(claimed);
}
