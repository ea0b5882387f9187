#include "physics/crowd/separation.h"

#include "base/floats.h"
#include "base/hash.h"

#include <math.h>

/* A heap that was spawned on one spot then takes linear time, and still spreads out. */
enum { MOST_NEIGHBOURS = 16 };
enum { PAIRS_AT_ONCE = 512 };

/* The share of a push that the one in front feels. With much less, a crowd queues up and does not
 * surround its target; with a half, the pressure would grow with its depth. */
#define LEAST_SHARE 0.42
#define FIRMNESS 3.0

/* Each row goes on into the next, and the last into the first, so it needs no bounds. Far walkers
 * that share a cell fail the test of distance. */
typedef struct {
    double cells_per_pixel;
    uint32_t side, cell_count; /* powers of two */
    float least_reach;         /* which is less than a cell */
} WrappedGrid;

/* The bias makes every coordinate positive, where truncating is rounding down. */
static uint32_t cell_at(const WrappedGrid *grid, Point at) {
    const double bias = 4 * COORDINATE_LIMIT;
    int64_t column = (int64_t)((at.x + bias) * grid->cells_per_pixel);
    int64_t row = (int64_t)((at.y + bias) * grid->cells_per_pixel);
    return ((uint32_t)row * grid->side + (uint32_t)column) & (grid->cell_count - 1);
}

static WrappedGrid grid_for(const Walkers *walkers) {
    double total_reach = 0;
    double least_reach = INFINITY;
    array_each (walker, walkers) {
        total_reach += walker->reach;
        least_reach = lesser(least_reach, walker->reach);
    }
    const double slack = 1.001;
    double cell_size = greater(total_reach / (double)walkers->count, 1) * slack;
    uint32_t side = 4;
    while ((size_t)side * side < 2 * walkers->count)
        side *= 2;
    return (WrappedGrid){1 / cell_size, side, side * side, (float)least_reach};
}

static void sort_into_cells(Separation *separation, const WrappedGrid *grid,
                            const Walkers *walkers) {
    size_t cell_count = grid->cell_count;
    array_reserve(&separation->cell_starts, cell_count + 1);
    array_reserve(&separation->cells, walkers->count);
    array_reserve(&separation->ranks, walkers->count);
    /* They are read four at a time. */
    array_reserve(&separation->xs, walkers->count + FOUR);
    array_reserve(&separation->ys, walkers->count + FOUR);
    array_reserve(&separation->reaches, walkers->count + FOUR);
    for (size_t i = walkers->count; i < walkers->count + FOUR; i++)
        separation->xs.items[i] = separation->ys.items[i] = separation->reaches.items[i] = 0;
    uint32_t *starts = memset(separation->cell_starts.items, 0, (cell_count + 1) * sizeof *starts);
    for (size_t i = 0; i < walkers->count; i++) {
        separation->cells.items[i] = cell_at(grid, walkers->items[i].at);
        starts[separation->cells.items[i]]++;
    }
    for (uint32_t cell = 0, total = 0; cell <= cell_count; cell++)
        starts[cell] = total += starts[cell];
    for (size_t i = walkers->count; i-- > 0;) {
        uint32_t place = --starts[separation->cells.items[i]];
        separation->ranks.items[place] = (uint32_t)i;
        separation->xs.items[place] = walkers->items[i].at.x;
        separation->ys.items[place] = walkers->items[i].at.y;
        separation->reaches.items[place] = (float)walkers->items[i].reach;
    }
}

static Point any_direction(uint64_t seed) {
    uint64_t bits = hash_integer(seed);
    Point way = {(double)(bits & 0xff) - 127.5, (double)(bits >> 8 & 0xff) - 127.5};
    double length = sqrt(way.x * way.x + way.y * way.y);
    return (Point){way.x / length, way.y / length};
}

static inline void feel(Walker *walker, Point away, double depth, double firmness) {
    walker->push.x += away.x * depth * firmness;
    walker->push.y += away.y * depth * firmness;
    walker->firmness += 2 * firmness; /* the push grows as the square of the depth */
}

/* How much of their push the first feels. `way` is from it to the second, and 1 long. */
static inline double share_of_first(const Walker *first, const Walker *second, Point way) {
    if (first->stands != second->stands) return second->stands;
    double lead = (first->heading.x + second->heading.x) * way.x +
                  (first->heading.y + second->heading.y) * way.y;
    double share = clamp((1 + lead) / 2, LEAST_SHARE, 1 - LEAST_SHARE);
    if (first->insistence + second->insistence == 0) return share;
    double behind = second->insistence - first->insistence;
    share += ((behind > 0) - share) * fabs(behind);
    double rivalry = lesser(first->insistence, second->insistence);
    return share + ((first > second) - share) * rivalry;
}

static inline void push_apart(Walker *first, Walker *second, Point way, double depth) {
    double first_share = share_of_first(first, second, way);
    double softness = (first->softness + second->softness) / 2;
    double firmness = FIRMNESS * depth / (softness * softness);
    feel(first, (Point){-way.x, -way.y}, depth, firmness * first_share);
    feel(second, way, depth, firmness * (1 - first_share));
}

