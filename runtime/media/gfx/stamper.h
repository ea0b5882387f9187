/* Draws many whole textures at one scale from one origin, as glyphs are. The picture is that of
 * `canvas_sprite`, but where each texel takes whole pixels, only the origin need be snapped. */
#pragma once
#include "media/gfx/canvas_target.h"

typedef struct {
    Canvas *canvas;
    Point origin;
    double scale;
    float zoom; /* pixels to a texel; zero unless that is whole */
    Corner first_pixel;
    uint32_t color, tint; /* the last one, and as a pixel */
    bool surrounds; /* each goes a texel to all eight sides of its place instead; write freely */
} Stamper;

/* It lasts until the canvas's view or transform changes. */
static inline Stamper stamper_at(Canvas *canvas, Point origin, double scale) {
    const CanvasState *state = &canvas->state;
    Stamper stamper = {canvas, origin, scale, .color = COLOR_WHITE, .tint = COLOR_WHITE};
    double zoom = state->scale * scale;
    Point pixel = {snap(origin.x * state->scale) + state->offset.x,
                   snap(origin.y * state->scale) + state->offset.y};
    bool is_exact_in_floats = fabs(pixel.x) + fabs(pixel.y) + zoom < 1 << 20;
    if (!state->is_transformed && is_exact_in_floats && zoom == (int)zoom) {
        stamper.zoom = (float)zoom;
        stamper.first_pixel = (Corner){(float)pixel.x, (float)pixel.y};
    }
    return stamper;
}

/* Whether each texel becomes a plain square, so that two textures look the same joined as apart. */
static inline bool stamper_keeps_texels(const Stamper *stamper, const Texture *texture) {
    const Canvas *canvas = stamper->canvas;
    if (stamper->zoom == 0 || canvas->state.pipeline.shading) return false;
    return stamper->zoom == 1 || !renderer_smooths(canvas->renderer, texture);
}

static inline void stamp_as_sprite(const Stamper *stamper, Texture *texture, Corner place,
                                   uint32_t color) {
    double scale = stamper->scale;
    Point at = {stamper->origin.x + place.x * scale, stamper->origin.y + place.y * scale};
    Box box = {at.x, at.y, at.x + texture->width * scale, at.y + texture->height * scale};
    canvas_sprite(stamper->canvas, &(Sprite){texture, 0, 0, texture->width, texture->height}, box,
                  0, color);
}

/* `x` and `y` are whole texels from the origin, to the texture's top left. */
static ALWAYS_INLINE void stamp(Stamper *stamper, Texture *texture, float x, float y,
                                uint32_t color) {
    static const Corner AROUND[] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0},
                                    {1, 0},   {-1, 1}, {0, 1},  {1, 1}};
    static const Corner IN_PLACE = {0, 0};
    const Corner *shifts = stamper->surrounds ? AROUND : &IN_PLACE;
    int count = stamper->surrounds ? (int)COUNT_OF(AROUND) : 1;
    Canvas *canvas = stamper->canvas;
    float zoom = stamper->zoom;
    if (zoom == 0) {
        for (int i = 0; i < count; i++)
            stamp_as_sprite(stamper, texture, (Corner){x + shifts[i].x, y + shifts[i].y}, color);
        return;
    }
    Corner first = stamper->first_pixel;
    Floats size = floats_of((Ints){0, 0, texture->width, texture->height});
    Floats box =
        (Floats){first.x, first.y, first.x, first.y} + ((Floats){x, y, x, y} + size) * zoom;
    PixelBox clip = canvas->state.pipeline.clip;
    if (box[2] + zoom <= (float)clip.left || box[0] - zoom >= (float)clip.right ||
        box[3] + zoom <= (float)clip.top || box[1] - zoom >= (float)clip.bottom)
        return;
    if (color != stamper->color) stamper->tint = pixel_of_color(stamper->color = color);
    QuadKind kind = renderer_smooths(canvas->renderer, texture) ? QUAD_SMOOTH : QUAD_SHARP;
    Quad quads[COUNT_OF(AROUND)];
    for (int i = 0; i < count; i++) {
        Corner shift = shifts[i];
        quad_set_box(&quads[i], box + (Floats){shift.x, shift.y, shift.x, shift.y} * zoom);
        quad_set_rest(&quads[i], kind, true, stamper->tint, texture->width, texture->height);
    }
    canvas_draw_quads(canvas, texture, quads, count);
}
