#include "media/gfx/canvas_target.h"

#include "media/gfx/png_stream.h"
#include "media/gfx/shading.h"

static Target *target_of(const Canvas *canvas) {
    return canvas->state.pipeline.target;
}

static Pipeline *change_pipeline(Canvas *canvas) {
    canvas->renderer->in_use = NULL;
    canvas->has_changed = true;
    return &canvas->state.pipeline;
}

void canvas_aim(Canvas *canvas, Target *target, int grain) {
    PixelBox all = {0, 0, target->texture.width, target->texture.height};
    canvas->grain = grain;
    canvas->state = (CanvasState){{target, all}, all};
    canvas_set_view(canvas, (Point){0, 0}, 1);
}

Canvas *canvas_create_on(Renderer *renderer, Textures *textures, int width, int height) {
    Canvas *canvas = memory_zeroed(1, sizeof *canvas);
    canvas->renderer = renderer;
    canvas->textures = textures;
    canvas_aim(canvas, renderer_add_target(renderer, width, height), 1);
    return canvas;
}

Canvas *canvas_create(Textures *textures, int width, int height) {
    Canvas *canvas = canvas_create_on(renderer_create(), textures, width, height);
    canvas->owns_renderer = true;
    return canvas;
}

Canvas *canvas_create_beside(const Canvas *other, int width, int height) {
    return canvas_create_on(other->renderer, other->textures, width, height);
}

Canvas *canvas_renew(Canvas *canvas, const Canvas *other, int width, int height, int grain) {
    const Texture *size = canvas ? canvas_texture(canvas) : NULL;
    if (!size || size->width != width || size->height != height) {
        canvas_destroy(canvas);
        canvas = canvas_create_beside(other, width, height);
    }
    canvas_aim(canvas, target_of(canvas), grain);
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    if (!canvas) return;
    renderer_remove_target(canvas->renderer, target_of(canvas));
    if (canvas->owns_renderer) renderer_destroy(canvas->renderer);
    free(canvas->copy);
    free(canvas);
}

Texture *canvas_texture(Canvas *canvas) {
    return &target_of(canvas)->texture;
}

Textures *canvas_textures(const Canvas *canvas) {
    return canvas->textures;
}

static uint32_t *copy_pixels(Canvas *canvas) {
    const Texture *texture = canvas_texture(canvas);
    canvas->copy =
        memory_resize(canvas->copy, (size_t)texture->width * texture->height, sizeof(uint32_t));
    canvas->renderer->backend->read_target(canvas->renderer, target_of(canvas), canvas->copy);
    return canvas->copy;
}

uint32_t *canvas_pixels(Canvas *canvas) {
    uint32_t *pixels = canvas_texture(canvas)->pixels;
    return pixels ? pixels : copy_pixels(canvas);
}

static uint32_t *whole_picture(void *canvas, int top, int rows) {
    (void)top, (void)rows;
    return copy_pixels(canvas);
}

bool canvas_save_png(Canvas *canvas, const char *path) {
    const Texture *size = canvas_texture(canvas);
    return png_stream_write(path, size->width, size->height, size->height, whole_picture, canvas);
}

void canvas_set_view(Canvas *canvas, Point origin, double zoom) {
    CanvasState *state = &canvas->state;
    state->scale = zoom * canvas->grain;
    state->offset = (Point){snap(-origin.x * state->scale), snap(-origin.y * state->scale)};
    state->is_transformed = false;
    state->transform = NO_TRANSFORM;
    Pipeline *pipeline = change_pipeline(canvas);
    pipeline->grain = canvas->renderer->smooth ? 1 : canvas->grain;
    pipeline->grid_x = (int)fmod(state->offset.x, pipeline->grain);
    pipeline->grid_y = (int)fmod(state->offset.y, pipeline->grain);
}

