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

/* Each row goes on into the next, and the last into the first, so it needs no bounds. The search
 * measures in whole notches, which come round again too, but much later. Far walkers that share a
 * cell fail one of the tests of distance. */
typedef struct {
    double notches_per_pixel;
    uint32_t side, cell_count; /* powers of two */
    float least_reach;         /* in notches; who reaches no further finds all in the next cells */
} WrappedGrid;

enum { NOTCHES_PER_CELL = 256 };

static uint32_t cell_of(const WrappedGrid *grid, uint32_t x, uint32_t y) {
    return (y / NOTCHES_PER_CELL * grid->side + x / NOTCHES_PER_CELL) & (grid->cell_count - 1);
}

/* The bias makes every coordinate positive, where truncating is rounding down. */
static uint32_t notch_of(const WrappedGrid *grid, double coordinate) {
    const double bias = 4 * COORDINATE_LIMIT;
    return (uint32_t)(int64_t)((coordinate + bias) * grid->notches_per_pixel);
}

/* With enough to spare for the rounding of both places. */
static float reach_in_notches(double reach, double notches_per_pixel) {
    return (float)(reach * notches_per_pixel + 2);
}

static WrappedGrid grid_for(const Walkers *walkers) {
    double total_reach = 0;
    double least_reach = INFINITY;
    array_each (walker, walkers) {
        total_reach += walker->reach;
        least_reach = lesser(least_reach, walker->reach);
    }
    const double slack = 1.001;
    double scale = NOTCHES_PER_CELL / (greater(total_reach / (double)walkers->count, 1) * slack);
    uint32_t side = 4;
    while ((size_t)side * side < 2 * walkers->count)
        side *= 2;
    return (WrappedGrid){scale, side, side * side, reach_in_notches(least_reach, scale)};
}

static void make_room(Separation *separation, const WrappedGrid *grid, size_t count) {
    array_reserve(&separation->cell_starts, grid->cell_count + 1);
    array_reserve(&separation->spots, count);
    array_reserve(&separation->ranks, count);
    /* These are read and written four at a time. One walker's search may find all the others. */
    array_reserve(&separation->xs, count + FOUR);
    array_reserve(&separation->ys, count + FOUR);
    array_reserve(&separation->reaches, count + FOUR);
    array_reserve(&separation->firsts, count + PAIRS_AT_ONCE + FOUR);
    array_reserve(&separation->seconds, count + PAIRS_AT_ONCE + FOUR);
    for (size_t i = count; i < count + FOUR; i++) {
        separation->xs.items[i] = separation->ys.items[i] = 0;
        separation->reaches.items[i] = 0;
    }
}

