/* Aseprite's blend modes, rounded as it rounds them. Colours are 0xAARRGGBB, not multiplied. */
#pragma once
#include <stddef.h>
#include <stdint.h>

/* In the order of the file's numbers. */
typedef enum {
    ASE_NORMAL,
    ASE_MULTIPLY,
    ASE_SCREEN,
    ASE_OVERLAY,
    ASE_DARKEN,
    ASE_LIGHTEN,
    ASE_COLOR_DODGE,
    ASE_COLOR_BURN,
    ASE_HARD_LIGHT,
    ASE_SOFT_LIGHT,
    ASE_DIFFERENCE,
    ASE_EXCLUSION,
    ASE_HUE,
    ASE_SATURATION,
    ASE_COLOR,
    ASE_LUMINOSITY,
    ASE_ADDITION,
    ASE_SUBTRACT,
    ASE_DIVIDE,
    ASE_BLEND_COUNT
} AseBlend;

static inline uint32_t ase_color_of_bytes(const uint8_t rgba[4]) {
    return (uint32_t)rgba[3] << 24 | rgba[0] << 16 | rgba[1] << 8 | rgba[2];
}

/* a * b / 255, to the nearest. */
static inline int ase_multiply(int a, int b) {
    int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

void ase_blend_row(uint32_t *under, const uint32_t *over, size_t count, AseBlend blend,
                   int opacity);