Box canvas_visible(const Canvas *canvas) {
    const CanvasState *state = &canvas->state;
    PixelBox clip = state->pipeline.clip;
    Box box = {(clip.left - state->offset.x) / state->scale,
               (clip.top - state->offset.y) / state->scale,
               (clip.right - state->offset.x) / state->scale,
               (clip.bottom - state->offset.y) / state->scale};
    if (!state->is_transformed) return box;
    if (transform_area(&state->transform) == 0) return (Box){0};
    Transform back = transform_inverse(&state->transform);
    return transform_bounds(&back, box);
}

/* Its left, top, right and bottom as whole pixels. */
static ALWAYS_INLINE Floats to_pixels(const Canvas *canvas, Box box) {
    const CanvasState *state = &canvas->state;
    if (state->is_transformed) box = transform_bounds(&state->transform, box);
    Doubles offset = doubles_of(state->offset);
    return two_corners(snap_both((Doubles){box.left, box.top} * state->scale) + offset,
                       snap_both((Doubles){box.right, box.bottom} * state->scale) + offset);
}

static inline PixelBox pixel_box_of(Floats edges) {
    Ints whole = floats_truncated(edges);
    return (PixelBox){whole[0], whole[1], whole[2], whole[3]};
}

void canvas_clip(Canvas *canvas, const Box *box) {
    PixelBox clip = canvas->state.outer_clip;
    if (box) clip = pixel_box_intersection(clip, pixel_box_of(to_pixels(canvas, *box)));
    change_pipeline(canvas)->clip = pixel_box_is_empty(clip) ? (PixelBox){0} : clip;
}

void canvas_set_blend(Canvas *canvas, Blend blend) {
    if (blend != canvas->state.pipeline.blend) change_pipeline(canvas)->blend = blend;
}

void canvas_set_shading(Canvas *canvas, const Shading *shading) {
    change_pipeline(canvas)->shading = shading;
}

void canvas_transform(Canvas *canvas, Transform transform) {
    canvas->state.transform = transform_combined(&canvas->state.transform, &transform);
    canvas->state.is_transformed = canvas->has_changed = true;
}

void canvas_restore(Canvas *canvas, const CanvasState *state) {
    change_pipeline(canvas);
    canvas->state = *state;
}

void canvas_clear(Canvas *canvas, uint32_t color) {
    change_pipeline(canvas)->target->texture.opaque = (color & 0xff) == 0xff;
    Renderer *renderer = canvas_renderer_in_use(canvas);
    renderer->backend->clear(renderer, pixel_of_color(color));
}

/* ---- Sprites ---- */

/* Where the sprite's corners go in a box, clockwise from its top left. */
static ALWAYS_INLINE void set_corners(Quad *quad, Corner first, Corner last, unsigned flips) {
    float left = flips & FLIP_X ? last.x : first.x;
    float right = flips & FLIP_X ? first.x : last.x;
    float top = flips & FLIP_Y ? last.y : first.y;
    float bottom = flips & FLIP_Y ? first.y : last.y;
    bool swapped = flips & FLIP_DIAGONAL;
    quad->corners[0] = (Corner){left, top};
    quad->corners[1] = swapped ? (Corner){left, bottom} : (Corner){right, top};
    quad->corners[2] = (Corner){right, bottom};
    quad->corners[3] = swapped ? (Corner){right, top} : (Corner){left, bottom};
}

static ALWAYS_INLINE void set_upright(Quad *quad, Floats box, unsigned flips) {
    set_corners(quad, (Corner){box[0], box[1]}, (Corner){box[2], box[3]}, flips);
    quad->upright = true;
}

static void set_transformed(Quad *quad, Box box, unsigned flips, const Transform *transform) {
    set_corners(quad, (Corner){0, 0}, (Corner){1, 1}, flips);
    for (int i = 0; i < 4; i++) {
        Corner side = quad->corners[i];
        Point corner = {side.x ? box.right : box.left, side.y ? box.bottom : box.top};
        quad->corners[i] = corner_of(transform_point(transform, corner));
    }
}

