/* The world's own side of dormant.h. */
#pragma once
#include "world/persist/dormant.h"
#include "world/persist/saved_actors.h"

/* Takes them, and leaves `saved` empty. One whose actor lives has only its dormant components. */
void dormant_keep(World *world, SavedActors *saved);
const SavedActor *dormant_find(const World *world, uint64_t serial); /* or NULL */
const SavedActors *dormant_all(const World *world);
bool dormant_is_whole(const SavedActor *saved); /* and not some components of an actor */
void dormant_leave_level(World *world);
void dormant_free(World *world);
