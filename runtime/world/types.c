#include "world/internal.h"

#include <string.h>

static ComponentType *latest_type_named(const World *world, Name name) { /* perhaps forgotten */
    const ComponentTypes *by_name = &world->internals->type_by_name;
    return name && name_index(name) < by_name->count ? by_name->items[name_index(name)] : NULL;
}

static ComponentType *add_type(World *world, Name name, const ComponentTypeDef *def) {
    ComponentType *type = memory_zeroed(1, sizeof *type);
    *type = (ComponentType){.name = name,
                            .index = world->types.count,
                            .size = def->size,
                            .shared_size = def->shared_size};
    type->pool = memory_zeroed(1, sizeof *type->pool);
    type->pool->item_size = def->size;
    array_push(&world->types, type);
    ComponentTypes *by_name = &world->internals->type_by_name;
    while (by_name->count <= name_index(name))
        array_push(by_name, NULL);
    by_name->items[name_index(name)] = type;
    return type;
}

/* Live instances are compared with the defaults that they were made from, however many
 * definitions come before the next reload. */
static void replace_defaults(ComponentType *type, ComponentSpec *defaults) {
    if (type->defaults && !type->defaults_before_reload && type->count > 0) {
        type->defaults_before_reload = type->defaults;
    } else if (type->defaults) {
        spec_release(type->defaults);
    }
    type->defaults = defaults;
}

ComponentType *world_define_type(World *world, const ComponentTypeDef *def) {
    Name name = names_intern(world->names, def->schema.name);
    ComponentType *type = latest_type_named(world, name);
    /* The name of one that is forgotten may pass to a type of another kind. */
    if (type && (type->size != def->size || type->shared_size != def->shared_size)) type = NULL;
    if (!type && world->types.count >= MAX_COMPONENT_TYPES) return NULL;
    if (type) {
        events_forget_listener(world, type);
        type->redefined = true;
    } else {
        type = add_type(world, name, def);
    }
    type->schema = schemas_declare(world->content->schemas, &def->schema);
    replace_defaults(type, spec_of_defaults(type->schema));
    for (size_t i = 0; i < def->schema.property_count; i++)
        type->stores_properties |=
            def->schema.properties[i].size && !def->schema.properties[i].shared;
    type->hooks = def->hooks;
    type->ignored_events = def->hooks.on_event ? 0 : UINT64_MAX;
    type->context = def->context;
    type->phase = def->phase;
    type->saves_properties = def->saves_properties;
    type->gives_way = def->gives_way;
    world->internals->update_order_stale = true;
    return type;
}

void world_forget_type(World *world, ComponentType *type) {
    if (!type->schema) return;
    /* Unknown first, so that no `on_destroy` can make another. */
    type->schema = NULL;
    const ComponentList *list = type_instances(type);
    size_t count = list->count;
    ComponentEntry *instances = memory_copy(list->items, count * sizeof *instances);
    schemas_forget(world->content->schemas, type->name);
    events_forget_listener(world, type);
    for (size_t i = 0; i < count; i++)
        component_dismiss(world, instances[i].component);
    free(instances);
    world->internals->update_order_stale = true;
}

ComponentType *world_type_named(const World *world, Name name) {
    ComponentType *type = latest_type_named(world, name);
    return type && type->schema ? type : NULL;
}

ComponentType *world_find_type(const World *world, const char *name) {
    const Schema *schema = schemas_find(world->content->schemas, name);
    return schema ? world_type_named(world, schema->name) : NULL;
}

const ComponentList *type_instances(ComponentType *type) {
    /* Most types are never listed, so their instances do not pay for a place in a list. */
    for (size_t i = 0; !type->keeps_all && i < type->pool->used; i++) {
        Component *component = pool_item(type->pool, i);
        if (component->actor.bits && !(component->flags & COMPONENT_RETIRED))
            component_list_add(&type->all, component);
    }
    type->keeps_all = true;
    component_list_settle(&type->all, 0);
    return &type->all;
}

static int compare_update_order(const void *a, const void *b) {
    const ComponentType *left = *(ComponentType *const *)a;
    const ComponentType *right = *(ComponentType *const *)b;
    if (left->phase != right->phase) return left->phase < right->phase ? -1 : 1;
    return strcmp(left->name, right->name);
}

void types_order(World *world) {
    WorldInternals *internals = world->internals;
    if (!internals->update_order_stale) return;
    internals->update_order_stale = false;
    internals->update_order.count = 0;
    array_each (type, &world->types)
        if ((*type)->schema && (*type)->hooks.update) array_push(&internals->update_order, *type);
    array_sort(&internals->update_order, compare_update_order);
}

static void update_instances(World *world, ComponentType *type) {
    const uint16_t deciding =
        COMPONENT_UPDATING | COMPONENT_RETIRED | COMPONENT_FRESH | COMPONENT_SUSPENDED;
    component_list_settle(&type->updating, COMPONENT_UPDATING);
    profile_enter(&world->profile, type->name, true);
    /* By index and to a fixed count, because an update may add to the list. */
    for (size_t i = 0, count = type->updating.count; i < count; i++) {
        Component *component = type->updating.items[i].component;
        if ((component->flags & deciding) != COMPONENT_UPDATING) continue;
        if (world_is_halted(world) && !(component->flags & COMPONENT_UI)) continue;
        type->hooks.update(type->context, component);
    }
    profile_leave(&world->profile);
}

void types_update(World *world, Phase phase) {
    array_each (type, &world->internals->update_order)
        if ((*type)->phase == phase && (*type)->updating.count) update_instances(world, *type);
}

void types_free(World *world) {
    array_each (entry, &world->types) {
        ComponentType *type = *entry;
        spec_release(type->defaults);
        if (type->defaults_before_reload) spec_release(type->defaults_before_reload);
        component_list_free(&type->updating);
        component_list_free(&type->all);
        pool_free(type->pool);
        free(type->pool);
        free(type);
    }
    array_free(&world->types);
    array_free(&world->internals->update_order);
    array_free(&world->internals->type_by_name);
}
