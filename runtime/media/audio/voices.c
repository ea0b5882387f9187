#include "media/audio/voices.h"

#include "base/array.h"
#include "base/geometry.h"

#include <math.h>

typedef struct {
    VoiceId id;
    VoiceDef def;
    double gains[2]; /* where the last buffer left them */
    double position; /* in frames; nothing is heard while it is negative */
    bool is_streaming, is_stopping, is_over;
} Voice;

struct Voices {
    SDL_mutex *lock;
    ARRAY(Voice) playing;
    VoiceId last_id;
};

Voices *voices_create(void) {
    Voices *voices = memory_zeroed(1, sizeof *voices);
    voices->lock = SDL_CreateMutex();
    return voices;
}

void voices_destroy(Voices *voices) {
    SDL_DestroyMutex(voices->lock);
    array_free(&voices->playing);
    free(voices);
}

static double time_left(const Voice *voice) {
    if (voice->def.loop || voice->def.is_music) return INFINITY;
    return ((double)chunk_frames(voice->def.chunk) - voice->position) / voice->def.tone.pitch;
}

static void make_room(Voices *voices) {
    if (voices->playing.count < MAX_VOICES) return;
    Voice *nearest_end = voices->playing.items;
    array_each (voice, &voices->playing)
        if (time_left(voice) < time_left(nearest_end)) nearest_end = voice;
    if (time_left(nearest_end) < INFINITY) *nearest_end = array_pop(&voices->playing);
}

static double stream_start_frame(const VoiceDef *def) {
    return (double)def->stream_from * SAMPLE_RATE;
}

VoiceId voices_start(Voices *voices, VoiceDef def) {
    Voice voice = {.id = ++voices->last_id, .def = def, .gains = {def.tone.left, def.tone.right}};
    if (def.tone.is_held) voice.gains[0] = voice.gains[1] = 0;
    /* The stream can only begin with a buffer, so the samples wait until they will end with one. */
    voice.position = fmod(stream_start_frame(&def), BUFFER_FRAMES);
    if (voice.position > 0) voice.position -= BUFFER_FRAMES;
    SDL_LockMutex(voices->lock);
    make_room(voices);
    array_push(&voices->playing, voice);
    SDL_UnlockMutex(voices->lock);
    return voice.id;
}

static Voice *find_voice(Voices *voices, VoiceId id) {
    array_each (voice, &voices->playing)
        if (voice->id == id) return voice;
    return NULL;
}

bool voices_has(Voices *voices, VoiceId id) {
    SDL_LockMutex(voices->lock);
    bool is_found = find_voice(voices, id) != NULL;
    SDL_UnlockMutex(voices->lock);
    return is_found;
}

void voices_set(Voices *voices, VoiceId id, Tone tone) {
    SDL_LockMutex(voices->lock);
    Voice *voice = find_voice(voices, id);
    if (voice) voice->def.tone = tone;
    SDL_UnlockMutex(voices->lock);
}

void voices_stop(Voices *voices, VoiceId id) {
    SDL_LockMutex(voices->lock);
    Voice *voice = find_voice(voices, id);
    if (voice) voice->is_stopping = true;
    SDL_UnlockMutex(voices->lock);
}

void voices_swap_chunk(Voices *voices, const Mix_Chunk *old, const Mix_Chunk *chunk) {
    SDL_LockMutex(voices->lock);
    array_each (voice, &voices->playing) {
        if (voice->def.chunk != old) continue;
        voice->def.chunk = chunk;
        voice->position = 0;
    }
    SDL_UnlockMutex(voices->lock);
}

/* ---- On the audio thread ---- */

typedef float Frame[2];

