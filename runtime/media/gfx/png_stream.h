/* Writes a PNG file a band of rows at a time, so that a picture need not fit in memory. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/* Gives `rows` rows from `top`, as pixels.h has them. They may be written over. */
typedef uint32_t *BandPainter(void *context, int top, int rows);

/* False with the cause in errno. */
bool png_stream_write(const char *path, int width, int height, int band_rows, BandPainter *paint,
                      void *context);
