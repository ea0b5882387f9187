/* Sound files as SDL_mixer's chunks and streams. It needs an open device. */
#pragma once
#include "media/audio/voices.h"
#include "world/world.h"

Mix_Chunk *decode_sound(const World *world, const File *file); /* NULL after a report */

typedef struct {
    Buffer bytes; /* which the stream reads as it plays */
    Mix_Music *music;
} MusicStream;

/* False after a report. Close it in either case. */
bool music_stream_open(MusicStream *stream, const World *world, const File *file, bool loop);
/* At least the first `seconds`, or all of a shorter piece. NULL if it cannot be decoded ahead. */
Mix_Chunk *music_stream_opening(const MusicStream *stream, int seconds);
void music_stream_close(MusicStream *stream);
