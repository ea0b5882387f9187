/* What a save had and today's files cannot make, because a mod is off or a script is broken: whole
 * actors, and components of live ones. It takes no part in the game, but keeps its id and is
 * written into later saves. It goes dormant and wakes only by a load, which a reload brings about
 * if it must. It ends as the living do: a component with its actor, and an actor with its level. */
#pragma once
#include "world/world.h"

/* With a NULL component, whether the whole actor is. A dormant actor's components are dormant. */
bool world_is_dormant(const World *world, uint64_t serial, Name component);
bool world_has_dormant(const World *world);
bool world_can_wake(World *world); /* whether a load would now wake something */

/* The game has had this mod, and has gone on without it, so its scripts may have dormant data. */
void world_note_missed_mod(World *world, Name id);
bool world_has_missed_mod(const World *world, Name id);
