#include "world/persist/saved_actors.h"

void saved_actors_free(SavedActors *saved) {
    array_each (value, &saved->values)
        value_release(*value);
    array_free(&saved->values);
    array_free(&saved->actors);
    arena_free(&saved->arena);
}

Blueprint *saved_actor_blueprint(World *world, const SavedActor *saved, size_t placement,
                                 const char **why) {
    Content *content = world->content;
    *why = "its prototype is missing or broken";
    if (saved->flags & SAVED_GLOBAL && !globals_lists(world, saved->type)) {
        *why = "it is not among the globals";
        return NULL;
    }
    if (placement)
        return content_placed_blueprint(content, &world->level->placements.items[placement - 1]);
    if (saved->flags & SAVED_PLACED) {
        *why = "the level does not place it";
        return NULL;
    }
    if (saved->flags & SAVED_PLAIN) return content_plain_blueprint(content, saved->type);
    Blueprint *prototype = content_prototype(content, saved->type);
    return prototype ? blueprint_retain(prototype) : NULL;
}

static bool has_rival(const World *world, const Actor *actor, const ComponentType *type) {
    const Name excluded = type->schema->excludes;
    for (const Component *other = &actor->position->base; other; other = other->next) {
        const ComponentType *other_type = component_type(world, other);
        if (other_type == type || other_type->name == excluded) return true;
        if (other_type->schema && other_type->schema->excludes == type->name) return true;
    }
    return false;
}

bool saved_component_fits(const World *world, const Actor *actor, const SavedComponent *saved) {
    const ComponentType *type = world_type_named(world, saved->name);
    if (!type || saved->flags & SAVED_REMOVED || has_rival(world, actor, type)) return false;
    return saved->flags & SAVED_ADDED || blueprint_component(actor->blueprint, saved->name);
}
