#include "media/lighting/field.h"

#include "base/floats.h"
#include "physics/solids.h"

#include <math.h>
#include <string.h>

enum { STRIPS_IN_A_ROW = 4 }; /* for a shape whose sides are not upright */

void field_reset(Field *field, PixelBox cells, double cell_size) {
    field->cells = cells;
    field->cell_size = cell_size;
    field->width = cells.right - cells.left;
    field->height = cells.bottom - cells.top;
    size_t count = (size_t)field->width * field->height;
    array_reserve(&field->values, count + FOUR);
    field->values.count = count;
    memset(field->values.items, 0, count * sizeof(float));
}

void field_free(Field *field) {
    array_free(&field->values);
}

static int within_lattice(double cell) {
    return (int)clamp(cell, -2 * COORDINATE_LIMIT, 2 * COORDINATE_LIMIT);
}

PixelBox cells_over(Box box, double cell_size) {
    return (PixelBox){
        within_lattice(floor(box.left / cell_size)), within_lattice(floor(box.top / cell_size)),
        within_lattice(ceil(box.right / cell_size)), within_lattice(ceil(box.bottom / cell_size))};
}

Box box_of_cells(PixelBox cells, double cell_size) {
    return (Box){cells.left * cell_size, cells.top * cell_size, cells.right * cell_size,
                 cells.bottom * cell_size};
}

/* ---- Solids ---- */

typedef struct {
    double left, right;
} Stretch;

static Stretch stretch_at(const Convex *shape, double y) {
    if (shape->kind == CONVEX_BOX) return (Stretch){shape->box.left, shape->box.right};
    if (shape->kind == CONVEX_CIRCLE) {
        Point centre = box_centre(shape->box);
        double radius = shape->box.right - centre.x;
        double reach = sqrt(greater(radius * radius - (y - centre.y) * (y - centre.y), 0));
        return (Stretch){centre.x - reach, centre.x + reach};
    }
    Stretch stretch = {INFINITY, -INFINITY};
    for (int i = 0; i < shape->corner_count; i++) {
        Point from = shape->corners[i];
        Point to = shape->corners[(i + 1) % shape->corner_count];
        if ((from.y <= y) == (to.y <= y)) continue;
        double x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
        stretch = (Stretch){lesser(stretch.left, x), greater(stretch.right, x)};
    }
    return stretch;
}

static inline void add_cover(float *cell, float cover) {
    *cell = *cell + cover < 1 ? *cell + cover : 1;
}

/* `height` is a part of the row's. */
static void cover_strip(Field *field, int row, Stretch stretch, float height) {
    double left = greater(stretch.left / field->cell_size - field->cells.left, 0);
    double right = lesser(stretch.right / field->cell_size - field->cells.left, field->width);
    if (left >= right) return;
    float *cells = field_at(field, field->cells.left, row);
    int first = (int)left;
    int last = (int)right;
    add_cover(&cells[first], height * (float)(lesser(right, first + 1) - left));
    for (int column = first + 1; column < last; column++)
        add_cover(&cells[column], height);
    if (last > first && last < field->width)
        add_cover(&cells[last], height * (float)(right - last));
}

typedef struct {
    Field *field;
    bool found;
} Covering;

static void cover_shape(void *context, const Convex *shape) {
    Covering *covering = context;
    Field *field = covering->field;
    double size = field->cell_size;
    PixelBox cells = pixel_box_intersection(cells_over(shape->box, size), field->cells);
    if (pixel_box_is_empty(cells)) return;
    covering->found = true;
    int strips = shape->kind == CONVEX_BOX ? 1 : STRIPS_IN_A_ROW;
    for (int row = cells.top; row < cells.bottom; row++) {
        double top = greater(shape->box.top, row * size);
        double height = (lesser(shape->box.bottom, (row + 1) * size) - top) / strips;
        for (int strip = 0; strip < strips; strip++)
            cover_strip(field, row, stretch_at(shape, top + (strip + 0.5) * height),
                        (float)(height / size));
    }
}

bool field_cover_solids(Field *field, const World *world, double blend, ActorId except) {
    Covering covering = {field};
    Box box = box_of_cells(field->cells, field->cell_size);
    solid_tiles_visit(world, box, cover_shape, &covering);
    solid_actors_visit(world, box, blend, except, cover_shape, &covering);
    return covering.found;
}
