/* Reads what world_save.c wrote, against today's files. Every number is distrusted: one that makes
 * no sense fails the reader, and with it the load. */
#include "world/world_save.h"

#include "world/internal.h"
#include "world/save_format.h"

#include <limits.h>
#include <math.h>

/* No game lasts so long, and sums of such counts cannot overflow. */
#define LARGEST_COUNT (UINT64_C(1) << 41)

typedef struct {
    uint64_t key;
    Name type;
    ActorId actor;
    size_t today; /* 1 + its index in today's level, or zero */
} SavedPlacement;

typedef struct {
    Name name;
    unsigned flags;
    size_t first_property, property_count;
    Reader state;
    size_t first_timer, timer_count;
    bool is_used;
} SavedComponent;

typedef struct {
    Name name;
    Value value;
} SavedProperty;

struct WorldLoad {
    World *world;
    Reader *in;
    Source source;
    Level *level; /* NULL: the world's own serves */
    ARRAY(Name) names;
    ARRAY(SavedPlacement) placements;
    bool wants_globals, has_new_globals;
    Map prototypes; /* by type, for those found so far */
    Components loaded, created;
    /* Of the actor being read. */
    ARRAY(SavedComponent) components;
    ARRAY(SavedProperty) properties;
    ARRAY(Timer) timers;
};

static void refuse_if(WorldLoad *load, bool is_nonsense) {
    if (is_nonsense) load->in->failed = true;
}

static uint64_t read_up_to(WorldLoad *load, uint64_t highest) {
    uint64_t number = reader_unsigned(load->in);
    refuse_if(load, number > highest);
    return load->in->failed ? 0 : number;
}

static Name read_optional_name(WorldLoad *load) {
    uint64_t number = read_up_to(load, load->names.count + 1);
    if (number > load->names.count)
        array_push(&load->names, reader_name(load->in, load->world->names));
    return number ? load->names.items[number - 1] : NULL;
}

static Name read_name(WorldLoad *load) {
    Name name = read_optional_name(load);
    return name ? name : names_intern(load->world->names, "");
}

/* ---- The world ---- */

static void read_clocks(WorldLoad *load) {
    World *world = load->world;
    world->tick = read_up_to(load, LARGEST_COUNT);
    world->game_tick = read_up_to(load, world->tick);
    world->paused = read_up_to(load, 1);
    world->random.state = reader_unsigned(load->in);
    world->internals->last_serial = read_up_to(load, LARGEST_COUNT);
    world->internals->timers.next_order = read_up_to(load, INT64_MAX);
}

static void read_surroundings(WorldLoad *load) {
    Reader *in = load->in;
    if (read_up_to(load, 1)) world_set_gravity(load->world, reader_finite(in, COORDINATE_LIMIT));
    Camera camera = {0};
    double *numbers[] = {
        &camera.x,         &camera.y, &camera.zoom, &camera.shake_pixels, &camera.shake_seconds,
        &camera.shake_left};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        *numbers[i] = reader_finite(in, COORDINATE_LIMIT);
    refuse_if(load, camera.zoom < 1 / COORDINATE_LIMIT || camera.shake_left > camera.shake_seconds);
    camera.previous_x = camera.x;
    camera.previous_y = camera.y;
    if (!in->failed) load->world->camera = camera;
}

static void read_tiles(WorldLoad *load) {
    for (size_t left = reader_count(load->in); left > 0; left--) {
        int column = (int)read_up_to(load, INT_MAX);
        int row = (int)read_up_to(load, INT_MAX);
        uint16_t shape = (uint16_t)read_up_to(load, BASIC_SHAPE_COUNT - 1);
        if (!load->in->failed) tiles_set(load->world, column, row, shape);
    }
}

static void read_globals(WorldLoad *load) {
    Map known = {0};
    load->wants_globals = read_up_to(load, 1);
    for (size_t left = reader_count(load->in); left > 0; left--)
        map_insert(&known, map_key(read_name(load)));
    array_each (global, &load->world->content->game.globals)
        if (!map_find(&known, map_key(global->type))) load->has_new_globals = true;
    map_free(&known);
}

static void match_placement(World *world, SavedPlacement *saved, size_t today) {
    ActorIds *placed = &world->internals->placed;
    if (saved->today || !today || today > placed->count || placed->items[today - 1].bits) return;
    if (world->level->placements.items[today - 1].type != saved->type) return;
    placed->items[today - 1] = saved->actor;
    saved->today = today;
}

