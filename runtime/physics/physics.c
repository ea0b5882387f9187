#include "physics/bodies/body.h"
#include "physics/crowd/crowd.h"
#include "physics/internal.h"
#include "physics/mover/mover.h"
#include "physics/path/path.h"

void physics_send_impact(Physics *physics, Name name, const Collider *target, const Collider *other,
                         Point normal, double speed) {
    /* Adding zero turns -0.0 into 0.0, which is what a script should print. */
    Event event = {.name = name,
                   .target = target->base.actor,
                   .facts = EVENT_OTHER | EVENT_NORMAL | EVENT_SPEED,
                   .other = other ? other->base.actor : NO_ACTOR,
                   .nx = normal.x + 0.0,
                   .ny = normal.y + 0.0,
                   .speed = speed + 0.0};
    events_send(physics->world, &event);
}

void physics_check_deadly(Physics *physics, const Collider *collider, bool crossed, bool *inside) {
    bool was_inside = *inside;
    *inside = physics_can_harm(physics, collider) &&
              terrain_overlaps(&physics->terrain, collider->box, TILES_DEADLY, NULL);
    if (was_inside || !(*inside || crossed)) return;
    Event event = {.name = physics->events.touched_deadly, .target = collider->base.actor};
    events_send(physics->world, &event);
}

void physics_take_moves(Physics *physics) {
    world_take_moved(physics->world, WATCHER_PHYSICS, &physics->moved);
    array_each (id, &physics->moved) {
        Trigger *trigger = trigger_find(physics, *id);
        if (trigger) overlaps_note_trigger(&physics->overlaps, trigger);
        Collider *collider = collider_find(physics, *id);
        if (!collider) continue;
        if (collider->is_body)
            body_follow_position(physics, (Body *)collider);
        else if (collider->position->x != collider->at.x || collider->position->y != collider->at.y)
            mover_teleported(physics, (Mover *)collider);
    }
}

static void settle(void *context) {
    physics_catch_up(context);
}

static void step(void *context) {
    Physics *physics = context;
    Profile *profile = &physics->world->profile;
    physics_catch_up(physics);
    profile_enter(profile, "crowds", false);
    crowd_step(physics->crowd);
    profile_leave(profile);
    profile_enter(profile, "movers", false);
    movers_step(physics);
    profile_leave(profile);
    profile_enter(profile, "bodies", false);
    bodies_step(physics);
    profile_leave(profile);
    profile_enter(profile, "triggers", false);
    overlaps_step(physics);
    profile_leave(profile);
    if (++physics->step == 0) physics->step = 1;
}

static void wake_everything(void *context) {
    Physics *physics = context;
    const ComponentList *movers = type_instances(physics->mover_type);
    array_each (entry, movers)
        mover_check_tiles(physics, (Mover *)entry->component);
    const ComponentList *bodies = type_instances(physics->body_type);
    array_each (entry, bodies)
        body_disturb(physics, (Body *)entry->component);
}

static void tiles_replaced(void *context) {
    Physics *physics = context;
    terrain_reset(&physics->terrain, &physics->world->tiles.grid);
    bodies_tiles_replaced(physics);
    wake_everything(physics);
}

static void tile_changed(void *context, int column, int row) {
    Physics *physics = context;
    terrain_note_change(&physics->terrain, column, row);
    bodies_tile_changed(physics, column, row);
    physics_catch_up(physics);
    colliders_disturb(physics, terrain_cell_box(&physics->terrain, column, row));
}

/* A load puts the same ids at the same addresses, where old entries would pass for new ones. */
static void clearing(void *context, bool everything) {
    Overlaps *overlaps = &((Physics *)context)->overlaps;
    if (everything) overlaps->loose.count = overlaps->changed.count = 0;
}

/* An Animation may ask before its sibling is attached. */
static void switch_area(void *context, ActorId actor, Name area, bool live) {
    Physics *physics = context;
    Component *trigger = component_find(physics->world, actor, physics->trigger_type);
    if (trigger) trigger_switch(physics, (Trigger *)trigger, area, live);
}

