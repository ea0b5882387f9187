#include "world/persist/world_save.h"

#include "world/internal.h"
#include "world/persist/save_format.h"

#include <math.h>

typedef struct {
    const Property *property;
    Value value;
} Changed;

typedef struct {
    World *world;
    Buffer *out;
    Map name_numbers;
    ARRAY(Changed) changed;
    ARRAY(const Timer *) timers;
    Buffer state;
} Saving;

/* Names are numbered from 1 as they first appear, and spelt out only then. */
static void put_name(Saving *saving, Name name) {
    if (!name) {
        buffer_put_unsigned(saving->out, 0);
        return;
    }
    MapSlot *slot = map_insert(&saving->name_numbers, map_key(name));
    bool is_new = !slot->number;
    if (is_new) slot->number = saving->name_numbers.count;
    buffer_put_unsigned(saving->out, slot->number);
    if (is_new) buffer_put_name(saving->out, name);
}

static void put_names(Saving *saving, const Name *names, size_t count) {
    buffer_put_unsigned(saving->out, count);
    for (size_t i = 0; i < count; i++)
        put_name(saving, names[i]);
}

static void put_clocks(const World *world, Buffer *out) {
    buffer_put_unsigned(out, world->tick);
    buffer_put_unsigned(out, world->game_tick);
    buffer_put_unsigned(out, world->paused);
    buffer_put_unsigned(out, world->random.state);
    buffer_put_unsigned(out, world->internals->last_serial);
    buffer_put_unsigned(out, world->internals->timers.next_order);
}

static void put_surroundings(const World *world, Buffer *out) {
    bool has_own_gravity = world->gravity != world->internals->baseline_gravity;
    buffer_put_unsigned(out, has_own_gravity);
    if (has_own_gravity) buffer_put_double(out, world->gravity);
    const Camera *camera = &world->camera;
    const double numbers[] = {
        camera->x,         camera->y, camera->zoom, camera->shake_pixels, camera->shake_seconds,
        camera->shake_left};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        buffer_put_double(out, numbers[i]);
}

static int compare_cells(const void *a, const void *b) {
    uint64_t left = ((const MapSlot *)a)->key;
    uint64_t right = ((const MapSlot *)b)->key;
    return (left > right) - (left < right);
}

static void put_tiles(const Tiles *tiles, Buffer *out) {
    ARRAY(MapSlot) cells = {0};
    for (size_t i = 0; i < tiles->changed.capacity; i++)
        if (tiles->changed.slots[i].key) array_push(&cells, tiles->changed.slots[i]);
    array_sort(&cells, compare_cells);
    buffer_put_unsigned(out, cells.count);
    array_each (cell, &cells) {
        buffer_put_unsigned(out, (cell->key - 1) % tiles->grid.columns);
        buffer_put_unsigned(out, (cell->key - 1) / tiles->grid.columns);
        buffer_put_unsigned(out, cell->number);
    }
    array_free(&cells);
}

/* What the files placed then, so that a load can tell what is new from what was destroyed. */
static void put_placements(Saving *saving) {
    const World *world = saving->world;
    buffer_put_unsigned(saving->out, world->internals->wants_globals);
    buffer_put_unsigned(saving->out, world->content->game.globals.count);
    array_each (global, &world->content->game.globals)
        put_name(saving, global->type);
    buffer_put_unsigned(saving->out, world->level->placements.count);
    for (size_t i = 0; i < world->level->placements.count; i++) {
        buffer_put_unsigned(saving->out, world->level->placements.items[i].key);
        put_name(saving, world->level->placements.items[i].type);
        buffer_put_unsigned(saving->out, world->internals->placed.items[i].bits);
    }
}

static bool is_same(Value a, Value b) {
    if (!value_equal(a, b)) return false;
    return a.type != VALUE_NUMBER || !signbit(a.number) == !signbit(value_as_number(b));
}

static void find_changed(Saving *saving, const Actor *actor, Component *component) {
    World *world = saving->world;
    const ComponentType *type = component_type(world, component);
    for (size_t i = 0; i < type->schema->property_count; i++) {
        const Property *property = &type->schema->properties[i];
        if (property->read_only && !property->size) continue;
        bool is_pinned = actor->extras && actor_is_pinned(actor, type->name, property->name);
        if (property->shared && !(component->flags & COMPONENT_OWNS_SHARED) && !is_pinned) continue;
        Value value = component_get(world, component, property);
        if (!is_pinned && is_same(value, component_baseline_value(world, component, property))) {
            value_release(value);
        } else {
            array_push(&saving->changed, (Changed){property, value});
        }
    }
}

static void put_properties(Saving *saving, const Actor *actor, Component *component) {
    const ComponentType *type = component_type(saving->world, component);
    saving->changed.count = 0;
    if (type->schema && !type->saves_properties) find_changed(saving, actor, component);
    buffer_put_unsigned(saving->out, saving->changed.count);
    array_each (changed, &saving->changed) {
        put_name(saving, changed->property->name);
        buffer_put_value(saving->out, changed->value);
        value_release(changed->value);
    }
}

