#include "physics/path/path.h"

#include "base/heap.h"
#include "physics/internal.h"

#include <math.h>

enum { TILES_AVOIDED = TILES_SOLID | TILES_DEADLY };

typedef struct {
    uint32_t search; /* the rest holds only if this is the present one */
    float cost;
    int8_t from_column, from_row; /* the step that led here */
    bool blocked, closed;
} Node;

typedef struct {
    float estimate, cost;
    int column, row;
} Candidate;

struct PathSearch {
    Node *nodes; /* one for each cell */
    size_t node_count;
    uint32_t search;
    ARRAY(Candidate) open; /* a heap */
    Path cells, path;

    const Terrain *terrain;
    PathRequest request;
    Point offset; /* of the follower's centre from the corner of the cell that stands for it */
    int span_columns, span_rows; /* the cells that it covers */
    int goal_column, goal_row;
};

void path_search_free(PathSearch *search) {
    if (!search) return;
    free(search->nodes);
    array_free(&search->open);
    array_free(&search->cells);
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
    array_push(&search->open, candidate);
    fill_hole(search, search->open.count - 1, candidate);
}

static Candidate take_best_candidate(PathSearch *search) {
    Candidate best = search->open.items[0];
    Candidate last = array_pop(&search->open);
    if (search->open.count) fill_hole(search, 0, last);
    return best;
}

static bool cells_are_free(const Terrain *terrain, CellSpan cells) {
    return terrain_is_clear(terrain, terrain_within_grid(terrain, cells), TILES_AVOIDED);
}

/* NULL outside the map. */
static Node *node_at(PathSearch *search, int column, int row) {
    const CollisionGrid *grid = search->terrain->grid;
    if ((unsigned)column >= (unsigned)grid->columns || (unsigned)row >= (unsigned)grid->rows)
        return NULL;
    Node *node = &search->nodes[(size_t)row * grid->columns + column];
    if (node->search == search->search) return node;
    CellSpan cells = {column, column + search->span_columns - 1, row, row + search->span_rows - 1};
    *node = (Node){search->search, INFINITY, .blocked = !cells_are_free(search->terrain, cells)};
    return node;
}

static bool is_free(PathSearch *search, int column, int row) {
    const Node *node = node_at(search, column, row);
    return node && !node->blocked;
}

static Point place_of(const PathSearch *search, int column, int row) {
    Box cell = terrain_cell_box(search->terrain, column, row);
    return (Point){cell.left + search->offset.x, cell.top + search->offset.y};
}

/* In whole numbers, which floats add exactly, so that equal ways compare as equal. */
static float distance_of(const PathSearch *search, int columns, int rows) {
    const float straight = 12;
    const float diagonal = 17;
    float shorter = search->request.diagonal ? (float)lesser(abs(columns), abs(rows)) : 0;
    return straight * (abs(columns) + abs(rows)) + (diagonal - 2 * straight) * shorter;
}

static void reach(PathSearch *search, int column, int row, float cost, int across, int down) {
    Node *node = node_at(search, column, row);
    if (node->closed || cost >= node->cost) return;
    node->cost = cost;
    node->from_column = (int8_t)across;
    node->from_row = (int8_t)down;
    float left = distance_of(search, search->goal_column - column, search->goal_row - row);
    add_candidate(search, (Candidate){cost + left, cost, column, row});
}

static void expand(PathSearch *search, Candidate at) {
    bool free_across[3] = {is_free(search, at.column - 1, at.row), true,
                           is_free(search, at.column + 1, at.row)};
    bool free_down[3] = {is_free(search, at.column, at.row - 1), true,
                         is_free(search, at.column, at.row + 1)};
    for (int down = -1; down <= 1; down++) {
        for (int across = -1; across <= 1; across++) {
            if (!free_across[across + 1] || !free_down[down + 1]) continue;
            if (across && down &&
                !(search->request.diagonal && is_free(search, at.column + across, at.row + down)))
                continue;
            float cost = at.cost + distance_of(search, across, down);
            reach(search, at.column + across, at.row + down, cost, across, down);
        }
    }
}

/* The free cell whose place is nearest to a point, of the four around it. A point outside the map
 * is reached from its edge. */
static bool nearest_cell(PathSearch *search, Point point, int *column, int *row) {
    const Terrain *terrain = search->terrain;
    int left = terrain_column(terrain, point.x - search->offset.x);
    int top = terrain_row(terrain, point.y - search->offset.y);
    double nearest = INFINITY;
    for (int i = 0; i < 4; i++) {
        int x = (int)clamp(left + i % 2, 0, terrain->grid->columns - 1);
        int y = (int)clamp(top + (i >= 2), 0, terrain->grid->rows - 1);
        Point place = place_of(search, x, y);
        Point way = {place.x - point.x, place.y - point.y};
        Point normal;
        double distance = way.x * way.x + way.y * way.y;
        if (distance >= nearest || !is_free(search, x, y)) continue;
        if (terrain_ray(terrain, point, way, &normal) <= 1 && normal.y >= 0) continue;
        nearest = distance;
        *column = x;
        *row = y;
    }
    return nearest < INFINITY;
}

