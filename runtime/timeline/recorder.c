#include "platform/platform.h"
#include "timeline/envelope.h"
#include "timeline/record_format.h"
#include "timeline/recording.h"
#include "timeline/snapshot.h"

#include <errno.h>
#include <string.h>

/* In bytes: about a thousand scripted actors, which leave most of a frame to the game. */
enum { LARGEST_STATE_HASHED_EACH_TICK = 128 << 10 };

struct Recorder {
    Simulation *simulation;
    Source source;
    bool is_in_memory; /* so all of it is one part */
    FILE *file;        /* NULL once writing has failed */
    Buffer part;
    InputFrame input;
    uint64_t records;
    StateHash checksum; /* the last */
};

static void give_up(Recorder *recorder) {
    report_error(recorder->simulation->diagnostics, recorder->source, "cannot record: %s",
                 strerror(errno));
    if (recorder->file) fclose(recorder->file);
    recorder->file = NULL;
}

static void write_part(Recorder *recorder) {
    if (!recorder->file) return;
    Buffer bytes = {0};
    if (recorder->records == 0) envelope_begin(&bytes, FILE_RECORDING);
    envelope_add_part(&bytes, &recorder->part);
    if (fwrite(bytes.bytes, bytes.size, 1, recorder->file) != 1 || fflush(recorder->file) != 0)
        give_up(recorder);
    buffer_free(&bytes);
    buffer_truncate(&recorder->part, 0);
}

static void put_beginning(Simulation *simulation, const Beginning *beginning, Buffer *out) {
    buffer_put_name(out, simulation->content->game.id);
    buffer_put_name(out, TROUPE_VERSION);
    buffer_put_unsigned(out, beginning->seed);
    buffer_put_calendar(out, simulation->first_calendar);
    buffer_put_name(out, beginning->level);
    buffer_put_bytes(out, buffer_text(&beginning->save), beginning->save.size);
    buffer_put_bytes(out, buffer_text(&beginning->settings), beginning->settings.size);
    Fingerprints fingerprints = record_fingerprints(simulation->content->files);
    buffer_put_unsigned(out, fingerprints.count);
    array_each (fingerprint, &fingerprints) {
        buffer_put_name(out, fingerprint->label);
        buffer_put_unsigned(out, fingerprint->hash);
    }
    array_free(&fingerprints);
    input_log_put_actions(out, &simulation->content->game);
}

Recorder *recorder_open(Simulation *simulation, const char *path, const Beginning *beginning) {
    Recorder *recorder = memory_zeroed(1, sizeof *recorder);
    recorder->simulation = simulation;
    recorder->source = (Source){names_intern(simulation->names, path), 0};
    put_beginning(simulation, beginning, &recorder->part);
    recorder->file = disk_open(path, "wb");
    if (!recorder->file) give_up(recorder);
    write_part(recorder);
    if (recorder->file) return recorder;
    recorder_close(recorder, false);
    return NULL;
}

Recorder *recorder_open_in_memory(Simulation *simulation, const Beginning *beginning) {
    Recorder *recorder = memory_zeroed(1, sizeof *recorder);
    *recorder = (Recorder){.simulation = simulation, .is_in_memory = true};
    put_beginning(simulation, beginning, &recorder->part);
    return recorder;
}

static void put_end(const Recorder *recorder, bool is_settled, Buffer *out) {
    buffer_put_unsigned(out, RECORD_END | (is_settled ? RECORD_CHECKSUM : 0));
    if (is_settled) buffer_put_unsigned(out, snapshot_hash(recorder->simulation).bits);
}

bool recorder_write_copy(const Recorder *recorder, const char *path) {
    Buffer part = {0};
    Buffer file = {0};
    buffer_append(&part, recorder->part.bytes, recorder->part.size);
    put_end(recorder, true, &part);
    envelope_begin(&file, FILE_RECORDING);
    envelope_add_part(&file, &part);
    bool is_written = disk_write(path, file.bytes, file.size);
    buffer_free(&part);
    buffer_free(&file);
    return is_written;
}

/* The flags that say how the next record is checked. */
static unsigned choose_checks(Recorder *recorder) {
    bool begins_second = recorder->records++ % TICKS_PER_SECOND == 0;
    if (recorder->is_in_memory) return begins_second ? 0 : RECORD_NO_DIGEST;
    if (begins_second) recorder->checksum = snapshot_hash(recorder->simulation);
    bool is_small = recorder->checksum.size <= LARGEST_STATE_HASHED_EACH_TICK;
    return (begins_second ? RECORD_CHECKSUM : 0) | (is_small ? RECORD_WHOLE : 0);
}

bool recorder_add_tick(Recorder *recorder, const InputFrame *input, const Buffer *journal) {
    Buffer *out = &recorder->part;
    unsigned flags = choose_checks(recorder);
    if (memcmp(input, &recorder->input, sizeof *input) != 0) flags |= RECORD_INPUT;
    if (journal->size) flags |= RECORD_JOURNAL;
    buffer_put_unsigned(out, flags);
    if (flags & RECORD_INPUT) input_log_put_change(out, &recorder->input, input);
    if (flags & RECORD_JOURNAL) buffer_put_bytes(out, journal->bytes, journal->size);
    if (flags & RECORD_CHECKSUM) buffer_put_unsigned(out, recorder->checksum.bits);
    if (!(flags & RECORD_NO_DIGEST)) {
        Digest digest = record_digest(recorder->simulation, flags);
        buffer_append(out, &digest, sizeof digest);
    }
    recorder->input = *input;
    if (flags & RECORD_CHECKSUM) write_part(recorder);
    return recorder->file || recorder->is_in_memory;
}

void recorder_close(Recorder *recorder, bool is_settled) {
    put_end(recorder, is_settled, &recorder->part);
    recorder->records++;
    write_part(recorder);
    if (recorder->file) fclose(recorder->file);
    buffer_free(&recorder->part);
    free(recorder);
}
