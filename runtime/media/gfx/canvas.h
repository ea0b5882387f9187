/* A Canvas is where everything is drawn: a window through OpenGL, or pixels in memory. Later calls
 * paint over earlier ones. Places are in the units of the current view. Upright edges are snapped
 * to whole pixels, so neighbouring tiles never show a seam. Colours are 0xRRGGBBAA. Anything may be
 * drawn partly or wholly outside the canvas. */
#pragma once
#include "base/geometry.h"
#include "media/gfx/textures.h"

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
void canvas_destroy(Canvas *canvas);
Textures *canvas_textures(const Canvas *canvas);
/* Of a canvas in memory: row by row, as 0xAARRGGBB with the colour multiplied by the alpha. */
uint32_t *canvas_pixels(Canvas *canvas);
bool canvas_save_png(Canvas *canvas, const char *path); /* false with the cause in errno */

/* `origin` goes to the top left corner, and a unit takes `zoom` of the game's pixels. */
void canvas_set_view(Canvas *canvas, Point origin, double zoom);
Box canvas_visible(const Canvas *canvas);         /* in the view's units */
void canvas_clip(Canvas *canvas, const Box *box); /* NULL lifts it */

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
