#include "physics/path/graph.h"

#include "physics/internal.h"

#include <math.h>

enum { BLOCK_CELLS = 8, MAX_CELLS_WITHOUT_TILES = 512 };

/* ---- The grid ---- */

static int span_of(double size, double cell_size, int cells) {
    return (int)clamp(ceil(size / cell_size), 1, cells + 1);
}

static Grid grid_of_tiles(Graph *graph, const CollisionGrid *tiles) {
    const PathRequest *request = &graph->clearance.request;
    graph->span_columns = span_of(request->width, tiles->cell_width, tiles->columns);
    graph->span_rows = span_of(request->height, tiles->cell_height, tiles->rows);
    Point middle = {tiles->left + graph->span_columns * tiles->cell_width / 2,
                    tiles->top + graph->span_rows * tiles->cell_height / 2};
    return (Grid){middle, {tiles->cell_width, tiles->cell_height}, tiles->columns, tiles->rows};
}

static Grid grid_around_actors(Graph *graph, double cell_size) {
    Clearance *clearance = &graph->clearance;
    graph->span_columns = graph->span_rows = 1;
    clearance_find_actors(clearance, box_around(0, 0, 4 * COORDINATE_LIMIT, 4 * COORDINATE_LIMIT));
    Box bounds = clearance->actors.count ? clearance->actors.items[0]->box : (Box){0};
    array_each (actor, &clearance->actors)
        bounds = box_union(bounds, (*actor)->box);
    bounds = box_grown(bounds, greater(clearance->half.x, clearance->half.y));
    Point size = {bounds.right - bounds.left, bounds.bottom - bounds.top};
    cell_size = greater(cell_size, ceil(greater(size.x, size.y) / MAX_CELLS_WITHOUT_TILES));
    return (Grid){{floor(bounds.left) - cell_size, floor(bounds.top) - cell_size},
                  {cell_size, cell_size},
                  (int)(size.x / cell_size) + 4,
                  (int)(size.y / cell_size) + 4};
}

static int blocks_in(int cells) {
    return cells / BLOCK_CELLS + 1;
}

void graph_begin(Graph *graph, Physics *physics, const PathRequest *request) {
    const CollisionGrid *tiles = physics->terrain.grid;
    graph->clearance.physics = physics;
    graph->clearance.request = *request;
    graph->clearance.half =
        (Point){greater(request->width, MIN_SIZE) / 2, greater(request->height, MIN_SIZE) / 2};
    graph->grid = tiles->columns && tiles->rows ? grid_of_tiles(graph, tiles)
                                                : grid_around_actors(graph, tiles->cell_width);
    graph->places.count = 0;

    size_t cells = (size_t)graph->grid.columns * graph->grid.rows;
    size_t blocks = (size_t)blocks_in(graph->grid.columns) * blocks_in(graph->grid.rows);
    if (cells <= graph->cells.count && blocks <= graph->blocks.count && ++graph->search) return;
    free(graph->cells.items);
    free(graph->blocks.items);
    graph->cells.items = memory_zeroed(cells, sizeof(GridCell));
    graph->blocks.items = memory_zeroed(blocks, sizeof(Block));
    graph->cells.count = cells;
    graph->blocks.count = blocks;
    graph->search = 1;
}

void graph_free(Graph *graph) {
    array_free(&graph->clearance.actors);
    array_free(&graph->cells);
    array_free(&graph->blocks);
    array_free(&graph->places);
    array_free(&graph->shapes);
}

static Point middle_of(const Grid *grid, int column, int row) {
    return (Point){grid->first_middle.x + column * grid->cell_size.x,
                   grid->first_middle.y + row * grid->cell_size.y};
}

/* The cell whose middle is the nearest one up and to the left of a point. */
static int column_before(const Grid *grid, double x) {
    return cell_index((x - grid->first_middle.x) / grid->cell_size.x, grid->columns);
}

static int row_before(const Grid *grid, double y) {
    return cell_index((y - grid->first_middle.y) / grid->cell_size.y, grid->rows);
}

/* Where the follower's centre must not be, if its box is to stay out of another. */
static Box grown_by_follower(const Graph *graph, Box box) {
    Point half = graph->clearance.half;
    return (Box){box.left - half.x, box.top - half.y, box.right + half.x, box.bottom + half.y};
}

CellSpan graph_cells_near(const Graph *graph, Box box) {
    const Grid *grid = &graph->grid;
    box = grown_by_follower(graph, box);
    return (CellSpan){(int)greater(column_before(grid, box.left) - 2, 0),
                      (int)lesser(column_before(grid, box.right) + 3, grid->columns - 1),
                      (int)greater(row_before(grid, box.top) - 2, 0),
                      (int)lesser(row_before(grid, box.bottom) + 3, grid->rows - 1)};
}

static Box area_of(const Grid *grid, int column, int row) {
    Point middle = middle_of(grid, column, row);
    return box_around(middle.x, middle.y, grid->cell_size.x, grid->cell_size.y);
}

/* All that the follower can touch while its centre is in an area. */
static Box reach_from(const Graph *graph, Box area) {
    return box_grown(grown_by_follower(graph, area), SKIN);
}