/* In the order in which they must be restored. */
static void put_timers(Saving *saving, const Component *component) {
    Buffer *out = saving->out;
    uint32_t cursor = 0;
    for (const Timer *timer; (timer = timers_next(saving->world, component, &cursor));)
        array_push(&saving->timers, timer);
    buffer_put_unsigned(out, saving->timers.count);
    while (saving->timers.count) {
        const Timer *timer = array_pop(&saving->timers);
        put_name(saving, timer->name);
        put_name(saving, timer->property);
        buffer_put_unsigned(out, timer->kind);
        buffer_put_unsigned(out, timer->scope);
        buffer_put_unsigned(out, timer->repeats);
        buffer_put_double(out, timer->seconds);
        buffer_put_double(out, timer->started);
        buffer_put_unsigned(out, timer->due);
        buffer_put_unsigned(out, timer->order);
    }
}

static void put_component(Saving *saving, const Actor *actor, Component *component) {
    const ComponentType *type = component_type(saving->world, component);
    put_name(saving, type->name);
    buffer_put_unsigned(saving->out, component->flags & COMPONENT_ADDED ? SAVED_ADDED : 0);
    put_properties(saving, actor, component);
    buffer_truncate(&saving->state, 0);
    if (type->hooks.save) type->hooks.save(type->context, component, &saving->state);
    buffer_put_bytes(saving->out, buffer_text(&saving->state), saving->state.size);
    put_timers(saving, component);
}

static bool has_component_named(const World *world, const Actor *actor, Name name) {
    for (const Component *component = &actor->position->base; component;
         component = component->next)
        if (component_type(world, component)->name == name) return true;
    return false;
}

/* Those that the game removed are listed too, or a load would take them for new. */
static void put_components(Saving *saving, const Actor *actor) {
    for (Component *component = &actor->position->base; component; component = component->next)
        put_component(saving, actor, component);
    for (size_t i = 1; i < actor->blueprint->component_count; i++) {
        Name name = actor->blueprint->components[i]->schema->name;
        if (has_component_named(saving->world, actor, name)) continue;
        put_name(saving, name);
        buffer_put_unsigned(saving->out, SAVED_REMOVED);
    }
    put_name(saving, NULL);
}

static bool has_extras(const Actor *actor) {
    const ActorExtras *extras = actor->extras;
    return extras && (extras->name || extras->key || extras->tags.count ||
                      extras->dropped_tags.count || extras->pins.count);
}

static void put_extras(Saving *saving, const ActorExtras *extras) {
    put_name(saving, extras->name);
    put_name(saving, extras->key);
    put_names(saving, extras->tags.items, extras->tags.count);
    put_names(saving, extras->dropped_tags.items, extras->dropped_tags.count);
    buffer_put_unsigned(saving->out, extras->pins.count);
    array_each (pin, &extras->pins) {
        put_name(saving, pin->component);
        put_name(saving, pin->property);
    }
}

static bool is_plain(const World *world, const Actor *actor) {
    const Blueprint *blueprint = actor->blueprint;
    if (actor->placement || blueprint->component_count > 1) return false;
    return content_prototype(world->content, blueprint->type) != blueprint;
}

static void put_actor(Saving *saving, const Actor *actor) {
    unsigned flags = 0;
    if (actor->flags & ACTOR_GLOBAL) flags |= SAVED_GLOBAL;
    if (actor->flags & ACTOR_POSITIONED) flags |= SAVED_POSITIONED;
    if (actor->placement) flags |= SAVED_PLACED;
    if (is_plain(saving->world, actor)) flags |= SAVED_PLAIN;
    if (has_extras(actor)) flags |= SAVED_EXTRAS;
    buffer_put_unsigned(saving->out, flags);
    buffer_put_unsigned(saving->out, actor->id.bits);
    put_name(saving, actor->blueprint->type);
    if (flags & SAVED_PLACED) buffer_put_unsigned(saving->out, actor->placement - 1);
    if (flags & SAVED_EXTRAS) put_extras(saving, actor->extras);
    put_components(saving, actor);
}

/* The free slots decide the ids of the actors to come. */
static void put_actors(Saving *saving) {
    const World *world = saving->world;
    ActorIds ids = {0};
    world_all_actors(world, &ids);
    buffer_put_unsigned(saving->out, ids.count);
    buffer_put_unsigned(saving->out, world->internals->free_slots.count);
    array_each (slot, &world->internals->free_slots)
        buffer_put_unsigned(saving->out, *slot);
    array_each (id, &ids)
        put_actor(saving, world_actor(world, *id));
    array_free(&ids);
}

void world_save(World *world, Buffer *out) {
    Saving saving = {.world = world, .out = out};
    buffer_put_name(out, world->level->path);
    put_clocks(world, out);
    put_surroundings(world, out);
    put_tiles(&world->tiles, out);
    put_placements(&saving);
    put_actors(&saving);
    buffer_truncate(&saving.state, 0);
    if (world->physics.save) world->physics.save(world->physics.context, &saving.state);
    buffer_put_bytes(out, buffer_text(&saving.state), saving.state.size);
    map_free(&saving.name_numbers);
    array_free(&saving.changed);
    array_free(&saving.timers);
    buffer_free(&saving.state);
}
