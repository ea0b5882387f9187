/* What the files that write a save share.
 *
 * Objects are numbered as they are met, breadth first. Each gets a head, which says what to create,
 * and records of what it holds. For a file or a hash, keys are taken in order, so that equal data
 * gives equal bytes. */
#pragma once
#include "bindings/save/format.h"
#include "bindings/save/state.h"
#include "bindings/vm/keys.h"

typedef enum { FOR_FILE, FOR_HASH, FOR_MEMORY, FOR_DRAFT } Purpose;

typedef struct {
    Raw value;
    uint32_t holder; /* the object in which it was first met; zero for a root or an instance */
    uint32_t entry;  /* in the baseline, or zero */
} SavedObject;

/* Of a draft: a cell, some of a table's places or an entry's changes, as they were written. */
typedef struct {
    uint64_t address, fingerprint;
    size_t record;   /* 1 + where it is among the records, or zero */
    uint32_t number; /* of the object; for changes, of the entry */
    uint32_t first_place : 29;
    bool is_cell : 1, is_changes : 1, has_next : 1;
} Piece;

/* Of a draft: what no fingerprint covers, and so is written last. */
typedef struct {
    uint32_t number;
    size_t head; /* where its kind is among the heads */
} Postponed;

enum { WRITER_MAPS = 128 };

struct Writer {
    lua_State *L;
    SaveState *state;
    Purpose purpose;
    ARRAY(SavedObject) objects;
    Map numbers[WRITER_MAPS]; /* by address: many maps, so that none takes long to grow */
    Map long_strings, codes, paths;
    uint32_t string_count, path_count;
    uint32_t written;       /* how many of the objects */
    uint32_t current;       /* the one whose record is being written, or zero */
    ARRAY(uint32_t) copies; /* objects whose baselines are yet to be written */
    Buffer parts[PART_COUNT];
    uint64_t last_aged, last_age;
    RawArray contents, sorted;
    ARRAY(Key) keys;
    Buffer *why;
    bool must_be_whole, is_refused;

    Pins pins;
    ARRAY(Piece) pieces;
    ARRAY(uint32_t) due_pieces;
    ARRAY(Postponed) postponed;
    uint32_t entries_begun;
    size_t actors_begun;
    int checks;          /* how often all pieces have been checked */
    size_t last_changed; /* how many the last check found changed */
    uint64_t checked_tick;
    bool is_new, is_ready, is_used;
};

static inline bool writer_is_in_memory(const Writer *writer) {
    return writer->purpose == FOR_MEMORY || writer->purpose == FOR_DRAFT;
}

static inline Map *writer_numbers(Writer *writer, Raw value) {
    return &writer->numbers[(value.bits >> 19) % WRITER_MAPS];
}

static inline RawArray *writer_empty_contents(Writer *writer) {
    writer->contents.count = 0;
    return &writer->contents;
}

/* data_writer.c */
bool raw_field_is_saved(lua_State *L, const Component *component, Raw key, Raw value);
uint32_t writer_number(Writer *writer, Raw object);
size_t writer_put_record(Writer *writer, RecordKind kind, uint32_t number, RawList values);
void writer_put_next_object(Writer *writer);
size_t writer_put_changes(Writer *writer, uint32_t entry); /* as a Piece's `record` */
void writer_put_copy(Writer *writer);
void writer_put_postponed(Writer *writer, Postponed postponed);
void writer_put_ranks(Writer *writer);

/* data_save.c */
void writer_number_roots(Writer *writer);
void writer_number_selves(Writer *writer, const Actor *actor);
void writer_finish(Writer *writer, Buffer *out); /* writes all that is left */
void writer_free(Writer *writer);

/* draft.c */
enum { PLACES_PER_PIECE = 2048 };
void draft_add_piece(Writer *writer, Piece piece);
bool draft_put_next_piece(Writer *writer); /* false if none is due */

/* refusal.c */
void writer_refuse(Writer *writer); /* the current object cannot be saved: says where it is */
