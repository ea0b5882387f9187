/* The prototypes, sounds and images that scripts name outright, as in world.spawn("Rat"). */
#pragma once
#include "content/content.h"

/* Warns of those that are missing. Adds to a set the Name of each prototype that is spawned with
 * overrides. */
void check_literal_names(Content *content, const FileList *scripts, Map *overridden);
