#include "world/components/animation.h"
#include "world/components/light.h"
#include "world/components/shaders.h"
#include "world/internal.h"
#include "world/persist/dormant_actors.h"

World *world_create(Content *content) {
    World *world = memory_zeroed(1, sizeof *world);
    world->content = content;
    world->names = content->names;
    world->diagnostics = content->diagnostics;
    world->internals = memory_zeroed(1, sizeof *world->internals);
    world->internals->ui_tag = names_intern(world->names, "ui");
    world->internals->destroyed_event = events_declare(world, "destroyed");
    world->internals->level_loaded_event = events_declare(world, "level_loaded");
    events_declare(world, SCRIPT_ERROR_EVENT);
    world->internals->added_event = events_declare(world, "component_added");
    position_register(world);
    render_register(world);
    animation_register(world);
    light_register(world);
    shaders_register(world);
    world_clear(world, 0);
    return world;
}

static void release_actors(World *world) {
    WorldInternals *internals = world->internals;
    events_discard(world);
    world_release_removed(world);
    for (size_t slot = 0; slot < world->actors.count; slot++)
        if (world->actors.items[slot].id.bits)
            registry_release(world, world->actors.items[slot].id);
    array_each (type, &world->types) {
        component_list_free(&(*type)->updating);
        component_list_free(&(*type)->all);
        pool_rewind((*type)->pool);
    }
    dormant_free(world);
    array_free(&internals->spawned_globals);
    timers_free(&internals->timers);
    groups_free(&internals->tags);
    groups_free(&internals->names);
    array_free(&world->actors);
    registry_index_serials(world);
    array_free(&internals->free_slots);
    array_free(&internals->destroyed);
    array_free(&internals->fresh);
    for (int watcher = 0; watcher < WATCHER_COUNT; watcher++)
        array_free(&world->moved[watcher]);
}

void world_empty(World *world, uint64_t seed) {
    if (world->physics.clearing) world->physics.clearing(world->physics.context, true);
    release_actors(world);
    if (world->physics.cleared) world->physics.cleared(world->physics.context);
    world->internals->last_serial = 0;
    world->internals->wants_globals = false;
    world->tick = world->game_tick = 0;
    world->paused = false;
    world->time_scale = 1;
    world->tick_fraction = 0;
    world->random = random_seeded(seed);
    world->actions = (Actions){0};
    sounds_clear(world);
    world->clear_count++;
    camera_reset(world);
}

void world_clear(World *world, uint64_t seed) {
    world_empty(world, seed);
    world->sounds.music = (MusicChoice){0};
    level_install(world, level_empty());
}

void world_destroy(World *world) {
    WorldInternals *internals = world->internals;
    release_actors(world);
    free(world->serials.buckets);
    sounds_clear(world);
    types_free(world);
    shaders_free(internals->shaders);
    events_free(&internals->events);
    array_free(&internals->removed);
    array_free(&internals->scratch);
    array_free(&internals->moved_scratch);
    array_free(&internals->placed);
    array_free(&internals->absent_placements);
    map_free(&internals->missed_mods);
    level_forget_indexes(world);
    free(internals);
    level_free(world->level);
    tiles_free(&world->tiles);
    map_free(&world->engine_events);
    array_free(&world->observers);
    profile_free(&world->profile);
    free(world);
}

void world_set_gravity(World *world, double gravity) {
    world->gravity = gravity;
    if (world->physics.gravity_changed) world->physics.gravity_changed(world->physics.context);
}

void world_settle(World *world) {
    events_drain(world);
    world_sweep(world);
    if (world->physics.settle) world->physics.settle(world->physics.context);
}

static void advance_game_clock(World *world) {
    world->tick_fraction += world->time_scale;
    uint64_t whole = (uint64_t)world->tick_fraction;
    world->game_tick += whole;
    world->tick_fraction -= (double)whole;
}

static void begin_tick(World *world, const InputFrame *input) {
    /* A level's worth is given back, where a tick's worth is kept for the next. */
    enum { KEPT_FRESH_CAPACITY = 4096 };
    Components *fresh = &world->internals->fresh;
    array_each (component, fresh)
        (*component)->flags &= ~COMPONENT_FRESH;
    fresh->count = 0;
    if (fresh->capacity > KEPT_FRESH_CAPACITY) array_free(fresh);
    world->tick++;
    if (!world_is_halted(world)) advance_game_clock(world);
    actions_advance(&world->actions, &world->content->game, input);
    world->profile.ticks++;
    camera_begin_tick(&world->camera);
    types_order(world);
    positions_begin_tick(world);
}

static void step_physics(World *world) {
    if (world->physics.step) world->physics.step(world->physics.context);
}

static void run_stage(World *world, const char *name, void (*stage)(World *)) {
    profile_enter(&world->profile, name, false);
    stage(world);
    profile_leave(&world->profile);
    events_drain(world);
}

static void run_phase(World *world, Phase phase) {
    types_update(world, phase);
    events_drain(world);
}

void world_tick(World *world, const InputFrame *input) {
    begin_tick(world, input);
    run_stage(world, "timers", timers_fire);
    run_phase(world, PHASE_INPUT);
    run_phase(world, PHASE_AI);
    run_phase(world, PHASE_LOGIC);
    run_stage(world, "physics", step_physics);
    run_phase(world, PHASE_LATE);
    run_stage(world, "removals", world_settle);
}