/* An unnamed spawn's key changes when it is moved. It is then known by its type and its index. */
static void read_placements(WorldLoad *load) {
    World *world = load->world;
    size_t count = reader_count(load->in);
    for (size_t i = 0; i < count && !load->in->failed; i++) {
        SavedPlacement saved = {.key = reader_unsigned(load->in)};
        saved.type = read_optional_name(load);
        saved.actor.bits = reader_unsigned(load->in);
        const Level *level = world->level;
        bool is_in_place =
            i < level->placements.count && level->placements.items[i].key == saved.key;
        if (saved.key)
            match_placement(world, &saved, is_in_place ? i + 1 : placement_find(world, saved.key));
        array_push(&load->placements, saved);
    }
    for (size_t i = 0; i < load->placements.count; i++)
        match_placement(world, &load->placements.items[i], i + 1);
}

/* ---- One actor, as it was saved ---- */

static void read_timer(WorldLoad *load) {
    Timer timer = {.name = read_optional_name(load)};
    timer.property = read_optional_name(load);
    timer.kind = (uint8_t)read_up_to(load, UINT8_MAX);
    timer.scope = (uint32_t)read_up_to(load, UINT32_MAX);
    timer.repeats = read_up_to(load, 1);
    timer.seconds = reader_double(load->in);
    timer.started = reader_finite(load->in, (double)LARGEST_COUNT);
    timer.due = read_up_to(load, INT64_MAX);
    timer.order = read_up_to(load, INT64_MAX);
    refuse_if(load, isnan(timer.seconds));
    array_push(&load->timers, timer);
}

static void read_component_contents(WorldLoad *load, SavedComponent *saved) {
    saved->first_property = load->properties.count;
    saved->property_count = reader_count(load->in);
    for (size_t i = 0; i < saved->property_count && !load->in->failed; i++) {
        Name name = read_name(load);
        array_push(&load->properties, (SavedProperty){name, reader_value(load->in)});
    }
    saved->state = reader_bytes(load->in);
    saved->first_timer = load->timers.count;
    saved->timer_count = reader_count(load->in);
    for (size_t i = 0; i < saved->timer_count && !load->in->failed; i++)
        read_timer(load);
}

static void forget_components(WorldLoad *load) {
    array_each (property, &load->properties)
        value_release(property->value);
    load->components.count = load->properties.count = load->timers.count = 0;
}

static void read_components(WorldLoad *load) {
    forget_components(load);
    for (Name name; (name = read_optional_name(load));) {
        SavedComponent saved = {.name = name, .flags = (unsigned)read_up_to(load, SAVED_REMOVED)};
        if (saved.flags != SAVED_REMOVED) read_component_contents(load, &saved);
        array_push(&load->components, saved);
    }
    refuse_if(load, !load->components.count || load->components.items[0].flags ||
                        load->components.items[0].name != load->world->position_type->name);
}

static ActorExtras read_extras(WorldLoad *load) {
    ActorExtras extras = {.name = read_optional_name(load)};
    extras.key = read_optional_name(load);
    for (size_t left = reader_count(load->in); left > 0; left--)
        array_push(&extras.tags, read_name(load));
    for (size_t left = reader_count(load->in); left > 0; left--)
        array_push(&extras.dropped_tags, read_name(load));
    for (size_t left = reader_count(load->in); left > 0; left--) {
        Name component = read_name(load);
        array_push(&extras.pins, (Pin){component, read_name(load)});
    }
    return extras;
}

/* ---- One actor, as it is today ---- */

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
    report_warning(world->diagnostics, load->source, "the saved %s.%s is left out: %s", type->name,
                   saved->name, buffer_text(&why));
    buffer_free(&why);
}

static void restore_component(WorldLoad *load, Component *component, SavedComponent *saved) {
    World *world = load->world;
    const ComponentType *type = component_type(world, component);
    saved->is_used = true;
    if (saved->flags & SAVED_ADDED) component->flags |= COMPONENT_ADDED;
    for (size_t i = 0; i < saved->property_count; i++)
        restore_property(load, component, &load->properties.items[saved->first_property + i]);
    component->flags |= COMPONENT_STARTED;
    if (type->hooks.load) type->hooks.load(type->context, component, &saved->state);
    refuse_if(load, saved->state.failed);
    refuse_if(load, world->internals->timers.count + saved->timer_count > TIMER_MAX_COUNT);
    for (size_t i = 0; i < saved->timer_count && !load->in->failed; i++)
        timers_restore(world, component, &load->timers.items[saved->first_timer + i]);
    array_push(&load->loaded, component);
}

