#include "base/spatial.h"

#include <math.h>

enum { SMALLEST_CELL = 32, LEVEL_SHIFT = 2, FIRST_BUCKET_BITS = 6, ROOMY_BUCKETS = 8192 };
enum { LEFT, TOP, RIGHT, BOTTOM };

/* With room to spare, so that a small query has only two cells each way to look in. */
static inline float largest_extent(int level) {
    return SMALLEST_CELL * 0.75F * (float)(1 << level * LEVEL_SHIFT);
}

static inline int level_of(float extent) {
    int level = 0;
    while (extent > largest_extent(level) && level < SPATIAL_LEVELS - 1)
        level++;
    return level;
}

/* The column or row of each edge. Those beyond the world's end share its last. */
static inline Ints cells_at(Floats edges, int level) {
    const float farthest = 0x1p30F;
    edges = floats_lesser(floats_greater(edges, floats_all(-farthest)), floats_all(farthest));
    return floats_truncated(edges) >> (__builtin_ctz(SMALLEST_CELL) + level * LEVEL_SHIFT);
}

/* The cells of a row have neighbouring buckets. Each row starts the golden ratio of the way round
 * from the last, so two that are N apart start more than a third of the way, divided by N, apart.
 */
static inline uint32_t bucket_of(const SpatialLevel *grid, int column, int row) {
    uint32_t row_start = ((uint64_t)row * 0x9e3779b97f4a7c15U) >> (64 - grid->bucket_bits);
    return (row_start + (uint32_t)column) & (grid->bucket_count - 1);
}

static bool cells_may_share_buckets(const SpatialLevel *grid, int64_t columns, int64_t rows) {
    return 3 * (columns + 1) * rows > grid->bucket_count;
}

/* ---- Blocks ---- */

static inline Floats lane_edges(const SpatialBlock *block, uint32_t lane) {
    return (Floats){block->left[lane], block->top[lane], block->right[lane], block->bottom[lane]};
}

static inline void set_edges(SpatialLevel *grid, uint32_t place, Floats edges) {
    SpatialBlock *block = &grid->blocks.items[place / FOUR];
    block->left[place % FOUR] = edges[LEFT];
    block->top[place % FOUR] = edges[TOP];
    block->right[place % FOUR] = edges[RIGHT];
    block->bottom[place % FOUR] = edges[BOTTOM];
}

static void fill_lane(SpatialLevel *grid, uint32_t place, SpatialEntry *entry, Floats edges) {
    grid->blocks.items[place / FOUR].entries[place % FOUR] = entry;
    entry->place = place;
    set_edges(grid, place, edges);
}

static uint32_t take_block(SpatialLevel *grid) {
    uint32_t spare = grid->spare_block;
    if (spare) {
        grid->spare_block = grid->blocks.items[spare].next;
        return spare;
    }
    array_push(&grid->blocks, (SpatialBlock){.left = floats_all(NAN)});
    return (uint32_t)grid->blocks.count - 1;
}

static void join_bucket(SpatialLevel *grid, SpatialEntry *entry, Floats edges) {
    Ints cells = cells_at(edges, entry->level);
    entry->bucket = bucket_of(grid, cells[LEFT], cells[TOP]);
    uint32_t *first = &grid->buckets[entry->bucket];
    if (grid->blocks.items[*first].count % FOUR == 0) {
        uint32_t block = take_block(grid);
        grid->blocks.items[block].next = *first;
        *first = block;
    }
    fill_lane(grid, *first * FOUR + grid->blocks.items[*first].count++, entry, edges);
}

/* The bucket's newest takes its place. */
static void leave_bucket(SpatialLevel *grid, SpatialEntry *entry) {
    uint32_t first = grid->buckets[entry->bucket];
    SpatialBlock *block = &grid->blocks.items[first];
    uint32_t last = --block->count;
    fill_lane(grid, entry->place, block->entries[last], lane_edges(block, last));
    block->left[last] = NAN;
    entry->place = 0;
    if (block->count) return;
    grid->buckets[entry->bucket] = block->next;
    block->next = grid->spare_block;
    grid->spare_block = first;
}

/* A small index has many buckets, for speed, and a large one few, so that its blocks are fuller. */
static bool is_cramped(const SpatialLevel *grid) {
    return grid->bucket_count < ROOMY_BUCKETS ? grid->count * 4 >= grid->bucket_count
                                              : grid->count / 2 >= grid->bucket_count;
}

static void grow(SpatialLevel *grid) {
    SpatialLevel old = *grid;
    *grid = (SpatialLevel){.largest = old.largest, .count = old.count};
    grid->bucket_bits = old.buckets ? old.bucket_bits + 1 : FIRST_BUCKET_BITS;
    grid->bucket_count = 1U << grid->bucket_bits;
    grid->buckets = memory_zeroed(grid->bucket_count, sizeof *grid->buckets);
    take_block(grid);
    array_each (block, &old.blocks)
        for (uint32_t lane = 0; lane < block->count; lane++)
            join_bucket(grid, block->entries[lane], lane_edges(block, lane));
    free(old.buckets);
    array_free(&old.blocks);
}

/* ---- Entries ---- */

void spatial_remove(Spatial *index, SpatialEntry *entry) {
    if (!spatial_holds(entry)) return;
    SpatialLevel *grid = &index->levels[entry->level];
    leave_bucket(grid, entry);
    index->count--;
    if (--grid->count > 0) return;
    grid->largest = floats_all(0);
    index->used_levels &= ~(1U << entry->level);
}

/* Wider than any error of rounding to a float. */
static inline double outward(double edge, double direction) {
    return edge + direction * fabs(edge) * 0x1p-23;
}

