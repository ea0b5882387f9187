#include "physics/path/path.h"

#include "base/heap.h"
#include "physics/internal.h"
#include "physics/path/regions.h"

#include <math.h>

/* A search that goes on for long gives a share of its time to a region, in case there is no way. */
enum { PLACES_BETWEEN_GROWTHS = 256, PLACES_IN_A_GROWTH = 32 };

/* What the search knows of a place. */
typedef struct {
    float cost;
    uint32_t previous;
    bool closed;
} Visit;

typedef struct {
    float estimate, cost;
    uint32_t place;
} Candidate;

struct PathSearch {
    Graph graph;
    Regions regions;
    ARRAY(Visit) visits;   /* by place */
    ARRAY(Candidate) open; /* a heap */
    /* Those that are as good as the last one taken. None is better, so they need no heap. */
    ARRAY(Candidate) equals;
    float best_estimate;
    Path turns, path;
    uint32_t start, goal;
    Point cells_per_pixel;
};

void path_search_free(PathSearch *search) {
    if (!search) return;
    graph_free(&search->graph);
    regions_free(&search->regions);
    array_free(&search->visits);
    array_free(&search->open);
    array_free(&search->equals);
    array_free(&search->turns);
    array_free(&search->path);
    free(search);
}

/* Among equals, the one that has come further is nearer to the goal. */
static bool comes_before(const void *first, const void *second, const void *context) {
    (void)context;
    const Candidate *a = first, *b = second;
    return a->estimate < b->estimate || (a->estimate == b->estimate && a->cost > b->cost);
}

static void fill_hole(PathSearch *search, size_t hole, Candidate candidate) {
    HeapOrder order = {sizeof candidate, comes_before};
    heap_fill(search->open.items, search->open.count, hole, &candidate, order);
}

static void add_candidate(PathSearch *search, Candidate candidate) {
    if (candidate.estimate <= search->best_estimate) {
        array_push(&search->equals, candidate);
        return;
    }
    array_push(&search->open, candidate);
    fill_hole(search, search->open.count - 1, candidate);
}

static Candidate take_best_candidate(PathSearch *search) {
    if (search->equals.count) return array_pop(&search->equals);
    Candidate best = search->open.items[0];
    search->best_estimate = best.estimate;
    Candidate last = array_pop(&search->open);
    if (search->open.count) fill_hole(search, 0, last);
    return best;
}

static Point point_of(const PathSearch *search, uint32_t place) {
    return search->graph.places.items[place].at;
}

/* Between the middles of cells it is a whole number, which floats add exactly, so that equal ways
 * compare as equal. */
static inline float distance_of(const PathSearch *search, Point from, Point to) {
    const float straight = 12;
    const float diagonal = 17;
    float columns = (float)(fabs(to.x - from.x) * search->cells_per_pixel.x);
    float rows = (float)(fabs(to.y - from.y) * search->cells_per_pixel.y);
    float shorter = columns < rows ? columns : rows;
    if (!search->graph.clearance.request.diagonal) shorter = 0;
    return straight * (columns + rows) + (diagonal - 2 * straight) * shorter;
}

static void note_new_places(PathSearch *search) {
    while (search->visits.count < search->graph.places.count)
        array_push(&search->visits, (Visit){INFINITY});
}

static void reach(PathSearch *search, uint32_t place, uint32_t previous, float cost) {
    search->visits.items[place] = (Visit){cost, previous};
    float left = distance_of(search, point_of(search, place), point_of(search, search->goal));
    add_candidate(search, (Candidate){cost + left, cost, place});
}

static void expand(PathSearch *search, Candidate at) {
    Neighbours neighbours;
    graph_neighbours(&search->graph, at.place, &neighbours);
    note_new_places(search);
    Point from = point_of(search, at.place);
    for (int i = 0; i < neighbours.count; i++) {
        uint32_t next = neighbours.places[i];
        const Visit *visit = &search->visits.items[next];
        if (visit->closed) continue;
        float cost = at.cost + distance_of(search, from, point_of(search, next));
        if (cost < visit->cost && graph_links(&search->graph, at.place, next))
            reach(search, next, at.place, cost);
    }
}

