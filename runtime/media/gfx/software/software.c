/* The back end that draws into memory with the processor. It does everything but shaders. */
#include "media/gfx/software/raster.h"
#include "media/gfx/software/rows.h"

#include <string.h>

static void close_backend(Renderer *renderer) {
    (void)renderer;
}

static size_t area_of(const Target *target) {
    return (size_t)target->texture.width * target->texture.height;
}

static void open_target(Renderer *renderer, Target *target) {
    (void)renderer;
    target->texture.pixels = memory_zeroed(area_of(target), sizeof(uint32_t));
}

static void close_target(Renderer *renderer, Target *target) {
    (void)renderer;
    free(target->texture.pixels);
    target->texture.pixels = NULL;
}

static void read_target(Renderer *renderer, Target *target, uint32_t *pixels) {
    (void)renderer;
    memcpy(pixels, target->texture.pixels, area_of(target) * sizeof *pixels);
}

static void use(Renderer *renderer, const Pipeline *pipeline) {
    (void)renderer, (void)pipeline; /* each quad reads `in_use` */
}

static void clear(Renderer *renderer, uint32_t color) {
    const Target *target = renderer->in_use->target;
    for (int y = 0; y < target->texture.height; y++)
        row_fill(pixel_at(target, 0, y), target->texture.width, color);
}

static void draw_quad(Renderer *renderer, Texture *texture, const Quad *quad) {
    const Pipeline *pipeline = renderer->in_use;
    switch (quad->kind) {
    case QUAD_FILL: raster_fill(pipeline, box_of_upright(quad), quad->tint); break;
    case QUAD_CONVEX: raster_convex(pipeline, quad); break;
    case QUAD_RING: raster_ring(pipeline, quad); break;
    default: raster_sprite(pipeline, texture, quad); break;
    }
}

static void draw(Renderer *renderer, Texture *texture, const Quad *quads, int count) {
    for (int i = 0; i < count; i++)
        draw_quad(renderer, texture, &quads[i]);
}

static Corner placed(Corner corner, BatchPlace place, bool upright) {
    Point at = {(corner.x - place.anchor.x) * place.scale + place.at.x,
                (corner.y - place.anchor.y) * place.scale + place.at.y};
    if (!upright) return (Corner){(float)at.x, (float)at.y};
    return (Corner){(float)clamp(snap(at.x), -COORDINATE_LIMIT, COORDINATE_LIMIT),
                    (float)clamp(snap(at.y), -COORDINATE_LIMIT, COORDINATE_LIMIT)};
}

static void draw_batch(Renderer *renderer, Batch *batch, BatchPlace place) {
    PixelBox clip = renderer->in_use->clip;
    Box shown = {place.anchor.x + (clip.left - 1.0 - place.at.x) / place.scale,
                 place.anchor.y + (clip.top - 1.0 - place.at.y) / place.scale,
                 place.anchor.x + (clip.right + 1.0 - place.at.x) / place.scale,
                 place.anchor.y + (clip.bottom + 1.0 - place.at.y) / place.scale};
    array_each (item, &batch->items) {
        const Corner *at = item->quad.corners;
        Box box = {lesser(at[0].x, at[2].x), lesser(at[0].y, at[2].y), greater(at[0].x, at[2].x),
                   greater(at[0].y, at[2].y)};
        if (item->quad.upright && !boxes_overlap(box, shown)) continue;
        Quad quad = item->quad;
        for (int i = 0; i < 4; i++)
            quad.corners[i] = placed(at[i], place, quad.upright);
        draw_quad(renderer, item->texture, &quad);
    }
}

void renderer_use_software(Renderer *renderer) {
    static const Backend backend = {close_backend, open_target, close_target, read_target,
                                    use,           clear,       draw,         draw_batch};
    renderer_install(renderer, &backend, NULL);
}
