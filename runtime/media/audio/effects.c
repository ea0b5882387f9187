#include "media/audio/effects.h"

#include <math.h>

enum { MAX_REQUESTS = 64 };

/* How a sound's place in the world is heard. */
typedef struct {
    double pan, nearness;
} Bearing;

typedef struct {
    Sound sound;
    uint32_t clear_count; /* the world's, since a load gives out old handles again */
    Bearing bearing;
    Ramp volume;
    VoiceId voice; /* zero until it starts */
    bool is_stopping;
} Effect;

typedef ARRAY(Effect) EffectList;

struct Effects {
    const World *world;
    Map chunk_by_file; /* NULL for one that cannot be decoded */
    EffectList requests, playing;
    EffectList audible_loops; /* scratch */
};

Effects *effects_create(const World *world) {
    Effects *effects = memory_zeroed(1, sizeof *effects);
    effects->world = world;
    return effects;
}

void effects_lose_device(Effects *effects) {
    for (size_t i = 0; i < effects->chunk_by_file.capacity; i++)
        if (effects->chunk_by_file.slots[i].key)
            Mix_FreeChunk(effects->chunk_by_file.slots[i].pointer);
    map_free(&effects->chunk_by_file);
    array_free(&effects->playing);
}

void effects_destroy(Effects *effects) {
    effects_lose_device(effects);
    array_free(&effects->requests);
    array_free(&effects->audible_loops);
    free(effects);
}

/* A sound fades out over one screen beyond the view. */
static Bearing bearing_of(const World *world, const Sound *sound) {
    const double widest_pan = 0.7;
    const Position *place = position_find(world, sound->at);
    if (!place) return (Bearing){.nearness = 1};
    Box view = camera_view(world, 1);
    double across = 2 * (place->x - view.left) / (view.right - view.left) - 1;
    double down = 2 * (place->y - view.top) / (view.bottom - view.top) - 1;
    double screens_beyond = (greater(fabs(across), fabs(down)) - 1) / 2;
    return (Bearing){clamp(across, -1, 1) * widest_pan, clamp(1 - screens_beyond, 0, 1)};
}

static Effect effect_of(const World *world, const Sound *sound) {
    return (Effect){
        .sound = *sound, .clear_count = world->clear_count, .bearing = bearing_of(world, sound)};
}

static double loudness(const Effect *effect) {
    return effect->sound.volume * effect->bearing.nearness;
}

/* ---- What scripts ask for ---- */

/* Twenty coins in one frame would only be one very loud coin, so the loudest stands for all. */
void effects_request(Effects *effects, const Sound *sound) {
    Effect effect = effect_of(effects->world, sound);
    array_each (request, &effects->requests) {
        if (request->sound.file != sound->file || request->sound.bus != sound->bus) continue;
        if (loudness(&effect) > loudness(request)) *request = effect;
        return;
    }
    if (effects->requests.count < MAX_REQUESTS && effect.bearing.nearness > 0)
        array_push(&effects->requests, effect);
}

bool effects_have_requests(const Effects *effects) {
    return effects->requests.count > 0;
}

void effects_drop_requests(Effects *effects) {
    effects->requests.count = 0;
}

static bool matches(const Effects *effects, const Effect *effect, SoundFilter filter) {
    if (filter.handle && effect->clear_count != effects->world->clear_count) return false;
    return sound_matches(&effect->sound, filter);
}

Sound *effects_find(Effects *effects, int64_t handle) {
    SoundFilter filter = {.handle = handle};
    array_each (effect, &effects->requests)
        if (matches(effects, effect, filter)) return &effect->sound;
    array_each (effect, &effects->playing)
        if (matches(effects, effect, filter) && !effect->is_stopping) return &effect->sound;
    return NULL;
}

static void fade_out(Effect *effect, double seconds) {
    effect->is_stopping = true;
    ramp_aim(&effect->volume, 0, seconds);
}

void effects_stop(Effects *effects, SoundFilter filter, double fade_seconds) {
    for (size_t i = effects->requests.count; i-- > 0;)
        if (matches(effects, &effects->requests.items[i], filter))
            effects->requests.items[i] = array_pop(&effects->requests);
    array_each (effect, &effects->playing)
        if (matches(effects, effect, filter)) fade_out(effect, fade_seconds);
}

/* ---- Following the world's loops ---- */

