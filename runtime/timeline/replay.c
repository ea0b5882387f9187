#include "platform/platform.h"
#include "timeline/envelope.h"
#include "timeline/record_format.h"
#include "timeline/recording.h"
#include "timeline/snapshot.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum { CHANGED_FILES_SHOWN = 5 };

typedef struct {
    unsigned flags;
    InputFrame input;
    Reader journal;
    uint64_t checksum;
    Digest digest;
} Record;

struct Replay {
    Simulation *simulation;
    Source source;
    Buffer bytes; /* every part, inflated */
    Reader in;
    Name game, version;
    Fingerprints fingerprints;
    ActionMap actions;
    Record now, next;
    bool skips_digests;
    uint64_t ticks;          /* played so far */
    uint64_t last_same_tick; /* the world's, at the last checksum that matched */
};

/* A file that stops short is what a crash leaves, so its whole parts are kept. */
static bool unwrap(Replay *replay, const char *path, Buffer *why) {
    Buffer bytes = {0};
    bool is_usable = disk_read(path, ENVELOPE_MAX_SIZE, &bytes);
    if (!is_usable) buffer_append_text(why, strerror(errno));
    Reader file = reader_of(bytes.bytes, bytes.size);
    is_usable = is_usable && envelope_open(&file, FILE_RECORDING, why) &&
                envelope_next_part(&file, &replay->bytes, why);
    while (is_usable && reader_left(&file) && !file.failed)
        is_usable = envelope_next_part(&file, &replay->bytes, why) || file.failed;
    replay->in = reader_of(replay->bytes.bytes, replay->bytes.size);
    replay->in.format = file.format;
    buffer_free(&bytes);
    return is_usable;
}

static void read_into(Reader *in, Buffer *bytes) {
    Reader part = reader_bytes(in);
    buffer_append(bytes, part.next, reader_left(&part));
}

static void read_beginning(Replay *replay, Beginning *beginning) {
    Reader *in = &replay->in;
    Names *names = replay->simulation->names;
    replay->game = reader_name(in, names);
    replay->version = reader_name(in, names);
    beginning->seed = reader_unsigned(in);
    replay->simulation->first_calendar = in->format > 1 ? reader_calendar(in) : (Calendar){0};
    beginning->level = reader_name(in, names);
    read_into(in, &beginning->save);
    read_into(in, &beginning->settings);
    for (size_t left = reader_count(in); left > 0 && !in->failed; left--) {
        Name label = reader_name(in, names);
        if (!label) in->failed = true;
        array_push(&replay->fingerprints, (Fingerprint){label, reader_unsigned(in)});
    }
    if (!replay->game || !replay->version) in->failed = true;
}

Replay *replay_open(Simulation *simulation, const char *path, Beginning *beginning) {
    Replay *replay = memory_zeroed(1, sizeof *replay);
    replay->simulation = simulation;
    replay->source = (Source){names_intern(simulation->names, path), 0};
    Buffer why = {0};
    bool is_usable = unwrap(replay, path, &why);
    if (is_usable) read_beginning(replay, beginning);
    if (!is_usable || replay->in.failed) {
        report_error(simulation->diagnostics, replay->source, "cannot replay: %s",
                     is_usable ? "it is damaged" : why.bytes);
        replay_close(replay);
        replay = NULL;
    }
    buffer_free(&why);
    return replay;
}

void replay_close(Replay *replay) {
    buffer_free(&replay->bytes);
    array_free(&replay->fingerprints);
    free(replay);
}

static void read_ahead(Replay *replay) {
    Reader *in = &replay->in;
    replay->now = replay->next;
    Record *next = &replay->next;
    next->flags = (unsigned)reader_unsigned(in);
    if (next->flags & RECORD_INPUT) input_log_read_change(in, &replay->actions, &next->input);
    next->journal = next->flags & RECORD_JOURNAL ? reader_bytes(in) : (Reader){0};
    if (next->flags & RECORD_CHECKSUM) next->checksum = reader_unsigned(in);
    bool has_digest = !(next->flags & (RECORD_END | RECORD_NO_DIGEST));
    const char *digest = has_digest ? reader_take(in, sizeof next->digest) : NULL;
    if (digest) memcpy(&next->digest, digest, sizeof next->digest);
    if (in->failed) next->flags = RECORD_END;
}

bool replay_begin(Replay *replay) {
    Simulation *simulation = replay->simulation;
    if (replay->game != simulation->content->game.id) {
        report_error(simulation->diagnostics, replay->source,
                     "cannot replay: it is from another game, '%s'", replay->game);
        return false;
    }
    replay->actions =
        input_log_read_actions(&replay->in, simulation->names, &simulation->content->game);
    read_ahead(replay);
    if (!replay_has_tick(replay)) {
        report_error(simulation->diagnostics, replay->source,
                     "cannot replay: it ends before the game began");
        return false;
    }
    read_ahead(replay);
    return true;
}

