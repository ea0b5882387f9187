/* Sounds and music. A tick only leaves requests and changes the world's `sounds`, and
 * `audio_update` acts on both between ticks, so a script never waits for a device or a decoder.
 * With no device the game is silent, says so, and looks for one again from time to time. */
#pragma once
#include "media/preferences.h"
#include "world/world.h"

typedef struct Audio Audio;

Audio *audio_create(const World *world, const Preferences *preferences);
void audio_destroy(Audio *audio);
void audio_update(Audio *audio);      /* once a frame; opens the device when first needed */
void audio_lose_device(Audio *audio); /* it was unplugged */
void audio_reload(Audio *audio, const FileList *changed);

/* Reports each sound under assets/ that could not be played. For a game with no device open. */
void audio_check_files(const World *world);

void audio_play_once(Audio *audio, const Sound *sound);
Sound *audio_find(Audio *audio, int64_t handle); /* to adjust; NULL once it is over */
void audio_stop(Audio *audio, SoundFilter filter, double fade_seconds);
/* Says how to go over to the music that has just been chosen. */
void audio_fade_music(Audio *audio, double seconds, bool overlaps);
void audio_drop_requests(Audio *audio); /* after ticks that must not be heard */
