#include "media/gfx/software/raster.h"
#include "media/gfx/software/rows.h"

#include <string.h>

/* How a sprite's texels run along one axis of an upright box. */
typedef struct {
    int start, pixels; /* of the box */
    int texels;
    size_t step; /* in the texture, from one texel to the next */
    bool flipped;
} Course;

typedef struct {
    const Target *target;
    const uint32_t *corner; /* the sprite's top left texel */
    Course across, down;
    PixelBox shown;
    Paint paint;
} Upright;

/* A pixel has `share` / 255 of the texel after `texel`, and the rest of that one. */
typedef struct {
    int texel;
    uint32_t share;
} Straddle;

static inline uint32_t mix(uint32_t first, uint32_t second, uint32_t share) {
    return pixel_scale(first, 255 - share) + pixel_scale(second, share);
}

static inline uint32_t straddled(const uint32_t *line, size_t step, Straddle at) {
    const uint32_t *texel = line + at.texel * step;
    return at.share ? mix(texel[0], texel[step], at.share) : texel[0];
}

/* The offset of the texel under the centre of a pixel. */
static inline size_t texel_under(const Course *course, int64_t pixel) {
    pixel -= course->start;
    size_t texel = course->pixels == course->texels
                       ? pixel
                       : (2 * pixel + 1) * course->texels / (2 * (int64_t)course->pixels);
    return (course->flipped ? course->texels - 1 - texel : texel) * course->step;
}

static void draw_sharp(const Upright *sprite, int left, int count) {
    const Course *across = &sprite->across;
    bool in_order = across->pixels == across->texels && across->step == 1 && !across->flipped;
    size_t offsets[RASTER_RUN];
    uint32_t gathered[RASTER_RUN];
    const uint32_t *gathered_from = NULL;
    for (int x = 0; !in_order && x < count; x++)
        offsets[x] = texel_under(across, left + x);
    for (int y = sprite->shown.top; y < sprite->shown.bottom; y++) {
        const uint32_t *source = sprite->corner + texel_under(&sprite->down, y);
        if (!in_order && source != gathered_from) {
            for (int x = 0; x < count; x++)
                gathered[x] = source[offsets[x]];
            gathered_from = source;
        }
        row_paint(pixel_at(sprite->target, left, y),
                  in_order ? source + (left - across->start) : gathered, count, sprite->paint);
    }
}

static inline Straddle straddle_at(double place, int texels) {
    place = clamp(place - 0.5, 0, texels - 1);
    int texel = (int)place;
    return (Straddle){texel, (uint32_t)((place - texel) * 255 + 0.5)};
}

static Straddle straddle_under(const Course *course, int pixel) {
    double place = (pixel + 0.5 - course->start) * course->texels / course->pixels;
    return straddle_at(course->flipped ? course->texels - place : place, course->texels);
}

/* Each line of texels is widened once, however many rows of pixels it reaches. */
static void draw_smooth(const Upright *sprite, int left, int count) {
    Straddle columns[RASTER_RUN];
    uint32_t widened[2][RASTER_RUN];
    int lines[2] = {-1, -1};
    for (int x = 0; x < count; x++)
        columns[x] = straddle_under(&sprite->across, left + x);
    for (int y = sprite->shown.top; y < sprite->shown.bottom; y++) {
        Straddle row = straddle_under(&sprite->down, y);
        int last = row.texel + (row.share > 0);
        for (int line = row.texel; line <= last; line++) {
            const uint32_t *source = sprite->corner + line * sprite->down.step;
            for (int x = 0; lines[line % 2] != line && x < count; x++)
                widened[line % 2][x] = straddled(source, sprite->across.step, columns[x]);
            lines[line % 2] = line;
        }
        uint32_t mixed[RASTER_RUN];
        row_mix(mixed, widened[row.texel % 2], widened[last % 2], count, row.share);
        row_paint(pixel_at(sprite->target, left, y), mixed, count, sprite->paint);
    }
}

static const uint32_t *first_texel(const Texture *texture, const Quad *quad) {
    return texture->pixels + (size_t)quad->texels.y * texture->width + quad->texels.x;
}