static void slices_moved(void *context, ActorId actor) {
    Trigger *trigger = trigger_find(context, actor);
    if (trigger) trigger_take_slices(context, trigger);
}

static void save(void *context, Buffer *out) {
    contacts_save(context, out);
    bodies_save(context, out);
}

static void load(void *context, Reader *in) {
    contacts_load(context, in);
    bodies_load(context, in);
}

ActorId physics_ground_of(const World *world, ActorId actor) {
    const Collider *collider = collider_find(world->physics.context, actor);
    return collider && !collider->is_body ? ((const Mover *)collider)->footing.ground : NO_ACTOR;
}

bool physics_can_carry(const World *world, ActorId actor) {
    const Collider *collider = collider_find(world->physics.context, actor);
    return collider && collider->blocking != BLOCKS_NOTHING;
}

bool physics_is_stacked(const World *world, ActorId actor) {
    const Physics *physics = world->physics.context;
    if (!physics->obstacles.count) return false; /* every stack has one at its foot */
    const Collider *collider = collider_find(physics, actor);
    if (!collider) return false;
    return collider->blocking != BLOCKS_NOTHING ||
           (!collider->is_body && ((const Mover *)collider)->footing.ground.bits);
}

Physics *physics_create(World *world) {
    Physics *physics = memory_zeroed(1, sizeof *physics);
    physics->world = world;
    physics->step = 1;
    physics->traced_tick = UINT64_MAX;
    physics->events.landed = events_declare(world, "landed");
    physics->events.hit_wall = events_declare(world, "hit_wall");
    physics->events.hit_ceiling = events_declare(world, "hit_ceiling");
    physics->events.crushed = events_declare(world, "crushed");
    physics->events.ledge = events_declare(world, "ledge");
    physics->events.stepped_on = events_declare(world, "stepped_on");
    physics->events.stepped_off = events_declare(world, "stepped_off");
    physics->events.touched_deadly = events_declare(world, "touched_deadly");
    physics->events.enter = events_declare(world, "enter");
    physics->events.exit = events_declare(world, "exit");
    physics->events.collision = events_declare(world, "collision");
    layers_index(physics, "tiles");
    layers_index(physics, "default");
    terrain_reset(&physics->terrain, &world->tiles.grid);
    overlaps_init(&physics->overlaps);
    physics->bodies = bodies_create();
    mover_register(physics);
    body_register(physics);
    trigger_register(physics);
    physics->crowd = crowd_create(physics);
    physics->crowd_member_type = crowd_member_register(physics);
    world->physics = (PhysicsHooks){.context = physics,
                                    .step = step,
                                    .settle = settle,
                                    .tiles_replaced = tiles_replaced,
                                    .tile_changed = tile_changed,
                                    .gravity_changed = wake_everything,
                                    .switch_area = switch_area,
                                    .slices_moved = slices_moved,
                                    .clearing = clearing,
                                    .save = save,
                                    .load = load};
    return physics;
}

void physics_destroy(Physics *physics) {
    physics->world->physics = (PhysicsHooks){0};
    for (int i = 0; i < physics->layer_count; i++) {
        for (int kind = 0; kind < 2; kind++) {
            spatial_free(&physics->layers[i].indexes[kind].colliders);
            array_free(&physics->layers[i].indexes[kind].unindexed);
        }
    }
    spatial_free(&physics->obstacles);
    component_list_free(&physics->awake_solids);
    component_list_free(&physics->awake_movers);
    terrain_free(&physics->terrain);
    overlaps_free(&physics->overlaps);
    bodies_destroy(physics);
    crowd_destroy(physics->crowd);
    path_search_free(physics->path_search);
    array_free(&physics->rays);
    array_free(&physics->entries);
    array_free(&physics->nearby);
    array_free(&physics->moved);
    array_free(&physics->answer);
    free(physics);
}
