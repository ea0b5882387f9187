#include "world/persist/world_save.h"

#include "world/painted_tiles.h"
#include "world/persist/dormant_actors.h"
#include "world/placed.h"

#include <math.h>

typedef struct {
    World *world;
    Buffer *out;
    Map name_numbers;
    Map dormant_placements;   /* by their actors' ids, their indexes in the save */
    SavedComponent component; /* the live one being written; its arrays are used again */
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
    unsigned has = 0;
    if (world->gravity != world->internals->baseline_gravity) has |= SAVED_GRAVITY;
    if (world->time_scale != 1 || world->tick_fraction != 0) has |= SAVED_TIME_SCALE;
    if (world->tiles.painted.count) has |= SAVED_PAINTED_TILES;
    if (world->ambient) has |= SAVED_AMBIENT;
    buffer_put_unsigned(out, has);
    if (has & SAVED_GRAVITY) buffer_put_double(out, world->gravity);
    if (has & SAVED_TIME_SCALE) {
        buffer_put_double(out, world->time_scale);
        buffer_put_double(out, world->tick_fraction);
    }
    if (has & SAVED_AMBIENT) buffer_put_unsigned(out, world->ambient);
    const Camera *camera = &world->camera;
    const double numbers[] = {
        camera->x,         camera->y, camera->zoom, camera->shake_pixels, camera->shake_seconds,
        camera->shake_left};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        buffer_put_double(out, numbers[i]);
}

static void put_tiles(const Tiles *tiles, Buffer *out) {
    MapSlots cells = tiles_in_order(&tiles->changed);
    buffer_put_unsigned(out, cells.count);
    array_each (cell, &cells) {
        buffer_put_unsigned(out, (cell->key - 1) % tiles->grid.columns);
        buffer_put_unsigned(out, (cell->key - 1) / tiles->grid.columns);
        buffer_put_unsigned(out, cell->number);
    }
    array_free(&cells);
}

static void put_painted_tiles(Saving *saving) {
    Buffer *out = saving->out;
    PaintedTiles all = tiles_painted(&saving->world->tiles);
    if (all.count) buffer_put_unsigned(out, all.count);
    array_each (painted, &all) {
        put_name(saving, painted->layer_name);
        buffer_put_unsigned(out, painted->layer_index);
        buffer_put_signed(out, painted->column);
        buffer_put_signed(out, painted->row);
        buffer_put_unsigned(out, painted->tile.number);
        buffer_put_unsigned(out, painted->tile.shape);
    }
    array_free(&all);
}

/* What the files placed then, so that a load can tell what is new from what was destroyed. */
static void put_placements(Saving *saving) {
    World *world = saving->world;
    Buffer *out = saving->out;
    const WorldInternals *internals = world->internals;
    buffer_put_unsigned(out, internals->wants_globals);
    put_names(saving, internals->spawned_globals.items, internals->spawned_globals.count);
    PlacementRecords records = placed_records(world);
    buffer_put_unsigned(out, records.count);
    for (size_t i = 0; i < records.count; i++) {
        const PlacementRecord *record = &records.items[i];
        buffer_put_unsigned(out, record->key);
        put_name(saving, record->type);
        buffer_put_unsigned(out, record->actor.bits);
        if (world_is_dormant(world, actor_serial(record->actor), NULL))
            map_insert(&saving->dormant_placements, record->actor.bits)->number = i;
        if (world->hashing) continue;
        buffer_put_unsigned(out, record->flags);
        put_name(saving, record->file);
        buffer_put_double(out, record->place.x);
        buffer_put_double(out, record->place.y);
    }
    array_free(&records);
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
            array_push(&saving->component.properties, (SavedProperty){property->name, value});
        }
    }
}

