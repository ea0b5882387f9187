#include "physics/crowd/separation.h"

#include "base/hash.h"

#include <math.h>

/* A heap that was spawned on one spot then takes linear time, and still spreads out. */
enum { MOST_NEIGHBOURS = 16 };

/* The share of a push that the one in front feels. With much less, a crowd queues up and does not
 * surround its target; with a half, the pressure would grow with its depth. */
#define LEAST_SHARE 0.42
#define FIRMNESS 3.0

/* It wraps round, so it needs no bounds. Far walkers that share a cell fail the test of distance.
 */
typedef struct {
    double cells_per_pixel;
    uint32_t side; /* a power of two */
} WrappedGrid;

typedef struct {
    int64_t first, count;
} Stretch;

/* The bias makes every coordinate positive, where truncating is rounding down. */
static int64_t line_at(const WrappedGrid *grid, double place) {
    const double bias = 4 * COORDINATE_LIMIT;
    return (int64_t)((place + bias) * grid->cells_per_pixel);
}

static uint32_t cell_of(const WrappedGrid *grid, int64_t column, int64_t row) {
    uint32_t mask = grid->side - 1;
    return ((uint32_t)row & mask) * grid->side + ((uint32_t)column & mask);
}

static Stretch lines_near(const WrappedGrid *grid, double place, double reach) {
    int64_t first = line_at(grid, place - reach);
    int64_t count = line_at(grid, place + reach) - first + 1;
    return (Stretch){first, count < grid->side ? count : grid->side};
}

static WrappedGrid grid_for(const Walkers *walkers) {
    double total_reach = 0;
    array_each (walker, walkers)
        total_reach += walker->reach;
    WrappedGrid grid = {1 / greater(total_reach / (double)walkers->count, 1), 4};
    while ((size_t)grid.side * grid.side < 2 * walkers->count)
        grid.side *= 2;
    return grid;
}

static void sort_into_cells(Separation *separation, const WrappedGrid *grid,
                            const Walkers *walkers) {
    size_t cell_count = (size_t)grid->side * grid->side;
    array_reserve(&separation->cell_starts, cell_count + 1);
    array_reserve(&separation->cells, walkers->count);
    array_reserve(&separation->sorted, walkers->count);
    uint32_t *starts = memset(separation->cell_starts.items, 0, (cell_count + 1) * sizeof *starts);
    for (size_t i = 0; i < walkers->count; i++) {
        Point at = walkers->items[i].at;
        separation->cells.items[i] = cell_of(grid, line_at(grid, at.x), line_at(grid, at.y));
        starts[separation->cells.items[i]]++;
    }
    for (size_t cell = 1; cell <= cell_count; cell++)
        starts[cell] += starts[cell - 1];
    for (size_t i = walkers->count; i-- > 0;) {
        uint32_t place = --starts[separation->cells.items[i]];
        separation->sorted.items[place] = walkers->items[i];
        separation->sorted.items[place].rank = (uint32_t)i;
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
    return share + ((first->rank > second->rank) - share) * rivalry;
}

static inline void push_apart(Walker *first, Walker *second, Point way, double depth) {
    double first_share = share_of_first(first, second, way);
    double softness = (first->softness + second->softness) / 2;
    double firmness = FIRMNESS * depth / (softness * softness);
    feel(first, (Point){-way.x, -way.y}, depth, firmness * first_share);
    feel(second, way, depth, firmness * (1 - first_share));
}

/* Each pair is met once: by the one that reaches further, or else by the earlier. Gives how many of
 * its allowance of neighbours are left. */
static inline int meet_others(Walker *all, uint32_t own, uint32_t from, uint32_t end, int left) {
    Walker *walker = &all[own];
    for (uint32_t i = from; i < end; i++) {
        Walker *other = &all[i];
        if (i <= own ? other->reach >= walker->reach : other->reach > walker->reach) continue;
        Point way = {other->at.x - walker->at.x, other->at.y - walker->at.y};
        double squared = way.x * way.x + way.y * way.y;
        double reach = (walker->reach + other->reach) / 2;
        if (squared >= reach * reach) continue;
        double distance = sqrt(squared);
        way = distance > 0 ? (Point){way.x / distance, way.y / distance}
                           : any_direction((uint64_t)own << 32 | i);
        push_apart(walker, other, way, reach - distance);
        if (other->reach == walker->reach && --left == 0) break;
    }
    return left;
}

static void meet_neighbours(Separation *separation, const WrappedGrid *grid, uint32_t own,
                            bool is_smallest) {
    Walker *all = separation->sorted.items;
    const uint32_t *starts = separation->cell_starts.items;
    Stretch columns = lines_near(grid, all[own].at.x, all[own].reach);
    Stretch rows = lines_near(grid, all[own].at.y, all[own].reach);
    int left = MOST_NEIGHBOURS;
    for (int64_t row = rows.first; row < rows.first + rows.count; row++) {
        /* The cells of a row follow each other, as far as the grid's edge. */
        for (int64_t done = 0, run = 0; done < columns.count && left > 0; done += run) {
            uint32_t cell = cell_of(grid, columns.first + done, row);
            run = grid->side - (cell & (grid->side - 1));
            if (run > columns.count - done) run = columns.count - done;
            uint32_t from = is_smallest && starts[cell] <= own ? own + 1 : starts[cell];
            left = meet_others(all, own, from, starts[cell + run], left);
        }
    }
}

void separation_push(Separation *separation, Walkers *walkers) {
    if (!walkers->count) return;
    WrappedGrid grid = grid_for(walkers);
    sort_into_cells(separation, &grid, walkers);
    double least_reach = INFINITY;
    array_each (walker, walkers)
        least_reach = lesser(least_reach, walker->reach);
    const Walker *sorted = separation->sorted.items;
    for (uint32_t i = 0; i < walkers->count; i++)
        meet_neighbours(separation, &grid, i, sorted[i].reach == least_reach);
    for (size_t i = 0; i < walkers->count; i++)
        walkers->items[sorted[i].rank] = sorted[i];
}

void separation_free(Separation *separation) {
    array_free(&separation->cell_starts);
    array_free(&separation->cells);
    array_free(&separation->sorted);
}
