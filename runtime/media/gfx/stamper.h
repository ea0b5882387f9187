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

/* `x` and `y` are whole texels from the origin, to the texture's top left. */
static inline void stamp(Stamper *stamper, Texture *texture, float x, float y, uint32_t color) {
    Canvas *canvas = stamper->canvas;
    float zoom = stamper->zoom;
    if (zoom == 0) {
        double scale = stamper->scale;
        Point at = {stamper->origin.x + x * scale, stamper->origin.y + y * scale};
        Box box = {at.x, at.y, at.x + texture->width * scale, at.y + texture->height * scale};
        canvas_sprite(canvas, &(Sprite){texture, 0, 0, texture->width, texture->height}, box, 0,
                      color);
        return;
    }
    float left = stamper->first_pixel.x + x * zoom;
    float top = stamper->first_pixel.y + y * zoom;
    float right = left + (float)texture->width * zoom;
    float bottom = top + (float)texture->height * zoom;
    PixelBox clip = canvas->state.pipeline.clip;
    if (right <= (float)clip.left || left >= (float)clip.right || bottom <= (float)clip.top ||
        top >= (float)clip.bottom)
        return;
    if (color != stamper->color) stamper->tint = pixel_of_color(stamper->color = color);
    Quad quad;
    quad_set_box(&quad, (Floats){left, top, right, bottom});
    quad_set_rest(&quad, renderer_smooths(canvas->renderer, texture) ? QUAD_SMOOTH : QUAD_SHARP,
                  true, stamper->tint, texture->width, texture->height);
    canvas_draw_quad(canvas, texture, &quad);
}
