/* Makes what is heard follow the world's choice of music. */
#pragma once
#include "media/audio/decoding.h"

typedef struct Music Music;

typedef struct {
    double seconds;
    bool overlaps; /* the new piece fades in while the old fades out, and not after it */
} MusicFade;

Music *music_create(const World *world, Voices *voices);
void music_destroy(Music *music); /* once the voices are no longer mixed */
/* `asked` is NULL unless a script has chosen the music since the last update. */
void music_update(Music *music, const MusicFade *asked, double gain, double seconds);
void music_reload(Music *music, const File *file);
