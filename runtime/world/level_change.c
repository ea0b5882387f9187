/* Entering a level: the old actors go, the carried ones stay and the placements spawn. */
#include "world/persist/dormant_actors.h"
#include "world/placed.h"

double level_gravity(const World *world) {
    return world->level->has_gravity ? world->level->gravity : world->content->game.gravity;
}

void level_forget_indexes(World *world) {
    map_free(&world->internals->placement_by_key);
    level_lines_free(&world->internals->lines);
    world->internals->has_lines = false;
}

void level_install(World *world, Level *level) {
    WorldInternals *internals = world->internals;
    Level *old = world->level;
    world->level = level;
    placed_adopt(world, &(PlacementRecords){0});
    if (old != level) level_forget_indexes(world);
    tiles_install(world);
    world->ambient = 0;
    internals->baseline_gravity = level_gravity(world);
    world_set_gravity(world, internals->baseline_gravity);
    if (old != level) level_free(old);
}

size_t placement_find(World *world, uint64_t key) {
    Map *by_key = &world->internals->placement_by_key;
    const Level *level = world->level;
    bool built = by_key->count > 0;
    for (size_t i = 0; !built && i < level->placements.count; i++)
        map_insert(by_key, level->placements.items[i].key)->number = i + 1;
    const MapSlot *slot = map_find(by_key, key);
    return slot ? slot->number : 0;
}

Point placement_point(const Placement *placement, const Blueprint *blueprint) {
    const Value *position = blueprint->components[0]->values;
    return (Point){placement->has_x ? placement->x : value_as_number(position[POSITION_X]),
                   placement->has_y ? placement->y : value_as_number(position[POSITION_Y])};
}

static ActorId assemble_placement(World *world, size_t index) {
    const Placement *placement = &world->level->placements.items[index];
    Blueprint *blueprint = content_placed_blueprint(world->content, placement);
    if (!blueprint) return NO_ACTOR;
    Point point = placement_point(placement, blueprint);
    SpawnDef def = {.blueprint = blueprint,
                    .has_position = true,
                    .x = point.x,
                    .y = point.y,
                    .name = placement_name(placement)};
    ActorId id = actor_assemble(world, &def, index + 1);
    blueprint_release(blueprint);
    return id;
}

static void assemble_missing(World *world, ActorIds *assembled) {
    ActorIds *placed = &world->internals->placed;
    for (size_t i = 0; i < placed->count; i++) {
        if (placed->items[i].bits) continue;
        if (world->actor_count >= ACTOR_MAX_COUNT) {
            report_error(world->diagnostics, world->level->placements.items[i].source,
                         "too many actors (the limit is %d)", ACTOR_MAX_COUNT);
            return;
        }
        placed->items[i] = assemble_placement(world, i);
        if (placed->items[i].bits) array_push(assembled, placed->items[i]);
    }
}

static void start_all(World *world, ActorIds *assembled) {
    array_each (id, assembled)
        actor_init(world, *id);
    array_each (id, assembled)
        actor_post_init(world, *id);
    array_free(assembled);
}

void placements_spawn_missing(World *world) {
    ActorIds assembled = {0};
    assemble_missing(world, &assembled);
    start_all(world, &assembled);
}

static bool has_global(const World *world, Name type) {
    array_each (actor, &world->actors)
        if (actor->flags & ACTOR_GLOBAL && actor_alive(world, actor->id) &&
            actor->blueprint->type == type)
            return true;
    return false;
}

void world_spawn_globals(World *world) {
    world->internals->wants_globals = true;
    world->internals->spawned_globals.count = 0;
    globals_spawn_new(world);
}

bool globals_lists(const World *world, Name type) {
    array_each (global, &world->content->game.globals)
        if (names_alike(global->type, type)) return true;
    return false;
}

static bool has_had_actor(const World *world, Name global) {
    array_each (type, &world->internals->spawned_globals)
        if (names_alike(*type, global)) return true;
    return false;
}

void globals_forget(World *world, Name type) {
    WorldInternals *internals = world->internals;
    size_t kept = 0;
    array_each (other, &internals->spawned_globals)
        if (!names_alike(*other, type)) internals->spawned_globals.items[kept++] = *other;
    internals->spawned_globals.count = kept;
}

