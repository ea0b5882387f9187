#include "media/gfx/png_read.h"

#include <png.h>

enum { SIGNATURE_SIZE = 8 };

bool has_png_signature(const Buffer *bytes) {
    return bytes->size >= SIGNATURE_SIZE &&
           png_sig_cmp((png_const_bytep)bytes->bytes, 0, SIGNATURE_SIZE) == 0;
}

static void fail(png_structp png, const char *message) {
    SDL_SetError("%s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *message) {
    (void)png, (void)message;
}

static void take_bytes(png_structp png, png_bytep out, size_t size) {
    const char *bytes = reader_take(png_get_io_ptr(png), size);
    if (!bytes) png_error(png, "the file is cut short");
    memcpy(out, bytes, size);
}

/* Whether it fails or not, the caller frees the surface. */
static bool read_surface(png_structp png, png_infop info, int max_side, SDL_Surface **surface) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_read_info(png, info);
    int width = (int)png_get_image_width(png, info);
    int height = (int)png_get_image_height(png, info);
    if (width > max_side || height > max_side) {
        SDL_SetError("it is more than %d pixels wide or high", max_side);
        return false;
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    *surface = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGBA32);
    if (!*surface) return false;
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < (size_t)height; y++)
            png_read_row(png, (png_bytep)(*surface)->pixels + y * (*surface)->pitch, NULL);
    return true;
}

SDL_Surface *decode_png(const Buffer *bytes, int max_side) {
    Reader reader = reader_of(bytes->bytes, bytes->size);
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, fail, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &reader, take_bytes);
    SDL_Surface *surface = NULL;
    if (!info || !read_surface(png, info, max_side, &surface)) {
        SDL_FreeSurface(surface);
        surface = NULL;
    }
    png_destroy_read_struct(&png, &info, NULL);
    return surface;
}
