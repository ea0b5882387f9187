/* Brings a running world up to edited files. */
#include "world/internal.h"

/* For each placement of the edited level: 1 + the index of the one that it was, or zero. */
static size_t *match_placements(World *world, const Level *edited, bool *matched) {
    const Level *old = world->level;
    size_t *origins = memory_zeroed(edited->placements.count, sizeof *origins);
    for (size_t i = 0; i < edited->placements.count; i++) {
        const Placement *placement = &edited->placements.items[i];
        size_t origin = placement_find(world, placement->key);
        if (!origin || old->placements.items[origin - 1].type != placement->type) continue;
        origins[i] = origin;
        matched[origin - 1] = true;
    }
    /* An unnamed spawn's key changes when it is moved. One of the same type, on the same line, is
     * that spawn, and keeps its state. */
    Map unmatched_by_line = {0};
    for (size_t i = old->placements.count; i-- > 0;)
        if (!matched[i])
            map_insert(&unmatched_by_line, (uint64_t)old->placements.items[i].source.line + 1)
                ->number = i + 1;
    for (size_t i = 0; i < edited->placements.count; i++) {
        const Placement *placement = &edited->placements.items[i];
        const MapSlot *slot =
            origins[i] ? NULL : map_find(&unmatched_by_line, (uint64_t)placement->source.line + 1);
        if (!slot || matched[slot->number - 1]) continue;
        const Placement *before = &old->placements.items[slot->number - 1];
        bool still_there = actor_alive(world, world->internals->placed.items[slot->number - 1]);
        if (!still_there || before->type != placement->type ||
            before->source.file != placement->source.file)
            continue;
        origins[i] = slot->number;
        matched[slot->number - 1] = true;
    }
    map_free(&unmatched_by_line);
    return origins;
}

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

static void follow_placement(World *world, Actor *actor, const Placement *before,
                             ActorIds *resized) {
    const Placement *placement = actor_placement(world, actor);
    Point old_point = placement_point(before, actor->blueprint);
    Point point = placement_point(placement, actor->blueprint);
    if (point.x != old_point.x || point.y != old_point.y)
        position_move(world, actor->position, point.x, point.y);
    if (placement_name(placement) != placement_name(before))
        actor_set_name(world, actor, placement_name(placement));
    if (placement->width != before->width || placement->height != before->height)
        array_push(resized, actor->id);
}

static void take_edited_level(World *world, Level *edited, ActorIds *resized) {
    WorldInternals *internals = world->internals;
    Level *old = world->level;
    bool *matched = memory_zeroed(old->placements.count, sizeof *matched);
    size_t *origins = match_placements(world, edited, matched);
    for (size_t i = 0; i < old->placements.count; i++) {
        Actor *actor = world_actor(world, internals->placed.items[i]);
        if (matched[i] || !actor || actor->placement != i + 1) continue;
        actor->placement = 0;
        actor_unload(world, actor->id);
    }

    ActorIds placed = {0};
    world->level = edited;
    for (size_t i = 0; i < edited->placements.count; i++) {
        array_push(&placed, origins[i] ? internals->placed.items[origins[i] - 1] : NO_ACTOR);
        Actor *actor = world_actor(world, array_last(&placed));
        if (!actor || !actor->placement) continue;
        actor->placement = i + 1;
        follow_placement(world, actor, &old->placements.items[origins[i] - 1], resized);
    }
    array_free(&internals->placed);
    internals->placed = placed;
    map_free(&internals->placement_by_key);
    tiles_install(world, &old->grid);
    free(origins);
    free(matched);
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

static bool is_listed_global(const World *world, const Actor *actor) {
    array_each (global, &world->content->game.globals)
        if (names_alike(global->type, actor->blueprint->type)) return true;
    return false;
}

static void rebase_all(World *world, const ActorIds *ids) {
    array_each (id, ids) {
        if (!actor_alive(world, *id)) continue;
        const Actor *actor = world_actor(world, *id);
        if (actor->flags & ACTOR_GLOBAL && !is_listed_global(world, actor)) {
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