static void draw_upright(const Pipeline *pipeline, const Texture *texture, const Quad *quad) {
    const Corner *at = quad->corners;
    PixelBox box = box_of_upright(quad);
    bool swapped = at[0].x == at[1].x;
    Upright sprite = {.target = pipeline->target,
                      .corner = first_texel(texture, quad),
                      .across = {box.left, box.right - box.left,
                                 swapped ? quad->texels.height : quad->texels.width,
                                 swapped ? texture->width : 1, at[0].x > at[2].x},
                      .down = {box.top, box.bottom - box.top,
                               swapped ? quad->texels.width : quad->texels.height,
                               swapped ? 1 : texture->width, at[0].y > at[2].y},
                      .shown = pixel_box_intersection(box, pipeline->clip),
                      .paint = {quad->tint, pipeline->blend, texture->opaque}};
    bool stretched =
        sprite.across.pixels != sprite.across.texels || sprite.down.pixels != sprite.down.texels;
    for (int left = sprite.shown.left; left < sprite.shown.right; left += RASTER_RUN) {
        if (stretched && quad->kind == QUAD_SMOOTH)
            draw_smooth(&sprite, left, run_length(left, sprite.shown.right));
        else
            draw_sharp(&sprite, left, run_length(left, sprite.shown.right));
    }
}

/* How one pixel of a smooth sprite samples along one of its sides. */
typedef struct {
    int count;
    double spacing; /* in texels */
} Samples;

static Samples samples_along(Corner from, Corner to, int texels) {
    double covered = texels / greater(hypot((double)to.x - from.x, (double)to.y - from.y), 1);
    int count = (int)clamp(ceil(covered / 2 - 0.01), 1, MAX_SAMPLES_ACROSS);
    return (Samples){count, covered / count};
}

typedef struct {
    const Texture *texture;
    Quad quad;
    Samples across, down;
} Sampler;

static Sampler sampler_of(const Texture *texture, const Quad *quad) {
    const Corner *at = quad->corners;
    if (quad->kind == QUAD_SHARP) return (Sampler){texture, *quad};
    return (Sampler){texture, *quad, samples_along(at[0], at[1], quad->texels.width),
                     samples_along(at[0], at[3], quad->texels.height)};
}

static inline uint32_t sample_between(const Sampler *sampler, double u, double v) {
    int width = sampler->texture->width;
    Straddle column = straddle_at(u, sampler->quad.texels.width);
    Straddle row = straddle_at(v, sampler->quad.texels.height);
    const uint32_t *line =
        first_texel(sampler->texture, &sampler->quad) + (size_t)row.texel * width;
    uint32_t upper = straddled(line, 1, column);
    return row.share ? mix(upper, straddled(line + width, 1, column), row.share) : upper;
}

static uint32_t sample_smoothly(const Sampler *sampler, double u, double v) {
    Samples across = sampler->across;
    Samples down = sampler->down;
    uint32_t count = across.count * down.count;
    if (count == 1) return sample_between(sampler, u, v);
    uint32_t sums[4] = {0};
    for (int y = 0; y < down.count; y++) {
        for (int x = 0; x < across.count; x++) {
            uint32_t pixel =
                sample_between(sampler, u + (x - (across.count - 1) / 2.0) * across.spacing,
                               v + (y - (down.count - 1) / 2.0) * down.spacing);
            for (int i = 0; i < 4; i++)
                sums[i] += pixel >> 8 * i & 0xff;
        }
    }
    uint32_t mean = 0;
    for (int i = 0; i < 4; i++)
        mean |= (sums[i] + count / 2) / count << 8 * i;
    return mean;
}

static inline uint32_t sample(const Sampler *sampler, double u, double v) {
    const Quad *quad = &sampler->quad;
    if (!(u >= 0 && v >= 0 && u < quad->texels.width && v < quad->texels.height)) return 0;
    if (quad->kind == QUAD_SMOOTH) return sample_smoothly(sampler, u, v);
    return first_texel(sampler->texture, quad)[(int)v * sampler->texture->width + (int)u];
}

