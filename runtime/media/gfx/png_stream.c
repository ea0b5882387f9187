#include "media/gfx/png_stream.h"

#include "base/bytes.h"
#include "platform/platform.h"

#include <errno.h>
#include <png.h>
#include <zlib.h>

typedef struct {
    int width, height, band_rows;
    BandPainter *paint;
    void *context;
} Picture;

static void give_up(png_struct *png, const char *message) {
    (void)message;
    png_longjmp(png, 1);
}

uint32_t png_pixel(uint32_t pixel) {
    uint32_t alpha = pixel >> 24;
    uint32_t channels[] = {pixel >> 16 & 0xff, pixel >> 8 & 0xff, pixel & 0xff};
    for (int i = 0; alpha != 0 && alpha != 0xff && i < 3; i++)
        channels[i] = channels[i] < alpha ? (channels[i] * 255 + alpha / 2) / alpha : 255;
    return channels[0] | channels[1] << 8 | channels[2] << 16 | alpha << 24;
}

static void write_rows(png_struct *png, const Picture *picture) {
    uint32_t *row = NULL;
    for (int y = 0; y < picture->height; y++, row += picture->width) {
        if (y % picture->band_rows == 0)
            row = picture->paint(picture->context, y, picture->band_rows);
        for (int x = 0; x < picture->width; x++)
            if (row[x]) put_little_endian(&row[x], sizeof *row, png_pixel(row[x]));
        png_write_row(png, (const png_byte *)row);
    }
}

static bool write_picture(png_struct *png, png_info *info, const Picture *picture) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_IHDR(png, info, picture->width, picture->height, 8, PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* Tiles repeat along a row, which the quickest compression finds with no filter. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png, Z_BEST_SPEED);
    png_write_info(png, info);
    write_rows(png, picture);
    png_write_end(png, info);
    return true;
}

bool png_stream_write(const char *path, int width, int height, int band_rows, BandPainter *paint,
                      void *context) {
    FILE *file = disk_open(path, "wb");
    if (!file) return false;
    png_struct *png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_info *info = png_create_info_struct(png);
    Picture picture = {width, height, band_rows, paint, context};
    png_init_io(png, file);
    bool written = info && write_picture(png, info, &picture);
    int cause = errno;
    png_destroy_write_struct(&png, &info);
    if (fclose(file) != 0) return false;
    errno = cause;
    return written;
}

static uint32_t *all_rows(void *pixels, int top, int rows) {
    (void)top, (void)rows;
    return pixels;
}

static void append_bytes(png_struct *png, png_byte *bytes, size_t size) {
    buffer_append(png_get_io_ptr(png), bytes, size);
}

static void flush_nothing(png_struct *png) {
    (void)png;
}

void png_encode(uint32_t *pixels, int width, int height, Buffer *bytes) {
    png_struct *png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_info *info = png_create_info_struct(png);
    png_set_write_fn(png, bytes, append_bytes, flush_nothing);
    if (info) write_picture(png, info, &(Picture){width, height, height, all_rows, pixels});
    png_destroy_write_struct(&png, &info);
}
