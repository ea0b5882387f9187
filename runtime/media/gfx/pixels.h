/* Arithmetic on pixels in memory: 0xAARRGGBB, with the colour multiplied by the alpha. */
#pragma once
#include <stdint.h>

/* Right and bottom are just outside. */
typedef struct {
    int left, top, right, bottom;
} PixelBox;

static inline PixelBox pixel_box_intersection(PixelBox a, PixelBox b) {
    return (PixelBox){a.left > b.left ? a.left : b.left, a.top > b.top ? a.top : b.top,
                      a.right < b.right ? a.right : b.right,
                      a.bottom < b.bottom ? a.bottom : b.bottom};
}

static inline int pixel_box_is_empty(PixelBox box) {
    return box.left >= box.right || box.top >= box.bottom;
}

/* An empty `a` adds nothing. */
static inline PixelBox pixel_box_union(PixelBox a, PixelBox b) {
    if (pixel_box_is_empty(a)) return b;
    return (PixelBox){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                      a.right > b.right ? a.right : b.right,
                      a.bottom > b.bottom ? a.bottom : b.bottom};
}

/* Multiplies every channel by `factor` / 255, rounding to the nearest. */
static inline uint32_t pixel_scale(uint32_t pixel, uint32_t factor) {
    uint32_t even = (pixel & 0x00ff00ffU) * factor + 0x00800080U;
    uint32_t odd = (pixel >> 8 & 0x00ff00ffU) * factor + 0x00800080U;
    even = (even + (even >> 8 & 0x00ff00ffU)) >> 8 & 0x00ff00ffU;
    odd = (odd + (odd >> 8 & 0x00ff00ffU)) & 0xff00ff00U;
    return even | odd;
}

/* From 0xRRGGBBAA. */
static inline uint32_t pixel_of_color(uint32_t color) {
    uint32_t opaque = color >> 8 | 0xff000000U;
    return (color & 0xff) == 0xff ? opaque : pixel_scale(opaque, color & 0xff);
}

/* To and from the order in which OpenGL has a pixel's bytes. */
static inline uint32_t pixel_swap_red_and_blue(uint32_t pixel) {
    return (pixel & 0xff00ff00U) | (pixel >> 16 & 0xff) | (pixel & 0xff) << 16;
}