/* Leaves the cells where the way turns, from the goal back to the start. */
static bool search_cells(PathSearch *search) {
    int column = 0;
    int row = 0;
    if (!nearest_cell(search, search->request.to, &search->goal_column, &search->goal_row) ||
        !nearest_cell(search, search->request.from, &column, &row))
        return false;
    reach(search, column, row, 0, 0, 0);
    size_t cells_each = (size_t)search->span_columns * search->span_rows / 16 + 1;
    for (size_t visited = 0;;) {
        if (!search->open.count || visited >= search->request.max_cells) return false;
        Candidate at = take_best_candidate(search);
        if (at.column == search->goal_column && at.row == search->goal_row) break;
        Node *node = node_at(search, at.column, at.row);
        if (node->closed) continue;
        node->closed = true;
        visited += cells_each;
        expand(search, at);
    }
    column = search->goal_column;
    row = search->goal_row;
    for (const Node *later = NULL, *node;; later = node) {
        node = node_at(search, column, row);
        if (!later || later->from_column != node->from_column || later->from_row != node->from_row)
            array_push(&search->cells, place_of(search, column, row));
        if (!node->from_column && !node->from_row) return true;
        column -= node->from_column;
        row -= node->from_row;
    }
}

/* Whether the follower's box stays in free cells all the way, looking at one row at a time. */
static bool is_straight_way(const PathSearch *search, Point from, Point to) {
    const Terrain *terrain = search->terrain;
    double half_width = search->request.width > 0 ? search->request.width / 2 - SKIN : SKIN;
    double half_height = search->request.height > 0 ? search->request.height / 2 - SKIN : SKIN;
    Box line = box_between(from, to);
    CellSpan rows =
        terrain_cells(terrain, (Box){line.left - half_width, line.top - half_height,
                                     line.right + half_width, line.bottom + half_height});
    for (int row = rows.first_row; row <= rows.last_row; row++) {
        Box band = terrain_cell_box(terrain, 0, row);
        double first = 0;
        double last = 1;
        if (to.y != from.y) {
            first = clamp((band.top - half_height - from.y) / (to.y - from.y), 0, 1);
            last = clamp((band.bottom + half_height - from.y) / (to.y - from.y), 0, 1);
        }
        first = from.x + (to.x - from.x) * first;
        last = from.x + (to.x - from.x) * last;
        CellSpan cells = {terrain_column(terrain, lesser(first, last) - half_width),
                          terrain_column(terrain, greater(first, last) + half_width), row, row};
        if (!cells_are_free(terrain, cells)) return false;
    }
    return true;
}

static void add_corner(Path *path, Point corner) {
    if (path->count && array_last(path).x == corner.x && array_last(path).y == corner.y) return;
    array_push(path, corner);
}

/* Keeps each turn that cannot be skipped by going straight on to the next. */
static void pull_tight(PathSearch *search) {
    const PathRequest *request = &search->request;
    Point at = request->from;
    for (size_t i = search->cells.count; i-- > 0;) {
        Point turn = search->cells.items[i];
        Point next = i > 0 ? search->cells.items[i - 1] : request->to;
        bool may_skip = request->diagonal || at.x == next.x || at.y == next.y;
        if (may_skip && is_straight_way(search, at, next)) continue;
        add_corner(&search->path, turn);
        at = turn;
    }
    add_corner(&search->path, request->to);
}

static int span_of(double size, double cell_size, int cells) {
    return (int)clamp(ceil(size / cell_size), 1, cells + 1);
}

static PathSearch *prepare(Physics *physics, const PathRequest *request) {
    if (!physics->path_search) physics->path_search = memory_zeroed(1, sizeof(PathSearch));
    PathSearch *search = physics->path_search;
    const CollisionGrid *grid = physics->terrain.grid;
    size_t cells = (size_t)grid->columns * grid->rows;
    if (search->node_count != cells || ++search->search == 0) {
        free(search->nodes);
        search->nodes = memory_zeroed(cells + 1, sizeof *search->nodes);
        search->node_count = cells;
        search->search = 1;
    }
    search->open.count = search->cells.count = search->path.count = 0;
    search->terrain = &physics->terrain;
    search->request = *request;
    search->span_columns = span_of(request->width, grid->cell_width, grid->columns);
    search->span_rows = span_of(request->height, grid->cell_height, grid->rows);
    search->offset = (Point){search->span_columns * grid->cell_width / 2,
                             search->span_rows * grid->cell_height / 2};
    return search;
}

const Path *physics_find_path(Physics *physics, const PathRequest *request) {
    PathSearch *search = prepare(physics, request);
    bool is_direct = (request->diagonal || !search->node_count) &&
                     is_straight_way(search, request->from, request->to);
    if (!is_direct && !search_cells(search)) return NULL;
    pull_tight(search);
    return &search->path;
}
