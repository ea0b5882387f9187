#include "media/audio/voices.h"

#include "base/geometry.h"

#include <SDL.h>

enum { MAX_VOICES = 48 };

struct Voices {
    SDL_mutex *lock;
    Voice playing[MAX_VOICES];
    size_t count;
    double volume;
};

Voices *voices_create(void) {
    Voices *voices = memory_zeroed(1, sizeof *voices);
    voices->lock = SDL_CreateMutex();
    return voices;
}

void voices_destroy(Voices *voices) {
    SDL_DestroyMutex(voices->lock);
    free(voices);
}

static double time_left(const Voice *voice) {
    return voice->loop ? INFINITY : ((double)voice->frames - voice->position) / voice->pitch;
}

static Voice *choose_voice(Voices *voices, Voice *wanted) {
    Voice *nearest_end = voices->playing;
    for (Voice *voice = voices->playing; voice < voices->playing + voices->count; voice++) {
        if (wanted->loop && voice->loop && voice->file == wanted->file) {
            wanted->position = voice->position;
            return voice;
        }
        if (time_left(voice) < time_left(nearest_end)) nearest_end = voice;
    }
    return voices->count < MAX_VOICES ? &voices->playing[voices->count++] : nearest_end;
}

void voices_start(Voices *voices, Voice voice) {
    if (!voice.frames) return;
    SDL_LockMutex(voices->lock);
    Voice *chosen = choose_voice(voices, &voice);
    *chosen = voice;
    SDL_UnlockMutex(voices->lock);
}

static void stop_matching(Voices *voices, const File *file, bool only_loops) {
    SDL_LockMutex(voices->lock);
    for (size_t i = voices->count; i-- > 0;) {
        Voice *voice = &voices->playing[i];
        if ((!file || voice->file == file) && (voice->loop || !only_loops))
            *voice = voices->playing[--voices->count];
    }
    SDL_UnlockMutex(voices->lock);
}

void voices_stop(Voices *voices, const File *file) {
    stop_matching(voices, file, false);
}

void voices_stop_loops(Voices *voices) {
    stop_matching(voices, NULL, true);
}

void voices_swap_samples(Voices *voices, const File *file, const int16_t *samples, size_t frames) {
    if (!frames) voices_stop(voices, file);
    SDL_LockMutex(voices->lock);
    for (Voice *voice = voices->playing; voice < voices->playing + voices->count; voice++) {
        if (voice->file != file) continue;
        voice->samples = samples;
        voice->frames = frames;
        voice->position = 0;
    }
    SDL_UnlockMutex(voices->lock);
}

void voices_set_volume(Voices *voices, double volume) {
    SDL_LockMutex(voices->lock);
    voices->volume = volume;
    SDL_UnlockMutex(voices->lock);
}

/* False once it has ended. */
static bool mix_voice(Voice *voice, double volume, int16_t *out, size_t frames) {
    const double gains[2] = {voice->left * volume, voice->right * volume};
    for (size_t frame = 0; frame < frames; frame++) {
        size_t index = (size_t)voice->position;
        size_t next = index + 1 < voice->frames ? index + 1 : voice->loop ? 0 : index;
        double share = voice->position - (double)index;
        for (size_t side = 0; side < 2; side++, out++) {
            double sample = voice->samples[2 * index + side] * (1 - share) +
                            voice->samples[2 * next + side] * share;
            *out = (int16_t)clamp(*out + sample * gains[side], INT16_MIN, INT16_MAX);
        }
        voice->position += voice->pitch;
        if (voice->position < (double)voice->frames) continue;
        if (!voice->loop) return false;
        voice->position = fmod(voice->position, (double)voice->frames);
    }
    return true;
}

void voices_mix(void *context, uint8_t *stream, int size) {
    Voices *voices = context;
    SDL_LockMutex(voices->lock);
    size_t frames = size / (2 * sizeof(int16_t));
    for (size_t i = voices->count; i-- > 0;)
        if (!mix_voice(&voices->playing[i], voices->volume, (int16_t *)(void *)stream, frames))
            voices->playing[i] = voices->playing[--voices->count];
    SDL_UnlockMutex(voices->lock);
}
