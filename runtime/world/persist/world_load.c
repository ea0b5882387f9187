/* Reads what world_save.c wrote, against today's files. */
#include "world/persist/loading.h"

#include <limits.h>

/* ---- The world ---- */

static void read_clocks(WorldLoad *load) {
    World *world = load->world;
    world->tick = read_up_to(load, LARGEST_COUNT);
    world->game_tick = read_up_to(load, world->tick);
    world->paused = read_up_to(load, 1);
    world->random.state = reader_unsigned(load->in);
    world->internals->last_serial = read_up_to(load, ACTOR_LAST_SERIAL);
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

/* A spawn's key changes when it is renamed or, without a name, moved. It is then known by its type
 * and by the spawn that it follows or, failing that, precedes. */
static void match_by_neighbours(WorldLoad *load) {
    World *world = load->world;
    size_t previous = 0;
    array_each (saved, &load->placements) {
        match_placement(world, saved, previous + 1);
        if (saved->today) previous = saved->today;
    }
    size_t next = world->level->placements.count + 1;
    for (size_t i = load->placements.count; i-- > 0;) {
        SavedPlacement *saved = &load->placements.items[i];
        match_placement(world, saved, next - 1);
        if (saved->today) next = saved->today;
    }
}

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
    match_by_neighbours(load);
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
    read_saved_actors(load);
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
    forget_saved_components(load);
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