/* One that the game has destroyed stays away, as does one that is dormant. */
void globals_spawn_new(World *world) {
    ActorIds assembled = {0};
    array_each (global, &world->content->game.globals) {
        Blueprint *blueprint = content_prototype(world->content, global->type);
        if (!blueprint || has_had_actor(world, blueprint->type)) continue;
        array_push(&world->internals->spawned_globals, blueprint->type);
        if (has_global(world, blueprint->type)) continue;
        ActorId id = actor_assemble(world, &(SpawnDef){.blueprint = blueprint}, 0);
        if (!id.bits) continue;
        world_actor(world, id)->flags |= ACTOR_GLOBAL;
        array_push(&assembled, id);
    }
    start_all(world, &assembled);
}

/* Again and again, since an `on_destroy` may spawn. What the last pass spawns stays. */
static void unload_all_but(World *world, const Map *carried) {
    enum { MAX_PASSES = 16 };
    ActorIds ids = {0};
    if (world->physics.clearing) world->physics.clearing(world->physics.context, false);
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        world_all_actors(world, &ids);
        array_each (id, &ids)
            if (!map_find(carried, id->bits) && !(world_actor(world, *id)->flags & ACTOR_GLOBAL))
                actor_unload(world, *id);
        if (!world->internals->destroyed.count) break;
        world_sweep(world);
    }
    if (world->physics.cleared) world->physics.cleared(world->physics.context);
    array_free(&ids);
}

static bool stands_for(World *world, const Actor *actor, const Placement *placement, bool by_name) {
    if (by_name) return actor_name(actor) && actor_name(actor) == placement_name(placement);
    return placement->type && names_alike(actor->blueprint->type, placement->type) &&
           actor_has_tag(actor, names_intern(world->names, "player"));
}

static bool take_place(World *world, ActorId id, bool by_name) {
    Actor *actor = world_actor(world, id);
    ActorIds *placed = &world->internals->placed;
    for (size_t i = 0; i < placed->count; i++) {
        const Placement *placement = &world->level->placements.items[i];
        if (placed->items[i].bits || !stands_for(world, actor, placement, by_name)) continue;
        placed->items[i] = id;
        Point point = placement_point(placement, actor->blueprint);
        position_move(world, actor->position, point.x, point.y);
        return true;
    }
    return false;
}

static void move_to_entrance(World *world, const LevelChange *change) {
    const Position *entrance = position_find(world, world_find(world, change->at));
    if (!entrance) {
        report_error(world->diagnostics, (Source){world->level->path, 0},
                     "no actor is named '%s' for the carried actors to arrive at", change->at);
        return;
    }
    for (size_t i = 0; i < change->carry_count; i++)
        if (actor_alive(world, change->carry[i]))
            position_move(world, position_find(world, change->carry[i]), entrance->x, entrance->y);
}

static void leave_level(World *world, const LevelChange *change) {
    Map carried = {0};
    for (size_t i = 0; i < change->carry_count; i++)
        if (change->carry[i].bits) map_insert(&carried, change->carry[i].bits);
    world_settle(world);
    if (!change->keep_all) {
        unload_all_but(world, &carried);
        dormant_leave_level(world);
        sounds_leave_level(world);
        camera_reset(world);
    }
    map_free(&carried);
    for (size_t slot = 0; slot < world->actors.count; slot++)
        if (world->actors.items[slot].placement)
            actor_leave_level(world, world->actors.items[slot].id);
}

void world_enter_level(World *world, Level *level, const LevelChange *change) {
    leave_level(world, change);
    /* What a script set as it loaded holds, unless the level has its own. */
    double gravity = world->gravity;
    uint32_t ambient = world->ambient;
    level_install(world, level);
    if (change->keep_all && !level->ambient) world->ambient = ambient;
    if (change->keep_all && !level->has_gravity) world_set_gravity(world, gravity);
    for (size_t i = 0; i < change->carry_count; i++) {
        ActorId id = change->carry[i];
        if (actor_alive(world, id) && !take_place(world, id, true)) take_place(world, id, false);
    }
    ActorIds assembled = {0};
    assemble_missing(world, &assembled);
    if (change->at) move_to_entrance(world, change);
    start_all(world, &assembled);
    events_send(world, &(Event){.name = world->internals->level_loaded_event});
    world_settle(world);
    camera_begin_tick(&world->camera);
}
