#include "media/audio/audio.h"

#include "base/text.h"
#include "content/assets.h"
#include "media/audio/effects.h"
#include "media/audio/music.h"
#include "platform/platform.h"

/* In seconds. A search for a device can take most of a frame, so searches grow rarer. */
enum { FIRST_RETRY_WAIT = 1, LONGEST_RETRY_WAIT = 16 };

struct Audio {
    const World *world;
    const Preferences *preferences;
    Effects *effects;
    Buses buses;
    MusicFade music_fade;
    bool music_was_chosen;
    double updated_time;

    Voices *voices; /* NULL without a device, as is the music */
    Music *music;
    double retry_time, retry_wait; /* the wait is zero until an attempt fails */
};

Audio *audio_create(const World *world, const Preferences *preferences) {
    Audio *audio = memory_zeroed(1, sizeof *audio);
    audio->world = world;
    audio->preferences = preferences;
    audio->effects = effects_create(world);
    return audio;
}

void audio_lose_device(Audio *audio) {
    if (!audio->voices) return;
    Mix_SetPostMix(NULL, NULL);
    music_destroy(audio->music);
    effects_lose_device(audio->effects);
    voices_destroy(audio->voices);
    audio->voices = NULL;
    audio->music = NULL;
    Mix_CloseAudio();
    Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void audio_destroy(Audio *audio) {
    audio_lose_device(audio);
    effects_destroy(audio->effects);
    free(audio);
}

static void put_off_opening(Audio *audio) {
    if (audio->retry_wait == 0)
        report_note(audio->world->diagnostics, NO_SOURCE,
                    "there is no sound until a device is found: %s", SDL_GetError());
    audio->retry_wait = clamp(2 * audio->retry_wait, FIRST_RETRY_WAIT, LONGEST_RETRY_WAIT);
    audio->retry_time = clock_seconds() + audio->retry_wait;
}

static void open_device(Audio *audio) {
    system_quiet_sound_driver();
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        put_off_opening(audio);
        return;
    }
    /* No change is allowed, so SDL converts for the device, and each buffer has this size. */
    if (Mix_OpenAudioDevice(SAMPLE_RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) != 0) {
        put_off_opening(audio);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return;
    }
    if (audio->retry_wait > 0)
        report_note(audio->world->diagnostics, NO_SOURCE, "a sound device was found");
    audio->retry_wait = 0;
    audio->voices = voices_create();
    audio->music = music_create(audio->world, audio->voices);
    Mix_SetPostMix(voices_mix, audio->voices);
}

static bool needs_device(const Audio *audio) {
    const Sounds *sounds = &audio->world->sounds;
    return effects_have_requests(audio->effects) || sounds->loops.count || sounds->music.file;
}

void audio_update(Audio *audio) {
    double now = clock_seconds();
    double seconds = lesser(now - audio->updated_time, 0.25);
    audio->updated_time = now;
    if (!audio->voices && now >= audio->retry_time && needs_device(audio)) open_device(audio);
    buses_update(&audio->buses, audio->world, audio->preferences, seconds);
    if (audio->voices) {
        effects_update(audio->effects, audio->voices, &audio->buses, seconds);
        music_update(audio->music, audio->music_was_chosen ? &audio->music_fade : NULL,
                     audio->buses.gains[BUS_MUSIC], seconds);
    }
    audio_drop_requests(audio);
}

void audio_reload(Audio *audio, const FileList *changed) {
    if (!audio->voices) return;
    array_each (file, changed) {
        music_reload(audio->music, *file);
        effects_reload(audio->effects, audio->voices, *file);
    }
}

/* A WAV is quick to read whole. The others are opened by the decoder that would play them. */
static void check_file(const World *world, const File *file) {
    MusicStream stream = {0};
    if (text_ends_with(file->path, ".wav"))
        Mix_FreeChunk(decode_sound(world, file));
    else
        music_stream_open(&stream, world, file, true);
    music_stream_close(&stream);
}

void audio_check_files(const World *world) {
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
    if (Mix_OpenAudioDevice(SAMPLE_RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) != 0) {
        report_note(world->diagnostics, NO_SOURCE, "sounds are not checked: %s", SDL_GetError());
        return;
    }
    FileList files = {0};
    files_list(world->content->files, "assets", NULL, &files);
    array_each (file, &files)
        if (assets_is_sound((*file)->path)) check_file(world, *file);
    array_free(&files);
    Mix_CloseAudio();
    Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void audio_play_once(Audio *audio, const Sound *sound) {
    effects_request(audio->effects, sound);
}

Sound *audio_find(Audio *audio, int64_t handle) {
    return effects_find(audio->effects, handle);
}

void audio_stop(Audio *audio, SoundFilter filter, double fade_seconds) {
    effects_stop(audio->effects, filter, fade_seconds);
}

void audio_fade_music(Audio *audio, double seconds, bool overlaps) {
    audio->music_fade = (MusicFade){seconds, overlaps};
    audio->music_was_chosen = true;
}

void audio_drop_requests(Audio *audio) {
    effects_drop_requests(audio->effects);
    audio->music_was_chosen = false;
}
