#include "media/scene/scenery.h"

#include "media/gfx/canvas_target.h"
#include "media/scene/picture.h"
#include "media/text/text.h"

#include <math.h>
#include <string.h>

typedef struct {
    Canvas *canvas;
    Fonts *fonts;
} Easel;

static void paint_stamp(void *context, const Stamp *stamp) {
    Canvas *canvas = ((Easel *)context)->canvas;
    /* A quarter turn is drawn as flips, whose edges snap as its neighbours' do. */
    if (fabs(stamp->angle) == 90 || stamp->angle == 270) {
        unsigned flips = (stamp->flip_y ? FLIP_X : 0) | (stamp->flip_x ? FLIP_Y : 0);
        flips ^= FLIP_DIAGONAL | (stamp->angle == 90 ? FLIP_X : FLIP_Y);
        frame_draw(canvas, &stamp->frame,
                   box_around(stamp->x, stamp->y, stamp->height, stamp->width), flips, stamp->tint);
        return;
    }
    Piece piece = frame_piece(canvas_textures(canvas), &stamp->frame,
                              box_around(stamp->x, stamp->y, stamp->width, stamp->height),
                              (stamp->flip_x ? FLIP_X : 0) | (stamp->flip_y ? FLIP_Y : 0));
    canvas_sprite_turned(canvas, &piece.sprite, piece.box, piece.flips, stamp->tint,
                         (Point){stamp->x, stamp->y}, stamp->angle);
}

static void paint_fill(void *context, const Point corners[4], uint32_t color) {
    Canvas *canvas = ((Easel *)context)->canvas;
    if (corners_are_box(corners))
        canvas_fill_box(canvas, (Box){corners[0].x, corners[0].y, corners[2].x, corners[2].y},
                        color);
    else
        canvas_fill_polygon(canvas, corners, 4, color);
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

void scenery_paint(Canvas *canvas, Fonts *fonts, Tilemap map, const Layer *layer) {
    Easel easel = {canvas, fonts};
    map.painter = (Painter){&easel, paint_stamp, paint_fill, paint_caption};
    canvas_set_blend(canvas, layer->blend);
    tilemap_draw(&map, layer);
    canvas_set_blend(canvas, BLEND_ALPHA);
}
