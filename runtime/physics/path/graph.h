/* The places that a path can pass through, worked out cell by cell as a search comes to them.
 *
 * Among whole tiles a cell has one place, at its middle, or none. Near a shape that is off the
 * grid, a solid actor or a part of a tile, it also has the places where the follower would just
 * touch that shape, so any gap that is wide enough has some. A place is linked to those in its own
 * and the next cells that the follower can reach in a straight line. */
#pragma once
#include "physics/geometry/terrain.h"
#include "physics/path/clearance.h"

enum { MAX_PLACES_IN_CELL = 32 };

/* A cell here is the level's, moved so that a follower at its middle covers the fewest tiles. A
 * level without tiles gets cells around its solid actors. */
typedef struct {
    Point first_middle, cell_size;
    int columns, rows;
} Grid;

typedef struct {
    Point at;
    int column, row;
    uint8_t index_in_cell;
    bool is_plain; /* no shape off the grid is near its cell */
} Place;

typedef struct {
    uint32_t search; /* the rest holds only if this is the present one */
    uint32_t first_place;
    uint8_t place_count;
    bool is_plain;
} GridCell;

typedef struct {
    uint32_t search;
    bool is_plain;
} Block;

typedef struct {
    Clearance clearance;
    Grid grid;
    int span_columns, span_rows; /* the tiles that the follower covers */
    uint32_t search;
    ARRAY(GridCell) cells;
    ARRAY(Block) blocks; /* of cells, so that open ground is known at a glance */
    ARRAY(Place) places;
    ARRAY(Convex) shapes; /* scratch */
} Graph;

typedef struct {
    uint32_t places[9 * MAX_PLACES_IN_CELL];
    int count;
} Neighbours;

void graph_begin(Graph *graph, Physics *physics,
                 const PathRequest *request); /* forgets all places */
void graph_free(Graph *graph);
GridCell graph_cell(Graph *graph, int column, int row); /* it has no places outside the grid */
/* The cells whose places and links depend on what is in the box. */
CellSpan graph_cells_near(const Graph *graph, Box box);
/* The places that may be linked to one. Most need not be asked about with `graph_links`. */
void graph_neighbours(Graph *graph, uint32_t place, Neighbours *neighbours);
bool graph_links(Graph *graph, uint32_t place, uint32_t neighbour);
/* The place by which a point is reached. One outside the grid is reached from its edge. */
bool graph_entrance(Graph *graph, Point point, uint32_t *place);
