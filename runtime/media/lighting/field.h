/* Light is worked out on a lattice of square cells, which is coarser than the screen and stands
 * still in the world. A Field has a number for each cell of a part of it. */
#pragma once
#include "base/array.h"
#include "media/gfx/pixels.h"
#include "world/world.h"

/* All zero is an empty one. */
typedef struct {
    PixelBox cells;
    double cell_size; /* in the world's pixels; cell 0,0 has its top left corner at 0,0 */
    int width, height;
    ARRAY(float) values; /* row by row, with room for four more */
} Field;

void field_reset(Field *field, PixelBox cells, double cell_size); /* to zeros */
void field_free(Field *field);

static inline float *field_at(const Field *field, int column, int row) {
    size_t line = row - field->cells.top;
    return &field->values.items[line * field->width + (column - field->cells.left)];
}

PixelBox cells_over(Box box, double cell_size);
Box box_of_cells(PixelBox cells, double cell_size);

/* Sets each cell of a fresh field to how much of it is solid, from 0 to 1. False if none is. */
bool field_cover_solids(Field *field, const World *world, double blend, ActorId except);