static inline Floats size_of(Floats edges) { /* as `largest` has it, and never too small */
    return ((Floats){edges[RIGHT], edges[BOTTOM], edges[RIGHT], edges[BOTTOM]} - edges) *
           (1 + 0x1p-22F);
}

static __attribute__((noinline)) void place_anew(Spatial *index, SpatialEntry *entry, Floats edges,
                                                 int level) {
    spatial_remove(index, entry);
    SpatialLevel *grid = &index->levels[level];
    grid->largest = floats_greater(size_of(edges), grid->largest);
    if (is_cramped(grid)) grow(grid);
    entry->level = level;
    join_bucket(grid, entry, edges);
    grid->count++;
    index->count++;
    index->used_levels |= 1U << level;
}

static inline float longer_side(Floats size) {
    return size[LEFT] > size[TOP] ? size[LEFT] : size[TOP];
}

float spatial_slack(Floats edges) {
    float extent = longer_side(size_of(edges));
    return largest_extent(level_of(extent)) - extent;
}

void spatial_place_edges(Spatial *index, SpatialEntry *entry, Floats edges) {
    Floats size = size_of(edges);
    int level = level_of(longer_side(size));
    SpatialLevel *grid = &index->levels[level];
    Ints cells = cells_at(edges, level);
    bool stays = spatial_holds(entry) && entry->level == level &&
                 size[LEFT] <= grid->largest[LEFT] && size[TOP] <= grid->largest[TOP] &&
                 entry->bucket == bucket_of(grid, cells[LEFT], cells[TOP]);
    if (stays)
        set_edges(grid, entry->place, edges);
    else
        place_anew(index, entry, edges, level);
}

Box spatial_box(const Spatial *index, const SpatialEntry *entry) {
    const SpatialBlock *block = &index->levels[entry->level].blocks.items[entry->place / FOUR];
    Floats edges = lane_edges(block, entry->place % FOUR);
    return (Box){outward(edges[LEFT], -1), outward(edges[TOP], -1), outward(edges[RIGHT], 1),
                 outward(edges[BOTTOM], 1)};
}

/* ---- Queries ---- */

static inline Ints lanes_that_touch(const SpatialBlock *block, Floats edges) {
    return (block->left <= edges[RIGHT]) & (block->right >= edges[LEFT]) &
           (block->top <= edges[BOTTOM]) & (block->bottom >= edges[TOP]);
}

/* The processor cannot foresee which entries touch, or how many a bucket has. So four buckets are
 * tested side by side, and empty ones like any other. */
static ALWAYS_INLINE void gather(const SpatialLevel *grid, const uint32_t buckets[FOUR],
                                 Floats edges, SpatialEntries *found) {
    uint32_t chains[FOUR];
#pragma GCC unroll 4
    for (int i = 0; i < FOUR; i++)
        chains[i] = grid->buckets[buckets[i]];
    do {
        const SpatialBlock *blocks[FOUR];
        unsigned lanes = 0;
#pragma GCC unroll 4
        for (int i = 0; i < FOUR; i++) {
            blocks[i] = &grid->blocks.items[chains[i]];
            lanes |= mask_bits(lanes_that_touch(blocks[i], edges)) << i * FOUR;
            chains[i] = blocks[i]->next;
        }
        for (; lanes; lanes &= lanes - 1) {
            unsigned lane = __builtin_ctz(lanes);
            array_push(found, blocks[lane / FOUR]->entries[lane % FOUR]);
        }
    } while (chains[0] | chains[1] | chains[2] | chains[3]);
}

static ALWAYS_INLINE void gather_square(const SpatialLevel *grid, int column, int row, Floats edges,
                                        SpatialEntries *found) {
    uint32_t upper = bucket_of(grid, column, row);
    uint32_t lower = bucket_of(grid, column, row + 1);
    uint32_t mask = grid->bucket_count - 1;
    gather(grid, (uint32_t[]){upper, (upper + 1) & mask, lower, (lower + 1) & mask}, edges, found);
}

/* A square may reach one cell past the last. */
static __attribute__((noinline)) void gather_widely(const SpatialLevel *grid, Ints cells,
                                                    Floats edges, SpatialEntries *found) {
    if (cells_may_share_buckets(grid, cells[RIGHT] - cells[LEFT] + 2,
                                cells[BOTTOM] - cells[TOP] + 2)) {
        for (uint32_t i = 0; i < grid->bucket_count; i += FOUR)
            gather(grid, (uint32_t[]){i, i + 1, i + 2, i + 3}, edges, found);
        return;
    }
    for (int row = cells[TOP]; row <= cells[BOTTOM]; row += 2)
        for (int column = cells[LEFT]; column <= cells[RIGHT]; column += 2)
            gather_square(grid, column, row, edges, found);
}

void spatial_query_edges(const Spatial *index, Floats edges, SpatialEntries *found) {
    for (uint32_t levels = index->used_levels; levels; levels &= levels - 1) {
        int level = __builtin_ctz(levels);
        const SpatialLevel *grid = &index->levels[level];
        Ints cells = cells_at(edges - grid->largest, level);
        if ((uint32_t)((cells[RIGHT] - cells[LEFT]) | (cells[BOTTOM] - cells[TOP])) <= 1)
            gather_square(grid, cells[LEFT], cells[TOP], edges, found);
        else
            gather_widely(grid, cells, edges, found);
    }
}

void spatial_free(Spatial *index) {
    for (int level = 0; level < SPATIAL_LEVELS; level++) {
        free(index->levels[level].buckets);
        array_free(&index->levels[level].blocks);
    }
    *index = (Spatial){0};
}
