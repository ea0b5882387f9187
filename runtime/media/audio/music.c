#include "media/audio/music.h"

#include "media/audio/ramp.h"

#include <math.h>

/* For a change that a load or a rewind brings. */
static const MusicFade BRIEF_FADE = {.seconds = 0.1};

typedef struct {
    MusicChoice choice;
    MusicStream stream;
    Mix_Chunk *opening;
    VoiceId voice;
    Ramp fade;
} Piece;

struct Music {
    const World *world;
    Voices *voices;
    ARRAY(Piece) pieces; /* all but the last are fading out */
    const File *chosen;  /* as of the last update */
    bool is_due;         /* it has still to start */
    MusicFade fade;
};

Music *music_create(const World *world, Voices *voices) {
    Music *music = memory_zeroed(1, sizeof *music);
    music->world = world;
    music->voices = voices;
    return music;
}

static void free_piece(Piece *piece) {
    music_stream_close(&piece->stream);
    Mix_FreeChunk(piece->opening);
}

void music_destroy(Music *music) {
    array_each (piece, &music->pieces)
        free_piece(piece);
    array_free(&music->pieces);
    free(music);
}

static void forget_ended_pieces(Music *music) {
    size_t kept = 0;
    array_each (piece, &music->pieces) {
        if (voices_has(music->voices, piece->voice))
            music->pieces.items[kept++] = *piece;
        else
            free_piece(piece);
    }
    music->pieces.count = kept;
}

/* Two pieces that cross on this curve are together as loud as one. */
static Tone tone_of(const Piece *piece, double gain) {
    double level = sin(piece->fade.value * acos(0)) * piece->choice.volume * gain;
    return (Tone){.left = level, .right = level, .pitch = 1};
}

/* The stream is busy until the old piece has faded, so the new one starts from samples. */
static void begin_with_samples(Piece *piece, VoiceDef *voice, double seconds) {
    int stream_from = (int)ceil(seconds + 0.25);
    piece->opening = music_stream_opening(&piece->stream, stream_from);
    if (!piece->opening) return;
    voice->chunk = piece->opening;
    if (chunk_frames(piece->opening) > (size_t)stream_from * SAMPLE_RATE)
        voice->stream_from = stream_from;
    else
        voice->stream = NULL;
}

static void start_piece(Music *music, double gain) {
    const MusicChoice *choice = &music->world->sounds.music;
    Piece piece = {.choice = *choice, .fade = {0, 1, music->fade.seconds}};
    if (!music_stream_open(&piece.stream, music->world, choice->file, choice->loop)) {
        free_piece(&piece);
        return;
    }
    ramp_advance(&piece.fade, 0);
    VoiceDef voice = {.stream = piece.stream.music,
                      .is_music = true,
                      .loop = choice->loop,
                      .tone = tone_of(&piece, gain)};
    if (music->pieces.count) begin_with_samples(&piece, &voice, music->fade.seconds);
    piece.voice = voices_start(music->voices, voice);
    array_push(&music->pieces, piece);
}

/* The newest piece, if it is the chosen one and can still be heard. */
static Piece *chosen_piece(const Music *music) {
    Piece *piece = music->pieces.count ? &array_last(&music->pieces) : NULL;
    bool has_faded = piece && piece->fade.value == 0 && piece->fade.target == 0;
    return piece && piece->choice.file == music->chosen && !has_faded ? piece : NULL;
}

static void follow_choice(Music *music, const MusicFade *asked) {
    const MusicChoice *choice = &music->world->sounds.music;
    if (asked || choice->file != music->chosen) {
        music->chosen = choice->file;
        music->fade = asked ? *asked : BRIEF_FADE;
        /* A jingle that was chosen before a save is not played again by the load. */
        music->is_due = choice->file && (asked || choice->loop) && !chosen_piece(music);
        const Piece *staying = chosen_piece(music);
        array_each (piece, &music->pieces)
            ramp_aim(&piece->fade, piece == staying ? 1 : 0, music->fade.seconds);
    }
    Piece *piece = chosen_piece(music);
    if (piece) piece->choice.volume = choice->volume;
}

void music_update(Music *music, const MusicFade *asked, double gain, double seconds) {
    forget_ended_pieces(music);
    follow_choice(music, asked);
    array_each (piece, &music->pieces) {
        ramp_advance(&piece->fade, seconds);
        voices_set(music->voices, piece->voice, tone_of(piece, gain));
        if (piece->fade.value == 0 && piece->fade.target == 0)
            voices_stop(music->voices, piece->voice);
    }
    if (music->is_due && (music->fade.overlaps || !music->pieces.count)) {
        music->is_due = false;
        start_piece(music, gain);
    }
}

/* A broken edit changes nothing. */
void music_reload(Music *music, const File *file) {
    if (file != music->chosen) return;
    diagnostics_retract(music->world->diagnostics, file->label);
    MusicStream trial;
    if (music_stream_open(&trial, music->world, file, true)) {
        array_each (piece, &music->pieces)
            piece->fade = (Ramp){0};
        music->fade.overlaps = false;
        music->is_due = true;
    }
    music_stream_close(&trial);
}