static bool is_plain_area(Graph *graph, Box area) {
    const Terrain *terrain = &graph->clearance.physics->terrain;
    Box reach = reach_from(graph, area);
    if (terrain->kinds & TILES_PARTLY_SOLID &&
        !terrain_is_clear(terrain, terrain_cells(terrain, reach), TILES_PARTLY_SOLID))
        return false;
    clearance_find_actors(&graph->clearance, reach);
    return graph->clearance.actors.count == 0;
}

static bool is_plain_cell(Graph *graph, int column, int row) {
    const Grid *grid = &graph->grid;
    int across = column / BLOCK_CELLS;
    int down = row / BLOCK_CELLS;
    Block *block = &graph->blocks.items[(size_t)down * blocks_in(grid->columns) + across];
    if (block->search != graph->search) {
        Box first = area_of(grid, across * BLOCK_CELLS, down * BLOCK_CELLS);
        Box last = area_of(grid, (across + 1) * BLOCK_CELLS - 1, (down + 1) * BLOCK_CELLS - 1);
        *block = (Block){graph->search, is_plain_area(graph, box_union(first, last))};
    }
    return block->is_plain || is_plain_area(graph, area_of(grid, column, row));
}

/* ---- The places of one cell ---- */

typedef struct {
    Graph *graph;
    GridCell *cell;
    int column, row;
    Box area;
} Filling;

static void add_place(const Filling *filling, Point at) {
    GridCell *cell = filling->cell;
    array_push(&filling->graph->places,
               (Place){at, filling->column, filling->row, cell->place_count++, cell->is_plain});
}

static bool is_free(const Filling *filling, Point at) {
    return clearance_allows(&filling->graph->clearance, at, at);
}

static bool is_wanted(const Filling *filling, Point at) {
    const GridCell *cell = filling->cell;
    Box area = filling->area;
    if (at.x < area.left || at.x >= area.right || at.y < area.top || at.y >= area.bottom)
        return false;
    for (int i = 0; i < cell->place_count; i++) {
        Point known = filling->graph->places.items[cell->first_place + i].at;
        if (fabs(known.x - at.x) < SKIN && fabs(known.y - at.y) < SKIN) return false;
    }
    return cell->place_count < MAX_PLACES_IN_CELL;
}

static void offer_place(const Filling *filling, Point at) {
    if (is_wanted(filling, at) && is_free(filling, at)) add_place(filling, at);
}

/* Only a corner that juts out is any use, and not one at a seam in a wall. */
static void offer_corner(const Filling *filling, Point corner, Point centre) {
    const double inwards = 0.005;
    Point beside = {corner.x + copysign(inwards, centre.x - corner.x), corner.y};
    Point below = {corner.x, corner.y + copysign(inwards, centre.y - corner.y)};
    if (!is_wanted(filling, corner) || !is_free(filling, beside) || !is_free(filling, below))
        return;
    offer_place(filling, corner);
    if (filling->graph->clearance.request.diagonal) return;
    Point middle = box_centre(filling->area);
    offer_place(filling, (Point){corner.x, middle.y});
    offer_place(filling, (Point){middle.x, corner.y});
}

static void offer_places_around(const Filling *filling, const Convex *shape) {
    Box outline = grown_by_follower(filling->graph, shape->box);
    Point middle = box_centre(filling->area);
    const double sides[][2] = {{outline.left, outline.right}, {outline.top, outline.bottom}};
    for (int i = 0; i < 4; i++)
        offer_corner(filling, (Point){sides[0][i % 2], sides[1][i / 2]}, box_centre(outline));
    for (int i = 0; i < 2; i++) {
        if (middle.y > outline.top && middle.y < outline.bottom)
            offer_place(filling, (Point){sides[0][i], middle.y});
        if (middle.x > outline.left && middle.x < outline.right)
            offer_place(filling, (Point){middle.x, sides[1][i]});
    }
    for (int i = 0; shape->kind == CONVEX_POLYGON && i < shape->corner_count; i++) {
        Box around =
            grown_by_follower(filling->graph, box_between(shape->corners[i], shape->corners[i]));
        for (int side = 0; side < 4; side++)
            offer_place(filling, (Point){side % 2 ? around.right : around.left,
                                         side / 2 ? around.bottom : around.top});
    }
}

static void gather_shapes(Graph *graph, Box reach) {
    const Terrain *terrain = &graph->clearance.physics->terrain;
    Colliders *actors = &graph->clearance.actors;
    graph->shapes.count = 0;
    clearance_find_actors(&graph->clearance, reach);
    if (actors->count) colliders_sort(actors->items, actors->count);
    array_each (actor, actors) {
        Convex spare = {0};
        const Convex *parts = collider_parts(*actor, &spare);
        for (int i = 0; i < (*actor)->part_count; i++)
            array_push(&graph->shapes, parts[i]);
    }
    PieceScan scan = {0};
    CellSpan cells = terrain_cells(terrain, reach);
    for (scan_start(&scan, terrain, cells, TILES_SOLID | TILES_DEADLY); scan_next(&scan);) {
        if (scan.kind == COLLISION_DEADLY)
            convex_set_box(&scan.shape, terrain_cell_box(terrain, scan.column, scan.row));
        array_push(&graph->shapes, scan.shape);
    }
}

