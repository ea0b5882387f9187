/* Brings back saved actors, on today's blueprints. What they cannot make is left dormant. */
#include "world/persist/dormant_actors.h"
#include "world/persist/loading.h"
#include "world/placed.h"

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

/* No time has passed for it while it was dormant. */
static void restore_timers(WorldLoad *load, Component *component, const SavedComponent *saved) {
    World *world = load->world;
    uint64_t last_lived = component->flags & COMPONENT_UI ? saved->tick : saved->game_tick;
    uint64_t slept = world_clock(world, component) - last_lived;
    refuse_if(load, world->internals->timers.count + saved->timers.count > TIMER_MAX_COUNT);
    for (size_t i = 0; i < saved->timers.count && !load->in->failed; i++) {
        Timer timer = saved->timers.items[i];
        timer.started = lesser(timer.started + (double)slept, (double)LARGEST_COUNT);
        if (timer.due <= INT64_MAX - slept) timer.due += slept;
        timers_restore(world, component, &timer);
    }
}

/* A saved component that has been made again has no name any more. */
static void restore_component(WorldLoad *load, Component *component, SavedComponent *saved) {
    World *world = load->world;
    const ComponentType *type = component_type(world, component);
    saved->name = NULL;
    if (saved->flags & SAVED_ADDED) component->flags |= COMPONENT_ADDED;
    array_each (property, &saved->properties)
        restore_property(load, component, property);
    component->flags |= COMPONENT_STARTED;
    if (type->hooks.load) type->hooks.load(type->context, component, &saved->state);
    refuse_if(load, saved->state.failed);
    restore_timers(load, component, saved);
    array_push(&load->loaded, component);
}

static SavedComponent *find_saved(const SavedActor *saved, Name name) {
    array_each (component, &saved->components)
        if (component->name == name) return component;
    return NULL;
}

static void restore_from_blueprint(WorldLoad *load, const Actor *actor, ComponentSpec *spec,
                                   SavedComponent *saved) {
    World *world = load->world;
    ComponentType *type = world_type_named(world, spec->schema->name);
    if (saved && saved->flags == SAVED_REMOVED) {
        saved->name = NULL;
        return;
    }
    if (!type || (saved && saved->flags & SAVED_ADDED)) return;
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

static void warn_of_dormant_component(WorldLoad *load, const Actor *actor,
                                      const SavedComponent *saved) {
    if (saved->flags & (SAVED_DORMANT | SAVED_REMOVED)) return;
    if (world_type_named(load->world, saved->name)) {
        warn_of_loss(load, "%s does not have the component %s, so the saved one is kept dormant",
                     actor->blueprint->type, saved->name);
    } else {
        warn_of_loss(load, "the component %s is missing, so the saved ones are kept dormant",
                     saved->name);
    }
}

/* Leaves in `saved` those that could not be made. */
static void restore_components(WorldLoad *load, const Actor *actor, SavedActor *saved) {
    World *world = load->world;
    for (size_t i = 0; i < actor->blueprint->component_count; i++) {
        ComponentSpec *spec = actor->blueprint->components[i];
        restore_from_blueprint(load, actor, spec, find_saved(saved, spec->schema->name));
    }
    size_t kept = 0;
    array_each (component, &saved->components) {
        if (!component->name) continue;
        if (saved_component_fits(world, actor, component)) {
            ComponentType *type = world_type_named(world, component->name);
            restore_component(load, component_create(world, actor->id, type, type->defaults),
                              component);
        } else {
            warn_of_dormant_component(load, actor, component);
            saved->components.items[kept++] = *component;
        }
    }
    saved->components.count = kept;
}

/* A placed actor has the name that the level gives it today. */
static void restore_extras(World *world, Actor *actor, const SavedActor *saved) {
    const ActorExtras *extras = &saved->extras;
    const Placement *placement = actor_placement(world, actor);
    actor_set_name(world, actor, placement ? placement_name(placement) : extras->name);
    if (!(saved->flags & SAVED_EXTRAS)) return;
    ActorExtras *own = actor_extras(actor);
    own->key = extras->key;
    array_each (tag, &extras->tags)
        array_push(&own->tags, *tag);
    array_each (tag, &extras->dropped_tags)
        array_push(&own->dropped_tags, *tag);
    array_each (pin, &extras->pins)
        array_push(&own->pins, *pin);
}

/* A coordinate that the save does not have is that of today's spawn already. */
static void follow_tiles(WorldLoad *load, Actor *actor, const PlacementRecord *record) {
    const Placement *placement = actor_placement(load->world, actor);
    if (placement && placement_move(record, placement, &load->shift) == SPAWN_STAYED) return;
    Point spawn = placement ? placement_point(placement, actor->blueprint) : (Point){0};
    actor_follow_tiles(load->world, actor, &load->shift, spawn);
}

static void restore_actor(WorldLoad *load, SavedActor *saved) {
    World *world = load->world;
    const PlacementRecord *record =
        saved->flags & SAVED_PLACED ? &load->placements.items[saved->placement] : NULL;
    size_t placement = record ? record->today : 0;
    const char *why;
    Blueprint *blueprint = saved_actor_blueprint(world, saved, placement, &why);
    if (!blueprint) {
        if (!(saved->components.items[0].flags & SAVED_DORMANT))
            warn_of_loss(load, "a saved %s is kept dormant: %s", saved->type, why);
        return;
    }
    Actor *actor = registry_restore(world, saved->id, blueprint);
    actor->placement = placement;
    if (saved->flags & SAVED_GLOBAL) actor->flags |= ACTOR_GLOBAL;
    if (saved->flags & SAVED_POSITIONED) actor->flags |= ACTOR_POSITIONED;
    restore_extras(world, actor, saved);
    restore_components(load, actor, saved);
    if (load->shift.x.moves.count || load->shift.y.moves.count) follow_tiles(load, actor, record);
    tags_join(world, actor);
    blueprint_release(blueprint);
}

/* Their states lie in the save's bytes, which do not last. */
static void copy_states(SavedActors *saved, const SavedActor *actor) {
    array_each (component, &actor->components) {
        Reader *state = &component->state;
        size_t size = reader_left(state);
        state->next = arena_copy(&saved->arena, size ? state->next : "", size);
        state->end = state->next + size;
    }
}

void restore_saved_actors(WorldLoad *load) {
    SavedActors *saved = &load->saved;
    size_t kept = 0;
    for (size_t i = 0; i < saved->actors.count && !load->in->failed; i++) {
        SavedActor *actor = &saved->actors.items[i];
        restore_actor(load, actor);
        if (!actor->components.count) continue;
        copy_states(saved, actor);
        saved->actors.items[kept++] = *actor;
    }
    saved->actors.count = kept;
    dormant_keep(load->world, saved);
}
