/* Reads what world_save.c wrote, against today's files. */
#include "world/painted_tiles.h"
#include "world/persist/loading.h"
#include "world/placed.h"

#include <limits.h>
#include <string.h>

/* ---- The world ---- */

static void read_clocks(WorldLoad *load) {
    World *world = load->world;
    world->tick = read_up_to(load, LARGEST_COUNT);
    world->game_tick = read_up_to(load, world->tick * (uint64_t)TIME_SCALE_MAX);
    world->paused = read_up_to(load, 1);
    world->random.state = reader_unsigned(load->in);
    world->internals->last_serial = read_up_to(load, ACTOR_LAST_SERIAL);
    world->internals->timers.next_order = read_up_to(load, INT64_MAX);
}

static void read_time_scale(WorldLoad *load) {
    double scale = reader_finite(load->in, TIME_SCALE_MAX);
    double fraction = reader_finite(load->in, 1);
    refuse_if(load, scale < 0 || fraction < 0 || fraction == 1);
    if (load->in->failed) return;
    load->world->time_scale = scale;
    load->world->tick_fraction = fraction;
}

static void read_surroundings(WorldLoad *load, unsigned has) {
    Reader *in = load->in;
    if (has & SAVED_GRAVITY) world_set_gravity(load->world, reader_finite(in, COORDINATE_LIMIT));
    if (has & SAVED_TIME_SCALE) read_time_scale(load);
    if (has & SAVED_AMBIENT) load->world->ambient = (uint32_t)read_up_to(load, UINT32_MAX);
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

static void read_tile_lines(WorldLoad *load) {
    if (load->in->format < 2) return;
    LevelLines lines = level_lines_read(load->in);
    if (!load->in->failed) load->shift = tile_shift_between(&lines, placed_lines(load->world));
    level_lines_free(&lines);
}

static void read_tiles(WorldLoad *load) {
    for (size_t left = reader_count(load->in); left > 0; left--) {
        int column = (int)read_up_to(load, INT_MAX);
        int row = (int)read_up_to(load, INT_MAX);
        uint16_t shape = (uint16_t)read_up_to(load, BASIC_SHAPE_COUNT - 1);
        if (!load->in->failed && tile_shift_cell(&load->shift, &column, &row))
            tiles_set(load->world, column, row, shape);
    }
}

static int read_cell_index(WorldLoad *load) {
    int64_t index = reader_signed(load->in);
    refuse_if(load, index < -INT_MAX / 4 || index > INT_MAX / 4);
    return (int)index;
}

static void read_painted_tiles(WorldLoad *load) {
    for (size_t left = reader_count(load->in); left > 0 && !load->in->failed; left--) {
        PaintedTile painted = {read_optional_name(load)};
        painted.layer_index = (size_t)read_up_to(load, INT_MAX);
        painted.column = read_cell_index(load);
        painted.row = read_cell_index(load);
        painted.tile.number = (uint32_t)read_up_to(load, UINT32_MAX);
        painted.tile.shape = (uint16_t)read_up_to(load, BASIC_SHAPE_COUNT - 1);
        if (!load->in->failed) tiles_paint_again(load->world, painted, &load->shift);
    }
}

static void read_globals(WorldLoad *load) {
    load->wants_globals = read_up_to(load, 1);
    for (size_t left = reader_count(load->in); left > 0 && !load->in->failed; left--) {
        Name type = read_name(load);
        if (load->wants_globals) array_push(&load->world->internals->spawned_globals, type);
    }
}

static PlacementRecord read_placement(WorldLoad *load) {
    PlacementRecord record = {.key = reader_unsigned(load->in), .flags = RECORD_UNLOCATED};
    record.type = read_optional_name(load);
    record.actor.bits = reader_unsigned(load->in);
    if (load->in->format < 2) return record;
    record.flags = (unsigned)read_up_to(load, RECORD_ALL_FLAGS);
    record.file = read_optional_name(load);
    record.place.x = reader_finite(load->in, 2 * COORDINATE_LIMIT);
    record.place.y = reader_finite(load->in, 2 * COORDINATE_LIMIT);
    return record;
}

static void read_placements(WorldLoad *load) {
    for (size_t left = reader_count(load->in); left > 0 && !load->in->failed; left--)
        array_push(&load->placements, read_placement(load));
}

static void match_placements(WorldLoad *load) {
    Map saved_ids = {0};
    Map placed_ids = {0};
    array_each (actor, &load->saved.actors)
        map_insert(&saved_ids, actor->id.bits);
    array_each (record, &load->placements) {
        if (!record->actor.bits) continue;
        refuse_if(load, map_insert(&placed_ids, record->actor.bits)->number++ > 0);
        record->is_destroyed = !map_find(&saved_ids, record->actor.bits);
    }
    placements_match(&load->placements, load->world->level, &load->shift);
    placed_adopt(load->world, &load->placements);
    map_free(&saved_ids);
    map_free(&placed_ids);
}

/* ---- The steps ---- */

static LevelText read_level_text(Reader *in, Names *names) {
    enum { LAST_LINE = 1 << 24 };
    Reader xml = reader_bytes(in);
    LevelText text = {{xml.next, reader_left(&xml)}, {reader_name(in, names)}};
    uint64_t line = reader_unsigned(in);
    in->failed |= line > LAST_LINE || !text.source.file || text.xml.length > LEVEL_MAX_TEXT;
    text.source.line = (int)line;
    return text;
}

/* These two leave `level` NULL if the world's own is the one. */
static bool find_text_level(World *world, Reader *in, Level **level) {
    LevelText text = read_level_text(in, world->names);
    if (in->failed || !text.xml.length) return false;
    Span own = world->level->text.xml;
    if (own.length == text.xml.length && memcmp(own.start, text.xml.start, own.length) == 0)
        return true;
    *level = content_parse_level(world->content, text);
    return *level;
}

static bool find_level(World *world, Name path, Source source, Level **level) {
    if (path == world->level->path && !world->level->text.xml.length) return true;
    if (!path) *level = level_empty();
    if (path && level_path_file(world->content->files, path))
        *level = content_load_level(world->content, path, source);
    return *level;
}

WorldLoad *world_load_begin(World *world, Reader *in, Source source, Buffer *why) {
    Name path = reader_name(in, world->names);
    Level *level = NULL;
    if (path && strcmp(path, LEVEL_IS_TEXT) == 0) {
        if (!find_text_level(world, in, &level)) {
            buffer_append_text(why, "its level, which a script made, is broken");
            return NULL;
        }
    } else if (!find_level(world, path, source, &level)) {
        buffer_printf(why, "its level, %s, is missing or broken", path);
        return NULL;
    }
    WorldLoad *load = memory_zeroed(1, sizeof *load);
    *load = (WorldLoad){.world = world, .in = in, .source = source, .level = level};
    return load;
}

WorldLoad *world_load_begin_without_level(World *world, Reader *in) {
    reader_name(in, world->names);
    WorldLoad *load = memory_zeroed(1, sizeof *load);
    *load = (WorldLoad){.world = world, .in = in, .level = level_empty()};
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
    unsigned has = (unsigned)read_up_to(load, SAVED_ALL_PARTS);
    read_surroundings(load, has);
    read_tile_lines(load);
    read_tiles(load);
    if (has & SAVED_PAINTED_TILES) read_painted_tiles(load);
    read_globals(load);
    read_placements(load);
    read_saved_actors(load);
    Reader physics = reader_bytes(load->in);
    if (!load->in->failed) match_placements(load);
    restore_saved_actors(load);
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
    if (load->wants_globals) globals_spawn_new(world);
    placements_spawn_missing(world);
    world_settle(world);
}

void world_load_free(WorldLoad *load) {
    saved_actors_free(&load->saved);
    tile_shift_free(&load->shift);
    level_free(load->level);
    array_free(&load->names);
    array_free(&load->placements);
    array_free(&load->loaded);
    array_free(&load->created);
    array_free(&load->components);
    free(load);
}