static SavedComponent *find_saved(WorldLoad *load, Name name) {
    array_each (saved, &load->components)
        if (saved->name == name) return saved;
    return NULL;
}

static bool has_rival(const World *world, ActorId id, const ComponentType *type) {
    const Name excluded = type->schema->excludes;
    for (const Component *other = (Component *)position_find(world, id); other;
         other = other->next) {
        const ComponentType *other_type = component_type(world, other);
        if (other_type == type || other_type->name == excluded) return true;
        if (other_type->schema->excludes == type->name) return true;
    }
    return false;
}

static void restore_from_blueprint(WorldLoad *load, const Actor *actor, ComponentSpec *spec) {
    World *world = load->world;
    ComponentType *type = world_type_named(world, spec->schema->name);
    SavedComponent *saved = find_saved(load, spec->schema->name);
    if (!type || (saved && saved->flags)) return;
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

static void restore_added(WorldLoad *load, const Actor *actor, SavedComponent *saved) {
    World *world = load->world;
    ComponentType *type = world_type_named(world, saved->name);
    if (!type || !type->schema) {
        report_warning(world->diagnostics, load->source,
                       "the component %s is missing, so actors are loaded without it", saved->name);
    } else if (!(saved->flags & SAVED_ADDED) || has_rival(world, actor->id, type)) {
        report_warning(world->diagnostics, load->source,
                       "%s no longer has the component %s, so it is loaded without it",
                       actor->blueprint->type, saved->name);
    } else {
        restore_component(load, component_create(world, actor->id, type, type->defaults), saved);
    }
}

static void restore_components(WorldLoad *load, const Actor *actor) {
    for (size_t i = 0; i < actor->blueprint->component_count; i++)
        restore_from_blueprint(load, actor, actor->blueprint->components[i]);
    array_each (saved, &load->components)
        if (!saved->is_used && saved->flags != SAVED_REMOVED) restore_added(load, actor, saved);
}

static Blueprint *find_prototype(WorldLoad *load, Name type) {
    MapSlot *slot = map_insert(&load->prototypes, map_key(type));
    if (!slot->pointer) slot->pointer = content_prototype(load->world->content, type);
    return slot->pointer ? blueprint_retain(slot->pointer) : NULL;
}

/* The caller releases it. NULL, after a warning, if the files no longer have this actor. */
static Blueprint *find_blueprint(WorldLoad *load, Name type, unsigned flags, size_t placement) {
    World *world = load->world;
    Blueprint *blueprint = NULL;
    if (placement) {
        blueprint = content_placed_blueprint(world->content,
                                             &world->level->placements.items[placement - 1]);
    } else if (flags & SAVED_PLAIN) {
        blueprint = content_plain_blueprint(world->content, type);
    } else if (!(flags & SAVED_PLACED)) {
        blueprint = find_prototype(load, type);
    }
    if (blueprint) return blueprint;
    const char *cause = content_prototype(world->content, type) ? "the level no longer places it"
                                                                : "its prototype is missing";
    report_warning(world->diagnostics, load->source, "a saved %s is left out: %s", type, cause);
    return NULL;
}

static void restore_extras(World *world, Actor *actor, ActorExtras *extras) {
    Name name = extras->name;
    extras->name = NULL;
    *actor_extras(actor) = *extras;
    *extras = (ActorExtras){0};
    actor_set_name(world, actor, name);
}

static void read_actor(WorldLoad *load, ActorId id, unsigned flags) {
    World *world = load->world;
    Name type = read_name(load);
    size_t placement = 0;
    if (flags & SAVED_PLACED) {
        size_t index = reader_unsigned(load->in);
        refuse_if(load, index >= load->placements.count ||
                            load->placements.items[index].actor.bits != id.bits);
        if (!load->in->failed) placement = load->placements.items[index].today;
    }
    ActorExtras extras = flags & SAVED_EXTRAS ? read_extras(load) : (ActorExtras){0};
    read_components(load);
    Blueprint *blueprint = load->in->failed ? NULL : find_blueprint(load, type, flags, placement);
    if (blueprint) {
        Actor *actor = registry_restore(world, id, blueprint);
        actor->placement = placement;
        if (flags & SAVED_GLOBAL) actor->flags |= ACTOR_GLOBAL;
        if (flags & SAVED_POSITIONED) actor->flags |= ACTOR_POSITIONED;
        if (flags & SAVED_EXTRAS) restore_extras(world, actor, &extras);
        restore_components(load, actor);
        tags_join(world, actor);
        blueprint_release(blueprint);
    } else {
        array_push(&world->internals->free_slots, actor_slot(id));
    }
    array_free(&extras.tags);
    array_free(&extras.dropped_tags);
    array_free(&extras.pins);
}

/* Each slot is free or one actor's, exactly once. */
static bool claim_slot(WorldLoad *load, bool *claimed, uint64_t slot) {
    refuse_if(load, slot >= load->world->actors.count || claimed[slot]);
    if (!load->in->failed) claimed[slot] = true;
    return !load->in->failed;
}

static void read_actors(WorldLoad *load) {
    World *world = load->world;
    size_t count = reader_count(load->in);
    size_t free_count = reader_count(load->in);
    refuse_if(load, count + free_count > (size_t)1 << ACTOR_SLOT_BITS);
    if (load->in->failed) return;
    while (world->actors.count < count + free_count)
        array_push(&world->actors, (Actor){0});
    bool *claimed = memory_zeroed(world->actors.count, sizeof *claimed);
    for (size_t i = 0; i < free_count; i++) {
        uint64_t slot = reader_unsigned(load->in);
        if (claim_slot(load, claimed, slot))
            array_push(&world->internals->free_slots, (uint32_t)slot);
    }
    uint64_t previous_serial = 0;
    for (size_t i = 0; i < count && !load->in->failed; i++) {
        unsigned flags = (unsigned)read_up_to(load, SAVED_EXTRAS * 2 - 1);
        ActorId id = {reader_unsigned(load->in)};
        refuse_if(load, actor_serial(id) <= previous_serial ||
                            actor_serial(id) > world->internals->last_serial);
        previous_serial = actor_serial(id);
        if (claim_slot(load, claimed, actor_slot(id))) read_actor(load, id, flags);
    }
    free(claimed);
}

/* ---- The steps ---- */

WorldLoad *world_load_begin(World *world, Reader *in, Source source, Buffer *why) {
    Name path = reader_name(in, world->names);
    Level *level = NULL;
    if (path != world->level->path) {
        if (!path) level = level_empty();
        if (path && files_find(world->content->files, path))
            level = content_load_level(world->content, path, source);
        if (!level) {
            buffer_printf(why, "its level, %s, is missing or broken", path);
            return NULL;
        }
    }
    WorldLoad *load = memory_zeroed(1, sizeof *load);
    *load = (WorldLoad){.world = world, .in = in, .source = source, .level = level};
    return load;
}

void world_load_clear(WorldLoad *load) {
    World *world = load->world;
    world_empty(world, 0);
    level_install(world, load->level ? load->level : world->level);
    load->level = NULL;
}

bool world_load_actors(WorldLoad *load) {
    World *world = load->world;
    read_clocks(load);
    read_surroundings(load);
    read_tiles(load);
    read_globals(load);
    read_placements(load);
    read_actors(load);
    Reader physics = reader_bytes(load->in);
    if (load->in->failed) return false;

    array_each (component, &load->loaded)
        component_attach(world, *component);
    array_each (component, &load->created)
        component_attach(world, *component);
    if (world->physics.load) world->physics.load(world->physics.context, &physics);
    return !physics.failed;
}

void world_load_finish(WorldLoad *load) {
    World *world = load->world;
    components_start(world, load->created.items, load->created.count);
    array_each (component, &load->loaded) {
        const ComponentType *type = component_type(world, *component);
        if (type->hooks.reload && !((*component)->flags & COMPONENT_RETIRED))
            type->hooks.reload(type->context, *component);
    }
    world->internals->wants_globals = load->wants_globals;
    if (load->wants_globals && load->has_new_globals) world_spawn_globals(world);
    placements_spawn_missing(world);
    world_settle(world);
}

void world_load_free(WorldLoad *load) {
    forget_components(load);
    level_free(load->level);
    array_free(&load->names);
    array_free(&load->placements);
    map_free(&load->prototypes);
    array_free(&load->loaded);
    array_free(&load->created);
    array_free(&load->components);
    array_free(&load->properties);
    array_free(&load->timers);
    free(load);
}
