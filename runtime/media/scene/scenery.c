#include "media/scene/scenery.h"

#include "media/gfx/canvas_target.h"
#include "media/scene/picture.h"
#include "media/text/text.h"

#include <math.h>
#include <string.h>

typedef struct {
    Canvas *canvas;
    Fonts *fonts;
    Chunks *chunks;
    Batch *recording; /* takes the place of the canvas while a chunk is made */
} Easel;

static void paint_stamp(void *context, const Stamp *stamp) {
    const Easel *easel = context;
    Point centre = {stamp->x, stamp->y};
    Box box = box_around(centre.x, centre.y, stamp->width, stamp->height);
    unsigned flips = (stamp->flip_x ? FLIP_X : 0) | (stamp->flip_y ? FLIP_Y : 0);
    double angle = stamp->angle;
    /* A quarter turn is drawn as flips, whose edges snap as its neighbours' do. */
    if (fabs(angle) == 90 || angle == 270) {
        flips = (stamp->flip_y ? FLIP_X : 0) | (stamp->flip_x ? FLIP_Y : 0);
        flips ^= FLIP_DIAGONAL | (angle == 90 ? FLIP_X : FLIP_Y);
        box = box_around(centre.x, centre.y, stamp->height, stamp->width);
        angle = 0;
    }
    Piece piece = frame_piece(canvas_textures(easel->canvas), &stamp->frame, box, flips);
    if (easel->recording)
        canvas_batch_sprite(easel->canvas, easel->recording, &piece.sprite, piece.box, piece.flips,
                            stamp->tint, centre, angle);
    else
        canvas_sprite_turned(easel->canvas, &piece.sprite, piece.box, piece.flips, stamp->tint,
                             centre, angle);
}

static void paint_fill(void *context, const Point corners[4], uint32_t color) {
    const Easel *easel = context;
    Box box = {corners[0].x, corners[0].y, corners[2].x, corners[2].y};
    if (easel->recording)
        batch_add_convex(easel->recording, corners, color);
    else if (corners_are_box(corners))
        canvas_fill_box(easel->canvas, box, color);
    else
        canvas_fill_polygon(easel->canvas, corners, 4, color);
}

static bool paint_cells(void *context, const Tilemap *map, const Layer *layer, Point shift) {
    Easel *easel = context;
    return easel->chunks &&
           chunks_draw(easel->chunks, easel->canvas, map, layer, shift, &easel->recording);
}

static void paint_caption(void *context, const Caption *caption) {
    const Easel *easel = context;
    Font *font = fonts_builtin(easel->fonts);
    TextStyle style = {.font = font,
                       .scale = greater(round(caption->size / font_line_height(font)), 1),
                       .anchor_x = caption->align / 2.0,
                       .anchor_y = caption->vertical_align / 2.0,
                       .wrap = caption->wrap ? caption->width : 0,
                       .color = caption->color};
    Point at = {caption->x + caption->width * style.anchor_x,
                caption->y + caption->height * style.anchor_y};
    text_draw(easel->canvas, &style, caption->text, strlen(caption->text), at);
}

void scenery_paint_kept(Canvas *canvas, Fonts *fonts, Chunks *chunks, Tilemap map,
                        const Layer *layer) {
    Easel easel = {canvas, fonts, chunks};
    map.painter = (Painter){&easel, paint_stamp, paint_fill, paint_caption, paint_cells};
    canvas_set_blend(canvas, layer->blend);
    tilemap_draw(&map, layer);
    canvas_set_blend(canvas, BLEND_ALPHA);
}

void scenery_paint(Canvas *canvas, Fonts *fonts, Tilemap map, const Layer *layer) {
    scenery_paint_kept(canvas, fonts, NULL, map, layer);
}
