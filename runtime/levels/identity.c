#include "levels/identity.h"

#include "base/hash.h"

#include <math.h>
#include <string.h>

static Point written_place(const Placement *placement) {
    return (Point){placement->x, placement->y + placement->lift};
}

/* Rounded, since a place is worked out in more than one way. */
static uint64_t hash_place(Point place) {
    enum { STEPS_IN_A_PIXEL = 16 };
    return hash_integer(hash_integer((uint64_t)llround(place.x * STEPS_IN_A_PIXEL)) +
                        (uint64_t)llround(place.y * STEPS_IN_A_PIXEL));
}

uint64_t key_of_id(const char *id, uint64_t seed) {
    return (hash_bytes(id, strlen(id), seed) & ~KEY_WITHOUT_ID) | KEY_WITHOUT_ID >> 1;
}

PlacementRecords placements_record(const Level *level) {
    Map uses_of_name = {0};
    array_each (placement, &level->placements)
        if (placement_name(placement))
            map_insert(&uses_of_name, map_key(placement_name(placement)))->number++;
    PlacementRecords records = {0};
    array_reserve(&records, level->placements.count);
    array_each (placement, &level->placements) {
        Name name = placement_name(placement);
        bool is_identified = !(placement->key & KEY_WITHOUT_ID) ||
                             (name && map_find(&uses_of_name, map_key(name))->number == 1);
        unsigned flags =
            (is_identified ? RECORD_IDENTIFIED : 0) | (placement->symbol ? RECORD_DRAWN : 0);
        array_push(&records,
                   (PlacementRecord){placement->key, placement->type, placement->source.file,
                                     written_place(placement), flags});
    }
    map_free(&uses_of_name);
    return records;
}

/* ---- Matching ----
 * Each pass sorts today's unmatched placements into queues, and lets each unmatched record take the
 * first of the queue that it belongs in. */

typedef enum { BY_KEY, BY_EXPECTED_PLACE, BY_OTHER_PLACE, BY_ORDER, PASS_COUNT } Pass;

typedef struct {
    PlacementRecords today; /* `today` is set in those that are taken */
    const TileShift *shift;
    Map first_in_queue;
    size_t *next_in_queue; /* 1 + an index, or zero */
    size_t matched;
} Matching;

/* Two that both have one of these, and not the same, are different placements in that pass. */
static bool has_own_identity(const PlacementRecord *record, Pass pass) {
    if (pass == BY_ORDER)
        return record->flags & RECORD_IDENTIFIED || !(record->key & KEY_WITHOUT_ID);
    return pass != BY_KEY && !(record->key & KEY_WITHOUT_ID);
}

static uint64_t queue_of(const PlacementRecord *record, Pass pass, Point place, bool has_identity) {
    uint64_t mark = pass == BY_KEY ? record->key : pass == BY_ORDER ? 0 : hash_place(place);
    return hash_integer(hash_integer(mark) + map_key(record->type) * 2 + has_identity) | 1;
}

static void fill_queues(Matching *matching, Pass pass) {
    map_free(&matching->first_in_queue);
    for (size_t i = matching->today.count; i-- > 0;) {
        const PlacementRecord *record = &matching->today.items[i];
        if (record->today) continue;
        uint64_t queue = queue_of(record, pass, record->place, has_own_identity(record, pass));
        MapSlot *first = map_insert(&matching->first_in_queue, queue);
        matching->next_in_queue[i] = (size_t)first->number;
        first->number = i + 1;
    }
}

static bool may_pair(const PlacementRecord *old, const PlacementRecord *today, Pass pass) {
    if (old->type != today->type) return false;
    if (old->flags & RECORD_UNLOCATED) return true;
    if (pass == BY_KEY) return old->flags & today->flags & RECORD_IDENTIFIED;
    return pass != BY_ORDER || old->file == today->file;
}

static void take_from_queue(Matching *matching, PlacementRecord *record, Pass pass,
                            uint64_t queue) {
    MapSlot *first = map_find(&matching->first_in_queue, queue);
    if (record->today || !first || !first->number) return;
    size_t index = (size_t)first->number - 1;
    if (!may_pair(record, &matching->today.items[index], pass)) return;
    record->today = matching->today.items[index].today = index + 1;
    first->number = matching->next_in_queue[index];
    matching->matched++;
}

/* A character is expected to go with its row, and a place that is given in numbers to stay. */
static bool goes_with_tiles(const PlacementRecord *record, Pass pass) {
    return record->flags & RECORD_DRAWN ? pass == BY_EXPECTED_PLACE : pass == BY_OTHER_PLACE;
}

static bool takes_part(const Matching *matching, const PlacementRecord *record, Pass pass) {
    if (pass == BY_KEY) return true;
    if (pass == BY_ORDER) return !record->is_destroyed && !(record->flags & RECORD_ABSENT);
    if (record->flags & RECORD_UNLOCATED) return false;
    return !goes_with_tiles(record, pass) || !tile_shift_removes(matching->shift, record->place);
}

static void run_pass(Matching *matching, PlacementRecords *records, Pass pass) {
    fill_queues(matching, pass);
    array_each (record, records) {
        if (record->today || !takes_part(matching, record, pass)) continue;
        Point place = record->place;
        if (goes_with_tiles(record, pass)) place = tile_shift_point(matching->shift, place);
        take_from_queue(matching, record, pass, queue_of(record, pass, place, false));
        if (!has_own_identity(record, pass))
            take_from_queue(matching, record, pass, queue_of(record, pass, place, true));
    }
}

void placements_match(PlacementRecords *records, const Level *level, const TileShift *shift) {
    Matching matching = {.today = placements_record(level), .shift = shift};
    matching.next_in_queue = memory_zeroed(matching.today.count, sizeof *matching.next_in_queue);
    for (Pass pass = 0; pass < PASS_COUNT && matching.matched < matching.today.count; pass++)
        run_pass(&matching, records, pass);
    array_each (record, records) {
        if (record->today) continue;
        record->flags |= RECORD_ABSENT;
        if (record->flags & RECORD_DRAWN) record->place = tile_shift_point(shift, record->place);
    }
    array_free(&matching.today);
    map_free(&matching.first_in_queue);
    free(matching.next_in_queue);
}

SpawnMove placement_move(const PlacementRecord *record, const Placement *today,
                         const TileShift *shift) {
    uint64_t place = hash_place(written_place(today));
    if (place == hash_place(tile_shift_point(shift, record->place))) return SPAWN_WENT_WITH_TILES;
    return place == hash_place(record->place) ? SPAWN_STAYED : SPAWN_WAS_MOVED;
}
