#include "physics/geometry/terrain.h"

#include <math.h>

static uint8_t kinds_in(const CollisionGrid *grid, const TileShape *shape) {
    unsigned kinds = 0;
    bool is_full = false;
    for (size_t i = 0; i < shape->piece_count; i++) {
        const TilePiece *piece = &shape->pieces[i];
        kinds |= 1U << piece->kind;
        is_full |= piece->kind == COLLISION_SOLID &&
                   piece->right - piece->left >= grid->cell_width &&
                   piece->bottom_left - piece->top_left >= grid->cell_height &&
                   piece->bottom_right - piece->top_right >= grid->cell_height;
    }
    return (uint8_t)(kinds & TILES_SOLID && !is_full ? kinds | TILES_PARTLY_SOLID : kinds);
}

void terrain_reset(Terrain *terrain, const CollisionGrid *grid) {
    uint8_t *shape_kinds = memory_zeroed(grid->shape_count + 1, 1);
    for (size_t i = 0; i < grid->shape_count; i++)
        shape_kinds[i] = kinds_in(grid, &grid->shapes[i]);
    unsigned kinds = 0;
    for (size_t i = 0; i < (size_t)grid->columns * grid->rows; i++)
        kinds |= shape_kinds[grid->cells[i]];
    terrain_free(terrain);
    *terrain = (Terrain){grid,  1 / grid->cell_width, 1 / grid->cell_height, shape_kinds,
                         kinds, terrain->version + 1};
}

void terrain_note_change(Terrain *terrain, int column, int row) {
    terrain->version++;
    terrain->kinds |= terrain->shape_kinds[terrain_shape(terrain, column, row)];
}

void terrain_free(Terrain *terrain) {
    free(terrain->shape_kinds);
    terrain->shape_kinds = NULL;
}

static void place_piece(Convex *shape, const TilePiece *piece, Box cell) {
    double left = cell.left + piece->left;
    double right = cell.left + piece->right;
    if (piece->top_left == piece->top_right && piece->bottom_left == piece->bottom_right) {
        double top = cell.top + piece->top_left;
        convex_set_box(shape, (Box){left, top, right, cell.top + piece->bottom_left});
        return;
    }
    Point corners[4] = {{left, cell.top + piece->top_left}, {right, cell.top + piece->top_right}};
    int count = 2;
    if (piece->bottom_right > piece->top_right)
        corners[count++] = (Point){right, cell.top + piece->bottom_right};
    if (piece->bottom_left > piece->top_left)
        corners[count++] = (Point){left, cell.top + piece->bottom_left};
    convex_set_polygon(shape, corners, count);
}

void scan_start(PieceScan *scan, const Terrain *terrain, CellSpan cells, unsigned kinds) {
    scan->terrain = terrain;
    scan->cells = cells;
    scan->kinds = kinds;
    scan->column = cells.first_column - 1;
    scan->row = (kinds & terrain->kinds) ? cells.first_row : cells.last_row + 1;
    scan->piece = scan->piece_count = 0;
}

static bool scan_next_cell(PieceScan *scan) {
    const CollisionGrid *grid = scan->terrain->grid;
    int column = scan->column + 1;
    for (int row = scan->row; row <= scan->cells.last_row; row++) {
        for (; column <= scan->cells.last_column; column++) {
            uint16_t shape = grid->cells[(size_t)row * grid->columns + column];
            if (!(scan->terrain->shape_kinds[shape] & scan->kinds)) continue;
            scan->column = column;
            scan->row = row;
            scan->piece = 0;
            scan->piece_count = grid->shapes[shape].piece_count;
            return true;
        }
        column = scan->cells.first_column;
    }
    return false;
}

bool scan_next(PieceScan *scan) {
    const Terrain *terrain = scan->terrain;
    while (++scan->piece < scan->piece_count || scan_next_cell(scan)) {
        uint16_t shape = terrain_shape(terrain, scan->column, scan->row);
        const TilePiece *piece = &terrain->grid->shapes[shape].pieces[scan->piece];
        if (!(scan->kinds & 1U << piece->kind)) continue;
        scan->kind = piece->kind;
        place_piece(&scan->shape, piece, terrain_cell_box(terrain, scan->column, scan->row));
        return true;
    }
    return false;
}

bool scan_is_platform(const PieceScan *scan) {
    if (scan->kind != COLLISION_LADDER) return scan->kind == COLLISION_ONE_WAY;
    Box box = scan->shape.box;
    Point above = {box_centre(box).x, box.top - 0.01};
    return !terrain_holds(scan->terrain, above, TILES_LADDER);
}

