#include "media/picture.h"

#include <math.h>

static const ImageFrame *frame_of(Picture picture) {
    return picture.frame < picture.image->frame_count ? &picture.image->frames[picture.frame]
                                                      : NULL;
}

Box picture_box(Picture picture, const Posture *posture) {
    const ImageFrame *frame = frame_of(picture);
    double width = (frame ? frame->width : picture.image->width) * posture->scale_x;
    double height = (frame ? frame->height : picture.image->height) * posture->scale_y;
    double x = posture->pivot.x + posture->offset.x - width * posture->anchor.x;
    double y = posture->pivot.y + posture->offset.y - height * posture->anchor.y;
    return (Box){lesser(x, x + width), lesser(y, y + height), greater(x, x + width),
                 greater(y, y + height)};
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
    Texture *texture = frame ? textures_get(canvas_textures(canvas), frame->file, 0) : NULL;
    if (!texture || !texture->width) {
        draw_placeholder(canvas, box, posture->tint);
        return;
    }
    Sprite sprite = {texture, frame->x, frame->y, frame->width, frame->height};
    unsigned flips = (posture->scale_x < 0 ? FLIP_X : 0) | (posture->scale_y < 0 ? FLIP_Y : 0);
    canvas_sprite_turned(canvas, &sprite, box, flips, posture->tint, posture->pivot,
                         posture->angle);
    if (posture->flash > 0) {
        sprite.texture = texture_silhouette(texture);
        uint32_t white = color_faded(posture->tint | ~0xffU, posture->flash);
        canvas_sprite_turned(canvas, &sprite, box, flips, white, posture->pivot, posture->angle);
    }
}
