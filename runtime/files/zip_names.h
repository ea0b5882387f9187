/* Archivers spell paths in ways that PhysicsFS silently passes over: with backslashes, or with
 * "./" in front. This mends them in the zip's directory, before PhysicsFS reads it. */
#pragma once
#include "base/buffer.h"

/* False, and the cause, for an entry that cannot be read or that leads outside. Damage is left for
 * PhysicsFS to find. */
bool zip_names_mend(Buffer *zip, Buffer *why);
