#include "media/scene/picture.h"

#include <math.h>

static const ImageFrame *frame_of(Picture picture) {
    return picture.frame < picture.image->frame_count ? &picture.image->frames[picture.frame]
                                                      : NULL;
}

/* How far along a side the anchor is, from 0 to 1. */
static double along(double anchor, double pivot, int side) {
    return pivot == 0 ? anchor : anchor + pivot / side * greater(1 - fabs(2 * anchor - 1), 0);
}

Box picture_box(Picture picture, const Posture *posture) {
    const ImageFrame *frame = frame_of(picture);
    double width = (frame ? frame->width : picture.image->width) * posture->scale_x;
    double height = (frame ? frame->height : picture.image->height) * posture->scale_y;
    Point anchor = posture->anchor;
    if (frame)
        anchor = (Point){along(anchor.x, frame->pivot_x, frame->width),
                         along(anchor.y, frame->pivot_y, frame->height)};
    double x = posture->pivot.x + posture->offset.x - width * anchor.x;
    double y = posture->pivot.y + posture->offset.y - height * anchor.y;
    return (Box){lesser(x, x + width), lesser(y, y + height), greater(x, x + width),
                 greater(y, y + height)};
}

static Box trimmed_box(const ImageFrame *frame, Box box, unsigned flips) {
    Box cut = {frame->trim.left, frame->trim.top, frame->trim.right, frame->trim.bottom};
    bool swaps = flips & FLIP_DIAGONAL;
    if (swaps) cut = (Box){cut.top, cut.left, cut.bottom, cut.right};
    if (flips & FLIP_X) cut = (Box){cut.right, cut.top, cut.left, cut.bottom};
    if (flips & FLIP_Y) cut = (Box){cut.left, cut.bottom, cut.right, cut.top};
    Point scale = {(box.right - box.left) / (swaps ? frame->height : frame->width),
                   (box.bottom - box.top) / (swaps ? frame->width : frame->height)};
    return (Box){box.left + cut.left * scale.x, box.top + cut.top * scale.y,
                 box.right - cut.right * scale.x, box.bottom - cut.bottom * scale.y};
}

Piece frame_piece(Textures *textures, const ImageFrame *frame, Box box, unsigned flips) {
    int width = frame->width - frame->trim.left - frame->trim.right;
    int height = frame->height - frame->trim.top - frame->trim.bottom;
    if (width != frame->width || height != frame->height) box = trimmed_box(frame, box, flips);
    Texture *texture = textures_get(textures, frame->file, frame->color_key);
    if (!frame->rotated) return (Piece){{texture, frame->x, frame->y, width, height}, box, flips};
    /* The quarter turn back is a diagonal flip and then a flip in y, before the flips asked for. */
    flips ^= FLIP_DIAGONAL | (flips & FLIP_DIAGONAL ? FLIP_X : FLIP_Y);
    return (Piece){{texture, frame->x, frame->y, height, width}, box, flips};
}

void frame_draw(Canvas *canvas, const ImageFrame *frame, Box box, unsigned flips, uint32_t tint) {
    Piece piece = frame_piece(canvas_textures(canvas), frame, box, flips);
    canvas_sprite(canvas, &piece.sprite, piece.box, piece.flips, tint);
}

bool picture_covers(Textures *textures, Picture picture, const Posture *posture, Point point) {
    Box box = picture_box(picture, posture);
    double across = (point.x - box.left) / (box.right - box.left);
    double down = (point.y - box.top) / (box.bottom - box.top);
    if (!(across > 0 && across < 1 && down > 0 && down < 1)) return false;
    const ImageFrame *frame = frame_of(picture);
    if (!frame) return true;
    int x = (int)((posture->scale_x < 0 ? 1 - across : across) * frame->width);
    int y = (int)((posture->scale_y < 0 ? 1 - down : down) * frame->height);
    const Texture *texture = textures_get(textures, frame->file, frame->color_key);
    return !texture->width || texture_frame_pixel(texture, frame, x, y);
}

/* A magenta and dark chequer, which nobody takes for art. */
static void draw_placeholder(Canvas *canvas, Box box, uint32_t tint) {
    uint32_t bright = 0xe040c000U | (tint & 0xff);
    Point middle = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    canvas_fill_box(canvas, box, 0x30183800U | (tint & 0xff));
    canvas_fill_box(canvas, (Box){box.left, box.top, middle.x, middle.y}, bright);
    canvas_fill_box(canvas, (Box){middle.x, middle.y, box.right, box.bottom}, bright);
    canvas_stroke_box(canvas, box, 1, bright);
}

void picture_draw(Canvas *canvas, Picture picture, const Posture *posture) {
    Box box = picture_box(picture, posture);
    const ImageFrame *frame = frame_of(picture);
    unsigned flips = posture_flips(posture);
    Piece piece = frame ? frame_piece(canvas_textures(canvas), frame, box, flips) : (Piece){0};
    Sprite *sprite = &piece.sprite;
    if (!frame || !sprite->texture->width) {
        draw_placeholder(canvas, box, posture->tint);
        return;
    }
    canvas_sprite_turned(canvas, sprite, piece.box, piece.flips, posture->tint, posture->pivot,
                         posture->angle);
    if (posture->flash > 0) {
        sprite->texture = texture_silhouette(sprite->texture);
        uint32_t white = color_faded(posture->tint | ~0xffU, posture->flash);
        canvas_sprite_turned(canvas, sprite, piece.box, piece.flips, white, posture->pivot,
                             posture->angle);
    }
}

void picture_draw_part(Canvas *canvas, Picture picture, Box part, Box box, uint32_t tint) {
    const ImageFrame *frame = frame_of(picture);
    int width = (int)clamp(part.right - part.left, 0, TEXTURE_MAX_SIDE);
    int height = (int)clamp(part.bottom - part.top, 0, TEXTURE_MAX_SIDE);
    if (!frame) {
        draw_placeholder(canvas, box, tint);
    } else if (width && height) {
        int x = (int)clamp(part.left, -TEXTURE_MAX_SIDE, TEXTURE_MAX_SIDE);
        int y = (int)clamp(part.top, -TEXTURE_MAX_SIDE, TEXTURE_MAX_SIDE);
        ImageFrame cropped = frame_crop(frame, x, y, width, height);
        frame_draw(canvas, &cropped, box, 0, tint);
    }
}