bool terrain_holds(const Terrain *terrain, Point point, unsigned kinds) {
    int column = terrain_column(terrain, point.x);
    int row = terrain_row(terrain, point.y);
    uint16_t shape = terrain_shape(terrain, column, row);
    if (!(terrain->shape_kinds[shape] & kinds)) return false;
    if (shape == SHAPE_SOLID) return true;
    PieceScan scan;
    CellSpan cell = {column, column, row, row};
    for (scan_start(&scan, terrain, cell, kinds); scan_next(&scan);)
        if (convex_holds(&scan.shape, point)) return true;
    return false;
}

bool terrain_overlaps(const Terrain *terrain, Box box, unsigned kinds, Box *found) {
    if (!(terrain->kinds & kinds)) return false;
    PieceScan scan;
    for (scan_start(&scan, terrain, terrain_cells(terrain, box), kinds); scan_next(&scan);) {
        if (!convex_overlaps_box(&scan.shape, box)) continue;
        if (found) *found = scan.shape.box;
        return true;
    }
    return false;
}

static double cell_ray(const Terrain *terrain, int column, int row, Point from, Point delta,
                       Point *normal) {
    double nearest = INFINITY;
    PieceScan scan;
    CellSpan cell = {column, column, row, row};
    for (scan_start(&scan, terrain, cell, TILES_STOPPING_RAYS); scan_next(&scan);) {
        Point facing;
        double entry = convex_ray(&scan.shape, from, delta, &facing);
        if (entry >= nearest || (scan.kind == COLLISION_ONE_WAY && facing.y >= 0)) continue;
        nearest = entry;
        *normal = facing;
    }
    return nearest;
}

/* A ray's progress through the cells along one axis. */
typedef struct {
    int cell, step, count;
    double next, stride; /* the fraction at which it reaches the next cell, and then each cell */
} March;

static March march_of(int cell, int count, double offset, double delta, double size) {
    March march = {cell, delta > 0 ? 1 : -1, count, INFINITY, 0};
    if (fabs(delta) < 1e-100) return march;
    double inverse = 1 / delta;
    march.next = ((cell + (delta > 0)) * size - offset) * inverse;
    march.stride = size * fabs(inverse);
    return march;
}

static bool march_is_out(const March *march) {
    if ((unsigned)march->cell < (unsigned)march->count) return false;
    return march->stride == 0 || (march->cell < 0) == (march->step < 0);
}

/* A ray from outside the grid starts in a ring of empty cells around it, so its cost is bounded by
 * the size of the grid, however far away that is. */
double terrain_ray(const Terrain *terrain, Point from, Point delta, Point *normal) {
    const CollisionGrid *grid = terrain->grid;
    March x = march_of(terrain_column(terrain, from.x), grid->columns, from.x - grid->left, delta.x,
                       grid->cell_width);
    /* A level ray on the line between two rows takes the upper one, and so skims a floor. */
    const double hair = 1e-9;
    int row = terrain_row(terrain, delta.y == 0 && delta.x != 0 ? from.y - hair : from.y);
    March y = march_of(row, grid->rows, from.y - grid->top, delta.y, grid->cell_height);
    while (!march_is_out(&x) && !march_is_out(&y)) {
        if (terrain->shape_kinds[terrain_shape(terrain, x.cell, y.cell)] & TILES_STOPPING_RAYS) {
            double entry = cell_ray(terrain, x.cell, y.cell, from, delta, normal);
            if (entry <= 1) return entry;
        }
        if (lesser(x.next, y.next) > 1) break;
        if (x.next < y.next) {
            x.cell += x.step;
            x.next += x.stride;
        } else {
            y.cell += y.step;
            y.next += y.stride;
        }
    }
    return INFINITY;
}

uint16_t terrain_basic_shape(const Terrain *terrain, int column, int row) {
    uint16_t index = terrain_shape(terrain, column, row);
    if (index < BASIC_SHAPE_COUNT) return index;
    const TileShape *shape = &terrain->grid->shapes[index];
    unsigned kinds = terrain->shape_kinds[index];
    if (kinds & TILES_SOLID) {
        float rise = 0;
        for (size_t i = 0; i < shape->piece_count; i++)
            if (shape->pieces[i].kind == COLLISION_SOLID)
                rise += shape->pieces[i].top_left - shape->pieces[i].top_right;
        if (rise == 0) return SHAPE_SOLID;
        return rise > 0 ? SHAPE_SLOPE_UP : SHAPE_SLOPE_DOWN;
    }
    if (kinds & TILES_DEADLY) return SHAPE_DEADLY;
    if (kinds & TILES_LADDER) return SHAPE_LADDER;
    return kinds & TILES_ONE_WAY ? SHAPE_ONE_WAY : SHAPE_EMPTY;
}
