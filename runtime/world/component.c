#include "world/internal.h"

static bool must_precede(const World *world, const Schema *schema, const Component *sibling) {
    const Schema *other = component_type(world, sibling)->schema;
    return schema && other && schema_comes_before(world->content->schemas, schema, other);
}

void component_join_siblings(World *world, Component *component) {
    const Schema *schema = component_type(world, component)->schema;
    Component *last = &position_find(world, component->actor)->base;
    bool asks = schema && *schema->before;
    while (last->next && !(asks && must_precede(world, schema, last->next)))
        last = last->next;
    component->next = last->next;
    last->next = component;
}

Component *component_create(World *world, ActorId id, ComponentType *type, ComponentSpec *spec) {
    Actor *actor = world_actor(world, id);
    Component *component = pool_take(type->pool);
    *component = (Component){.actor = id, .type = type->index, .flags = COMPONENT_FRESH};
    if (actor_has_tag(actor, world->internals->ui_tag)) component->flags |= COMPONENT_UI;
    if (actor->position) {
        component_join_siblings(world, component);
    } else {
        actor->position = (Position *)component;
    }
    type->count++;
    array_push(&world->internals->fresh, component);
    if (type->keeps_all) {
        if (type->all.stale * 2 > type->all.count) component_list_settle(&type->all, 0);
        component_list_add(&type->all, component);
    }
    properties_fill(world, component, spec);
    if (type->hooks.create) type->hooks.create(type->context, component, spec);
    return component;
}

void component_attach(World *world, Component *component) {
    const ComponentType *type = component_type(world, component);
    if (type->hooks.attach) type->hooks.attach(type->context, component);
}

void component_retire(World *world, Component *component) {
    if (component->flags & COMPONENT_RETIRED) return;
    ComponentType *type = component_type(world, component);
    component->flags |= COMPONENT_RETIRED;
    if (component->flags & COMPONENT_UPDATING) component_list_note_stale(&type->updating);
    if (type->keeps_all) component_list_note_stale(&type->all);
    if (component->first_timer) timers_cancel(world, component, (TimerFilter){0});
    if (type->hooks.retire) type->hooks.retire(type->context, component);
}

void component_release(World *world, Component *component) {
    ComponentType *type = component_type(world, component);
    if (type->hooks.release) type->hooks.release(type->context, component);
    properties_release(world, component);
    component->actor = NO_ACTOR;
    pool_give(type->pool, component);
    type->count--;
}

size_t push_siblings(World *world, ActorId id) {
    Components *scratch = &world->internals->scratch;
    size_t first = scratch->count;
    for (Component *component = (Component *)position_find(world, id); component;
         component = component->next)
        array_push(scratch, component);
    return first;
}

Component *component_find(const World *world, ActorId actor, const ComponentType *type) {
    const Actor *found = world_actor(world, actor);
    return found ? actor_component(found, type) : NULL;
}

ComponentSpec *component_baseline(const World *world, const Component *component) {
    const ComponentType *type = component_type(world, component);
    const Actor *actor = world_actor(world, component->actor);
    if (!actor || component->flags & COMPONENT_ADDED) return type->defaults;
    ComponentSpec *spec = blueprint_component(actor->blueprint, type->name);
    return spec ? spec : type->defaults;
}

Value component_baseline_value(const World *world, const Component *component,
                               const Property *property) {
    const Schema *schema = component_type(world, component)->schema;
    size_t index = property - schema->properties;
    const Actor *actor = world_actor(world, component->actor);
    const Placement *placement = actor ? actor_placement(world, actor) : NULL;
    if (placement && component == &actor->position->base) {
        if (index == POSITION_X && placement->has_x) return value_number(placement->x);
        if (index == POSITION_Y && placement->has_y) return value_number(placement->y);
    }
    const ComponentSpec *spec = component_baseline(world, component);
    return spec->schema == schema ? spec->values[index] : property->initial;
}

void component_set_updating(World *world, Component *component, bool updating) {
    if (component->flags & COMPONENT_RETIRED) return;
    if (updating == !!(component->flags & COMPONENT_UPDATING)) return;
    ComponentList *list = &component_type(world, component)->updating;
    component->flags ^= COMPONENT_UPDATING;
    if (updating) {
        component_list_add(list, component);
    } else {
        component_list_note_stale(list);
    }
}

void component_suspend(World *world, Component *component, bool suspended) {
    if (suspended == !!(component->flags & COMPONENT_SUSPENDED)) return;
    component->flags ^= COMPONENT_SUSPENDED;
    if (!suspended) timers_resume(world, component);
}