bool replay_has_tick(const Replay *replay) {
    return !(replay->next.flags & RECORD_END);
}

void replay_next_tick(Replay *replay, InputFrame *input) {
    read_ahead(replay);
    replay->ticks++;
    *input = replay->now.input;
}

Reader *replay_journal(Replay *replay) {
    return &replay->now.journal;
}

/* ---- Explaining a difference ---- */

static void name_file(Buffer *text, size_t *count, Name label, const char *change) {
    if (++*count > CHANGED_FILES_SHOWN) return;
    buffer_printf(text, "%s%s %s", *count > 1 ? ", " : "the content has changed: ", label, change);
}

static bool name_changed_files(const Replay *replay, Buffer *text) {
    Fingerprints today = record_fingerprints(replay->simulation->content->files);
    Map recorded = {0};
    size_t count = 0;
    array_each (file, &replay->fingerprints)
        map_insert(&recorded, map_key(file->label))->number = file->hash;
    array_each (file, &today) {
        const MapSlot *then = map_find(&recorded, map_key(file->label));
        if (!then || then->number != file->hash)
            name_file(text, &count, file->label, then ? "was edited" : "is new");
        map_remove(&recorded, map_key(file->label));
    }
    array_each (file, &replay->fingerprints)
        if (map_find(&recorded, map_key(file->label)))
            name_file(text, &count, file->label, "is missing");
    if (count > CHANGED_FILES_SHOWN)
        buffer_printf(text, ", and %zu more", count - CHANGED_FILES_SHOWN);
    map_free(&recorded);
    array_free(&today);
    return count > 0;
}

static uint64_t hash_standard_library(const Fingerprints *files) {
    uint64_t hash = 0;
    array_each (file, files)
        if (label_is_standard(file->label)) hash += file->hash;
    return hash;
}

/* Builds between two releases have the same number, but seldom the same standard library. */
static bool is_of_this_version(const Replay *replay) {
    Fingerprints today = record_fingerprints(replay->simulation->content->files);
    bool has_same_library =
        hash_standard_library(&today) == hash_standard_library(&replay->fingerprints);
    array_free(&today);
    return has_same_library && strcmp(replay->version, TROUPE_VERSION) == 0;
}

static void guess_cause(const Replay *replay, Buffer *text) {
    if (!is_of_this_version(replay)) {
        buffer_printf(text,
                      "another version of Troupe made it (a build of %s), and only that one is "
                      "sure to replay it",
                      replay->version);
        return;
    }
    if (name_changed_files(replay, text)) return;
    buffer_append_text(text,
                       "the scripts, actors, levels and data are the same, so the likely cause is "
                       "a changed build of Troupe, an image or a font of another size, or a script "
                       "that depends on drawing or on the collector");
}

static bool report_difference(const Replay *replay, bool is_exact) {
    Buffer text = {0};
    uint64_t tick = replay->simulation->world->tick;
    buffer_printf(&text, "the replay differs %s tick %" PRIu64, replay->skips_digests ? "by" : "at",
                  tick);
    if (!is_exact && replay->ticks > 0 && !replay->skips_digests &&
        replay->last_same_tick + 1 < tick)
        buffer_printf(&text, " (it last matched in full at tick %" PRIu64 ")",
                      replay->last_same_tick);
    buffer_append_text(&text, "; ");
    guess_cause(replay, &text);
    report_error(replay->simulation->diagnostics, replay->source, "%s", text.bytes);
    buffer_free(&text);
    return false;
}

static bool checksum_matches(Replay *replay, const Record *record) {
    if (!(record->flags & RECORD_CHECKSUM)) return true;
    if (snapshot_hash(replay->simulation).bits != record->checksum)
        return report_difference(replay, false);
    replay->last_same_tick = replay->simulation->world->tick;
    return true;
}

static bool digest_matches(Replay *replay, const Record *record) {
    if (record->flags & RECORD_NO_DIGEST) {
        replay->skips_digests = true;
        return true;
    }
    Digest digest = record_digest(replay->simulation, record->flags);
    return memcmp(&digest, &record->digest, sizeof digest) == 0;
}

bool replay_check(Replay *replay) {
    const World *world = replay->simulation->world;
    Record *now = &replay->now;
    if (!digest_matches(replay, now) || now->journal.failed || reader_left(&now->journal))
        return report_difference(replay, true);
    if (!checksum_matches(replay, now)) return false;
    if (replay_has_tick(replay)) return true;
    if (!replay->in.failed) return checksum_matches(replay, &replay->next);
    report_error(replay->simulation->diagnostics, replay->source,
                 "the recording is cut short at tick %" PRIu64 "; it matched until then",
                 world->tick);
    return false;
}
