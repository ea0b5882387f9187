/* A draft is a save in memory that is written a slice at a time while the game goes on, so that a
 * large heap makes no frame late. Lua does not tell when a table is written to, so each piece keeps
 * a fingerprint of what it was written from. At the end all of them are checked in one go, which
 * takes little more than reading the memory, and those that have changed are written again. */
#include "bindings/save/writer.h"
#include "platform/platform.h"

#include <math.h>

/* After this many checks that each found more than a slice's work, the next is the last. */
enum { MOST_CHECKS = 4 };
enum { STEPS_PER_CLOCK = 64, LOOK_AHEAD = 12 };

/* A draft costs more in all than a save in one go, so a heap gets none if it has fewer bytes than
 * this for each second of a slice. Most of a small heap is code, which no save holds. */
static const double SMALL_HEAP_PER_SECOND = 1.5e9;

static Raw subject_of(const Piece *piece) {
    return (Raw){piece->address, piece->is_cell ? RAW_CELL : RAW_TABLE};
}

static uint64_t fingerprint_of(const Piece *piece) {
    return contents_fingerprint(subject_of(piece), piece->first_place,
                                piece->is_changes ? UINT32_MAX : PLACES_PER_PIECE);
}

void draft_add_piece(Writer *writer, Piece piece) {
    array_push(&writer->due_pieces, (uint32_t)writer->pieces.count);
    array_push(&writer->pieces, piece);
}

static size_t put_piece(Writer *writer, const Piece *piece) {
    if (piece->is_changes) return writer_put_changes(writer, piece->number);
    Raw subject = subject_of(piece);
    writer->contents.count = 0;
    if (piece->is_cell)
        contents_read(subject, &writer->contents);
    else
        contents_read_places(subject, piece->first_place, PLACES_PER_PIECE, &writer->contents);
    return writer_put_record(writer, RECORD_CONTENTS, piece->number, raw_list(&writer->contents));
}

bool draft_put_next_piece(Writer *writer) {
    if (!writer->due_pieces.count) return false;
    Piece *piece = &writer->pieces.items[array_pop(&writer->due_pieces)];
    if (piece->record) writer->parts[PART_RECORDS].bytes[piece->record - 1] = RECORD_STALE;
    piece->fingerprint = fingerprint_of(piece);
    piece->record = put_piece(writer, piece);
    if (piece->is_cell || piece->is_changes || piece->has_next) return true;
    uint32_t end = (uint32_t)piece->first_place + PLACES_PER_PIECE;
    piece->has_next = end < table_places(raw_pointer(subject_of(piece))).count;
    if (piece->has_next)
        draft_add_piece(writer,
                        (Piece){piece->address, .number = piece->number, .first_place = end});
    return true;
}

static void begin_next_entry(Writer *writer) {
    const Entry *entry = baseline_entry(&writer->state->baseline, ++writer->entries_begun);
    if (!entry_can_change(entry)) return;
    draft_add_piece(writer, (Piece){entry->object.bits, .number = writer->entries_begun,
                                    .is_cell = entry->object.tag == RAW_CELL, .is_changes = true});
}

/* False if there is nothing left to do. */
static bool take_step(Writer *writer) {
    const World *world = bound_world(writer->L);
    if (draft_put_next_piece(writer)) return true;
    if (writer->written < writer->objects.count) {
        writer_put_next_object(writer);
    } else if (writer->copies.count) {
        writer_put_copy(writer);
    } else if (writer->entries_begun < writer->state->baseline.entries.count) {
        begin_next_entry(writer);
    } else if (writer->actors_begun < world->actors.count) {
        const Actor *actor = &world->actors.items[writer->actors_begun++];
        if (actor->id.bits) writer_number_selves(writer, actor);
    } else {
        return false;
    }
    return true;
}

/* True if all was done in time. */
static bool work_until(Writer *writer, double deadline) {
    size_t next_look = writer->parts[PART_RECORDS].size + PLACES_PER_PIECE;
    for (size_t steps = 1; take_step(writer); steps++) {
        size_t size = writer->parts[PART_RECORDS].size;
        if (steps % STEPS_PER_CLOCK && size < next_look) continue;
        if (clock_seconds() > deadline) return false;
        next_look = size + PLACES_PER_PIECE;
    }
    return true;
}

static void check_pieces(Writer *writer) {
    const Piece *pieces = writer->pieces.items;
    for (size_t i = 0; i < writer->pieces.count; i++) {
        if (i + 2 * (size_t)LOOK_AHEAD < writer->pieces.count) {
            const Piece *soon = &pieces[i + LOOK_AHEAD];
            __builtin_prefetch(raw_pointer(subject_of(soon + LOOK_AHEAD)));
            if (!soon->is_cell) __builtin_prefetch(table_nodes(raw_pointer(subject_of(soon))));
        }
        if (fingerprint_of(&pieces[i]) != pieces[i].fingerprint)
            array_push(&writer->due_pieces, (uint32_t)i);
    }
    /* Data that changes as fast as it is written gains nothing by waiting for another check. */
    size_t changed = writer->due_pieces.count;
    bool is_hopeless = writer->checks && changed > writer->last_changed / 4 * 3;
    writer->checks = (is_hopeless ? MOST_CHECKS : writer->checks) + 1;
    writer->last_changed = changed;
}

void draft_discard(lua_State *L, SaveState *state) {
    if (!state->draft) return;
    state->draft->L = L;
    writer_free(state->draft);
    free(state->draft);
    state->draft = NULL;
}

static bool prepare(Writer *writer, double seconds) {
    double start = clock_seconds();
    size_t size_before = writer->parts[PART_RECORDS].size;
    writer_number_roots(writer);
    if (!work_until(writer, start + seconds) && writer->checks < MOST_CHECKS) return false;
    if (writer->is_new) return true; /* the game has not run since it was begun */
    bool has_worked = writer->parts[PART_RECORDS].size > size_before + PLACES_PER_PIECE;
    if (has_worked && writer->checks < MOST_CHECKS) return false; /* the check gets its own tick */
    work_until(writer, INFINITY);
    check_pieces(writer);
    return work_until(writer, writer->checks > MOST_CHECKS ? INFINITY : clock_seconds() + seconds);
}

bool script_data_prepare_save(Host *host, double seconds) {
    SaveState *state = host->saves;
    if ((double)vm_memory_used(host->vm) < seconds * SMALL_HEAP_PER_SECOND) {
        draft_discard(host_state(host), state);
        return true;
    }
    RawWork work = raw_work_begin(host);
    baseline_name(work.L, &state->baseline, &state->code);
    if (state->draft && state->draft->is_used) draft_discard(work.L, state);
    if (!state->draft) {
        Writer writer = {work.L, state, FOR_DRAFT, .is_new = true};
        state->draft = memory_copy(&writer, sizeof writer);
    }
    state->draft->L = work.L;
    state->draft->is_ready = prepare(state->draft, seconds);
    state->draft->is_new = false;
    state->draft->checked_tick = host->bound.world->tick;
    raw_work_end(work);
    return state->draft->is_ready;
}
