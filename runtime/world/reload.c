/* Brings a running world up to edited files. */
#include "world/persist/dormant.h"
#include "world/placed.h"

/* Only the engine's own types take their size from an image or a placement. */
static void call_reload(World *world, ActorId id, bool resized) {
    Components *scratch = &world->internals->scratch;
    size_t first = push_siblings(world, id);
    for (size_t i = first, end = scratch->count; i < end; i++) {
        Component *component = scratch->items[i];
        const ComponentType *type = component_type(world, component);
        if (!type->hooks.reload || component->flags & COMPONENT_RETIRED) continue;
        if (type->redefined || (resized && !type->schema->source.file))
            type->hooks.reload(type->context, component);
    }
    scratch->count = first;
}

typedef struct {
    const Level *old;
    TileShift shift;
    PlacementRecords records; /* of the old level's placements, and then of those absent from it */
    ActorIds *resized;
} LevelEdit;

static void follow_placement(World *world, Actor *actor, const LevelEdit *edit) {
    const PlacementRecord *record = &edit->records.items[actor->placement - 1];
    const Placement *before = &edit->old->placements.items[actor->placement - 1];
    actor->placement = (uint32_t)record->today;
    const Placement *placement = actor_placement(world, actor);
    Point old_point = placement_point(before, actor->blueprint);
    Point point = placement_point(placement, actor->blueprint);
    SpawnMove move = placement_move(record, placement, &edit->shift);
    if (move == SPAWN_WENT_WITH_TILES) actor_follow_tiles(world, actor, &edit->shift, old_point);
    if (point.x != old_point.x || point.y != old_point.y) {
        if (move != SPAWN_WAS_MOVED) point = (Point){actor->position->x, actor->position->y};
        position_edit(world, actor->position, point.x, point.y);
    }
    if (placement_name(placement) != placement_name(before))
        actor_set_name(world, actor, placement_name(placement));
    if (placement->width != before->width || placement->height != before->height)
        array_push(edit->resized, actor->id);
}

static bool has_same_files(const Level *a, const Level *b) {
    for (size_t i = 0; i < a->files.count && i < b->files.count; i++)
        if (a->files.items[i] != b->files.items[i]) return false;
    return a->files.count == b->files.count;
}

/* A spawn that was taken out of its file is gone for good. What was destroyed stays so if it is a
 * mod that took it out, since the mod may be turned off again. */
static void drop_deleted_placements(World *world, LevelEdit *edit, const Level *edited) {
    bool is_by_mod = !has_same_files(edit->old, edited);
    for (size_t i = 0; i < edit->old->placements.count; i++) {
        PlacementRecord *record = &edit->records.items[i];
        if (record->today || (record->is_destroyed && is_by_mod)) continue;
        if (world_is_dormant(world, actor_serial(record->actor), NULL)) continue;
        Actor *actor = world_actor(world, record->actor);
        record->actor = NO_ACTOR;
        if (!actor || actor->placement != i + 1) continue;
        actor->placement = 0;
        actor_unload(world, actor->id);
    }
}

static void take_edited_level(World *world, Level *edited, ActorIds *resized) {
    Level *old = world->level;
    LevelLines lines = level_lines(edited);
    LevelEdit edit = {old, tile_shift_between(placed_lines(world), &lines), placed_records(world),
                      resized};
    placements_match(&edit.records, edited, &edit.shift);
    drop_deleted_placements(world, &edit, edited);

    world->level = edited;
    level_forget_indexes(world);
    world->internals->lines = lines;
    world->internals->has_lines = true;
    placed_adopt(world, &edit.records);
    array_each (actor, &world->actors) {
        if (actor->placement) {
            follow_placement(world, actor, &edit);
        } else if (actor->id.bits) {
            actor_follow_tiles(world, actor, &edit.shift, (Point){0});
        }
    }
    tiles_follow_edit(world, &old->grid, &edit.shift);
    tile_shift_free(&edit.shift);
    array_free(&edit.records);
    level_free(old);
}

/* An actor whose prototype is gone or broken stays as it was. So does a carried one-off, which
 * no file defines, even if a prototype has its name. */
static Blueprint *todays_blueprint(World *world, const Actor *actor) {
    const Placement *placement = actor_placement(world, actor);
    Blueprint *blueprint = NULL;
    if (placement) {
        blueprint = content_placed_blueprint(world->content, placement);
    } else if (actor->blueprint->source.file) {
        blueprint = content_prototype(world->content, actor->blueprint->type);
        if (blueprint) blueprint_retain(blueprint);
    }
    return blueprint ? blueprint : blueprint_adapt(world->content->schemas, actor->blueprint);
}

static void rebase_all(World *world, const ActorIds *ids) {
    array_each (id, ids) {
        if (!actor_alive(world, *id)) continue;
        const Actor *actor = world_actor(world, *id);
        if (actor->flags & ACTOR_GLOBAL && !globals_lists(world, actor->blueprint->type)) {
            globals_forget(world, actor->blueprint->type);
            actor_unload(world, *id);
            continue;
        }
        Blueprint *blueprint = todays_blueprint(world, actor);
        actor_rebase(world, *id, blueprint);
        blueprint_release(blueprint);
    }
}

void world_reload(World *world, Level *edited_level, bool images_changed) {
    WorldInternals *internals = world->internals;
    ActorIds ids = {0};
    ActorIds resized = {0};
    world_all_actors(world, &ids);
    if (edited_level) take_edited_level(world, edited_level, &resized);
    if (level_gravity(world) != internals->baseline_gravity) {
        internals->baseline_gravity = level_gravity(world);
        world_set_gravity(world, internals->baseline_gravity);
    }
    rebase_all(world, &ids);
    array_sort(&resized, compare_actor_ids);
    size_t next_resized = 0;
    array_each (id, &ids) {
        bool was_resized =
            next_resized < resized.count && resized.items[next_resized].bits == id->bits;
        next_resized += was_resized;
        call_reload(world, *id, images_changed || was_resized);
    }
    if (internals->wants_globals) globals_spawn_new(world);
    placements_spawn_missing(world);
    world_settle(world);
    array_each (entry, &world->types) {
        ComponentType *type = *entry;
        if (type->defaults_before_reload) spec_release(type->defaults_before_reload);
        type->defaults_before_reload = NULL;
        type->redefined = false;
    }
    array_free(&resized);
    array_free(&ids);
}
