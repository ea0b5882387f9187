#include "media/gfx/raster.h"

#include <math.h>
#include <string.h>

/* Four pixels at a time, in whatever vector registers the processor has. */
typedef uint32_t Pixels __attribute__((vector_size(16)));
typedef uint16_t Channels __attribute__((vector_size(16)));

enum { LANES = 4, RUN = 256 }; /* a run is how many pixels are gathered before they are blended */

static inline Pixels load(const uint32_t *pixels) {
    Pixels lanes;
    memcpy(&lanes, pixels, sizeof lanes);
    return lanes;
}

static inline void store(uint32_t *pixels, Pixels lanes) {
    memcpy(pixels, &lanes, sizeof lanes);
}

static inline Pixels spread(uint32_t pixel) {
    return (Pixels){pixel, pixel, pixel, pixel};
}

static inline Channels divide_by_255(Channels product) {
    product += 128;
    return (product + (product >> 8)) >> 8;
}

static inline Pixels multiply(Pixels pixels, Channels even_factors, Channels odd_factors) {
    Channels even = divide_by_255(((Channels)pixels & 0xff) * even_factors);
    Channels odd = divide_by_255(((Channels)pixels >> 8) * odd_factors);
    return (Pixels)(even | odd << 8);
}

static inline Pixels blend(Pixels under, Pixels over, uint32_t tint) {
    if (tint != UINT32_MAX)
        over = multiply(over, (Channels)spread(tint) & 0xff, (Channels)spread(tint) >> 8);
    Pixels clearness = ~over >> 24;
    Channels factors = (Channels)(clearness | clearness << 16);
    return over + multiply(under, factors, factors);
}

static inline void blend_row(uint32_t *row, const uint32_t *over, int count, uint32_t tint) {
    if (count < LANES) {
        for (int x = 0; x < count; x++)
            // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): it misses stores of four pixels
            row[x] = blend(spread(row[x]), spread(over[x]), tint)[0];
        return;
    }
    /* The last four may overlap those before, so they are worked out before anything is stored. */
    int last = count - LANES;
    Pixels ending = blend(load(row + last), load(over + last), tint);
    for (int x = 0; x < last; x += LANES)
        store(row + x, blend(load(row + x), load(over + x), tint));
    store(row + last, ending);
}

static inline uint32_t *pixel_at(const Raster *raster, int x, int y) {
    return raster->pixels + (size_t)y * raster->stride + x;
}

static inline int run_length(int x, int right) {
    return right - x < RUN ? right - x : RUN;
}

static void paint_row(uint32_t *row, const uint32_t *over, int count, uint32_t tint, bool opaque) {
    if (tint != UINT32_MAX)
        blend_row(row, over, count, tint);
    else if (opaque)
        memcpy(row, over, count * sizeof *row);
    else
        blend_row(row, over, count, UINT32_MAX);
}

void raster_fill(const Raster *raster, PixelBox box, uint32_t color) {
    uint32_t run[RUN];
    store(run, spread(color));
    for (int x = LANES; x < run_length(box.left, box.right); x += LANES)
        store(run + x, spread(color));
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x += RUN)
            paint_row(pixel_at(raster, x, y), run, run_length(x, box.right), UINT32_MAX,
                      color >> 24 == 0xff);
}

/* Which of `texels` lies under the centre of a pixel. */
static inline size_t texel_under(int64_t pixel, int64_t pixels, int texels, bool flipped) {
    size_t texel = pixels == texels ? pixel : (2 * pixel + 1) * texels / (2 * pixels);
    return flipped ? texels - 1 - texel : texel;
}

void raster_upright(const Raster *raster, PixelBox clip, const Sprite *sprite, PixelBox box,
                    unsigned flips, uint32_t tint) {
    const Texture *texture = sprite->texture;
    const uint32_t *corner = texture->pixels + (size_t)sprite->y * texture->width + sprite->x;
    bool swapped = flips & FLIP_DIAGONAL;
    int columns = swapped ? sprite->height : sprite->width;
    int rows = swapped ? sprite->width : sprite->height;
    size_t column_step = swapped ? texture->width : 1;
    size_t row_step = swapped ? 1 : texture->width;
    int width = box.right - box.left;
    bool in_order = width == columns && !(flips & (FLIP_X | FLIP_DIAGONAL));
    PixelBox shown = pixel_box_intersection(box, clip);

    for (int left = shown.left; left < shown.right; left += RUN) {
        int count = run_length(left, shown.right);
        size_t offsets[RUN];
        uint32_t gathered[RUN];
        const uint32_t *gathered_from = NULL;
        for (int x = 0; !in_order && x < count; x++)
            offsets[x] =
                column_step * texel_under(left + x - box.left, width, columns, flips & FLIP_X);
        for (int y = shown.top; y < shown.bottom; y++) {
            size_t row = texel_under(y - box.top, box.bottom - box.top, rows, flips & FLIP_Y);
            const uint32_t *source = corner + row * row_step;
            if (!in_order && source != gathered_from) {
                for (int x = 0; x < count; x++)
                    gathered[x] = source[offsets[x]];
                gathered_from = source;
            }
            paint_row(pixel_at(raster, left, y), in_order ? source + (left - box.left) : gathered,
                      count, tint, texture->opaque);
        }
    }
}

