/* The inside of a Canvas, for those who aim one at a window or place it to the exact pixel. */
#pragma once
#include "media/gfx/batch.h"
#include "media/gfx/raster.h"

#include <math.h>

struct Canvas {
    Textures *textures;
    Raster raster; /* its pixels are NULL when there is a batch */
    Batch *batch;
    int grain;     /* pixels to one of the game's; shapes are made of squares of this size */
    double scale;  /* pixels to a unit of the view */
    Point offset;  /* the whole pixel at which the view has 0,0 */
    PixelBox clip; /* inside the raster */
};

/* Starts a canvas over, with one unit to a pixel of the game's and no clip. */
void canvas_aim(Canvas *canvas, Raster raster, Batch *batch, int grain);
void canvas_fill_pixels(Canvas *canvas, Box pixels, uint32_t color); /* its edges are whole */

/* Rounds to a whole pixel. Ties are a little off the half, where people like to put things, so
 * that rounding errors cannot make those tremble. */
static inline double snap(double pixels) {
    return floor(pixels + 0.5 + 1.0 / 61);
}
