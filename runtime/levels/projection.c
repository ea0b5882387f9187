#include "levels/projection.h"

#include "levels/polygon.h"

#include <math.h>
#include <stddef.h>

const char *const ORIENTATION_NAMES[] = {"orthogonal", "isometric", "staggered",
                                         "hexagonal",  "oblique",   NULL};

/* Inclusive, and empty when `last` is below `first`. */
typedef struct {
    int first, last;
} Span;

/* The steps of a staggered or hexagonal map. Tiled rounds its cells down to an even size. */
typedef struct {
    int width, height;
    int step_x, step_y;
} Comb;

CellRange range_union(CellRange a, CellRange b) {
    if (a.columns <= 0 || a.rows <= 0) return b;
    if (b.columns <= 0 || b.rows <= 0) return a;
    int column = (int)lesser(a.column, b.column);
    int row = (int)lesser(a.row, b.row);
    return (CellRange){column, row,
                       (int)greater(a.column + a.columns, b.column + b.columns) - column,
                       (int)greater(a.row + a.rows, b.row + b.rows) - row};
}

static Comb comb_of(const Projection *projection) {
    Comb comb = {(int)projection->cell_width & ~1, (int)projection->cell_height & ~1};
    int side = projection->side_length;
    comb.step_x = projection->stagger_x ? (comb.width - side) / 2 + side : comb.width;
    comb.step_y = projection->stagger_x ? comb.height : (comb.height - side) / 2 + side;
    return comb;
}

static bool is_shifted(const Projection *projection, int index) {
    return (index % 2 != 0) != projection->stagger_even;
}

static Point comb_anchor(const Projection *projection, int column, int row) {
    Comb comb = comb_of(projection);
    Point anchor = {(double)column * comb.step_x, (double)row * comb.step_y + comb.height};
    if (projection->stagger_x && is_shifted(projection, column)) anchor.y += comb.height / 2.0;
    if (!projection->stagger_x && is_shifted(projection, row)) anchor.x += comb.width / 2.0;
    return anchor;
}

Point projection_anchor(const Projection *projection, int column, int row) {
    double width = projection->cell_width;
    double height = projection->cell_height;
    switch (projection->orientation) {
    case ORIENTATION_ISOMETRIC:
        return (Point){projection->origin_x + (column - row - 1) * width / 2,
                       (column + row + 2) * height / 2};
    case ORIENTATION_STAGGERED:
    case ORIENTATION_HEXAGONAL: return comb_anchor(projection, column, row);
    default:
        return (Point){column * width + (row + 1) * projection->skew_x,
                       (row + 1) * height + column * projection->skew_y};
    }
}

Point projection_point(const Projection *projection, Point point) {
    double width = projection->cell_width;
    double height = projection->cell_height;
    if (projection->orientation == ORIENTATION_ISOMETRIC)
        return (Point){projection->origin_x + (point.x - point.y) / height * width / 2,
                       (point.x + point.y) / 2};
    return (Point){point.x + point.y / height * projection->skew_x,
                   point.y + point.x / width * projection->skew_y};
}

static Box comb_bounds(const Projection *projection, CellRange cells) {
    Comb comb = comb_of(projection);
    Box box = {(double)cells.column * comb.step_x, (double)cells.row * comb.step_y};
    box.right = box.left + (cells.columns - 1.0) * comb.step_x + comb.width;
    box.bottom = box.top + (cells.rows - 1.0) * comb.step_y + comb.height;
    /* Tiled leaves out the odd pixel of a side that does not sit evenly. */
    if (projection->stagger_x) box.right -= projection->side_length % 2;
    if (!projection->stagger_x) box.bottom -= projection->side_length % 2;
    if (projection->stagger_x && cells.columns > 1) box.bottom += comb.height / 2.0;
    if (!projection->stagger_x && cells.rows > 1) box.right += comb.width / 2.0;
    return box;
}

Box projection_bounds(const Projection *projection, CellRange cells) {
    Orientation orientation = projection->orientation;
    if (orientation == ORIENTATION_STAGGERED || orientation == ORIENTATION_HEXAGONAL)
        return comb_bounds(projection, cells);
    double height = projection->cell_height;
    double width = orientation == ORIENTATION_ISOMETRIC ? height : projection->cell_width;
    Point corners[4];
    for (int i = 0; i < 4; i++) {
        int column = cells.column + (i % 2 ? cells.columns : 0);
        int row = cells.row + (i >= 2 ? cells.rows : 0);
        corners[i] = projection_point(projection, (Point){column * width, row * height});
    }
    Box box = box_of_points(corners, 4);
    return (Box){ceil(box.left), ceil(box.top), ceil(box.left) + floor(box.right - box.left),
                 ceil(box.top) + floor(box.bottom - box.top)};
}

