#include "media/audio/decoding.h"

#include "base/bytes.h"

#include <string.h>

static bool read_file(const World *world, const File *file, Buffer *bytes) {
    return !file->deleted && files_read(world->content->files, file, bytes);
}

static SDL_RWops *reader_of_first(const Buffer *bytes, size_t size) {
    return SDL_RWFromConstMem(buffer_text(bytes), (int)size);
}

/* SDL_mixer does not close the reader after every failure. */
static Mix_Chunk *decode_first(const Buffer *bytes, size_t size) {
    SDL_RWops *reader = reader_of_first(bytes, size);
    Mix_Chunk *chunk = Mix_LoadWAV_RW(reader, 0);
    if (reader) SDL_RWclose(reader);
    return chunk;
}

static void report_undecodable(const World *world, const File *file) {
    diagnostics_add(world->diagnostics,
                    (Diagnostic){.severity = SEVERITY_ERROR,
                                 .source = {file->label, 0},
                                 .message = "cannot read the sound: it is not a whole WAV, Ogg, "
                                            "MP3 or FLAC file",
                                 .topic = file->label});
}

Mix_Chunk *decode_sound(const World *world, const File *file) {
    Buffer bytes = {0};
    Mix_Chunk *chunk = NULL;
    if (read_file(world, file, &bytes)) {
        chunk = decode_first(&bytes, bytes.size);
        if (!chunk) report_undecodable(world, file);
    }
    buffer_free(&bytes);
    return chunk;
}

/* SDL_mixer obeys a WAV's loop points even when it is told to play it once. */
static void hide_loop_points(Buffer *wav) {
    enum { FILE_HEADER = 12, CHUNK_HEADER = 8 };
    if (wav->size < FILE_HEADER || memcmp(wav->bytes, "RIFF", 4) != 0) return;
    for (uint64_t at = FILE_HEADER; at + CHUNK_HEADER <= wav->size;) {
        char *chunk = wav->bytes + at;
        if (memcmp(chunk, "smpl", 4) == 0) memset(chunk, ' ', 4);
        uint64_t size = little_endian(chunk + 4, 4);
        at += CHUNK_HEADER + size + size % 2;
    }
}

bool music_stream_open(MusicStream *stream, const World *world, const File *file, bool loop) {
    *stream = (MusicStream){0};
    if (!read_file(world, file, &stream->bytes)) return false;
    if (!loop) hide_loop_points(&stream->bytes);
    stream->music = Mix_LoadMUS_RW(reader_of_first(&stream->bytes, stream->bytes.size), 1);
    if (!stream->music) report_undecodable(world, file);
    return stream->music != NULL;
}

/* Decoding a whole piece would hold up the game and its sound, so the file is cut short. A score is
 * the exception: its instruments may be anywhere in it. */
static size_t likely_opening_size(const MusicStream *stream, int seconds) {
    const double header_size = 16 << 10;
    Mix_MusicType type = Mix_GetMusicType(stream->music);
    double duration = Mix_MusicDuration(stream->music);
    double whole = (double)stream->bytes.size;
    if (type == MUS_MOD || type == MUS_MID || duration <= 0) return stream->bytes.size;
    return (size_t)lesser(header_size + whole * (seconds + 1) / duration, whole);
}

Mix_Chunk *music_stream_opening(const MusicStream *stream, int seconds) {
    size_t whole = stream->bytes.size;
    for (size_t size = likely_opening_size(stream, seconds);; size = SDL_min(2 * size, whole)) {
        Mix_Chunk *chunk = decode_first(&stream->bytes, size);
        if (size == whole || (chunk && chunk_frames(chunk) > (size_t)seconds * SAMPLE_RATE))
            return chunk;
        Mix_FreeChunk(chunk);
    }
}

void music_stream_close(MusicStream *stream) {
    if (stream->music) Mix_FreeMusic(stream->music);
    buffer_free(&stream->bytes);
    stream->music = NULL;
}