static PixelBox bounds_within(const Point corners[4], PixelBox clip) {
    Box box = {corners[0].x, corners[0].y, corners[0].x, corners[0].y};
    for (int i = 1; i < 4; i++)
        box = box_union(box, (Box){corners[i].x, corners[i].y, corners[i].x, corners[i].y});
    return (PixelBox){(int)clamp(floor(box.left), clip.left, clip.right),
                      (int)clamp(floor(box.top), clip.top, clip.bottom),
                      (int)clamp(ceil(box.right), clip.left, clip.right),
                      (int)clamp(ceil(box.bottom), clip.top, clip.bottom)};
}

void raster_turned(const Raster *raster, PixelBox clip, const Sprite *sprite,
                   const Point corners[4], uint32_t tint) {
    const Texture *texture = sprite->texture;
    const uint32_t *corner = texture->pixels + (size_t)sprite->y * texture->width + sprite->x;
    Point across = {corners[1].x - corners[0].x, corners[1].y - corners[0].y};
    Point down = {corners[3].x - corners[0].x, corners[3].y - corners[0].y};
    double area = across.x * down.y - across.y * down.x;
    if (fabs(area) < 1e-6) return;
    /* How far one pixel to the right, or down, moves in the sprite. */
    Point per_x = {down.y * sprite->width / area, -across.y * sprite->height / area};
    Point per_y = {-down.x * sprite->width / area, across.x * sprite->height / area};

    PixelBox shown = bounds_within(corners, clip);
    for (int y = shown.top; y < shown.bottom; y++) {
        for (int left = shown.left; left < shown.right; left += RUN) {
            Point from = {left + 0.5 - corners[0].x, y + 0.5 - corners[0].y};
            double u = from.x * per_x.x + from.y * per_y.x;
            double v = from.x * per_x.y + from.y * per_y.y;
            int count = run_length(left, shown.right);
            uint32_t gathered[RUN];
            for (int x = 0; x < count; x++) {
                bool inside = u >= 0 && v >= 0 && u < sprite->width && v < sprite->height;
                gathered[x] = inside ? corner[(int)v * texture->width + (int)u] : 0;
                u += per_x.x;
                v += per_x.y;
            }
            paint_row(pixel_at(raster, left, y), gathered, count, tint, false);
        }
    }
}

/* A pixel of the enlargement starts in `texel`, and `share` / 255 of it lies in the next. */
typedef struct {
    int texel;
    uint32_t share;
} Straddle;

static Straddle straddle(int64_t pixel, int64_t pixels, int64_t texels) {
    int64_t texel = pixel * texels / pixels;
    int64_t beyond = (pixel + 1) * texels - (texel + 1) * pixels;
    return (Straddle){(int)texel, beyond > 0 ? (uint32_t)(beyond * 255 / texels) : 0};
}

static inline uint32_t mix(uint32_t first, uint32_t second, uint32_t share) {
    return pixel_scale(first, 255 - share) + pixel_scale(second, share);
}

static void widen_row(uint32_t *row, const uint32_t *source, const Straddle *columns, int width) {
    for (int x = 0; x < width; x++) {
        const uint32_t *texel = source + columns[x].texel;
        row[x] = columns[x].share ? mix(texel[0], texel[1], columns[x].share) : texel[0];
    }
}

void raster_enlarge(const Raster *raster, PixelBox box, const Raster *from) {
    int width = box.right - box.left;
    if (width == from->width && box.bottom - box.top == from->height) {
        for (int y = 0; y < from->height; y++)
            memcpy(pixel_at(raster, box.left, box.top + y), pixel_at(from, 0, y),
                   width * sizeof(uint32_t));
        return;
    }
    Straddle *columns = memory_zeroed(width, sizeof *columns);
    for (int x = 0; x < width; x++)
        columns[x] = straddle(x, width, from->width);
    uint32_t *wide = memory_zeroed(width, sizeof *wide);
    int widened = -1; /* the source row that is in `wide` */

    for (int y = box.top; y < box.bottom; y++) {
        Straddle rows = straddle(y - box.top, box.bottom - box.top, from->height);
        uint32_t *row = pixel_at(raster, box.left, y);
        if (widened != rows.texel) widen_row(wide, pixel_at(from, 0, rows.texel), columns, width);
        widened = rows.texel;
        memcpy(row, wide, width * sizeof *row);
        if (rows.share) {
            widen_row(wide, pixel_at(from, 0, ++widened), columns, width);
            blend_row(row, wide, width, rows.share * 0x01010101U);
        }
    }
    free(wide);
    free(columns);
}
