/* Where a map's cells lie, in pixels, and in what order they are drawn. */
#pragma once
#include "base/geometry.h"

#include <stdint.h>

typedef enum {
    ORIENTATION_ORTHOGONAL,
    ORIENTATION_ISOMETRIC,
    ORIENTATION_STAGGERED,
    ORIENTATION_HEXAGONAL,
    ORIENTATION_OBLIQUE,
} Orientation;

extern const char *const ORIENTATION_NAMES[]; /* ends in NULL */

typedef struct {
    Orientation orientation;
    double cell_width, cell_height;
    bool leftwards, upwards;      /* the order of drawing, on orthogonal and oblique maps */
    double origin_x;              /* isometric: where the top corner of cell 0,0 is */
    bool stagger_x, stagger_even; /* staggered and hexagonal: which cells are shifted */
    int side_length;              /* hexagonal */
    double skew_x, skew_y;        /* oblique: the shift for each row and for each column */
} Projection;

typedef struct {
    int column, row, columns, rows;
} CellRange;

typedef void CellVisitor(void *context, int column, int row);

static inline bool range_holds(CellRange range, int64_t column, int64_t row) {
    return column >= range.column && column - range.column < range.columns && row >= range.row &&
           row - range.row < range.rows;
}

CellRange range_union(CellRange a, CellRange b); /* an empty one adds nothing */

/* The bottom left of the cell's box, which is where a tile's image is anchored. */
Point projection_anchor(const Projection *projection, int column, int row);
Point projection_centre(const Projection *projection, int column, int row);
/* False if the point is in no cell of the range. */
bool projection_cell_at(const Projection *projection, CellRange cells, Point point, int *column,
                        int *row);
/* Tiled keeps objects on isometric and oblique maps in the map's own, slanted, axes. */
Point projection_point(const Projection *projection, Point point);
Box projection_bounds(const Projection *projection, CellRange cells);
/* Visits, back to front, the cells of the range that may touch the box, and few others. */
void projection_visit(const Projection *projection, CellRange cells, Box box, CellVisitor *visit,
                      void *context);
