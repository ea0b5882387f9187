/* What is playing, mixed on SDL's audio thread. SDL_mixer's own channels cannot change pitch, and
 * it streams one piece of music at a time. So a piece that must overlap another begins as samples,
 * and takes over the stream where those end. */
#pragma once
#include <SDL.h>
#include <SDL_mixer.h>
#include <stdbool.h>

enum { SAMPLE_RATE = 44100, MAX_VOICES = 48 };

#ifdef __EMSCRIPTEN__
enum { BUFFER_FRAMES = 1024 }; /* a page mixes between frames, so a buffer must outlast one */
#else
enum { BUFFER_FRAMES = 512 };
#endif

typedef struct Voices Voices;
typedef uint64_t VoiceId; /* never zero; a later voice has a greater one */

typedef struct {
    double left, right, pitch;
    bool is_held; /* silent, and keeping its place */
} Tone;

/* The chunk and the stream must last for as long as `voices_has` the voice. */
typedef struct {
    const Mix_Chunk *chunk; /* 16-bit stereo at the device's rate; NULL to stream from the start */
    Mix_Music *stream;      /* may be NULL */
    int stream_from;        /* in whole seconds, since SDL_mixer seeks no finer in a WAV */
    bool is_music, loop;
    Tone tone;
} VoiceDef;

Voices *voices_create(void);
void voices_destroy(Voices *voices);
/* With no voice free, it replaces the sound that is nearest its end. */
VoiceId voices_start(Voices *voices, VoiceDef def);
bool voices_has(Voices *voices, VoiceId id);
/* Changes of loudness are spread over one buffer, so that they do not click. */
void voices_set(Voices *voices, VoiceId id, Tone tone);
void voices_stop(Voices *voices, VoiceId id);
/* Those that play one chunk start again with another. */
void voices_swap_chunk(Voices *voices, const Mix_Chunk *old, const Mix_Chunk *chunk);
void voices_mix(void *voices, uint8_t *buffer, int size); /* the buffer holds the stream's music */

static inline size_t chunk_frames(const Mix_Chunk *chunk) {
    return chunk->alen / (2 * sizeof(int16_t));
}
