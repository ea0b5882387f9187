/* The sounds that are playing, mixed on SDL's audio thread. SDL_mixer's own channels cannot change
 * pitch. Samples are 16-bit stereo at the device's rate, and must outlive their voices. */
#pragma once
#include "files/files.h"

typedef struct Voices Voices;

typedef struct {
    const File *file;
    const int16_t *samples;
    size_t frames;
    double left, right, pitch;
    bool loop;
    double position; /* in frames */
} Voice;

Voices *voices_create(void);
void voices_destroy(Voices *voices);
/* With no voice free, it replaces the one nearest its end. A looping sound is only adjusted. */
void voices_start(Voices *voices, Voice voice);
void voices_stop(Voices *voices, const File *file); /* NULL: all */
/* Those that play this file go on with other samples, or stop if there are none. */
void voices_swap_samples(Voices *voices, const File *file, const int16_t *samples, size_t frames);
void voices_stop_loops(Voices *voices);
void voices_set_volume(Voices *voices, double volume);
void voices_mix(void *voices, uint8_t *stream, int size); /* adds to the stream */
