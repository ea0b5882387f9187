/* Colours are 0xRRGGBBAA. */
#pragma once
#include "base/geometry.h"

#include <stdint.h>

/* Multiplies each channel, alpha too. */
static inline uint32_t color_tinted(uint32_t color, uint32_t tint) {
    uint32_t product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((color >> shift & 0xff) * (tint >> shift & 0xff) + 127) / 255 << shift;
    return product;
}

static inline uint32_t color_faded(uint32_t color, double alpha) {
    return (color & ~0xffU) | (uint32_t)((color & 0xff) * clamp(alpha, 0, 1) + 0.5);
}
