#include "media/gfx/icon.h"

#include "content/assets.h"
#include "media/gfx/pixels.h"

/* The mean of the pixels in a box, of which those outside `frame` count as clear. */
static uint32_t mean_pixel(const Texture *texture, const ImageFrame *frame, PixelBox box) {
    uint64_t sums[4] = {0};
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            uint32_t pixel = texture_frame_pixel(texture, frame, x, y);
            for (int channel = 0; channel < 4; channel++)
                sums[channel] += pixel >> 8 * channel & 0xff;
        }
    }
    uint64_t count = (uint64_t)(box.right - box.left) * (box.bottom - box.top);
    uint32_t mean = 0;
    for (int channel = 0; channel < 4; channel++)
        mean |= (uint32_t)(sums[channel] / count) << 8 * channel;
    return mean;
}

Texture *icon_of_game(Content *content, Textures *textures, int side) {
    if (!content->game.icon) return NULL;
    const Image *image = assets_image(content->assets, content->game.icon, content->game.source);
    if (!image->frame_count) return NULL;
    const ImageFrame *frame = &image->frames[0];
    const Texture *texture = textures_get(textures, frame->file, frame->color_key);

    /* A small picture grows by a whole factor, so that its pixels stay square. */
    int span = frame->width > frame->height ? frame->width : frame->height;
    int factor = side / span;
    int drawn = factor ? factor * span : side;
    int margin = (side - drawn) / 2;
    int left = -(span - frame->width) / 2;
    int top = -(span - frame->height) / 2;

    Texture *icon = texture_create(side, side);
    for (int y = 0; y < drawn; y++) {
        for (int x = 0; x < drawn; x++) {
            PixelBox box = {left + x * span / drawn, top + y * span / drawn,
                            left + ((x + 1) * span - 1) / drawn + 1,
                            top + ((y + 1) * span - 1) / drawn + 1};
            icon->pixels[(margin + y) * side + margin + x] = mean_pixel(texture, frame, box);
        }
    }
    return icon;
}
