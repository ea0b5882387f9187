/* A Canvas is where everything is drawn. It turns sprites and shapes into a Renderer's quads. Later
 * calls paint over earlier ones. Places are in the units of the current view. Upright edges are
 * snapped to whole pixels, so neighbouring tiles never show a seam. Colours are 0xRRGGBBAA.
 * Anything may be drawn partly or wholly outside the canvas. */
#pragma once
#include "base/blend.h"
#include "base/geometry.h"
#include "media/gfx/textures.h"
#include "media/gfx/transform.h"

typedef struct Canvas Canvas;

#define COLOR_WHITE 0xffffffffU

/* A rectangle of a texture. What lies outside the texture is left out. */
typedef struct {
    Texture *texture;
    int x, y, width, height;
} Sprite;

/* As in Tiled, the diagonal flip (which swaps x and y) comes first. */
enum { FLIP_X = 1, FLIP_Y = 2, FLIP_DIAGONAL = 4 };

/* A clear canvas in memory, whose view is one unit to a pixel from 0,0. */
Canvas *canvas_create(Textures *textures, int width, int height);
/* The same, but drawn by the renderer of `other`, so that each can be drawn on the other. */
Canvas *canvas_create_beside(const Canvas *other, int width, int height);
/* For one that is drawn afresh in each frame: `canvas`, which may be NULL, or a new one beside
 * `other` if the size differs. Its view starts over, with `grain` pixels to one of the game's. */
Canvas *canvas_renew(Canvas *canvas, const Canvas *other, int width, int height, int grain);
void canvas_destroy(Canvas *canvas); /* takes NULL */
/* Its picture, to draw on a canvas beside it. Its `filter` may be written. */
Texture *canvas_texture(Canvas *canvas);
Textures *canvas_textures(const Canvas *canvas);
/* Row by row, as 0xAARRGGBB with the colour multiplied by the alpha. From a graphics card they are
 * a copy, which lasts until the next call. */
uint32_t *canvas_pixels(Canvas *canvas);
bool canvas_save_png(Canvas *canvas, const char *path); /* false with the cause in errno */

/* `origin` goes to the top left corner, and a unit takes `zoom` of the game's pixels. It ends any
 * transform. */
void canvas_set_view(Canvas *canvas, Point origin, double zoom);
Box canvas_visible(const Canvas *canvas);         /* in the view's units */
void canvas_clip(Canvas *canvas, const Box *box); /* NULL lifts it; if turned, its bounds count */
void canvas_set_blend(Canvas *canvas, Blend blend);
/* Is applied to all that follows, before the transforms that came earlier. */
void canvas_transform(Canvas *canvas, Transform transform);
void canvas_clear(Canvas *canvas, uint32_t color); /* replaces every pixel, whatever the clip */

/* Stretches the sprite over the box. `tint` multiplies it, alpha too. */
void canvas_sprite(Canvas *canvas, const Sprite *sprite, Box box, unsigned flips, uint32_t tint);
/* The same, then turned clockwise about the pivot. */
void canvas_sprite_turned(Canvas *canvas, const Sprite *sprite, Box box, unsigned flips,
                          uint32_t tint, Point pivot, double degrees);

void canvas_fill_box(Canvas *canvas, Box box, uint32_t color);
void canvas_fill_polygon(Canvas *canvas, const Point *points, size_t count, uint32_t color);
void canvas_fill_circle(Canvas *canvas, Point centre, double radius, uint32_t color);
void canvas_line(Canvas *canvas, Point from, Point to, double thickness, uint32_t color);
/* The border of a box or circle lies inside it. */
void canvas_stroke_box(Canvas *canvas, Box box, double thickness, uint32_t color);
void canvas_stroke_circle(Canvas *canvas, Point centre, double radius, double thickness,
                          uint32_t color);
void canvas_stroke_polygon(Canvas *canvas, const Point *points, size_t count, double thickness,
                           uint32_t color);
