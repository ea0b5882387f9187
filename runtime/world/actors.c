#include "world/internal.h"

#include <inttypes.h>
#include <string.h>

static void index_serial(World *world, Actor *actor) {
    uint32_t *bucket = serial_bucket(&world->serials, (uint32_t)actor_serial(actor->id));
    actor->next_in_bucket = *bucket;
    *bucket = actor_slot(actor->id) + 1;
}

static void forget_serial(World *world, const Actor *actor) {
    uint32_t *bucket = serial_bucket(&world->serials, (uint32_t)actor_serial(actor->id));
    uint32_t link = actor_slot(actor->id) + 1;
    if (*bucket == link) {
        *bucket = actor->next_in_bucket;
        return;
    }
    Actor *previous = &world->actors.items[*bucket - 1];
    while (previous->next_in_bucket != link)
        previous = &world->actors.items[previous->next_in_bucket - 1];
    previous->next_in_bucket = actor->next_in_bucket;
}

void registry_index_serials(World *world) {
    SerialIndex *index = &world->serials;
    free(index->buckets);
    for (index->bits = 0; (size_t)1 << index->bits < world->actors.count;)
        index->bits++;
    index->buckets = memory_zeroed((size_t)1 << index->bits, sizeof *index->buckets);
    array_each (actor, &world->actors)
        if (actor->id.bits) index_serial(world, actor);
}

static Actor *occupy(World *world, ActorId id, Blueprint *blueprint) {
    if (world->actors.count > (size_t)1 << world->serials.bits) registry_index_serials(world);
    Actor *actor = &world->actors.items[actor_slot(id)];
    *actor = (Actor){.id = id, .blueprint = blueprint_retain(blueprint)};
    index_serial(world, actor);
    world->actor_count++;
    return actor;
}

Actor *registry_create(World *world, Blueprint *blueprint) {
    WorldInternals *internals = world->internals;
    uint32_t slot =
        internals->free_slots.count ? array_pop(&internals->free_slots) : world->actors.count;
    if (slot == world->actors.count) array_push(&world->actors, (Actor){0});
    return occupy(world, (ActorId){++internals->last_serial << ACTOR_SLOT_BITS | slot}, blueprint);
}

Actor *registry_restore(World *world, ActorId id, Blueprint *blueprint) {
    while (world->actors.count <= actor_slot(id))
        array_push(&world->actors, (Actor){0});
    if (!id.bits || world->actors.items[actor_slot(id)].id.bits) return NULL;
    return occupy(world, id, blueprint);
}

static void free_extras(ActorExtras *extras) {
    if (!extras) return;
    array_free(&extras->tags);
    array_free(&extras->dropped_tags);
    array_free(&extras->pins);
    free(extras);
}

void registry_release(World *world, ActorId id) {
    Actor *actor = world_actor(world, id);
    Component *component = (Component *)actor->position;
    Actor gone = *actor;
    forget_serial(world, actor);
    /* The slot is emptied first, so that no hook walks siblings that are already free. */
    *actor = (Actor){0};
    while (component) {
        Component *next = component->next;
        component_release(world, component);
        component = next;
    }
    if (!(gone.flags & ACTOR_DESTROYED)) world->actor_count--;
    free_extras(gone.extras);
    blueprint_release(gone.blueprint);
    array_push(&world->internals->free_slots, actor_slot(id));
}

ActorExtras *actor_extras(Actor *actor) {
    if (!actor->extras) actor->extras = memory_zeroed(1, sizeof *actor->extras);
    return actor->extras;
}

bool actor_is_pinned(const Actor *actor, Name component, Name property) {
    if (!actor->extras) return false;
    array_each (pin, &actor->extras->pins)
        if (pin->component == component && pin->property == property) return true;
    return false;
}

void actor_pin(Actor *actor, Name component, Name property) {
    if (actor_is_pinned(actor, component, property)) return;
    ActorExtras *extras = actor_extras(actor);
    array_push(&extras->pins, (Pin){component, property});
}

Name actor_name(const Actor *actor) {
    return actor->extras ? actor->extras->name : NULL;
}

void actor_set_name(World *world, Actor *actor, Name name) {
    Name old = actor_name(actor);
    if (name == old) return;
    actor_extras(actor)->name = name;
    if (old) group_note_gone(&world->internals->names, old, actor->id);
    if (name) group_add(world, &world->internals->names, name, actor->id);
}

const Placement *actor_placement(const World *world, const Actor *actor) {
    return actor->placement ? &world->level->placements.items[actor->placement - 1] : NULL;
}

bool actor_key(const World *world, const Actor *actor, Buffer *key) {
    const Placement *placement = actor_placement(world, actor);
    if (placement) {
        if (world->level->path)
            buffer_append_text(key, world->level->path);
        else
            buffer_printf(key, "%" PRIx64, world->level->text_hash);
        buffer_printf(key, "#%" PRIx64, placement->key);
        return true;
    }
    if (!actor->extras || !actor->extras->key) return false;
    buffer_append_text(key, actor->extras->key);
    return true;
}

void actor_describe(const World *world, ActorId id, Buffer *text) {
    const Actor *actor = world_actor(world, id);
    buffer_printf(text, "%s#%" PRIu64, actor ? actor->blueprint->type : "dead", actor_serial(id));
    if (actor && actor_name(actor)) buffer_printf(text, " '%s'", actor_name(actor));
}

static ActorId find_placed(World *world, uint64_t key) {
    size_t placement = key ? placement_find(world, key) : 0;
    ActorId id = placement ? world->internals->placed.items[placement - 1] : NO_ACTOR;
    return actor_alive(world, id) ? id : NO_ACTOR;
}

ActorId world_find(World *world, const char *name) {
    Name known = names_find(world->names, name, strlen(name));
    ActorId named = known ? names_first(world, known) : NO_ACTOR;
    if (named.bits) return named;
    return name[0] == '#' ? find_placed(world, strtoull(name + 1, NULL, 10)) : NO_ACTOR;
}

void world_all_actors(const World *world, ActorIds *ids) {
    ids->count = 0;
    bool ordered = true;
    array_each (actor, &world->actors) {
        if (!actor_alive(world, actor->id)) continue;
        ordered = ordered && (!ids->count || array_last(ids).bits < actor->id.bits);
        array_push(ids, actor->id);
    }
    if (!ordered) array_sort(ids, compare_actor_ids);
}