static void fill_cell(Graph *graph, GridCell *cell, int column, int row) {
    *cell = (GridCell){graph->search, (uint32_t)graph->places.count, 0,
                       is_plain_cell(graph, column, row)};
    Filling filling = {graph, cell, column, row};
    Point middle = middle_of(&graph->grid, column, row);
    if (cell->is_plain) {
        const Terrain *terrain = &graph->clearance.physics->terrain;
        CellSpan covered = {column, column + graph->span_columns - 1, row,
                            row + graph->span_rows - 1};
        if (terrain_is_clear(terrain, terrain_within_grid(terrain, covered),
                             TILES_SOLID | TILES_DEADLY))
            add_place(&filling, middle);
        return;
    }
    filling.area = area_of(&graph->grid, column, row);
    offer_place(&filling, middle);
    gather_shapes(graph, reach_from(graph, filling.area));
    array_each (shape, &graph->shapes)
        offer_places_around(&filling, shape);
}

static inline const GridCell *cell_at(Graph *graph, int column, int row) {
    static const GridCell outside = {.is_plain = true};
    const Grid *grid = &graph->grid;
    if ((unsigned)column >= (unsigned)grid->columns || (unsigned)row >= (unsigned)grid->rows)
        return &outside;
    GridCell *cell = &graph->cells.items[(size_t)row * grid->columns + column];
    if (cell->search != graph->search) fill_cell(graph, cell, column, row);
    return cell;
}

GridCell graph_cell(Graph *graph, int column, int row) {
    return *cell_at(graph, column, row);
}

/* ---- Links ---- */

/* Of a diagonal step between two plain cells, which passes the two cells beside it. */
static bool may_cut_corner(Graph *graph, const Place *from, uint32_t to, const GridCell *beside,
                           const GridCell *other) {
    if (!graph->clearance.request.diagonal) return false;
    if (beside->is_plain && other->is_plain) return beside->place_count && other->place_count;
    return clearance_allows(&graph->clearance, from->at, graph->places.items[to].at);
}

void graph_neighbours(Graph *graph, uint32_t place, Neighbours *neighbours) {
    Place from = graph->places.items[place];
    const GridCell *cells[3][3];
    for (int down = 0; down < 3; down++)
        for (int across = 0; across < 3; across++)
            cells[down][across] = cell_at(graph, from.column + across - 1, from.row + down - 1);
    int count = 0;
    for (int down = 0; down < 3; down++) {
        for (int across = 0; across < 3; across++) {
            const GridCell *cell = cells[down][across];
            if (!cell->place_count) continue;
            if (down != 1 && across != 1 && from.is_plain && cell->is_plain &&
                !may_cut_corner(graph, &from, cell->first_place, cells[1][across], cells[down][1]))
                continue;
            for (uint32_t i = 0; i < cell->place_count; i++)
                neighbours->places[count++] = cell->first_place + i;
        }
    }
    neighbours->count = count;
}

bool graph_links(Graph *graph, uint32_t place, uint32_t neighbour) {
    const Place *from = &graph->places.items[place];
    const Place *to = &graph->places.items[neighbour];
    if (from->is_plain && to->is_plain) return true;
    bool is_square = fabs(from->at.x - to->at.x) < SKIN || fabs(from->at.y - to->at.y) < SKIN;
    return (is_square || graph->clearance.request.diagonal) &&
           clearance_allows(&graph->clearance, from->at, to->at);
}

typedef bool WayTest(Clearance *clearance, Point from, Point to);

/* Among the places of the cells that lie within `rings` of the point. */
static bool find_nearest(Graph *graph, Point point, int rings, WayTest *is_open, uint32_t *found) {
    const Grid *grid = &graph->grid;
    int left = column_before(grid, point.x) + 1 - rings;
    int top = row_before(grid, point.y) + 1 - rings;
    int side = 2 * rings;
    double nearest = INFINITY;
    for (int i = 0; i < side * side; i++) {
        int column = left + i % side;
        int row = top + i / side;
        const GridCell *cell = cell_at(graph, (int)clamp(column, 0, grid->columns - 1),
                                       (int)clamp(row, 0, grid->rows - 1));
        for (uint32_t place = cell->first_place; place < cell->first_place + cell->place_count;
             place++) {
            Point at = graph->places.items[place].at;
            double distance =
                (at.x - point.x) * (at.x - point.x) + (at.y - point.y) * (at.y - point.y);
            if (distance >= nearest || !is_open(&graph->clearance, point, at)) continue;
            nearest = distance;
            *found = place;
        }
    }
    return nearest < INFINITY;
}

/* A goal may be nearer to a wall than the follower can come. */
bool graph_entrance(Graph *graph, Point point, uint32_t *place) {
    return find_nearest(graph, point, 1, clearance_allows, place) ||
           find_nearest(graph, point, 2, clearance_allows, place) ||
           find_nearest(graph, point, 1, clearance_sees, place);
}