static void put_timer(Saving *saving, const Timer *timer) {
    Buffer *out = saving->out;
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

static void put_saved_component(Saving *saving, const SavedComponent *saved, bool is_dormant) {
    Buffer *out = saving->out;
    put_name(saving, saved->name);
    bool is_removed = saved->flags == SAVED_REMOVED;
    buffer_put_unsigned(out, saved->flags | (is_dormant && !is_removed ? SAVED_DORMANT : 0));
    if (is_removed) return;
    if (is_dormant) {
        buffer_put_unsigned(out, saved->state.format);
        buffer_put_unsigned(out, saved->tick);
        buffer_put_unsigned(out, saved->game_tick);
    }
    buffer_put_unsigned(out, saved->properties.count);
    array_each (property, &saved->properties) {
        put_name(saving, property->name);
        buffer_put_value(out, property->value);
    }
    buffer_put_bytes(out, saved->state.next, reader_left(&saved->state));
    buffer_put_unsigned(out, saved->timers.count);
    array_each (timer, &saved->timers)
        put_timer(saving, timer);
}

/* In the order in which they must be restored. */
static void find_timers(const World *world, const Component *component, SavedComponent *saved) {
    uint32_t cursor = 0;
    for (const Timer *timer; (timer = timers_next(world, component, &cursor));)
        array_push(&saved->timers, *timer);
    for (size_t i = 0, last = saved->timers.count - 1; i < saved->timers.count / 2; i++) {
        Timer newer = saved->timers.items[i];
        saved->timers.items[i] = saved->timers.items[last - i];
        saved->timers.items[last - i] = newer;
    }
}

static void put_component(Saving *saving, const Actor *actor, Component *component) {
    const ComponentType *type = component_type(saving->world, component);
    SavedComponent *saved = &saving->component;
    saved->name = type->name;
    saved->flags = component->flags & COMPONENT_ADDED ? SAVED_ADDED : 0;
    saved->properties.count = saved->timers.count = 0;
    if (type->schema && !type->saves_properties) find_changed(saving, actor, component);
    buffer_truncate(&saving->state, 0);
    if (type->hooks.save) type->hooks.save(type->context, component, &saving->state);
    saved->state = reader_of(buffer_text(&saving->state), saving->state.size);
    find_timers(saving->world, component, saved);
    put_saved_component(saving, saved, false);
    array_each (property, &saved->properties)
        value_release(property->value);
}

static void put_dormant_components(Saving *saving, const SavedActor *saved) {
    array_each (component, &saved->components)
        if (world_is_dormant(saving->world, actor_serial(saved->id), component->name))
            put_saved_component(saving, component, true);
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
        if (world_is_dormant(saving->world, actor_serial(actor->id), name)) continue;
        put_saved_component(saving, &(SavedComponent){name, SAVED_REMOVED}, false);
    }
    const SavedActor *dormant = dormant_find(saving->world, actor_serial(actor->id));
    if (dormant) put_dormant_components(saving, dormant);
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

static void put_head(Saving *saving, const SavedActor *saved) {
    buffer_put_unsigned(saving->out, saved->flags);
    buffer_put_unsigned(saving->out, saved->id.bits);
    put_name(saving, saved->type);
    if (saved->flags & SAVED_PLACED) buffer_put_unsigned(saving->out, saved->placement);
    if (saved->flags & SAVED_EXTRAS) put_extras(saving, &saved->extras);
}

static void put_live_actor(Saving *saving, const Actor *actor) {
    SavedActor head = {actor->id, .type = actor->blueprint->type,
                       .placement = actor->placement - 1};
    if (actor->flags & ACTOR_GLOBAL) head.flags |= SAVED_GLOBAL;
    if (actor->flags & ACTOR_POSITIONED) head.flags |= SAVED_POSITIONED;
    if (actor->placement) head.flags |= SAVED_PLACED;
    if (!actor->placement && !actor->blueprint->source.file) head.flags |= SAVED_PLAIN;
    if (has_extras(actor)) {
        head.flags |= SAVED_EXTRAS;
        head.extras = *actor->extras;
    }
    put_head(saving, &head);
    put_components(saving, actor);
}

static void put_dormant_actor(Saving *saving, const SavedActor *saved) {
    SavedActor head = *saved;
    const MapSlot *placement = map_find(&saving->dormant_placements, saved->id.bits);
    if (placement) head.placement = (size_t)placement->number;
    put_head(saving, &head);
    put_dormant_components(saving, saved);
    put_name(saving, NULL);
}

/* The free slots decide the ids of the actors to come. */
static void put_actors(Saving *saving) {
    const World *world = saving->world;
    ActorIds ids = {0};
    world_all_actors(world, &ids);
    size_t live_count = ids.count;
    array_each (saved, &dormant_all(world)->actors)
        if (dormant_is_whole(saved)) array_push(&ids, saved->id);
    if (ids.count > live_count) array_sort(&ids, compare_actor_ids);
    buffer_put_unsigned(saving->out, ids.count);
    buffer_put_unsigned(saving->out, world->internals->free_slots.count);
    array_each (slot, &world->internals->free_slots)
        buffer_put_unsigned(saving->out, *slot);
    array_each (id, &ids) {
        const Actor *actor = world_actor(world, *id);
        if (actor) {
            put_live_actor(saving, actor);
        } else {
            put_dormant_actor(saving, dormant_find(world, actor_serial(*id)));
        }
    }
    array_free(&ids);
}

static void put_level(const World *world, Buffer *out) {
    const Level *level = world->level;
    LevelText text = level->text;
    if (!text.xml.length) {
        buffer_put_name(out, level->path);
    } else if (world->hashing) {
        buffer_put_unsigned(out, level->text_hash);
    } else {
        buffer_put_name(out, names_intern(world->names, LEVEL_IS_TEXT));
        buffer_put_bytes(out, text.xml.start, text.xml.length);
        buffer_put_name(out, text.source.file);
        buffer_put_unsigned(out, text.source.line);
    }
}

void world_save(World *world, Buffer *out) {
    Saving saving = {.world = world, .out = out};
    put_level(world, out);
    put_clocks(world, out);
    put_surroundings(world, out);
    if (!world->hashing) level_lines_write(placed_lines(world), out);
    put_tiles(&world->tiles, out);
    put_painted_tiles(&saving);
    put_placements(&saving);
    put_actors(&saving);
    buffer_truncate(&saving.state, 0);
    if (world->physics.save) world->physics.save(world->physics.context, &saving.state);
    buffer_put_bytes(out, buffer_text(&saving.state), saving.state.size);
    map_free(&saving.name_numbers);
    map_free(&saving.dormant_placements);
    array_free(&saving.component.properties);
    array_free(&saving.component.timers);
    buffer_free(&saving.state);
}
