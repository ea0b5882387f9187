#include "media/scene/picture.h"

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

static Texture *texture_of(Textures *textures, const ImageFrame *frame) {
    Texture *texture = frame ? textures_get(textures, frame->file, frame->color_key) : NULL;
    return texture && texture->width ? texture : NULL;
}

bool picture_covers(Textures *textures, Picture picture, const Posture *posture, Point point) {
    Box box = picture_box(picture, posture);
    double across = (point.x - box.left) / (box.right - box.left);
    double down = (point.y - box.top) / (box.bottom - box.top);
    if (!(across > 0 && across < 1 && down > 0 && down < 1)) return false;
    const ImageFrame *frame = frame_of(picture);
    const Texture *texture = texture_of(textures, frame);
    if (!texture) return true;
    int x = frame->x + (int)((posture->scale_x < 0 ? 1 - across : across) * frame->width);
    int y = frame->y + (int)((posture->scale_y < 0 ? 1 - down : down) * frame->height);
    return x < texture->width && y < texture->height && texture->pixels[y * texture->width + x];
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
    Texture *texture = texture_of(canvas_textures(canvas), frame);
    if (!texture) {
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
