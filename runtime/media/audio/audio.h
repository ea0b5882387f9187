/* Sounds and music. A tick only leaves requests, which `audio_update` carries out between ticks, so
 * a script never waits for a device or a decoder. With no device, the game is simply silent. */
#pragma once
#include "media/preferences.h"
#include "world/world.h"

typedef struct Audio Audio;

typedef struct {
    const File *file;
    double volume, pan, pitch;
    bool loop; /* until it is stopped or the level changes */
} SoundDef;

typedef struct {
    const File *file; /* NULL: silence */
    double volume, fade_seconds;
    bool loop;
} MusicDef;

Audio *audio_create(const World *world, const Preferences *preferences);
void audio_destroy(Audio *audio);
void audio_update(Audio *audio); /* once a frame; opens the device when first needed */
void audio_reload(Audio *audio, const FileList *changed);

void audio_play(Audio *audio, SoundDef sound);
void audio_stop(Audio *audio, const File *file); /* NULL: every sound */
void audio_set_music(Audio *audio, MusicDef music);
/* Pans a sound by a place in the world, and fades it out over one screen beyond the view. */
void audio_locate(const Audio *audio, SoundDef *sound, Point place);
