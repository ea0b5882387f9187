#include "media/gfx/canvas_target.h"

#include "media/gfx/png_stream.h"

void canvas_aim(Canvas *canvas, Raster raster, Batch *batch, int grain) {
    *canvas = (Canvas){canvas->textures, raster, batch, grain, .scale = grain};
    canvas_clip(canvas, NULL);
}

Canvas *canvas_create(Textures *textures, int width, int height) {
    Canvas *canvas = memory_zeroed(1, sizeof *canvas);
    canvas->textures = textures;
    uint32_t *pixels = memory_zeroed((size_t)width * height, sizeof *pixels);
    canvas_aim(canvas, (Raster){pixels, width, height, width}, NULL, 1);
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    if (canvas) free(canvas->raster.pixels);
    free(canvas);
}

Textures *canvas_textures(const Canvas *canvas) {
    return canvas->textures;
}

uint32_t *canvas_pixels(Canvas *canvas) {
    return canvas->raster.pixels;
}

static uint32_t *whole_picture(void *pixels, int top, int rows) {
    (void)top, (void)rows;
    return pixels;
}

bool canvas_save_png(Canvas *canvas, const char *path) {
    int width = canvas->raster.width, height = canvas->raster.height;
    uint32_t *copy = memory_copy(canvas->raster.pixels, (size_t)width * height * sizeof *copy);
    bool saved = png_stream_write(path, width, height, height, whole_picture, copy);
    free(copy);
    return saved;
}

void canvas_set_view(Canvas *canvas, Point origin, double zoom) {
    canvas->scale = zoom * canvas->grain;
    canvas->offset = (Point){snap(-origin.x * canvas->scale), snap(-origin.y * canvas->scale)};
}

Box canvas_visible(const Canvas *canvas) {
    return (Box){(canvas->clip.left - canvas->offset.x) / canvas->scale,
                 (canvas->clip.top - canvas->offset.y) / canvas->scale,
                 (canvas->clip.right - canvas->offset.x) / canvas->scale,
                 (canvas->clip.bottom - canvas->offset.y) / canvas->scale};
}

static inline int whole(double pixels) {
    return (int)clamp(pixels, -COORDINATE_LIMIT, COORDINATE_LIMIT);
}

static inline PixelBox to_pixels(const Canvas *canvas, Box box) {
    return (PixelBox){whole(snap(box.left * canvas->scale) + canvas->offset.x),
                      whole(snap(box.top * canvas->scale) + canvas->offset.y),
                      whole(snap(box.right * canvas->scale) + canvas->offset.x),
                      whole(snap(box.bottom * canvas->scale) + canvas->offset.y)};
}

void canvas_clip(Canvas *canvas, const Box *box) {
    PixelBox clip = {0, 0, canvas->raster.width, canvas->raster.height};
    if (box) clip = pixel_box_intersection(clip, to_pixels(canvas, *box));
    if (pixel_box_is_empty(clip)) clip = (PixelBox){0};
    if (canvas->batch && memcmp(&clip, &canvas->clip, sizeof clip) != 0)
        batch_clip(canvas->batch, clip);
    canvas->clip = clip;
}

/* Where the sprite's corners go in the box, clockwise from its top left. */
static void flip_corners(Box box, unsigned flips, Point corners[4]) {
    if (flips & FLIP_X) box = (Box){box.right, box.top, box.left, box.bottom};
    if (flips & FLIP_Y) box = (Box){box.left, box.bottom, box.right, box.top};
    bool swapped = flips & FLIP_DIAGONAL;
    corners[0] = (Point){box.left, box.top};
    corners[swapped ? 3 : 1] = (Point){box.right, box.top};
    corners[2] = (Point){box.right, box.bottom};
    corners[swapped ? 1 : 3] = (Point){box.left, box.bottom};
}

