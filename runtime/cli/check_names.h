/* The prototypes, sounds and images that scripts name outright, as in world.spawn("Rat"). */
#pragma once
#include "world/world.h"

/* Warns of those that are missing. Adds to a set the Name of each prototype that is spawned with
 * overrides. */
void check_literal_names(World *world, const FileList *scripts, Map *overridden);
