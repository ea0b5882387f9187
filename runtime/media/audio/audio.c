#include "media/audio/audio.h"

#include "media/audio/voices.h"
#include "platform/platform.h"

#include <SDL.h>
#include <SDL_mixer.h>

enum { SAMPLE_RATE = 44100, BUFFER_FRAMES = 512, MAX_REQUESTS = 64 };

typedef enum { DEVICE_UNTRIED, DEVICE_OPEN, DEVICE_ABSENT } DeviceState;

struct Audio {
    const World *world;
    const Preferences *preferences;
    DeviceState device;
    Voices *voices;
    Map chunk_by_file; /* NULL for one that cannot be decoded */
    ARRAY(SoundDef) requests;
    Name level; /* in which the loops were started */

    MusicDef wanted, current;
    Mix_Music *music; /* NULL if the current one cannot be decoded */
    Buffer music_bytes;
    double fade; /* from 0, silent, to 1 */
    double updated_time;
};

Audio *audio_create(const World *world, const Preferences *preferences) {
    Audio *audio = memory_zeroed(1, sizeof *audio);
    audio->world = world;
    audio->preferences = preferences;
    audio->voices = voices_create();
    return audio;
}

static void drop_music(Audio *audio) {
    if (audio->music) Mix_FreeMusic(audio->music);
    buffer_free(&audio->music_bytes);
    audio->music = NULL;
    audio->current = (MusicDef){0};
}

void audio_destroy(Audio *audio) {
    if (audio->device == DEVICE_OPEN) {
        Mix_SetPostMix(NULL, NULL);
        drop_music(audio);
        for (size_t i = 0; i < audio->chunk_by_file.capacity; i++)
            if (audio->chunk_by_file.slots[i].key)
                Mix_FreeChunk(audio->chunk_by_file.slots[i].pointer);
        Mix_CloseAudio();
        Mix_Quit();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    voices_destroy(audio->voices);
    map_free(&audio->chunk_by_file);
    array_free(&audio->requests);
    free(audio);
}

static void open_device(Audio *audio) {
    system_quiet_sound_driver();
    audio->device = DEVICE_ABSENT;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
    if (Mix_OpenAudioDevice(SAMPLE_RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) != 0) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return;
    }
    Mix_SetPostMix(voices_mix, audio->voices);
    audio->device = DEVICE_OPEN;
}

static SDL_RWops *open_stream(const Audio *audio, const File *file, Buffer *bytes) {
    if (file->deleted || !files_read(audio->world->content->files, file, bytes)) return NULL;
    return SDL_RWFromConstMem(buffer_text(bytes), (int)bytes->size);
}

static void report_undecodable(const Audio *audio, const File *file) {
    if (file->deleted) return;
    diagnostics_add(audio->world->diagnostics,
                    (Diagnostic){.severity = SEVERITY_ERROR,
                                 .source = {file->label, 0},
                                 .message = "cannot read the sound: it is not a whole WAV, Ogg, "
                                            "MP3 or FLAC file",
                                 .topic = file->label});
}

static const Mix_Chunk *chunk_of(Audio *audio, const File *file) {
    const MapSlot *known = map_find(&audio->chunk_by_file, map_key(file));
    if (known) return known->pointer;
    Buffer bytes = {0};
    Mix_Chunk *chunk = Mix_LoadWAV_RW(open_stream(audio, file, &bytes), 1);
    if (!chunk) report_undecodable(audio, file);
    buffer_free(&bytes);
    map_put(&audio->chunk_by_file, map_key(file), chunk);
    return chunk;
}

static const int16_t *samples_of(const Mix_Chunk *chunk) {
    return (const int16_t *)(void *)chunk->abuf;
}

static size_t frames_of(const Mix_Chunk *chunk) {
    return chunk->alen / (2 * sizeof(int16_t));
}

static void start_sound(Audio *audio, const SoundDef *sound) {
    const Mix_Chunk *chunk = chunk_of(audio, sound->file);
    if (!chunk) return;
    voices_start(audio->voices, (Voice){.file = sound->file,
                                        .samples = samples_of(chunk),
                                        .frames = frames_of(chunk),
                                        .left = sound->volume * lesser(1 - sound->pan, 1),
                                        .right = sound->volume * lesser(1 + sound->pan, 1),
                                        .pitch = sound->pitch,
                                        .loop = sound->loop});
}

static void apply_music_volume(const Audio *audio) {
    const double *volumes = audio->preferences->volumes;
    double volume = audio->current.volume * volumes[VOLUME_MASTER] * volumes[VOLUME_MUSIC];
    Mix_VolumeMusic((int)lround(volume * audio->fade * MIX_MAX_VOLUME));
}