static void sort_into_cells(Separation *separation, WrappedGrid grid, const Walkers *walkers) {
    uint32_t *starts = separation->cell_starts.items;
    GridSpot *spots = separation->spots.items;
    memset(starts, 0, (grid.cell_count + 1) * sizeof *starts);
    for (size_t i = 0; i < walkers->count; i++) {
        uint32_t x = notch_of(&grid, walkers->items[i].at.x);
        uint32_t y = notch_of(&grid, walkers->items[i].at.y);
        spots[i] = (GridSpot){x, y, cell_of(&grid, x, y)};
        starts[spots[i].cell]++;
    }
    for (uint32_t cell = 0, total = 0; cell <= grid.cell_count; cell++)
        starts[cell] = total += starts[cell];
    for (size_t i = walkers->count; i-- > 0;) {
        uint32_t place = --starts[spots[i].cell];
        separation->ranks.items[place] = (uint32_t)i;
        separation->xs.items[place] = spots[i].x;
        separation->ys.items[place] = spots[i].y;
        separation->reaches.items[place] =
            reach_in_notches(walkers->items[i].reach, grid.notches_per_pixel);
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

static void push_pairs_apart(const Separation *separation, size_t count, Walkers *walkers) {
    for (size_t i = 0; i < count; i++) {
        uint32_t first_place = separation->firsts.items[i];
        uint32_t second_place = separation->seconds.items[i];
        Walker *first = &walkers->items[separation->ranks.items[first_place]];
        Walker *second = &walkers->items[separation->ranks.items[second_place]];
        Point way = {second->at.x - first->at.x, second->at.y - first->at.y};
        double distance = sqrt(way.x * way.x + way.y * way.y);
        double scale = 1 / distance;
        way = distance > 0 ? (Point){way.x * scale, way.y * scale}
                           : any_direction((uint64_t)first_place << 32 | second_place);
        push_apart(first, second, way, greater((first->reach + second->reach) / 2 - distance, 0));
    }
}

/* ---- The search ---- */

/* For each `mask_bits`, the lanes that are set, and how many they are. */
static const Bits LANES_SET[] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                 {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                 {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
static const uint8_t COUNT_SET[] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

/* A copy of what the search reads, so that it can stay in registers. Each pair is found once: by
 * the one that reaches further, or else by the earlier. */
typedef struct {
    WrappedGrid grid;
    const uint32_t *starts, *xs, *ys;
    const float *reaches;
    uint32_t *firsts, *seconds;
    size_t pair_count;
} Search;

typedef struct {
    uint32_t place, x, y;
    float reach;
    bool looks_ahead; /* as those may who reach least, who are often all of them */
    int left;         /* of its allowance of neighbours who reach as far */
} Searcher;

static ALWAYS_INLINE Floats offsets_from(uint32_t origin, const uint32_t *notches) {
    Bits four;
    memcpy(&four, notches, sizeof four);
    return floats_of((Ints)(four - origin));
}

static ALWAYS_INLINE void add_pairs(Search *search, uint32_t own, uint32_t from, unsigned lanes) {
    Bits firsts = {own, own, own, own};
    Bits seconds = LANES_SET[lanes] + from;
    memcpy(search->firsts + search->pair_count, &firsts, sizeof firsts);
    memcpy(search->seconds + search->pair_count, &seconds, sizeof seconds);
    search->pair_count += COUNT_SET[lanes];
}

/* Who is near cannot be foreseen, so nothing branches on it. */
static ALWAYS_INLINE void search_places(Search *search, Searcher *own, uint32_t from,
                                        uint32_t end) {
    do {
        Ints others = (Ints){0, 1, 2, 3} + (int32_t)from;
        Floats reaches = *(const Floats *)&search->reaches[from];
        Floats dx = offsets_from(own->x, search->xs + from);
        Floats dy = offsets_from(own->y, search->ys + from);
        Floats reach = floats_all(own->reach);
        if (!own->looks_ahead) reach = (reaches + reach) * 0.5F;
        Ints is_near = (dx * dx + dy * dy < reach * reach) & (others < (int32_t)end);
        Ints is_equal = is_near & (reaches == own->reach);
        if (!own->looks_ahead) is_equal &= others > (int32_t)own->place;
        Ints is_found = own->looks_ahead ? is_equal : is_equal | (is_near & (reaches < own->reach));
        add_pairs(search, own->place, from, mask_bits(is_found));
        own->left -= COUNT_SET[mask_bits(is_equal)];
        from += FOUR;
    } while (from < end && own->left > 0);
}

/* In `count` cells that follow each other, from the place `earliest` unless that is zero. */
static ALWAYS_INLINE void search_cells(Search *search, Searcher *own, uint32_t cell, uint32_t count,
                                       uint32_t earliest) {
    uint32_t cell_count = search->grid.cell_count;
    cell &= cell_count - 1;
    uint32_t from = earliest ? earliest : search->starts[cell];
    uint32_t end = cell + count;
    if (end > cell_count) {
        search_places(search, own, from, search->starts[cell_count]);
        from = 0;
        end -= cell_count;
    }
    if (own->left > 0) search_places(search, own, from, search->starts[end]);
}

static ALWAYS_INLINE void look_ahead(Search *search, Searcher own, uint32_t cell) {
    own.looks_ahead = true;
    own.reach = search->grid.least_reach;
    search_cells(search, &own, cell, 2, own.place + 1);
    search_cells(search, &own, cell + search->grid.side - 1, 3, 0);
}

static ALWAYS_INLINE void look_around(Search *search, Searcher own, uint32_t cell) {
    uint32_t side = search->grid.side;
    uint32_t span = (uint32_t)ceilf(own.reach / NOTCHES_PER_CELL);
    if (2 * span >= side) {
        search_cells(search, &own, 0, search->grid.cell_count, 0);
        return;
    }
    for (uint32_t row = 0; row <= 2 * span; row++)
        search_cells(search, &own, cell + (row - span) * side - span, 2 * span + 1, 0);
}

/* From one place on, until there are enough for now. Returns their count, and moves `next` on. */
static __attribute__((noinline)) size_t find_pairs(const Separation *separation, WrappedGrid grid,
                                                   uint32_t *next) {
    Search search = {grid,
                     separation->cell_starts.items,
                     separation->xs.items,
                     separation->ys.items,
                     separation->reaches.items,
                     separation->firsts.items,
                     separation->seconds.items};
    uint32_t end = search.starts[grid.cell_count];
    uint32_t place = *next;
    for (; place < end && search.pair_count < PAIRS_AT_ONCE; place++) {
        Searcher own = {place, search.xs[place], search.ys[place], search.reaches[place],
                        .left = MOST_NEIGHBOURS};
        if (own.reach > grid.least_reach)
            look_around(&search, own, cell_of(&grid, own.x, own.y));
        else
            look_ahead(&search, own, cell_of(&grid, own.x, own.y));
    }
    *next = place;
    return search.pair_count;
}

void separation_push(Separation *separation, Walkers *walkers) {
    if (!walkers->count) return;
    WrappedGrid grid = grid_for(walkers);
    make_room(separation, &grid, walkers->count);
    sort_into_cells(separation, grid, walkers);
    for (uint32_t next = 0; next < walkers->count;)
        push_pairs_apart(separation, find_pairs(separation, grid, &next), walkers);
}

void separation_free(Separation *separation) {
    array_free(&separation->cell_starts);
    array_free(&separation->spots);
    array_free(&separation->ranks);
    array_free(&separation->xs);
    array_free(&separation->ys);
    array_free(&separation->reaches);
    array_free(&separation->firsts);
    array_free(&separation->seconds);
}