static bool reaches_goal(PathSearch *search, Region *region) {
    Graph *graph = &search->graph;
    size_t cells_each = (size_t)graph->span_columns * graph->span_rows / 16 + 1;
    search->visits.count = search->open.count = search->equals.count = 0;
    search->best_estimate = 0;
    note_new_places(search);
    reach(search, search->start, search->start, 0);
    for (size_t visited = 0; search->open.count || search->equals.count;) {
        if (visited * cells_each >= graph->clearance.request.max_cells) {
            region_grow(region, graph, visited, search->start, search->goal);
            return false;
        }
        Candidate at = take_best_candidate(search);
        if (at.place == search->goal) return true;
        if (search->visits.items[at.place].closed) continue;
        search->visits.items[at.place].closed = true;
        expand(search, at);
        if (++visited % PLACES_BETWEEN_GROWTHS) continue;
        region_grow(region, graph, PLACES_IN_A_GROWTH, search->start, search->goal);
        if (region_parts(region, graph, search->start, search->goal)) return false;
    }
    /* The start is shut in, which the next search from in there need not find out again. */
    region_restart(region, graph, search->start);
    region_grow(region, graph, SIZE_MAX, search->start, search->goal);
    return false;
}

static bool is_in_line(Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - b.y) == (b.y - a.y) * (c.x - b.x);
}

/* From the goal back to the start. */
static void collect_turns(PathSearch *search) {
    array_push(&search->turns, point_of(search, search->goal));
    for (uint32_t later = search->goal; later != search->start;) {
        uint32_t place = search->visits.items[later].previous;
        uint32_t earlier = search->visits.items[place].previous;
        if (place == search->start || !is_in_line(point_of(search, earlier),
                                                  point_of(search, place), point_of(search, later)))
            array_push(&search->turns, point_of(search, place));
        later = place;
    }
}

static bool find_turns(PathSearch *search) {
    Graph *graph = &search->graph;
    if (!graph_entrance(graph, graph->clearance.request.to, &search->goal) ||
        !graph_entrance(graph, graph->clearance.request.from, &search->start))
        return false;
    Region *region = regions_find(&search->regions, graph, search->start, search->goal);
    if (region_parts(region, graph, search->start, search->goal)) return false;
    bool found = reaches_goal(search, region);
    region_keep(region, graph);
    if (found) collect_turns(search);
    return found;
}

static void add_corner(Path *path, Point corner) {
    if (path->count && array_last(path).x == corner.x && array_last(path).y == corner.y) return;
    array_push(path, corner);
}

/* Keeps each turn that cannot be skipped by going straight on to the next. */
static void pull_tight(PathSearch *search) {
    const PathRequest *request = &search->graph.clearance.request;
    Point at = request->from;
    for (size_t i = search->turns.count; i-- > 0;) {
        Point turn = search->turns.items[i];
        Point next = i > 0 ? search->turns.items[i - 1] : request->to;
        bool may_skip = request->diagonal || at.x == next.x || at.y == next.y;
        if (may_skip && clearance_allows(&search->graph.clearance, at, next)) continue;
        add_corner(&search->path, turn);
        at = turn;
    }
    add_corner(&search->path, request->to);
}

const Path *physics_find_path(Physics *physics, const PathRequest *request) {
    physics_catch_up(physics);
    if (!physics->path_search) physics->path_search = memory_zeroed(1, sizeof(PathSearch));
    PathSearch *search = physics->path_search;
    Graph *graph = &search->graph;
    graph_begin(graph, physics, request);
    search->turns.count = search->path.count = 0;
    search->cells_per_pixel = (Point){1 / graph->grid.cell_size.x, 1 / graph->grid.cell_size.y};
    bool may_go_straight = request->diagonal || !physics->terrain.grid->columns;
    bool is_direct =
        may_go_straight && clearance_allows(&graph->clearance, request->from, request->to);
    if (!is_direct && !find_turns(search)) return NULL;
    pull_tight(search);
    return &search->path;
}
