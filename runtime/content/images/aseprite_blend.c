/* The modes are those of the W3C's "Compositing and Blending", and three more. */
#include "content/images/aseprite_blend.h"

#include "base/geometry.h"

#include <math.h>
#include <stdlib.h>

enum { RED = 16, GREEN = 8, BLUE = 0, ALPHA = 24 };

static int channel_of(uint32_t color, int shift) {
    return (int)(color >> shift & 0xff);
}

/* ---- Modes that take each channel by itself ---- */

static int screen(int a, int b) {
    return a + b - ase_multiply(a, b);
}

static int divide(int a, int b) {
    if (a == 0) return 0;
    return a >= b ? 255 : (a * 255 + b / 2) / b;
}

static int hard_light(int base, int light) {
    return light < 128 ? ase_multiply(base, 2 * light) : screen(base, 2 * light - 255);
}

static int soft_light(int under, int over) {
    double base = under / 255.0;
    double strength = 2 * (over / 255.0) - 1;
    double lit = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : sqrt(base);
    double range = strength > 0 ? lit - base : base * (1 - base);
    return (int)lround((base + strength * range) * 255);
}

static int mix_channel(AseBlend blend, int under, int over) {
    switch (blend) {
    case ASE_MULTIPLY: return ase_multiply(under, over);
    case ASE_SCREEN: return screen(under, over);
    case ASE_OVERLAY: return hard_light(over, under);
    case ASE_DARKEN: return under < over ? under : over;
    case ASE_LIGHTEN: return under > over ? under : over;
    case ASE_COLOR_DODGE: return divide(under, 255 - over);
    case ASE_COLOR_BURN: return 255 - divide(255 - under, over);
    case ASE_HARD_LIGHT: return hard_light(under, over);
    case ASE_SOFT_LIGHT: return soft_light(under, over);
    case ASE_DIFFERENCE: return abs(under - over);
    case ASE_EXCLUSION: return under + over - 2 * ase_multiply(under, over);
    case ASE_ADDITION: return under + over < 255 ? under + over : 255;
    case ASE_SUBTRACT: return under > over ? under - over : 0;
    default: return divide(under, over);
    }
}

/* ---- Modes that take hue, saturation and luminosity apart ---- */

typedef struct {
    double channels[3]; /* red, green and blue, from 0 to 1 */
} Shade;

static Shade shade_of(uint32_t color) {
    return (Shade){{channel_of(color, RED) / 255.0, channel_of(color, GREEN) / 255.0,
                    channel_of(color, BLUE) / 255.0}};
}

static double lowest(Shade shade) {
    return lesser(shade.channels[0], lesser(shade.channels[1], shade.channels[2]));
}

static double highest(Shade shade) {
    return greater(shade.channels[0], greater(shade.channels[1], shade.channels[2]));
}

static double luminosity(Shade shade) {
    return 0.3 * shade.channels[0] + 0.59 * shade.channels[1] + 0.11 * shade.channels[2];
}

static Shade with_luminosity_of(Shade shade, Shade model) {
    double change = luminosity(model) - luminosity(shade);
    for (int i = 0; i < 3; i++)
        shade.channels[i] += change;
    double grey = luminosity(shade), low = lowest(shade), high = highest(shade);
    for (int i = 0; i < 3; i++) {
        double *value = &shade.channels[i];
        if (low < 0 && grey > low) *value = grey + (*value - grey) * grey / (grey - low);
        if (high > 1 && grey < high) *value = grey + (*value - grey) * (1 - grey) / (high - grey);
    }
    return shade;
}

/* Aseprite's pictures depart from the standard in one case: the first of two neighbouring channels
 * that are both lowest stays as it was. */
static Shade with_saturation_of(Shade shade, Shade model) {
    double wanted = highest(model) - lowest(model);
    double low = lowest(shade), high = highest(shade);
    const double *old = shade.channels;
    int kept = -1;
    if (old[1] == low && old[2] == low) kept = 1;
    if (old[0] == low && old[1] == low) kept = 0;
    Shade result = {0};
    for (int i = 0; i < 3; i++) {
        if (i == kept)
            result.channels[i] = old[i];
        else if (old[i] > low)
            result.channels[i] = old[i] == high ? wanted : (old[i] - low) * wanted / (high - low);
    }
    return result;
}

static Shade mix_shades(AseBlend blend, Shade under, Shade over) {
    switch (blend) {
    case ASE_HUE: return with_luminosity_of(with_saturation_of(over, under), under);
    case ASE_SATURATION: return with_luminosity_of(with_saturation_of(under, over), under);
    case ASE_COLOR: return with_luminosity_of(over, under);
    default: return with_luminosity_of(under, over);
    }
}

/* ---- Laying one colour on another ---- */

/* What the mode makes of two opaque colours, with the alpha of the upper one. */
static uint32_t mix(AseBlend blend, uint32_t under, uint32_t over) {
    uint32_t mixed = over & 0xff000000U;
    if (blend >= ASE_HUE && blend <= ASE_LUMINOSITY) {
        Shade shade = mix_shades(blend, shade_of(under), shade_of(over));
        for (int i = 0; i < 3; i++)
            mixed |= (uint32_t)(255 * clamp(shade.channels[i], 0, 1)) << (RED - 8 * i);
        return mixed;
    }
    for (int shift = BLUE; shift <= RED; shift += 8)
        mixed |= mix_channel(blend, channel_of(under, shift), channel_of(over, shift)) << shift;
    return mixed;
}

static uint32_t cover(uint32_t under, uint32_t over, int alpha) {
    int under_alpha = channel_of(under, ALPHA);
    if (!under_alpha || alpha == 255) return (over & 0xffffff) | (uint32_t)alpha << ALPHA;
    int total = screen(under_alpha, alpha);
    uint32_t color = (uint32_t)total << ALPHA;
    for (int shift = BLUE; shift <= RED; shift += 8) {
        int from = channel_of(under, shift);
        color |= (from + (channel_of(over, shift) - from) * alpha / total) << shift;
    }
    return color;
}

/* Both have one alpha. */
static uint32_t between(uint32_t from, uint32_t to, int amount) {
    uint32_t color = from & 0xff000000U;
    for (int shift = BLUE; shift <= RED; shift += 8) {
        int start = channel_of(from, shift);
        color |= (start + ase_multiply(channel_of(to, shift) - start, amount)) << shift;
    }
    return color;
}

void ase_blend_row(uint32_t *under, const uint32_t *over, size_t count, AseBlend blend,
                   int opacity) {
    for (size_t i = 0; i < count; i++) {
        int alpha = ase_multiply(channel_of(over[i], ALPHA), opacity);
        if (!alpha) continue;
        int under_alpha = channel_of(under[i], ALPHA);
        uint32_t color = cover(under[i], over[i], alpha);
        if (blend != ASE_NORMAL && under_alpha) {
            /* A mode acts only as far as there is something under it. */
            uint32_t mixed = cover(under[i], mix(blend, under[i], over[i]), alpha);
            color = between(color, mixed, under_alpha);
            color = between(color, mixed, ase_multiply(under_alpha, alpha));
        }
        under[i] = color;
    }
}