static void draw_by_pixels(const Pipeline *pipeline, Sampler sampler) {
    const Quad quad = sampler.quad;
    const Corner *at = quad.corners;
    Point across = {at[1].x - at[0].x, at[1].y - at[0].y};
    Point down = {at[3].x - at[0].x, at[3].y - at[0].y};
    double area = across.x * down.y - across.y * down.x;
    if (fabs(area) < 1e-6) return;
    /* How far one pixel to the right, or down, moves in the sprite. */
    Point per_x = {down.y * quad.texels.width / area, -across.y * quad.texels.height / area};
    Point per_y = {-down.x * quad.texels.width / area, across.x * quad.texels.height / area};

    PixelBox shown = quad_bounds_within(&quad, pipeline->clip);
    for (int y = shown.top; y < shown.bottom; y++) {
        for (int left = shown.left; left < shown.right; left += RASTER_RUN) {
            Point from = {left + 0.5 - at[0].x, y + 0.5 - at[0].y};
            double u = from.x * per_x.x + from.y * per_y.x;
            double v = from.x * per_x.y + from.y * per_y.y;
            int count = run_length(left, shown.right);
            uint32_t gathered[RASTER_RUN];
            for (int x = 0; x < count; x++) {
                gathered[x] = sample(&sampler, u, v);
                u += per_x.x;
                v += per_x.y;
            }
            row_paint(pixel_at(pipeline->target, left, y), gathered, count,
                      (Paint){quad.tint, pipeline->blend});
        }
    }
}

void raster_sprite(const Pipeline *pipeline, const Texture *texture, const Quad *quad) {
    if (quad->upright && quad->kind == QUAD_SHARP) {
        draw_upright(pipeline, texture, quad);
        return;
    }
    Sampler sampler = sampler_of(texture, quad);
    if (quad->upright && sampler.across.count * sampler.down.count == 1)
        draw_upright(pipeline, texture, quad);
    else
        draw_by_pixels(pipeline, sampler);
}

/* ---- The game's picture in the window ---- */

static Straddle straddle_of_enlarged(int64_t pixel, int64_t pixels, int64_t texels) {
    int64_t texel = pixel * texels / pixels;
    int64_t beyond = (pixel + 1) * texels - (texel + 1) * pixels;
    return (Straddle){(int)texel, beyond > 0 ? (uint32_t)(beyond * 255 / texels) : 0};
}

static void widen_row(uint32_t *row, int width, const Target *from, int y,
                      const Straddle *columns) {
    const uint32_t *source = pixel_at(from, 0, y);
    if (width % from->texture.width == 0) {
        for (int x = 0; x < width; x++)
            row[x] = source[columns[x].texel];
    } else {
        for (int x = 0; x < width; x++)
            row[x] = straddled(source, 1, columns[x]);
    }
}

void raster_enlarge(const Target *target, PixelBox box, const Target *from) {
    int width = box.right - box.left;
    int height = box.bottom - box.top;
    if (width == from->texture.width && height == from->texture.height) {
        for (int y = 0; y < height; y++)
            memcpy(pixel_at(target, box.left, box.top + y), pixel_at(from, 0, y),
                   width * sizeof(uint32_t));
        return;
    }
    Straddle *columns = memory_zeroed(width, sizeof *columns);
    for (int x = 0; x < width; x++)
        columns[x] = straddle_of_enlarged(x, width, from->texture.width);
    uint32_t *wide = memory_zeroed(width, sizeof *wide);
    int widened = -1; /* the source row that is in `wide` */

    for (int y = 0; y < height; y++) {
        Straddle rows = straddle_of_enlarged(y, height, from->texture.height);
        uint32_t *row = pixel_at(target, box.left, box.top + y);
        if (widened != rows.texel) widen_row(wide, width, from, rows.texel, columns);
        widened = rows.texel;
        memcpy(row, wide, width * sizeof *row);
        if (rows.share) {
            widen_row(wide, width, from, ++widened, columns);
            row_mix(row, row, wide, width, rows.share);
        }
    }
    free(wide);
    free(columns);
}