/* These two fill in one buffer, and leave silence after the voice's end. */
static void read_chunk(Voice *voice, Frame *frames) {
    const int16_t *samples = (const int16_t *)(void *)voice->def.chunk->abuf;
    size_t count = chunk_frames(voice->def.chunk);
    voice->is_over = count == 0;
    for (size_t i = 0; i < BUFFER_FRAMES && !voice->is_over; i++) {
        if (voice->position >= 0) {
            size_t index = (size_t)voice->position;
            size_t after_last = voice->def.loop ? 0 : index;
            size_t next = index + 1 < count ? index + 1 : after_last;
            double share = voice->position - (double)index;
            for (size_t side = 0; side < 2; side++)
                frames[i][side] = (float)(samples[2 * index + side] * (1 - share) +
                                          samples[2 * next + side] * share);
        }
        voice->position += voice->def.tone.pitch;
        if (voice->position < (double)count) continue;
        voice->is_over = !voice->def.loop;
        voice->position = fmod(voice->position, (double)count);
    }
}

/* A resampler clicks as it starts, so the stream's first buffer is blended in over the samples. */
static void read_stream(Voice *voice, const int16_t *streamed, Frame *frames) {
    bool is_first = voice->def.chunk != NULL;
    if (is_first) read_chunk(voice, frames);
    voice->def.chunk = NULL;
    for (size_t i = 0; i < BUFFER_FRAMES; i++) {
        float share = is_first ? (float)i / BUFFER_FRAMES : 1;
        for (size_t side = 0; side < 2; side++)
            frames[i][side] += ((float)streamed[2 * i + side] - frames[i][side]) * share;
    }
    voice->is_over = !Mix_PlayingMusic();
}

static void mix_voice(Voice *voice, const int16_t *streamed, Frame *sum) {
    const Tone *tone = &voice->def.tone;
    bool is_silenced = tone->is_held || voice->is_stopping;
    bool stands_still = is_silenced && voice->gains[0] == 0 && voice->gains[1] == 0;
    Frame frames[BUFFER_FRAMES] = {{0}};
    if (voice->is_streaming)
        read_stream(voice, streamed, frames);
    else if (voice->def.chunk && !stands_still)
        read_chunk(voice, frames);
    const double targets[2] = {tone->left, tone->right};
    for (size_t side = 0; side < 2; side++) {
        double target = is_silenced ? 0 : targets[side];
        double step = (target - voice->gains[side]) / BUFFER_FRAMES;
        for (size_t i = 0; i < BUFFER_FRAMES; i++)
            sum[i][side] += (float)(frames[i][side] * (voice->gains[side] + step * (double)i));
        voice->gains[side] = target;
    }
    if (voice->is_stopping) voice->is_over = true;
}

static bool is_due_to_stream(const Voice *voice) {
    return voice->def.stream && !voice->is_streaming && !voice->is_over &&
           voice->position >= stream_start_frame(&voice->def);
}

/* SDL_mixer's lock is held already and may be taken again, and nothing here waits on a fade. */
static void take_over_stream(Voices *voices, Voice *voice) {
    array_each (other, &voices->playing)
        if (other->def.stream && other->id < voice->id) other->is_over = true;
    int loops = voice->def.loop ? -1 : 1;
    voice->is_streaming = true;
    if (Mix_FadeInMusicPos(voice->def.stream, loops, 0, voice->def.stream_from) != 0)
        voice->is_over = Mix_PlayMusic(voice->def.stream, loops) != 0;
}

void voices_mix(void *context, uint8_t *buffer, int size) {
    Voices *voices = context;
    int16_t *samples = (int16_t *)(void *)buffer;
    SDL_assert(size == BUFFER_FRAMES * 2 * (int)sizeof *samples);
    Frame sum[BUFFER_FRAMES] = {{0}};
    SDL_LockMutex(voices->lock);
    array_each (voice, &voices->playing)
        mix_voice(voice, samples, sum);
    array_each (voice, &voices->playing)
        if (is_due_to_stream(voice)) take_over_stream(voices, voice);
    for (size_t i = voices->playing.count; i-- > 0;)
        if (voices->playing.items[i].is_over)
            voices->playing.items[i] = array_pop(&voices->playing);
    SDL_UnlockMutex(voices->lock);
    for (size_t i = 0; i < BUFFER_FRAMES; i++)
        for (size_t side = 0; side < 2; side++)
            samples[2 * i + side] = (int16_t)clamp(sum[i][side], INT16_MIN, INT16_MAX);
}