static int compare_loudness(const void *a, const void *b) {
    return (loudness(a) < loudness(b)) - (loudness(a) > loudness(b));
}

static void find_audible_loops(Effects *effects) {
    const World *world = effects->world;
    EffectList *audible = &effects->audible_loops;
    audible->count = 0;
    array_each (loop, &world->sounds.loops) {
        if (loop_has_ended(world, loop)) continue;
        Effect effect = effect_of(world, loop);
        if (effect.bearing.nearness > 0) array_push(audible, effect);
    }
    array_sort(audible, compare_loudness);
    audible->count = SDL_min(audible->count, MAX_VOICES);
}

/* Known by file and actor, so that one which a load or a restart brings back does not skip. */
static Effect *find_loop(EffectList *list, const Sound *loop) {
    array_each (effect, list)
        if (effect->sound.loop && !effect->is_stopping && effect->sound.file == loop->file &&
            effect->sound.at.bits == loop->at.bits)
            return effect;
    return NULL;
}

static void follow_loops(Effects *effects) {
    find_audible_loops(effects);
    array_each (effect, &effects->playing) {
        if (!effect->sound.loop || effect->is_stopping) continue;
        if (!find_loop(&effects->audible_loops, &effect->sound)) fade_out(effect, 0);
    }
    array_each (loop, &effects->audible_loops) {
        Effect *effect = find_loop(&effects->playing, &loop->sound);
        if (effect) {
            loop->volume = effect->volume;
            loop->voice = effect->voice;
            *effect = *loop;
        } else {
            array_push(&effects->playing, *loop);
        }
    }
}

/* ---- Playing ---- */

static const Mix_Chunk *chunk_of(Effects *effects, const File *file) {
    const MapSlot *known = map_find(&effects->chunk_by_file, map_key(file));
    if (known) return known->pointer;
    Mix_Chunk *chunk = decode_sound(effects->world, file);
    map_put(&effects->chunk_by_file, map_key(file), chunk);
    return chunk;
}

static Tone tone_of(const Effects *effects, const Effect *effect, const Buses *buses) {
    int bus = bus_find(&effects->world->content->game, effect->sound.bus);
    if (bus < 0) bus = BUS_SOUND; /* its mod has been turned off */
    double gain = effect->volume.value * effect->bearing.nearness * buses->gains[bus];
    double pan = effect->sound.at.bits ? effect->bearing.pan : effect->sound.pan;
    return (Tone){.left = gain * lesser(1 - pan, 1),
                  .right = gain * lesser(1 + pan, 1),
                  .pitch = effect->sound.pitch,
                  .is_held = effect->sound.loop && buses->held[bus]};
}

/* False once it is over. */
static bool play(Effects *effects, Effect *effect, Voices *voices, Tone tone) {
    if (!effect->voice) {
        VoiceDef voice = {.chunk = chunk_of(effects, effect->sound.file),
                          .loop = effect->sound.loop,
                          .tone = tone};
        if (!voice.chunk) return false;
        effect->voice = voices_start(voices, voice);
    } else if (effect->is_stopping && effect->volume.value == 0) {
        voices_stop(voices, effect->voice);
        return false;
    } else {
        voices_set(voices, effect->voice, tone);
    }
    return voices_has(voices, effect->voice);
}

void effects_update(Effects *effects, Voices *voices, const Buses *buses, double seconds) {
    follow_loops(effects);
    array_each (request, &effects->requests)
        array_push(&effects->playing, *request);
    effects_drop_requests(effects);
    size_t kept = 0;
    array_each (effect, &effects->playing) {
        if (!effect->is_stopping)
            ramp_aim(&effect->volume, effect->sound.volume, effect->sound.fade_seconds);
        ramp_advance(&effect->volume, seconds);
        if (play(effects, effect, voices, tone_of(effects, effect, buses)))
            effects->playing.items[kept++] = *effect;
    }
    effects->playing.count = kept;
}

/* A broken edit changes nothing. */
void effects_reload(Effects *effects, Voices *voices, const File *file) {
    MapSlot *known = map_find(&effects->chunk_by_file, map_key(file));
    if (!known) return;
    diagnostics_retract(effects->world->diagnostics, file->label);
    Mix_Chunk *chunk = decode_sound(effects->world, file);
    if (!chunk) return;
    if (known->pointer) voices_swap_chunk(voices, known->pointer, chunk);
    Mix_FreeChunk(known->pointer);
    known->pointer = chunk;
}
