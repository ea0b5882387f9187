/* Draws one frame of an Image, or a placeholder for a missing one. */
#pragma once
#include "base/color.h"
#include "media/gfx/canvas.h"
#include "world/components/render.h"

/* A frame's own pivot counts as its middle, so an anchor of a half is there. */
typedef struct {
    Point pivot;             /* where the anchor goes, and what it turns about */
    Point anchor;            /* the part of the frame at `pivot + offset`: 0 left or top, to 1 */
    Point offset;            /* before turning */
    double scale_x, scale_y; /* negative mirrors it about the anchor */
    double angle, flash;
    uint32_t tint;
} Posture;

static inline unsigned posture_flips(const Posture *posture) {
    return (posture->scale_x < 0 ? FLIP_X : 0) | (posture->scale_y < 0 ? FLIP_Y : 0);
}

Box picture_box(Picture picture, const Posture *posture); /* before turning */
/* Whether a pixel of it that is not clear lies on the point, before turning. */
bool picture_covers(Textures *textures, Picture picture, const Posture *posture, Point point);
void picture_draw(Canvas *canvas, Picture picture, const Posture *posture);
/* Stretches a rectangle of the frame, in its whole pixels, over the box. */
void picture_draw_part(Canvas *canvas, Picture picture, Box part, Box box, uint32_t tint);

/* What to draw for a frame that is to fill a box, once its trim and rotation are allowed for. */
typedef struct {
    Sprite sprite; /* without a width or a height if there is nothing to draw */
    Box box;
    unsigned flips;
} Piece;

Piece frame_piece(Textures *textures, const ImageFrame *frame, Box box, unsigned flips);
void frame_draw(Canvas *canvas, const ImageFrame *frame, Box box, unsigned flips, uint32_t tint);