static void batch_upright(Batch *batch, const Sprite *sprite, PixelBox box, unsigned flips,
                          uint32_t tint) {
    Point corners[4];
    flip_corners((Box){box.left, box.top, box.right, box.bottom}, flips, corners);
    batch_quad(batch, sprite, corners, tint);
}

/* Cuts off what lies past the texture's edges, as when its file has just shrunk. */
static bool fit_to_texture(Sprite *sprite, Box *box) {
    int width = sprite->texture->width;
    int height = sprite->texture->height;
    if (sprite->x < 0 || sprite->y < 0 || sprite->x >= width || sprite->y >= height) return false;
    if (sprite->width > width - sprite->x) {
        box->right = box->left + (box->right - box->left) * (width - sprite->x) / sprite->width;
        sprite->width = width - sprite->x;
    }
    if (sprite->height > height - sprite->y) {
        box->bottom = box->top + (box->bottom - box->top) * (height - sprite->y) / sprite->height;
        sprite->height = height - sprite->y;
    }
    return sprite->width > 0 && sprite->height > 0;
}

void canvas_sprite(Canvas *canvas, const Sprite *sprite, Box box, unsigned flips, uint32_t tint) {
    Sprite fitted = *sprite;
    if (!(tint & 0xff) || !fit_to_texture(&fitted, &box)) return;
    PixelBox pixels = to_pixels(canvas, box);
    if (pixel_box_is_empty(pixel_box_intersection(pixels, canvas->clip))) return;
    if (canvas->batch)
        batch_upright(canvas->batch, &fitted, pixels, flips, pixel_of_color(tint));
    else
        raster_upright(&canvas->raster, canvas->clip, &fitted, pixels, flips, pixel_of_color(tint));
}

void canvas_sprite_turned(Canvas *canvas, const Sprite *sprite, Box box, unsigned flips,
                          uint32_t tint, Point pivot, double degrees) {
    if (degrees == 0) {
        canvas_sprite(canvas, sprite, box, flips, tint);
        return;
    }
    Sprite fitted = *sprite;
    if (pixel_box_is_empty(canvas->clip) || !fit_to_texture(&fitted, &box)) return;
    Point corners[4];
    flip_corners(box, flips, corners);
    double sine = sin(degrees * M_PI / 180) * canvas->scale;
    double cosine = cos(degrees * M_PI / 180) * canvas->scale;
    /* A hair to one side, so that quarter turns of odd sizes do not sample on texels' edges. */
    double hair = fmod(degrees, 90) == 0 ? 1.0 / 61 : 0;
    Point centre = {pivot.x * canvas->scale + canvas->offset.x + hair,
                    pivot.y * canvas->scale + canvas->offset.y + hair};
    for (int i = 0; i < 4; i++) {
        Point arm = {corners[i].x - pivot.x, corners[i].y - pivot.y};
        corners[i] = (Point){centre.x + arm.x * cosine - arm.y * sine,
                             centre.y + arm.x * sine + arm.y * cosine};
    }
    if (canvas->batch)
        batch_quad(canvas->batch, &fitted, corners, pixel_of_color(tint));
    else
        raster_turned(&canvas->raster, canvas->clip, &fitted, corners, pixel_of_color(tint));
}

static void fill(Canvas *canvas, PixelBox box, uint32_t color) {
    box = pixel_box_intersection(box, canvas->clip);
    if (!(color & 0xff) || pixel_box_is_empty(box)) return;
    if (canvas->batch)
        batch_upright(canvas->batch, NULL, box, 0, pixel_of_color(color));
    else
        raster_fill(&canvas->raster, box, pixel_of_color(color));
}

void canvas_fill_box(Canvas *canvas, Box box, uint32_t color) {
    fill(canvas, to_pixels(canvas, box), color);
}

void canvas_fill_pixels(Canvas *canvas, Box pixels, uint32_t color) {
    fill(canvas,
         (PixelBox){whole(pixels.left), whole(pixels.top), whole(pixels.right),
                    whole(pixels.bottom)},
         color);
}
