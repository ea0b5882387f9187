/* How actors and components begin and end. Scripts run from here and may do anything, so each walk
 * is over a copy, and memory is released only by the sweep. */
#include "world/internal.h"

/* Each round removes what the one before destroyed. */
enum { SWEEP_MAX_ROUNDS = 10000 };

typedef void (*Step)(World *world, Component *component);

static void each_sibling(World *world, ActorId id, Step step) {
    Components *scratch = &world->internals->scratch;
    size_t first = push_siblings(world, id);
    for (size_t i = first, end = scratch->count; i < end; i++)
        step(world, scratch->items[i]);
    scratch->count = first;
}

static void call_hook(World *world, Component *component, void (*hook)(void *, Component *)) {
    if (!hook) return;
    const ComponentType *type = component_type(world, component);
    profile_enter(&world->profile, type->name, true);
    hook(type->context, component);
    profile_leave(&world->profile);
}

static void init(World *world, Component *component) {
    if (component->flags & (COMPONENT_RETIRED | COMPONENT_STARTED)) return;
    call_hook(world, component, component_type(world, component)->hooks.init);
}

static void post_init(World *world, Component *component) {
    if (component->flags & (COMPONENT_RETIRED | COMPONENT_STARTED)) return;
    component->flags |= COMPONENT_STARTED;
    call_hook(world, component, component_type(world, component)->hooks.post_init);
}

static void depart(World *world, Component *component) {
    call_hook(world, component, component_type(world, component)->hooks.depart);
}

static void finish(World *world, Component *component) {
    if (component->flags & COMPONENT_FINISHED) return;
    component->flags |= COMPONENT_FINISHED;
    call_hook(world, component, component_type(world, component)->hooks.on_destroy);
}

void actor_init(World *world, ActorId id) {
    each_sibling(world, id, init);
}

void actor_post_init(World *world, ActorId id) {
    each_sibling(world, id, post_init);
}

void components_start(World *world, Component *const *components, size_t count) {
    for (size_t i = 0; i < count; i++)
        init(world, components[i]);
    for (size_t i = 0; i < count; i++)
        post_init(world, components[i]);
}

void components_start_late(World *world, ActorId id, Component *const *components, size_t count) {
    components_start(world, components, count);
    if (count) events_send(world, &(Event){.name = world->internals->added_event, .target = id});
}

static void apply_overrides(World *world, ActorId id, const Override *overrides, size_t count) {
    for (const Override *override = overrides; count > 0; override++, count--) {
        Component *component = component_find(world, id, override->type);
        if (!component) continue;
        component_store(world, component, override->property, override->value);
        actor_pin(world_actor(world, id), override->type->name, override->property->name);
    }
}

static const char NO_IDS_LEFT[] = "too many actors since the game began (the limit is 4294967295)";

ActorId actor_assemble(World *world, const SpawnDef *def, size_t placement) {
    if (world->internals->last_serial == ACTOR_LAST_SERIAL) {
        report_error(world->diagnostics, NO_SOURCE, "%s", NO_IDS_LEFT);
        return NO_ACTOR;
    }
    Actor *actor = registry_create(world, def->blueprint);
    ActorId id = actor->id;
    actor->placement = placement;
    for (size_t i = 0; i < def->blueprint->component_count; i++) {
        ComponentSpec *spec = def->blueprint->components[i];
        ComponentType *type =
            i == 0 ? world->position_type : world_type_named(world, spec->schema->name);
        if (type) component_create(world, id, type, spec);
    }
    if (def->has_position) position_move(world, actor->position, def->x, def->y);
    if (def->has_position && !placement) actor->flags |= ACTOR_POSITIONED;
    apply_overrides(world, id, def->overrides, def->override_count);
    actor_set_name(world, actor, def->name);
    tags_join(world, actor);
    each_sibling(world, id, component_attach);
    return id;
}

static bool may_create(const World *world, Buffer *why) {
    const WorldInternals *internals = world->internals;
    if (world->actors.count - internals->free_slots.count >= ACTOR_MAX_COUNT) {
        buffer_printf(why, "too many actors (the limit is %d)", ACTOR_MAX_COUNT);
    } else if (internals->last_serial == ACTOR_LAST_SERIAL) {
        buffer_append_text(why, NO_IDS_LEFT);
    } else if (internals->spawn_depth >= SPAWN_MAX_DEPTH) {
        buffer_printf(why, "runaway spawns: more than %d inside one another's init",
                      SPAWN_MAX_DEPTH);
    } else if (internals->sweep_rounds >= SWEEP_MAX_ROUNDS) {
        buffer_append_text(why, "runaway spawns: actors keep being made as others are removed");
    } else {
        return true;
    }
    return false;
}

ActorId actor_spawn(World *world, const SpawnDef *def, Buffer *why) {
    if (!may_create(world, why)) return NO_ACTOR;
    ActorId id = actor_assemble(world, def, 0);
    world->internals->spawn_depth++;
    actor_init(world, id);
    actor_post_init(world, id);
    world->internals->spawn_depth--;
    return id;
}

/* Whether the schema's `requires` or `excludes` entry means this type, however it is spelt. */
static bool means(const World *world, Name entry, const ComponentType *type) {
    return entry && (entry == type->name || world_find_type(world, entry) == type);
}

