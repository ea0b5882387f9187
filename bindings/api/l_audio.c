#include "bindings/api/media_support.h"

enum { MAX_FADE_SECONDS = 3600, MAX_CROSSFADE_SECONDS = 60 };

/* `audio.adjust` takes the options before AT. */
enum { VOLUME, PAN, PITCH, FADE, AT, LOOP, BUS };

static Audio *bound_audio(lua_State *L) {
    return media_audio(bound_media(L));
}

/* NULL, with a warning, for a missing one. */
static const File *check_sound(lua_State *L) {
    Name name = check_name(L, 1);
    return content_sound(bound_world(L)->content, name, caller_source(L));
}

static Name check_bus(lua_State *L, int index) {
    const Game *game = &bound_world(L)->content->game;
    const char *names[MAX_BUSES + 1] = {0};
    for (size_t i = 0; i < game->buses.count; i++)
        names[i] = game->buses.items[i].name;
    return names[check_choice(L, index, "bus", names)];
}

static int64_t check_handle(lua_State *L) {
    lua_Integer handle = luaL_checkinteger(L, 1);
    luaL_argcheck(L, handle > 0, 1, "not a handle from audio.play");
    return handle;
}

static double opt_fade(lua_State *L, int index) {
    return is_left_out(L, index) ? 0 : check_range(L, index, 0, MAX_FADE_SECONDS);
}

/* Volumes and pans are often worked out, so one that overshoots is no mistake. */
static double option_clamped(lua_State *L, const char *key, double min, double max) {
    return clamp(option_number(L, key, -COORDINATE_LIMIT, COORDINATE_LIMIT), min, max);
}

static void read_options(lua_State *L, const char *what, const char *const *keys, Sound *sound) {
    uint32_t place = 0;
    for (int key; (key = next_option(L, 2, what, keys, &place)) >= 0;) {
        switch (key) {
        case VOLUME: sound->volume = option_clamped(L, "volume", 0, 1); break;
        case PAN: sound->pan = option_clamped(L, "pan", -1, 1); break;
        case PITCH: sound->pitch = option_number(L, "pitch", 1.0 / MAX_PITCH, MAX_PITCH); break;
        case FADE: sound->fade_seconds = option_number(L, "fade", 0, MAX_FADE_SECONDS); break;
        case AT: sound->at = check_actor(L, lua_gettop(L)); break;
        case BUS: sound->bus = check_bus(L, lua_gettop(L)); break;
        default: sound->loop = lua_toboolean(L, -1); break;
        }
    }
}

/* What begins during a pause, and has no place in the world, comes from a menu. */
static Name usual_bus(const World *world, const Sound *sound) {
    bool is_menu = world->paused && !sound->at.bits;
    return world->content->game.buses.items[is_menu ? BUS_UI : BUS_SOUND].name;
}

static int l_play(lua_State *L) {
    static const char *const keys[] = {"volume", "pan", "pitch", "fade", "at", "loop", "bus", NULL};
    check_not_drawing(L, "audio.play");
    World *world = bound_world(L);
    Sound sound = {.file = check_sound(L), .name = check_name(L, 1), .volume = 1, .pitch = 1};
    read_options(L, "audio.play", keys, &sound);
    Sound *looping = sound.loop ? sounds_find_alike(world, &sound) : NULL;
    if (!sound.bus) sound.bus = looping ? looping->bus : usual_bus(world, &sound);
    sound.handle = looping ? looping->handle : sounds_new_handle(world);
    if (looping) {
        *looping = sound;
    } else if (sound.file && !sound.loop) {
        audio_play_once(bound_audio(L), &sound);
    } else if (sound.file && !sounds_add_loop(world, &sound)) {
        return luaL_error(L, "too many sounds are looping (the limit is %d)", MAX_LOOPS);
    }
    lua_pushinteger(L, sound.handle);
    return 1;
}

static int l_adjust(lua_State *L) {
    static const char *const keys[] = {"volume", "pan", "pitch", "fade", NULL};
    check_not_drawing(L, "audio.adjust");
    int64_t handle = check_handle(L);
    Sound *sound = sounds_find_loop(bound_world(L), handle);
    if (!sound) sound = audio_find(bound_audio(L), handle);
    Sound adjusted = sound ? *sound : (Sound){0};
    adjusted.fade_seconds = 0;
    read_options(L, "audio.adjust", keys, &adjusted);
    if (sound) *sound = adjusted;
    return 0;
}

static int l_stop(lua_State *L) {
    check_not_drawing(L, "audio.stop");
    double fade = opt_fade(L, 2);
    SoundFilter filter = {0};
    if (lua_type(L, 1) == LUA_TNUMBER) {
        filter.handle = check_handle(L);
    } else if (!is_left_out(L, 1)) {
        filter.file = check_sound(L);
        if (!filter.file) return 0;
    }
    sounds_stop_loops(bound_world(L), filter);
    audio_stop(bound_audio(L), filter, fade);
    return 0;
}

static int l_music(lua_State *L) {
    enum { MUSIC_VOLUME, MUSIC_FADE, MUSIC_CROSSFADE, MUSIC_LOOP };
    static const char *const keys[] = {"volume", "fade", "crossfade", "loop", NULL};
    check_not_drawing(L, "audio.music");
    MusicChoice music = {
        .file = check_sound(L), .name = check_name(L, 1), .volume = 1, .loop = true};
    double fade = 0;
    double crossfade = 0;
    uint32_t place = 0;
    for (int key; (key = next_option(L, 2, "audio.music", keys, &place)) >= 0;) {
        switch (key) {
        case MUSIC_VOLUME: music.volume = option_clamped(L, "volume", 0, 1); break;
        case MUSIC_FADE: fade = option_number(L, "fade", 0, MAX_FADE_SECONDS); break;
        case MUSIC_CROSSFADE:
            crossfade = option_number(L, "crossfade", 0, MAX_CROSSFADE_SECONDS);
            break;
        default: music.loop = lua_toboolean(L, -1); break;
        }
    }
    bound_world(L)->sounds.music = music;
    audio_fade_music(bound_audio(L), crossfade > 0 ? crossfade : fade, crossfade > 0);
    return 0;
}

static int l_stop_music(lua_State *L) {
    check_not_drawing(L, "audio.stop_music");
    audio_fade_music(bound_audio(L), opt_fade(L, 1), false);
    bound_world(L)->sounds.music = (MusicChoice){0};
    return 0;
}

static int l_mix(lua_State *L) {
    check_not_drawing(L, "audio.mix");
    BusMix mix = {.bus = check_bus(L, 1)};
    mix.volume = clamp(check_finite(L, 2), 0, 1);
    mix.fade_seconds = opt_fade(L, 3);
    sounds_set_mix(bound_world(L), mix);
    return 0;
}

static int l_volume(lua_State *L) {
    lua_pushnumber(L, preferences_volume(media_choices(bound_media(L)), check_bus(L, 1)));
    return 1;
}

static int l_set_volume(lua_State *L) {
    check_not_drawing(L, "audio.set_volume");
    Name bus = check_bus(L, 1);
    preferences_set_volume(media_choices(bound_media(L)), bus, clamp(check_finite(L, 2), 0, 1));
    session_keep_preferences(bound_session(L));
    return 0;
}

void open_audio(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"play", l_play},     {"adjust", l_adjust},         {"stop", l_stop},
        {"music", l_music},   {"stop_music", l_stop_music}, {"mix", l_mix},
        {"volume", l_volume}, {"set_volume", l_set_volume}, {NULL, NULL},
    };
    push_api_table(L, "audio", functions, NULL);
    vm_share(L, "audio");
}
