/* The inside of a Canvas, for those who aim one at a window or place it to the exact pixel. */
#pragma once
#include "media/gfx/canvas.h"
#include "media/gfx/renderer.h"

/* What a caller may keep, and put back with `canvas_restore`. */
typedef struct {
    Pipeline pipeline;
    PixelBox outer_clip; /* what lifting the clip leaves */
    double scale;        /* pixels to a unit of the view */
    Point offset;        /* the whole pixel at which the view has 0,0 */
    bool is_transformed;
    Transform transform; /* to the view's units */
} CanvasState;

struct Canvas {
    Renderer *renderer;
    Textures *textures;
    int grain; /* pixels to one of the game's; shapes are made of squares of this size */
    CanvasState state;
    bool has_changed; /* its state has, since someone last made this false */
    bool owns_renderer;
    uint32_t *copy; /* see `canvas_pixels` */
};

Canvas *canvas_create_on(Renderer *renderer, Textures *textures, int width, int height);
/* Starts a canvas over, with one unit to a pixel of the game's and no clip. */
void canvas_aim(Canvas *canvas, Target *target, int grain);
void canvas_restore(Canvas *canvas, const CanvasState *state);

static inline Renderer *canvas_renderer_in_use(Canvas *canvas) {
    Renderer *renderer = canvas->renderer;
    if (renderer->in_use != &canvas->state.pipeline) {
        renderer->in_use = &canvas->state.pipeline;
        renderer->backend->use(renderer, renderer->in_use);
    }
    return renderer;
}

static inline void canvas_draw_quads(Canvas *canvas, Texture *texture, const Quad *quads,
                                     int count) {
    Renderer *renderer = canvas_renderer_in_use(canvas);
    renderer->backend->draw(renderer, texture, quads, count);
}

static inline void canvas_draw_quad(Canvas *canvas, Texture *texture, const Quad *quad) {
    canvas_draw_quads(canvas, texture, quad, 1);
}

static inline Point canvas_pixel_of(const Canvas *canvas, Point point) {
    const CanvasState *state = &canvas->state;
    if (state->is_transformed) point = transform_point(&state->transform, point);
    return (Point){point.x * state->scale + state->offset.x,
                   point.y * state->scale + state->offset.y};
}

/* Whether upright boxes stay so, and their edges can be snapped. */
static inline bool canvas_is_upright(const Canvas *canvas) {
    const Transform *transform = &canvas->state.transform;
    return !canvas->state.is_transformed || (transform->across.y == 0 && transform->down.x == 0) ||
           (transform->across.x == 0 && transform->down.y == 0);
}

/* Far enough out for anything, and near enough to be an int. NaN is far out too. */
static inline Corner corner_of(Point pixel) {
    return (Corner){(float)clamp(pixel.x, -COORDINATE_LIMIT, COORDINATE_LIMIT),
                    (float)clamp(pixel.y, -COORDINATE_LIMIT, COORDINATE_LIMIT)};
}

/* As `corner_of`, for each. */
static inline Floats two_corners(Doubles first, Doubles second) {
    Floats limit = floats_all(COORDINATE_LIMIT);
    return floats_lesser(floats_greater(floats_of_two(first, second), -limit), limit);
}

/* The quad that `canvas_sprite_turned` would draw, whatever the clip. False if there is none. */
bool canvas_make_quad(const Canvas *canvas, Quad *quad, const Sprite *sprite, Box box,
                      unsigned flips, uint32_t tint, Point pivot, double degrees);

/* ---- Batches, whose places are in the units of the view ---- */

void canvas_batch_sprite(const Canvas *canvas, Batch *batch, const Sprite *sprite, Box box,
                         unsigned flips, uint32_t tint, Point pivot, double degrees);
bool corners_are_box(const Point corners[4]); /* upright, and clockwise from its top left */
void batch_add_convex(Batch *batch, const Point corners[4], uint32_t color);
void canvas_draw_batch(Canvas *canvas, Batch *batch, Point shift); /* without the transform */
