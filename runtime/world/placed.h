/* What the world remembers of its level's placements, and how it follows them into another reading
 * of the level, by a reload or a load. */
#pragma once
#include "world/internal.h"

const LevelLines *placed_lines(World *world);  /* of its level */
PlacementRecords placed_records(World *world); /* the level's, in order, and then the absent */
/* Takes over matched records: their actors become those of the level's placements. Those that are
 * absent, and gave an actor, are kept. */
void placed_adopt(World *world, const PlacementRecords *records);
/* Moves an actor along with the tiles that were around it. One that was at its spawn, by either
 * coordinate, goes to where that is now. */
void actor_follow_tiles(World *world, Actor *actor, const TileShift *shift, Point old_spawn);
