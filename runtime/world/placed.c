#include "world/placed.h"

#include "world/persist/dormant.h"

const LevelLines *placed_lines(World *world) {
    WorldInternals *internals = world->internals;
    if (!internals->has_lines) internals->lines = level_lines(world->level);
    internals->has_lines = true;
    return &internals->lines;
}

PlacementRecords placed_records(World *world) {
    const WorldInternals *internals = world->internals;
    PlacementRecords records = placements_record(world->level);
    for (size_t i = 0; i < records.count; i++)
        records.items[i].actor = internals->placed.items[i];
    array_each (record, &internals->absent_placements)
        array_push(&records, *record);
    array_each (record, &records)
        record->is_destroyed = record->actor.bits && !actor_alive(world, record->actor) &&
                               !world_is_dormant(world, actor_serial(record->actor), NULL);
    return records;
}

void placed_adopt(World *world, const PlacementRecords *records) {
    WorldInternals *internals = world->internals;
    size_t count = world->level->placements.count;
    array_free(&internals->placed);
    internals->placed = (ActorIds){memory_zeroed(count, sizeof(ActorId)), count, count};
    array_free(&internals->absent_placements);
    array_each (record, records) {
        if (record->today) {
            internals->placed.items[record->today - 1] = record->actor;
        } else if (record->actor.bits) {
            array_push(&internals->absent_placements, *record);
        }
    }
}

void actor_follow_tiles(World *world, Actor *actor, const TileShift *shift, Point old_spawn) {
    const Placement *placement = actor_placement(world, actor);
    bool is_of_the_level =
        !(actor->flags & ACTOR_GLOBAL) && !(actor->position->base.flags & COMPONENT_UI);
    Point now = {actor->position->x, actor->position->y};
    Point point = is_of_the_level ? tile_shift_point(shift, now) : now;
    if (placement) {
        Point spawn = placement_point(placement, actor->blueprint);
        if (now.x == old_spawn.x) point.x = spawn.x;
        if (now.y == old_spawn.y) point.y = spawn.y;
    }
    if (point.x != now.x || point.y != now.y)
        position_shift(world, actor->position, point.x, point.y);
}
