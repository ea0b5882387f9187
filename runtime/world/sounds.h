/* The part of the game's sound that lasts, and that a save therefore holds: loops, the music and
 * the mix. media/ makes the device follow it. Nothing here depends on a device or a decoder. */
#pragma once
#include "base/actor_id.h"
#include "content/game.h"

typedef struct World World;

typedef struct {
    int64_t handle;
    Name name;
    const File *file;
    Name bus;
    double volume, pan, pitch;
    ActorId at;
    double fade_seconds; /* in which to reach `volume`; not saved */
    bool loop;
} Sound;

typedef struct {
    Name name;
    const File *file; /* NULL: silence */
    double volume;
    bool loop;
} MusicChoice;

typedef struct {
    Name bus;
    double volume;
    double fade_seconds; /* not saved */
} BusMix;

typedef struct {
    int64_t last_handle;
    ARRAY(Sound) loops; /* by handle; skip those for which `loop_has_ended` */
    MusicChoice music;  /* write freely */
    ARRAY(BusMix) mixes;
} Sounds;

enum { MAX_LOOPS = 1024, MAX_PITCH = 8 };

int64_t sounds_new_handle(World *world);
bool loop_has_ended(const World *world, const Sound *loop); /* with its actor */
Sound *sounds_find_loop(World *world, int64_t handle);      /* NULL once it is over */
Sound *sounds_find_alike(World *world, const Sound *loop);  /* of the same file and actor */
bool sounds_add_loop(World *world, const Sound *loop);      /* false past the limit */

/* Each part that is not zero must match. */
typedef struct {
    int64_t handle;
    const File *file;
} SoundFilter;

bool sound_matches(const Sound *sound, SoundFilter filter);
void sounds_stop_loops(World *world, SoundFilter filter);
void sounds_leave_level(World *world); /* only the loops of actors that came along go on */

BusMix sounds_mix(const World *world, Name bus);
void sounds_set_mix(World *world, BusMix mix);

/* The music is left alone, since a save of format 1 does not say what was playing. */
void sounds_clear(World *world);
void sounds_save(const World *world, Buffer *out);
void sounds_load(World *world, Reader *in); /* drops the sounds that the files no longer have */
