/* Moves a live actor from one baseline to another. A property is written only where the two
 * differ, so a wounded enemy stays wounded. Scripts run last, once the actor is whole again. */
#include "world/internal.h"
#include "world/persist/dormant.h"

typedef struct {
    Component *component;
    const Property *property;
} Edit;

typedef ARRAY(Edit) Edits;

static bool baseline_changed(const ComponentSpec *old, const ComponentSpec *spec, size_t index,
                             bool *is_new) {
    const Property *property = &spec->schema->properties[index];
    const Property *before =
        old->schema == spec->schema ? property : schema_property(old->schema, property->name);
    *is_new = !before;
    return !before ||
           !value_equal(old->values[before - old->schema->properties], spec->values[index]);
}

static bool is_left_alone(const World *world, const Component *component,
                          const Property *property) {
    const Actor *actor = world_actor(world, component->actor);
    const ComponentType *type = component_type(world, component);
    if (property->read_only || actor_is_pinned(actor, type->name, property->name)) return true;
    if (type != world->position_type) return false;
    const Placement *placement = actor_placement(world, actor);
    bool positioned = actor->flags & ACTOR_POSITIONED;
    switch (property - type->schema->properties) {
    case POSITION_X: return positioned || (placement && placement->has_x);
    case POSITION_Y: return positioned || (placement && placement->has_y);
    default: return false;
    }
}

static void rebase_component(World *world, Component *component, const ComponentSpec *old,
                             ComponentSpec *spec, Edits *edits) {
    if (old == spec) return;
    const ComponentType *type = component_type(world, component);
    properties_rebase(world, component, spec);
    if (type->hooks.rebase) type->hooks.rebase(type->context, component, spec);
    for (size_t i = 0; i < spec->schema->property_count; i++) {
        const Property *property = &spec->schema->properties[i];
        bool is_new;
        if (!baseline_changed(old, spec, i, &is_new) || is_left_alone(world, component, property))
            continue;
        component_set(world, component, property, spec->values[i]);
        if (!is_new) array_push(edits, (Edit){component, property});
    }
}

static ComponentSpec *old_baseline(const World *world, const Component *component,
                                   const Blueprint *old) {
    const ComponentType *type = component_type(world, component);
    ComponentSpec *spec =
        component->flags & COMPONENT_ADDED ? NULL : blueprint_component(old, type->name);
    if (spec) return spec;
    return type->defaults_before_reload ? type->defaults_before_reload : type->defaults;
}

static void rebase_components(World *world, const Actor *actor, const Blueprint *old,
                              Edits *edits) {
    for (Component *component = &actor->position->base; component; component = component->next)
        if (component_type(world, component)->schema)
            rebase_component(world, component, old_baseline(world, component, old),
                             component_baseline(world, component), edits);
}

/* Returns the old one, which the caller releases. */
static Blueprint *swap_blueprint(World *world, Actor *actor, Blueprint *blueprint) {
    Blueprint *old = actor->blueprint;
    blueprint_retain(blueprint);
    if (old == blueprint) return old;
    tags_leave(world, actor);
    actor->blueprint = blueprint;
    tags_join(world, actor);
    tags_apply_ui(world, actor);
    return old;
}

static void dismiss_dropped(World *world, ActorId id, const Blueprint *blueprint) {
    Components *scratch = &world->internals->scratch;
    size_t first = push_siblings(world, id);
    for (size_t i = scratch->count; i-- > first + 1;) {
        Component *component = scratch->items[i];
        bool kept = component->flags & COMPONENT_ADDED ||
                    blueprint_component(blueprint, component_type(world, component)->name);
        if (!kept) component_dismiss(world, component);
    }
    scratch->count = first;
}

/* Siblings are called in XML order, so new ones do not stay at the end. */
static void order_siblings(World *world, const Actor *actor) {
    Component *last = &actor->position->base;
    for (size_t i = 1; i < actor->blueprint->component_count; i++) {
        Component *before = last;
        Name name = actor->blueprint->components[i]->schema->name;
        while (before->next && component_type(world, before->next)->name != name)
            before = before->next;
        Component *found = before->next;
        if (!found) continue;
        before->next = found->next;
        found->next = last->next;
        last->next = found;
        last = found;
    }
    Component *added = last->next;
    last->next = NULL;
    while (added) {
        Component *next = added->next;
        component_join_siblings(world, added);
        added = next;
    }
}

