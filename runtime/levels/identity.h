/* Which placement of today's level is which of an earlier reading of it, for reloads and saves
 * alike. A placement is known by its id or, failing that, by a name that no other has.
 *
 * Any other is known by its type and its place, where a place goes along with the rows and columns
 * of tiles. Those that are then left over and whose actors still live were moved, and are paired in
 * order with the new ones of their type. So a new one is never taken for one that was destroyed. */
#pragma once
#include "levels/tile_shift.h"

/* Saves hold these numbers. */
enum {
    RECORD_IDENTIFIED = 1 << 0, /* by an id or a name */
    RECORD_DRAWN = 1 << 1,      /* as a character among the tiles */
    RECORD_ABSENT = 1 << 2,     /* from the level, even when it was recorded */
    RECORD_UNLOCATED = 1 << 3,  /* it is from a save of format 1, which has only its key */
    RECORD_ALL_FLAGS = (1 << 4) - 1,
};

/* What is remembered of a placement. */
typedef struct {
    uint64_t key;
    Name type, file;
    Point place; /* as written */
    unsigned flags;
    ActorId actor; /* that it gave, dead or alive; none if it has not spawned */
    bool is_destroyed;
    size_t today; /* 1 + its index in today's level, or zero */
} PlacementRecord;

typedef ARRAY(PlacementRecord) PlacementRecords;

/* The top bit is set in a key that is made from a name or a place, and not from an id. */
#define KEY_WITHOUT_ID (UINT64_C(1) << 63)

uint64_t key_of_id(const char *id, uint64_t seed);

/* One for each placement, in order, without its actor. */
PlacementRecords placements_record(const Level *level);
/* Sets each record's `today`. Those that get none are made absent, and moved with the tiles. */
void placements_match(PlacementRecords *records, const Level *level, const TileShift *shift);

typedef enum {
    SPAWN_WENT_WITH_TILES, /* which may be nowhere */
    SPAWN_STAYED,          /* although the tiles around it moved */
    SPAWN_WAS_MOVED,
} SpawnMove;

SpawnMove placement_move(const PlacementRecord *record, const Placement *today,
                         const TileShift *shift);