static void start_music(Audio *audio) {
    drop_music(audio);
    audio->current = audio->wanted;
    audio->fade = audio->current.fade_seconds > 0 ? 0 : 1;
    if (!audio->current.file) return;
    audio->music = Mix_LoadMUS_RW(open_stream(audio, audio->current.file, &audio->music_bytes), 1);
    apply_music_volume(audio);
    if (!audio->music || Mix_PlayMusic(audio->music, audio->current.loop ? -1 : 0) != 0)
        report_undecodable(audio, audio->current.file);
}

/* SDL_mixer's own fades would block the game when one piece follows another. */
static void update_music(Audio *audio, double seconds) {
    double step = audio->wanted.fade_seconds > 0 ? seconds / audio->wanted.fade_seconds : 1;
    if (audio->wanted.file == audio->current.file) {
        audio->current.volume = audio->wanted.volume;
        audio->fade = lesser(audio->fade + step, 1);
    } else {
        audio->fade -= step;
        if (audio->fade <= 0 || !audio->music) start_music(audio);
    }
    apply_music_volume(audio);
}

static void end_loops_of_old_level(Audio *audio) {
    if (audio->level == audio->world->level->path) return;
    audio->level = audio->world->level->path;
    voices_stop_loops(audio->voices);
}

void audio_update(Audio *audio) {
    double now = clock_seconds();
    double seconds = lesser(now - audio->updated_time, 0.25);
    audio->updated_time = now;
    if (audio->device == DEVICE_UNTRIED && (audio->requests.count || audio->wanted.file))
        open_device(audio);
    if (audio->device == DEVICE_OPEN) {
        const double *volumes = audio->preferences->volumes;
        voices_set_volume(audio->voices, volumes[VOLUME_MASTER] * volumes[VOLUME_SOUND]);
        end_loops_of_old_level(audio);
        array_each (sound, &audio->requests)
            start_sound(audio, sound);
        update_music(audio, seconds);
    }
    audio->requests.count = 0;
}

static void decode_again(Audio *audio, const File *file, Mix_Chunk *old) {
    map_remove(&audio->chunk_by_file, map_key(file));
    const Mix_Chunk *chunk = chunk_of(audio, file);
    if (!chunk) {
        map_put(&audio->chunk_by_file, map_key(file), old); /* a broken edit changes nothing */
        return;
    }
    voices_swap_samples(audio->voices, file, samples_of(chunk), frames_of(chunk));
    Mix_FreeChunk(old);
}

static bool is_whole_music(const Audio *audio, const File *file) {
    Buffer bytes = {0};
    Mix_Music *music = Mix_LoadMUS_RW(open_stream(audio, file, &bytes), 1);
    bool is_whole = music != NULL;
    if (is_whole) Mix_FreeMusic(music);
    if (!is_whole) report_undecodable(audio, file);
    buffer_free(&bytes);
    return is_whole;
}

void audio_reload(Audio *audio, const FileList *changed) {
    for (size_t i = 0; i < changed->count; i++) {
        const File *file = changed->items[i];
        const MapSlot *known = map_find(&audio->chunk_by_file, map_key(file));
        Name label = file->label;
        if (known || file == audio->current.file)
            diagnostics_retract(audio->world->diagnostics, label);
        if (file == audio->current.file && is_whole_music(audio, file)) drop_music(audio);
        if (known) decode_again(audio, file, known->pointer);
    }
}

/* Twenty coins in one frame would only be one very loud coin, so the loudest stands for all. */
void audio_play(Audio *audio, SoundDef sound) {
    array_each (request, &audio->requests) {
        if (request->file != sound.file || request->loop != sound.loop) continue;
        if (sound.volume > request->volume) *request = sound;
        return;
    }
    if (audio->requests.count < MAX_REQUESTS && (sound.volume > 0 || sound.loop))
        array_push(&audio->requests, sound);
}

void audio_stop(Audio *audio, const File *file) {
    for (size_t i = audio->requests.count; i-- > 0;)
        if (!file || audio->requests.items[i].file == file)
            audio->requests.items[i] = array_pop(&audio->requests);
    voices_stop(audio->voices, file);
}

void audio_set_music(Audio *audio, MusicDef music) {
    bool has_ended = audio->music && !Mix_PlayingMusic();
    if (has_ended) drop_music(audio);
    audio->wanted = music;
}

void audio_locate(const Audio *audio, SoundDef *sound, Point place) {
    const double widest_pan = 0.7;
    Box view = camera_view(audio->world, 1);
    double across = 2 * (place.x - view.left) / (view.right - view.left) - 1;
    double down = 2 * (place.y - view.top) / (view.bottom - view.top) - 1;
    double screens_beyond = (greater(fabs(across), fabs(down)) - 1) / 2;
    sound->pan = clamp(across, -1, 1) * widest_pan;
    sound->volume *= clamp(1 - screens_beyond, 0, 1);
}