/* Those that the old blueprint had too were removed by the game, and stay away. */
static void create_new(World *world, const Actor *actor, const Blueprint *old,
                       Components *created) {
    for (size_t i = 1; i < actor->blueprint->component_count; i++) {
        ComponentSpec *spec = actor->blueprint->components[i];
        ComponentType *type = world_type_named(world, spec->schema->name);
        if (!type || blueprint_component(old, type->name) || component_find(world, actor->id, type))
            continue;
        if (world_is_dormant(world, actor_serial(actor->id), type->name)) continue;
        const ComponentType *rival =
            spec->schema->excludes ? world_find_type(world, spec->schema->excludes) : NULL;
        if (rival && component_find(world, actor->id, rival)) continue;
        array_push(created, component_create(world, actor->id, type, spec));
    }
    order_siblings(world, actor);
    array_each (component, created)
        component_attach(world, *component);
}

void actor_rebase(World *world, ActorId id, Blueprint *blueprint) {
    if (world_actor(world, id)->blueprint != blueprint) dismiss_dropped(world, id, blueprint);
    if (!actor_alive(world, id)) return;
    Actor *actor = world_actor(world, id);
    Edits edits = {0};
    Components created = {0};
    Blueprint *old = swap_blueprint(world, actor, blueprint);
    rebase_components(world, actor, old, &edits);
    if (old != blueprint) create_new(world, actor, old, &created);
    blueprint_release(old);
    components_start_late(world, id, created.items, created.count);
    array_each (edit, &edits)
        component_note_edit(world, edit->component, edit->property);
    array_free(&created);
    array_free(&edits);
}

static void pin_differences(World *world, Actor *actor, Component *component,
                            const Blueprint *prototype) {
    const ComponentType *type = component_type(world, component);
    const ComponentSpec *own = component_baseline(world, component);
    const ComponentSpec *common = blueprint_component(prototype, type->name);
    if (component->flags & COMPONENT_ADDED || own == common) return;
    for (size_t i = 0; i < own->schema->property_count; i++) {
        bool is_new;
        if (baseline_changed(common ? common : type->defaults, own, i, &is_new))
            actor_pin(actor, type->name, own->schema->properties[i].name);
    }
}

static void keep_key(World *world, Actor *actor) {
    Buffer key = {0};
    actor_key(world, actor, &key);
    actor_extras(actor)->key = names_intern(world->names, buffer_text(&key));
    buffer_free(&key);
}

static void keep_tags(World *world, Actor *actor, const Blueprint *old) {
    for (size_t i = 0; i < old->tag_count; i++) {
        bool dropped = false;
        array_each (tag, &actor->extras->dropped_tags)
            dropped |= *tag == old->tags[i];
        if (!dropped) actor_set_tag(world, actor->id, old->tags[i], true);
    }
}

void actor_leave_level(World *world, ActorId id) {
    Actor *actor = world_actor(world, id);
    const PlacementDetails *details = actor_placement(world, actor)->details;
    Name type = actor->blueprint->type;
    keep_key(world, actor);
    actor->placement = 0;
    actor->flags |= ACTOR_POSITIONED;
    if (!details || (!details->overrides && !details->change_count)) return;

    Blueprint *prototype = details->one_off ? NULL : content_prototype(world->content, type);
    prototype =
        prototype ? blueprint_retain(prototype) : content_plain_blueprint(world->content, type);
    for (Component *component = &actor->position->base; component; component = component->next)
        pin_differences(world, actor, component, prototype);
    Blueprint *old = swap_blueprint(world, actor, prototype);
    Edits none = {0};
    rebase_components(world, actor, old, &none);
    for (Component *component = actor->position->base.next; component; component = component->next)
        if (!blueprint_component(prototype, component_type(world, component)->name))
            component->flags |= COMPONENT_ADDED;
    keep_tags(world, actor, old);
    array_free(&none);
    blueprint_release(old);
    blueprint_release(prototype);
}