static bool fits(const World *world, ActorId id, const ComponentType *type, Buffer *why) {
    for (const Component *sibling = &position_find(world, id)->base; sibling;
         sibling = sibling->next) {
        const ComponentType *other = component_type(world, sibling);
        if (other == type) {
            buffer_printf(why, "the actor already has %s", type->name);
            return false;
        }
        if (means(world, type->schema->excludes, other) ||
            (other->schema && means(world, other->schema->excludes, type))) {
            buffer_printf(why, "one actor cannot have both %s and %s", other->name, type->name);
            return false;
        }
    }
    for (const Name *needed = type->schema->requires; *needed; needed++) {
        const ComponentType *other = world_find_type(world, *needed);
        if (other && component_find(world, id, other)) continue;
        buffer_printf(why, "%s requires %s, which the actor lacks", type->name, *needed);
        return false;
    }
    return true;
}

Component *component_add(World *world, ActorId id, ComponentType *type, const Override *overrides,
                         size_t override_count, Buffer *why) {
    if (!actor_alive(world, id)) {
        buffer_append_text(why, "the actor is destroyed");
        return NULL;
    }
    if (!may_create(world, why) || !fits(world, id, type, why)) return NULL;
    Component *component = component_create(world, id, type, type->defaults);
    component->flags |= COMPONENT_ADDED;
    apply_overrides(world, id, overrides, override_count);
    component_attach(world, component);
    world->internals->spawn_depth++;
    components_start_late(world, id, &component, 1);
    world->internals->spawn_depth--;
    return component;
}

static void unpin(Actor *actor, Name component) {
    if (!actor->extras) return;
    size_t kept = 0;
    array_each (pin, &actor->extras->pins)
        if (pin->component != component) actor->extras->pins.items[kept++] = *pin;
    actor->extras->pins.count = kept;
}

void component_dismiss(World *world, Component *component) {
    if (component->flags & COMPONENT_RETIRED) return;
    component_retire(world, component);
    Actor *actor = world_actor(world, component->actor);
    Component *before = &actor->position->base;
    while (before->next != component)
        before = before->next;
    before->next = component->next;
    component->flags |= COMPONENT_REMOVED;
    unpin(actor, component_type(world, component)->name);
    /* A reload may replace the blueprint whose shared block this reads until the sweep. */
    array_push(&world->internals->removed,
               (Removal){component, spec_retain(component_baseline(world, component))});
    world->internals->spawn_depth++;
    depart(world, component);
    finish(world, component);
    world->internals->spawn_depth--;
}

static const ComponentType *sibling_that_requires(const World *world, const Component *component) {
    const ComponentType *type = component_type(world, component);
    for (const Component *sibling = &position_find(world, component->actor)->base; sibling;
         sibling = sibling->next) {
        const ComponentType *other = component_type(world, sibling);
        if (!other->schema || other == type || sibling->flags & COMPONENT_RETIRED) continue;
        for (const Name *needed = other->schema->requires; *needed; needed++)
            if (means(world, *needed, type)) return other;
    }
    return NULL;
}

bool component_remove(World *world, Component *component, Buffer *why) {
    const ComponentType *type = component_type(world, component);
    if (type == world->position_type) {
        buffer_append_text(why, "Position cannot be removed: every actor has one");
        return false;
    }
    if (component->flags & COMPONENT_RETIRED) return true;
    const ComponentType *dependant = sibling_that_requires(world, component);
    if (dependant) {
        buffer_printf(why, "%s cannot be removed while %s requires it", type->name,
                      dependant->name);
        return false;
    }
    component_dismiss(world, component);
    return true;
}

void actor_destroy(World *world, ActorId id) {
    if (!actor_alive(world, id)) return;
    Actor *actor = world_actor(world, id);
    actor->flags |= ACTOR_DESTROYED;
    world->actor_count--;
    array_push(&world->internals->destroyed, id);
    tags_leave(world, actor);
    if (actor_name(actor)) group_note_gone(&world->internals->names, actor_name(actor), id);
    each_sibling(world, id, component_retire);
}

void actor_unload(World *world, ActorId id) {
    if (!actor_alive(world, id)) return;
    world_actor(world, id)->flags |= ACTOR_UNLOADED;
    actor_destroy(world, id);
}

void actors_unload_from(World *world, uint32_t serial) {
    ActorIds ids = {0};
    world_all_actors(world, &ids);
    array_each (id, &ids)
        if (actor_serial(*id) >= serial) actor_unload(world, *id);
    array_free(&ids);
}

static void see_off(World *world, size_t first, size_t end) {
    WorldInternals *internals = world->internals;
    for (size_t i = first; i < end; i++) {
        ActorId id = internals->destroyed.items[i];
        if (!(world_actor(world, id)->flags & ACTOR_UNLOADED))
            events_send_last(world, &(Event){.name = internals->destroyed_event, .target = id});
        each_sibling(world, id, depart);
    }
    events_drain(world);
    for (size_t i = first; i < end; i++)
        each_sibling(world, internals->destroyed.items[i], finish);
    events_drain(world);
}

void world_release_removed(World *world) {
    array_each (removal, &world->internals->removed) {
        component_release(world, removal->component);
        spec_release(removal->spec);
    }
    world->internals->removed.count = 0;
}

void world_sweep(World *world) {
    WorldInternals *internals = world->internals;
    for (size_t done = 0; done < internals->destroyed.count; internals->sweep_rounds++) {
        size_t end = internals->destroyed.count;
        see_off(world, done, end);
        done = end;
    }
    internals->sweep_rounds = 0;
    world_release_removed(world);
    array_each (id, &internals->destroyed)
        registry_release(world, *id);
    internals->destroyed.count = 0;
}