static Transform turning_about(Point pivot, double degrees) {
    Transform turning = transform_turning(degrees);
    Point arm = transform_step(&turning, pivot);
    turning.origin = (Point){pivot.x - arm.x, pivot.y - arm.y};
    return turning;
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

/* All but its corners. False if there is nothing to draw. */
static ALWAYS_INLINE bool begin_sprite(const Canvas *canvas, Quad *quad, Sprite sprite, Box *box,
                                       uint32_t tint) {
    if (!(tint & 0xff) || !fit_to_texture(&sprite, box)) return false;
    quad->texels.x = sprite.x;
    quad->texels.y = sprite.y;
    quad->texels.width = sprite.width;
    quad->texels.height = sprite.height;
    quad->tint = tint == COLOR_WHITE ? tint : pixel_of_color(tint);
    quad->kind = renderer_smooths(canvas->renderer, sprite.texture) ? QUAD_SMOOTH : QUAD_SHARP;
    quad->upright = false;
    return true;
}

/* `turning` comes before the canvas's own transform. */
static void set_slanted(const Canvas *canvas, Quad *quad, Box box, unsigned flips,
                        const Transform *turning) {
    const CanvasState *state = &canvas->state;
    Transform in_view = transform_combined(&state->transform, turning);
    /* A hair to one side, so that quarter turns of odd sizes do not sample on texels' edges. */
    double hair = in_view.across.x == 0 || in_view.across.y == 0 ? SNAP_BIAS : 0;
    Transform view = {
        {state->scale, 0}, {0, state->scale}, {state->offset.x + hair, state->offset.y + hair}};
    Transform in_pixels = transform_combined(&view, &in_view);
    set_transformed(quad, box, flips, &in_pixels);
}

/* The flips that give the same picture as these and then an upright transform. */
static unsigned flips_under(const Transform *transform, unsigned flips) {
    if (transform->across.x == 0)
        flips = (~flips & FLIP_DIAGONAL) | (flips & FLIP_X ? FLIP_Y : 0) |
                (flips & FLIP_Y ? FLIP_X : 0);
    if (transform->across.x + transform->down.x < 0) flips ^= FLIP_X;
    if (transform->across.y + transform->down.y < 0) flips ^= FLIP_Y;
    return flips;
}

static ALWAYS_INLINE bool make_quad(const Canvas *canvas, Quad *quad, const Sprite *sprite, Box box,
                                    unsigned flips, uint32_t tint, Point pivot, double degrees) {
    if (!begin_sprite(canvas, quad, *sprite, &box, tint)) return false;
    if (degrees != 0 || !canvas_is_upright(canvas)) {
        Transform turning = degrees == 0 ? NO_TRANSFORM : turning_about(pivot, degrees);
        set_slanted(canvas, quad, box, flips, &turning);
        return true;
    }
    if (canvas->state.is_transformed) flips = flips_under(&canvas->state.transform, flips);
    set_upright(quad, to_pixels(canvas, box), flips);
    return true;
}

bool canvas_make_quad(const Canvas *canvas, Quad *quad, const Sprite *sprite, Box box,
                      unsigned flips, uint32_t tint, Point pivot, double degrees) {
    return make_quad(canvas, quad, sprite, box, flips, tint, pivot, degrees);
}

static inline bool may_show(const Quad *quad, PixelBox clip) {
    if (!quad->upright) return !pixel_box_is_empty(quad_bounds_within(quad, clip));
    return !pixel_box_is_empty(pixel_box_intersection(box_of_upright(quad), clip));
}

void canvas_sprite(Canvas *canvas, const Sprite *sprite, Box box, unsigned flips, uint32_t tint) {
    Quad quad;
    if (make_quad(canvas, &quad, sprite, box, flips, tint, (Point){0}, 0) &&
        may_show(&quad, canvas->state.pipeline.clip))
        canvas_draw_quad(canvas, sprite->texture, &quad);
}

void canvas_sprite_turned(Canvas *canvas, const Sprite *sprite, Box box, unsigned flips,
                          uint32_t tint, Point pivot, double degrees) {
    Quad quad;
    if (canvas_make_quad(canvas, &quad, sprite, box, flips, tint, pivot, degrees) &&
        may_show(&quad, canvas->state.pipeline.clip))
        canvas_draw_quad(canvas, sprite->texture, &quad);
}

void canvas_fill_box(Canvas *canvas, Box box, uint32_t color) {
    if (!canvas_is_upright(canvas)) {
        const Point corners[4] = {{box.left, box.top},
                                  {box.right, box.top},
                                  {box.right, box.bottom},
                                  {box.left, box.bottom}};
        canvas_fill_polygon(canvas, corners, 4, color);
        return;
    }
    Floats pixels = to_pixels(canvas, box);
    PixelBox clip = canvas->state.pipeline.clip;
    Floats least = floats_of((Ints){clip.left, clip.top, clip.left, clip.top});
    Floats most = floats_of((Ints){clip.right, clip.bottom, clip.right, clip.bottom});
    Floats shown = floats_lesser(floats_greater(pixels, least), most);
    if (!(color & 0xff) || shown[0] >= shown[2] || shown[1] >= shown[3]) return;
    Quad quad;
    /* A shader measures places from the corners, so it needs the true ones. */
    quad_set_box(&quad, canvas->state.pipeline.shading ? pixels : shown);
    quad_set_rest(&quad, QUAD_FILL, true, pixel_of_color(color), 0, 0);
    canvas_draw_quad(canvas, NULL, &quad);
}

/* ---- Batches ---- */

void canvas_batch_sprite(const Canvas *canvas, Batch *batch, const Sprite *sprite, Box box,
                         unsigned flips, uint32_t tint, Point pivot, double degrees) {
    array_reserve(&batch->items, batch->items.count + 1);
    BatchItem *item = &batch->items.items[batch->items.count];
    if (!begin_sprite(canvas, &item->quad, *sprite, &box, tint)) return;
    batch->items.count++;
    item->texture = sprite->texture;
    item->quad.upright = degrees == 0;
    if (item->quad.upright) {
        set_corners(&item->quad, (Corner){(float)box.left, (float)box.top},
                    (Corner){(float)box.right, (float)box.bottom}, flips);
    } else {
        Transform turning = turning_about(pivot, degrees);
        set_transformed(&item->quad, box, flips, &turning);
    }
}

bool corners_are_box(const Point corners[4]) {
    Box box = {corners[0].x, corners[0].y, corners[2].x, corners[2].y};
    return corners[1].x == box.right && corners[1].y == box.top && corners[3].x == box.left &&
           corners[3].y == box.bottom && box.left < box.right && box.top < box.bottom;
}

void batch_add_convex(Batch *batch, const Point corners[4], uint32_t color) {
    bool is_box = corners_are_box(corners);
    Quad quad = {
        .tint = pixel_of_color(color), .kind = is_box ? QUAD_FILL : QUAD_CONVEX, .upright = is_box};
    int first = corners[0].x == corners[1].x && corners[0].y == corners[1].y;
    for (int i = 0; i < 4; i++)
        quad.corners[i] = corner_of(corners[(first + i) % 4]);
    array_push(&batch->items, (BatchItem){NULL, quad});
}

void canvas_draw_batch(Canvas *canvas, Batch *batch, Point shift) {
    if (!batch->items.count) return;
    const CanvasState *state = &canvas->state;
    Corner anchor = {(float)round(-state->offset.x / state->scale - shift.x),
                     (float)round(-state->offset.y / state->scale - shift.y)};
    Point at = {(anchor.x + shift.x) * state->scale + state->offset.x,
                (anchor.y + shift.y) * state->scale + state->offset.y};
    Renderer *renderer = canvas_renderer_in_use(canvas);
    renderer->backend->draw_batch(renderer, batch,
                                  (BatchPlace){anchor, corner_of(at), (float)state->scale});
}
