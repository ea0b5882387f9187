#include "world/persist/dormant_actors.h"

#include <string.h>

struct Dormant {
    SavedActors saved;
    Map by_serial;
};

static void index_actors(struct Dormant *dormant) {
    map_free(&dormant->by_serial);
    array_each (actor, &dormant->saved.actors)
        map_put(&dormant->by_serial, actor_serial(actor->id), actor);
}

void dormant_keep(World *world, SavedActors *saved) {
    if (!saved->actors.count) return;
    struct Dormant *dormant = memory_zeroed(1, sizeof *dormant);
    dormant->saved = *saved;
    *saved = (SavedActors){0};
    index_actors(dormant);
    world->internals->dormant = dormant;
}

void dormant_free(World *world) {
    struct Dormant *dormant = world->internals->dormant;
    if (!dormant) return;
    saved_actors_free(&dormant->saved);
    map_free(&dormant->by_serial);
    free(dormant);
    world->internals->dormant = NULL;
}

const SavedActors *dormant_all(const World *world) {
    static const SavedActors NONE;
    return world->internals->dormant ? &world->internals->dormant->saved : &NONE;
}

const SavedActor *dormant_find(const World *world, uint64_t serial) {
    const struct Dormant *dormant = world->internals->dormant;
    return dormant && serial ? map_get(&dormant->by_serial, serial) : NULL;
}

/* Only then does it have its Position, which always comes first. */
bool dormant_is_whole(const SavedActor *saved) {
    return strcmp(saved->components.items[0].name, "Position") == 0;
}

void dormant_leave_level(World *world) {
    struct Dormant *dormant = world->internals->dormant;
    if (!dormant) return;
    size_t kept = 0;
    array_each (actor, &dormant->saved.actors) {
        if (!dormant_is_whole(actor) || actor->flags & SAVED_GLOBAL) {
            dormant->saved.actors.items[kept++] = *actor;
        } else {
            array_push(&world->internals->free_slots, actor_slot(actor->id));
        }
    }
    dormant->saved.actors.count = kept;
    index_actors(dormant);
}

bool world_is_dormant(const World *world, uint64_t serial, Name component) {
    const SavedActor *saved = dormant_find(world, serial);
    if (!saved) return false;
    if (!component) return dormant_is_whole(saved);
    if (!dormant_is_whole(saved)) {
        /* The game may since have added one of that name. */
        const ComponentType *type = world_type_named(world, component);
        if (!actor_alive(world, saved->id) || (type && component_find(world, saved->id, type)))
            return false;
    }
    array_each (each, &saved->components)
        if (each->name == component) return true;
    return false;
}

static bool can_make(World *world, const SavedActor *saved, size_t placement) {
    const char *why;
    Blueprint *blueprint = saved_actor_blueprint(world, saved, placement, &why);
    if (blueprint) blueprint_release(blueprint);
    return blueprint != NULL;
}

static bool can_wake(World *world, const SavedActor *saved) {
    if (dormant_is_whole(saved)) return can_make(world, saved, 0);
    if (!actor_alive(world, saved->id)) return false;
    array_each (component, &saved->components)
        if (saved_component_fits(world, world_actor(world, saved->id), component)) return true;
    return false;
}

bool world_has_dormant(const World *world) {
    return dormant_all(world)->actors.count > 0;
}

bool world_can_wake(World *world) {
    if (!world_has_dormant(world)) return false;
    array_each (saved, &dormant_all(world)->actors)
        if (can_wake(world, saved)) return true;
    const ActorIds *placed = &world->internals->placed;
    for (size_t i = 0; i < placed->count; i++) {
        const SavedActor *saved = dormant_find(world, actor_serial(placed->items[i]));
        if (saved && dormant_is_whole(saved) && saved->flags & SAVED_PLACED &&
            can_make(world, saved, i + 1))
            return true;
    }
    return false;
}

void world_note_missed_mod(World *world, Name id) {
    map_insert(&world->internals->missed_mods, map_key(id));
}

bool world_has_missed_mod(const World *world, Name id) {
    return map_find(&world->internals->missed_mods, map_key(id)) != NULL;
}