static void push_pairs_apart(Separation *separation, Walkers *walkers) {
    array_each (pair, &separation->pairs) {
        Walker *first = &walkers->items[separation->ranks.items[pair->first]];
        Walker *second = &walkers->items[separation->ranks.items[pair->second]];
        Point way = {second->at.x - first->at.x, second->at.y - first->at.y};
        double distance = sqrt(way.x * way.x + way.y * way.y);
        double scale = 1 / distance;
        way = distance > 0 ? (Point){way.x * scale, way.y * scale}
                           : any_direction((uint64_t)pair->first << 32 | pair->second);
        push_apart(first, second, way, greater((first->reach + second->reach) / 2 - distance, 0));
    }
    separation->pairs.count = 0;
}

static inline Floats offsets_from(double origin, const double *places) {
    typedef double Doubles __attribute__((vector_size(FOUR * sizeof(double))));
    Doubles four;
    memcpy(&four, places, sizeof four);
    return __builtin_convertvector(four - origin, Floats);
}

/* One walker's search. Each pair is found once: by the one that reaches further, or else by the
 * earlier. Those that reach least, who are often all of them, need only look ahead. */
typedef struct {
    uint32_t own;
    bool looks_ahead;
    int left; /* of its allowance of neighbours who reach as far */
} Search;

/* Who is near cannot be foreseen, so nothing branches on it. */
static ALWAYS_INLINE void search_places(Separation *separation, Search *search, uint32_t from,
                                        uint32_t end) {
    const double *xs = separation->xs.items;
    const double *ys = separation->ys.items;
    uint32_t own = search->own;
    float own_reach = separation->reaches.items[own];
    do {
        Ints others = (Ints){0, 1, 2, 3} + (int32_t)from;
        Floats reaches = *(const Floats *)&separation->reaches.items[from];
        Floats dx = offsets_from(xs[own], xs + from);
        Floats dy = offsets_from(ys[own], ys + from);
        Floats reach = (reaches + own_reach) * 0.5F;
        Ints is_near = (dx * dx + dy * dy < reach * reach) & (others < (int32_t)end);
        Ints is_equal = is_near & (reaches == own_reach);
        if (!search->looks_ahead) is_equal &= others > (int32_t)own;
        Ints is_found =
            search->looks_ahead ? is_equal : is_equal | (is_near & (reaches < own_reach));
        size_t count = separation->pairs.count;
        array_reserve(&separation->pairs, count + FOUR);
        WalkerPair *pairs = separation->pairs.items + count;
        uint32_t found = 0;
#pragma GCC unroll 4
        for (int lane = 0; lane < FOUR; lane++) {
            pairs[found] = (WalkerPair){own, from + lane};
            found -= is_found[lane];
            search->left += is_equal[lane];
        }
        separation->pairs.count = count + found;
        from += FOUR;
    } while (from < end && search->left > 0);
}

/* In `count` cells that follow each other, from the place `earliest` unless that is zero. */
static ALWAYS_INLINE void search_cells(Separation *separation, const WrappedGrid *grid,
                                       Search *search, uint32_t cell, uint32_t count,
                                       uint32_t earliest) {
    const uint32_t *starts = separation->cell_starts.items;
    cell &= grid->cell_count - 1;
    uint32_t from = earliest ? earliest : starts[cell];
    uint32_t end = cell + count;
    if (end > grid->cell_count) {
        search_places(separation, search, from, starts[grid->cell_count]);
        from = 0;
        end -= grid->cell_count;
    }
    if (search->left > 0) search_places(separation, search, from, starts[end]);
}

static void look_ahead(Separation *separation, const WrappedGrid *grid, uint32_t own,
                       uint32_t cell) {
    Search search = {own, true, MOST_NEIGHBOURS};
    search_cells(separation, grid, &search, cell, 2, own + 1);
    search_cells(separation, grid, &search, cell + grid->side - 1, 3, 0);
}

static void look_around(Separation *separation, const WrappedGrid *grid, uint32_t own,
                        uint32_t cell) {
    Search search = {own, false, MOST_NEIGHBOURS};
    double cells_away = ceil(separation->reaches.items[own] * grid->cells_per_pixel);
    if (2 * cells_away >= grid->side) {
        search_cells(separation, grid, &search, 0, grid->cell_count, 0);
        return;
    }
    uint32_t span = (uint32_t)cells_away;
    for (uint32_t row = 0; row <= 2 * span; row++)
        search_cells(separation, grid, &search, cell + (row - span) * grid->side - span,
                     2 * span + 1, 0);
}

void separation_push(Separation *separation, Walkers *walkers) {
    if (!walkers->count) return;
    WrappedGrid grid = grid_for(walkers);
    sort_into_cells(separation, &grid, walkers);
    for (uint32_t i = 0; i < walkers->count; i++) {
        uint32_t cell = separation->cells.items[separation->ranks.items[i]];
        if (separation->reaches.items[i] == grid.least_reach)
            look_ahead(separation, &grid, i, cell);
        else
            look_around(separation, &grid, i, cell);
        if (separation->pairs.count >= PAIRS_AT_ONCE) push_pairs_apart(separation, walkers);
    }
    push_pairs_apart(separation, walkers);
}

void separation_free(Separation *separation) {
    array_free(&separation->cell_starts);
    array_free(&separation->cells);
    array_free(&separation->ranks);
    array_free(&separation->xs);
    array_free(&separation->ys);
    array_free(&separation->reaches);
    array_free(&separation->pairs);
}
