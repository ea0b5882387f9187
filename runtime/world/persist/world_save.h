/* The world as bytes, apart from scripts' data: docs/file-formats.md has the format. Equal worlds
 * give equal bytes. What the files supply is left out, so a load takes it from today's files.
 *
 * A load has four steps, and the scripts' data is restored between the last two. */
#pragma once
#include "world/world.h"

enum { SAVE_FORMAT = 2 }; /* what is written; every earlier one is read too */
/* Which of the parts that may be left out a save has. */
enum {
    SAVED_GRAVITY = 1,
    SAVED_TIME_SCALE = 2,
    SAVED_PAINTED_TILES = 4,
    SAVED_AMBIENT = 8,
    SAVED_ALL_PARTS = 15
};

#define LEVEL_IS_TEXT "<" /* in place of its path */

void world_save(World *world, Buffer *out); /* between ticks */

typedef struct WorldLoad WorldLoad;

/* Finds the saved level, and changes nothing. NULL, and the cause, without it. What the files
 * cannot make is left dormant, and warned of at `source`, unless that is NO_SOURCE. */
WorldLoad *world_load_begin(World *world, Reader *in, Source source, Buffer *why);
/* In its place, for a save whose level has gone: the world gets an empty one, with no warnings. */
WorldLoad *world_load_begin_without_level(World *world, Reader *in);
void world_load_clear(WorldLoad *load); /* empties the world and enters that level */
/* Fills the world, and runs no script. If the bytes make no sense it returns false, and leaves a
 * world that must be cleared or loaded again. */
bool world_load_actors(WorldLoad *load);
/* Starts what the files have gained since, and calls every `reload` hook. */
void world_load_finish(WorldLoad *load);
void world_load_free(WorldLoad *load);
