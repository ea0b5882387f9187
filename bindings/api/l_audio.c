#include "bindings/api/media_support.h"

enum { MAX_FADE_SECONDS = 3600 };

static Audio *bound_audio(lua_State *L) {
    return media_audio(bound_media(L));
}

/* NULL, with a warning, for a missing one. */
static const File *check_sound(lua_State *L) {
    Name name = check_name(L, 1);
    return content_sound(bound_world(L)->content, name, caller_source(L));
}

/* Volumes and pans are often worked out, so one that overshoots is no mistake. */
static double option_clamped(lua_State *L, const char *key, double min, double max) {
    return clamp(option_number(L, key, -COORDINATE_LIMIT, COORDINATE_LIMIT), min, max);
}

static int l_play(lua_State *L) {
    enum { VOLUME, PAN, PITCH, AT, LOOP };
    static const char *const keys[] = {"volume", "pan", "pitch", "at", "loop", NULL};
    check_not_drawing(L, "audio.play");
    SoundDef sound = {.file = check_sound(L), .volume = 1, .pitch = 1};
    const Position *place = NULL;
    bool started = false;
    for (int key; (key = next_option(L, 2, "audio.play", keys, &started)) >= 0;) {
        switch (key) {
        case VOLUME: sound.volume = option_clamped(L, "volume", 0, 1); break;
        case PAN: sound.pan = option_clamped(L, "pan", -1, 1); break;
        case PITCH: sound.pitch = option_number(L, "pitch", 0.125, 8); break;
        case AT: place = position_find(bound_world(L), check_actor(L, lua_gettop(L))); break;
        default: sound.loop = lua_toboolean(L, -1); break;
        }
    }
    if (place) audio_locate(bound_audio(L), &sound, (Point){place->x, place->y});
    if (sound.file) audio_play(bound_audio(L), sound);
    return 0;
}

static int l_stop(lua_State *L) {
    check_not_drawing(L, "audio.stop");
    bool all = lua_isnoneornil(L, 1);
    const File *file = all ? NULL : check_sound(L);
    if (all || file) audio_stop(bound_audio(L), file);
    return 0;
}

static int l_music(lua_State *L) {
    enum { VOLUME, FADE, LOOP };
    static const char *const keys[] = {"volume", "fade", "loop", NULL};
    check_not_drawing(L, "audio.music");
    MusicDef music = {.file = check_sound(L), .volume = 1, .loop = true};
    bool started = false;
    for (int key; (key = next_option(L, 2, "audio.music", keys, &started)) >= 0;) {
        switch (key) {
        case VOLUME: music.volume = option_clamped(L, "volume", 0, 1); break;
        case FADE: music.fade_seconds = option_number(L, "fade", 0, MAX_FADE_SECONDS); break;
        default: music.loop = lua_toboolean(L, -1); break;
        }
    }
    audio_set_music(bound_audio(L), music);
    return 0;
}

static int l_stop_music(lua_State *L) {
    check_not_drawing(L, "audio.stop_music");
    double fade = lua_isnoneornil(L, 1) ? 0 : check_range(L, 1, 0, MAX_FADE_SECONDS);
    audio_set_music(bound_audio(L), (MusicDef){.fade_seconds = fade});
    return 0;
}

static double *check_volume(lua_State *L) {
    return &media_choices(bound_media(L))->volumes[check_choice(L, 1, "volume", VOLUME_NAMES)];
}

static int l_volume(lua_State *L) {
    lua_pushnumber(L, *check_volume(L));
    return 1;
}

static int l_set_volume(lua_State *L) {
    check_not_drawing(L, "audio.set_volume");
    double *volume = check_volume(L);
    *volume = clamp(check_finite(L, 2), 0, 1);
    session_keep_preferences(bound_session(L));
    return 0;
}

void open_audio(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"play", l_play},     {"stop", l_stop},
        {"music", l_music},   {"stop_music", l_stop_music},
        {"volume", l_volume}, {"set_volume", l_set_volume},
        {NULL, NULL},
    };
    push_api_table(L, "audio", functions, NULL);
    vm_share(L, "audio");
}
