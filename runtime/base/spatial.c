#include "base/spatial.h"

#include <math.h>

enum { SMALLEST_CELL = 32, LEVEL_SHIFT = 2, ROOMY_BUCKETS = 4096 };

typedef struct {
    int64_t column, row;
} Cell;

static int level_of(const SpatialEntry *entry) {
    float extent = (float)greater(entry->right - entry->left, entry->bottom - entry->top);
    int level = 0;
    for (float size = SMALLEST_CELL; extent > size && level < SPATIAL_LEVELS - 1;
         size *= 1 << LEVEL_SHIFT)
        level++;
    return level;
}

/* The bias makes every coordinate positive, where truncating is rounding down. */
static Cell cell_at(double x, double y, int level) {
    const double bias = 0x1p36;
    int shift = __builtin_ctz(SMALLEST_CELL) + level * LEVEL_SHIFT;
    return (Cell){(int64_t)(clamp(x, -bias, bias) + bias) >> shift,
                  (int64_t)(clamp(y, -bias, bias) + bias) >> shift};
}

static bool same_cell(Cell a, Cell b) {
    return (a.column == b.column) & (a.row == b.row);
}

/* The cells of a row have neighbouring buckets, which a query reads together. */
static SpatialEntry **bucket_of(const SpatialLevel *grid, Cell cell) {
    uint64_t row_start = ((uint64_t)cell.row * 0x9e3779b97f4a7c15U) >> 32;
    return &grid->buckets[(row_start + (uint64_t)cell.column) & (grid->bucket_count - 1)];
}

static void link_entry(SpatialLevel *grid, SpatialEntry *entry, int level) {
    entry->link = bucket_of(grid, cell_at(entry->left, entry->top, level));
    entry->next = *entry->link;
    if (entry->next) entry->next->link = &entry->next;
    *entry->link = entry;
}

static void grow(SpatialLevel *grid, int level) {
    SpatialLevel old = *grid;
    grid->bucket_count = old.bucket_count ? old.bucket_count * 2 : 64;
    grid->buckets = memory_zeroed(grid->bucket_count, sizeof *grid->buckets);
    for (size_t i = 0; i < old.bucket_count; i++) {
        for (SpatialEntry *entry = old.buckets[i], *next; entry; entry = next) {
            next = entry->next;
            link_entry(grid, entry, level);
        }
    }
    free(old.buckets);
}

void spatial_remove(Spatial *index, SpatialEntry *entry) {
    if (!entry->link) return;
    *entry->link = entry->next;
    if (entry->next) entry->next->link = entry->link;
    entry->link = NULL;
    index->count--;
    int level = level_of(entry);
    SpatialLevel *grid = &index->levels[level];
    if (--grid->count > 0) return;
    grid->widest = grid->tallest = 0;
    index->used_levels &= ~(1U << level);
}

/* Wider than any error of rounding to a float. */
static float outward(double edge, double direction) {
    return (float)(edge + direction * fabs(edge) * 0x1p-23);
}

void spatial_place(Spatial *index, SpatialEntry *entry, Box box) {
    SpatialEntry placed = {entry->next,          entry->link,           outward(box.left, -1),
                           outward(box.top, -1), outward(box.right, 1), outward(box.bottom, 1)};
    int level = level_of(&placed);
    SpatialLevel *grid = &index->levels[level];
    bool stays =
        entry->link && level == level_of(entry) &&
        same_cell(cell_at(placed.left, placed.top, level), cell_at(entry->left, entry->top, level));
    if (!stays) spatial_remove(index, entry);
    *entry = placed;
    grid->widest = (float)greater(grid->widest, outward((double)placed.right - placed.left, 1));
    grid->tallest = (float)greater(grid->tallest, outward((double)placed.bottom - placed.top, 1));
    if (stays) return;
    /* Most queries of a small index find nothing, and an empty bucket tells that soonest. */
    size_t buckets_each = grid->bucket_count < ROOMY_BUCKETS ? 16 : 1;
    if (grid->count * buckets_each >= grid->bucket_count) grow(grid, level);
    link_entry(grid, entry, level);
    grid->count++;
    index->count++;
    index->used_levels |= 1U << level;
}

static bool touches(const SpatialEntry *entry, Box box) {
    return (entry->left <= box.right) & (entry->right >= box.left) & (entry->top <= box.bottom) &
           (entry->bottom >= box.top);
}

static void scan_level(const SpatialLevel *grid, Box box, SpatialEntries *found) {
    for (size_t i = 0; i < grid->bucket_count; i++)
        for (SpatialEntry *entry = grid->buckets[i]; entry; entry = entry->next)
            if (touches(entry, box)) array_push(found, entry);
}

/* In a crowd, whether the next entry counts cannot be foreseen, so nothing branches on it. Cells
 * can share a bucket, so an entry counts only in its own. */
static inline void gather(SpatialEntry *entry, Cell cell, int level, Box box,
                          SpatialEntries *found) {
    for (; entry; entry = entry->next) {
        array_reserve(found, found->count + 1);
        found->items[found->count] = entry;
        bool is_own = same_cell(cell, cell_at(entry->left, entry->top, level));
        found->count += touches(entry, box) & is_own;
    }
}

static bool corners_are_empty(const SpatialLevel *grid, Cell first, Cell last) {
    return !((uintptr_t)*bucket_of(grid, first) | (uintptr_t)*bucket_of(grid, last) |
             (uintptr_t)*bucket_of(grid, (Cell){first.column, last.row}) |
             (uintptr_t)*bucket_of(grid, (Cell){last.column, first.row}));
}

static void query_level(const SpatialLevel *grid, int level, Box box, SpatialEntries *found) {
    Cell first = cell_at(box.left - grid->widest, box.top - grid->tallest, level);
    Cell last = cell_at(box.right, box.bottom, level);
    /* Most queries are small and find nothing. The processor cannot foresee how loops over one or
     * two cells will end, so this has none. */
    bool is_small = ((last.column - first.column) | (last.row - first.row)) <= 1;
    if (is_small && corners_are_empty(grid, first, last)) return;
    double cells = (double)(last.column - first.column + 1) * (double)(last.row - first.row + 1);
    if (cells > (double)grid->bucket_count) {
        scan_level(grid, box, found);
        return;
    }
    for (Cell cell = first; cell.row <= last.row; cell.row++) {
        for (cell.column = first.column; cell.column <= last.column; cell.column++) {
            gather(*bucket_of(grid, cell), cell, level, box, found);
        }
    }
}

void spatial_query(const Spatial *index, Box box, SpatialEntries *found) {
    for (uint32_t levels = index->used_levels; levels; levels &= levels - 1) {
        int level = __builtin_ctz(levels);
        query_level(&index->levels[level], level, box, found);
    }
}

void spatial_free(Spatial *index) {
    for (int level = 0; level < SPATIAL_LEVELS; level++)
        free(index->levels[level].buckets);
    *index = (Spatial){0};
}
