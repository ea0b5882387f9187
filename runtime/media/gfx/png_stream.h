/* Writes a PNG file a band of rows at a time, so that a picture need not fit in memory. */
#pragma once
#include "base/buffer.h"

/* Red, green, blue and alpha from the lowest byte up, with the colour not multiplied by the alpha.
 */
uint32_t png_pixel(uint32_t pixel);

/* Gives `rows` rows from `top`, as pixels.h has them. They may be written over. */
typedef uint32_t *BandPainter(void *context, int top, int rows);

/* False with the cause in errno. */
bool png_stream_write(const char *path, int width, int height, int band_rows, BandPainter *paint,
                      void *context);
/* Appends a whole picture's file. The pixels are written over. */
void png_encode(uint32_t *pixels, int width, int height, Buffer *bytes);