/* Those of `count` indexes from `first` whose steps reach from `low` to `high`. */
static Span span_within(double low, double high, double step, int first, int count) {
    return (Span){(int)clamp(floor(low / step), first, first + count),
                  (int)clamp(floor(high / step), first - 1, first + count - 1)};
}

static void visit_rows(const Projection *projection, CellRange cells, Box box, CellVisitor *visit,
                       void *context) {
    double near = cells.column * projection->skew_y;
    double far = (cells.column + cells.columns) * projection->skew_y;
    Span rows = span_within(box.top - greater(near, far), box.bottom - lesser(near, far),
                            projection->cell_height, cells.row, cells.rows);
    for (int i = rows.first; i <= rows.last; i++) {
        int row = projection->upwards ? rows.last - (i - rows.first) : i;
        double shift = (row + 1) * projection->skew_x;
        Span columns = span_within(box.left - shift, box.right - shift, projection->cell_width,
                                   cells.column, cells.columns);
        for (int j = columns.first; j <= columns.last; j++)
            visit(context, projection->leftwards ? columns.last - (j - columns.first) : j, row);
    }
}

/* A line across the screen holds the cells whose column and row have one sum. */
static void visit_diagonals(const Projection *projection, CellRange cells, Box box,
                            CellVisitor *visit, void *context) {
    double width = projection->cell_width;
    double height = projection->cell_height;
    Span sums = span_within(box.top - height, box.bottom, height / 2, cells.column + cells.row,
                            cells.columns + cells.rows - 1);
    for (int sum = sums.first; sum <= sums.last; sum++) {
        double shift = projection->origin_x - (sum + 1) * width / 2;
        int first = (int)greater(cells.column, sum - (cells.row + cells.rows - 1));
        int last = (int)lesser(cells.column + cells.columns - 1, sum - cells.row);
        Span columns =
            span_within(box.left - shift, box.right - shift, width, first, last - first + 1);
        for (int column = columns.first; column <= columns.last; column++)
            visit(context, column, sum - column);
    }
}

static void visit_comb(const Projection *projection, CellRange cells, Box box, CellVisitor *visit,
                       void *context) {
    Comb comb = comb_of(projection);
    Span rows = span_within(box.top - comb.height, box.bottom, greater(comb.step_y, 1), cells.row,
                            cells.rows);
    Span columns = span_within(box.left - comb.width, box.right, greater(comb.step_x, 1),
                               cells.column, cells.columns);
    for (int row = rows.first; row <= rows.last; row++) {
        /* Columns that are shifted down stand in front of their neighbours. */
        for (int column = columns.first; column <= columns.last; column++)
            if (!projection->stagger_x || !is_shifted(projection, column))
                visit(context, column, row);
        for (int column = columns.first; projection->stagger_x && column <= columns.last; column++)
            if (is_shifted(projection, column)) visit(context, column, row);
    }
}

void projection_visit(const Projection *projection, CellRange cells, Box box, CellVisitor *visit,
                      void *context) {
    if (cells.columns <= 0 || cells.rows <= 0) return;
    switch (projection->orientation) {
    case ORIENTATION_ISOMETRIC: visit_diagonals(projection, cells, box, visit, context); break;
    case ORIENTATION_STAGGERED:
    case ORIENTATION_HEXAGONAL: visit_comb(projection, cells, box, visit, context); break;
    default: visit_rows(projection, cells, box, visit, context); break;
    }
}

Point projection_centre(const Projection *projection, int column, int row) {
    Point anchor = projection_anchor(projection, column, row);
    return (Point){anchor.x + projection->cell_width / 2, anchor.y - projection->cell_height / 2};
}

typedef struct {
    const Projection *projection;
    Point point;
    double distance;
    int column, row;
} NearestCell;

/* Of two that are as near, the one further right or down holds the point. */
static void try_cell(void *context, int column, int row) {
    NearestCell *nearest = context;
    const Projection *projection = nearest->projection;
    Point centre = projection_centre(projection, column, row);
    double across = (centre.x - nearest->point.x) / projection->cell_width;
    double down = (centre.y - nearest->point.y) / projection->cell_height;
    double distance = across * across + down * down;
    bool is_later = column + row > nearest->column + nearest->row;
    if (distance < nearest->distance || (distance == nearest->distance && is_later))
        *nearest = (NearestCell){projection, nearest->point, distance, column, row};
}

bool projection_cell_at(const Projection *projection, CellRange cells, Point point, int *column,
                        int *row) {
    NearestCell nearest = {projection, point, INFINITY};
    CellRange wider = {cells.column - 1, cells.row - 1, cells.columns + 2, cells.rows + 2};
    Box around = box_around(point.x, point.y, projection->cell_width, projection->cell_height);
    projection_visit(projection, wider, around, try_cell, &nearest);
    *column = nearest.column;
    *row = nearest.row;
    return isfinite(nearest.distance) && range_holds(cells, *column, *row);
}
