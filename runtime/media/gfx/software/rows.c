#include "media/gfx/software/rows.h"

#include "base/geometry.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

/* Four pixels at a time, in whatever vector registers the processor has. */
typedef uint32_t Pixels __attribute__((vector_size(16)));
typedef uint16_t Channels __attribute__((vector_size(16)));
typedef uint8_t Bytes __attribute__((vector_size(16)));

enum { LANES = 4 };

static inline Pixels load(const uint32_t *pixels) {
    Pixels lanes;
    memcpy(&lanes, pixels, sizeof lanes);
    return lanes;
}

static inline void store(uint32_t *pixels, Pixels lanes) {
    memcpy(pixels, &lanes, sizeof lanes);
}

static inline Pixels spread(uint32_t pixel) {
    return (Pixels){pixel, pixel, pixel, pixel};
}

static inline Channels divide_by_255(Channels product) {
    product += 128;
    return (product + (product >> 8)) >> 8;
}

static inline Pixels scale(Pixels pixels, Channels even_factors, Channels odd_factors) {
    Channels even = divide_by_255(((Channels)pixels & 0xff) * even_factors);
    Channels odd = divide_by_255(((Channels)pixels >> 8) * odd_factors);
    return (Pixels)(even | odd << 8);
}

static inline Pixels multiply(Pixels pixels, Pixels factors) {
    return scale(pixels, (Channels)factors & 0xff, (Channels)factors >> 8);
}

static inline Pixels add(Pixels a, Pixels b) {
    Bytes sum = (Bytes)a + (Bytes)b;
    return (Pixels)(sum | (Bytes)(sum < (Bytes)a));
}

/* As much of `pixels` as shows through `cover`. */
static inline Pixels behind(Pixels pixels, Pixels cover) {
    Pixels clearness = ~cover >> 24;
    Channels factors = (Channels)(clearness | clearness << 16);
    return scale(pixels, factors, factors);
}

static double hard_light(double under, double over) {
    return over <= 0.5 ? 2 * under * over : 1 - 2 * (1 - under) * (1 - over);
}

static double soft_light(double under, double over) {
    if (over <= 0.5) return under - (1 - 2 * over) * under * (1 - under);
    double lit = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : sqrt(under);
    return under + (2 * over - 1) * (lit - under);
}

/* The formulas of W3C's "Compositing and Blending", for one channel from 0 to 1. */
static double mix_channel(Blend blend, double under, double over) {
    const double tiny = 1e-6;
    switch (blend) {
    case BLEND_OVERLAY: return hard_light(over, under);
    case BLEND_DARKEN: return lesser(under, over);
    case BLEND_LIGHTEN: return greater(under, over);
    case BLEND_COLOR_DODGE: return lesser(under / greater(1 - over, tiny), 1);
    case BLEND_COLOR_BURN: return 1 - lesser((1 - under) / greater(over, tiny), 1);
    case BLEND_HARD_LIGHT: return hard_light(under, over);
    case BLEND_SOFT_LIGHT: return soft_light(under, over);
    case BLEND_DIFFERENCE: return fabs(under - over);
    default: return under + over - 2 * under * over;
    }
}

/* The part of the result in which both pixels are present. */
static uint32_t overlap_of(Blend blend, uint32_t under, uint32_t over) {
    double under_alpha = under >> 24;
    double over_alpha = over >> 24;
    double alpha = under_alpha * over_alpha / 255;
    if (alpha == 0) return 0;
    uint32_t overlap = (uint32_t)(alpha + 0.5) << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        double mixed = mix_channel(blend, (under >> shift & 0xff) / under_alpha,
                                   (over >> shift & 0xff) / over_alpha);
        overlap |= (uint32_t)(clamp(mixed, 0, 1) * alpha + 0.5) << shift;
    }
    return overlap;
}

static Pixels overlaps_of(Blend blend, Pixels under, Pixels over) {
    Pixels overlaps = {0};
    for (int i = 0; i < LANES; i++)
        overlaps[i] = overlap_of(blend, under[i], over[i]);
    return overlaps;
}

static ALWAYS_INLINE Pixels blended(Pixels under, Pixels over, uint32_t tint, Blend blend) {
    if (tint != UINT32_MAX) over = multiply(over, spread(tint));
    if (blend == BLEND_ALPHA) return over + behind(under, over);
    if (blend == BLEND_ADD) return add(under, over);
    if (blend == BLEND_SCREEN) return over + multiply(under, ~over);
    Pixels both = blend == BLEND_MULTIPLY ? multiply(under, over) : overlaps_of(blend, under, over);
    return add(both, add(behind(under, over), behind(over, under)));
}

static ALWAYS_INLINE void blend_row(uint32_t *row, const uint32_t *over, int count, uint32_t tint,
                                    Blend blend) {
    if (count < LANES) {
        for (int x = 0; x < count; x++)
            row[x] = blended(spread(row[x]), spread(over[x]), tint, blend)[0];
        return;
    }
    /* The last four may overlap those before, so they are worked out before anything is stored. */
    int last = count - LANES;
    Pixels ending = blended(load(row + last), load(over + last), tint, blend);
    for (int x = 0; x < last; x += LANES)
        store(row + x, blended(load(row + x), load(over + x), tint, blend));
    store(row + last, ending);
}

/* The common cases get loops of their own. */
void row_paint(uint32_t *row, const uint32_t *over, int count, Paint paint) {
    if (paint.blend != BLEND_ALPHA)
        blend_row(row, over, count, paint.tint, paint.blend);
    else if (paint.tint != UINT32_MAX)
        blend_row(row, over, count, paint.tint, BLEND_ALPHA);
    else if (paint.opaque)
        memcpy(row, over, count * sizeof *row);
    else
        blend_row(row, over, count, UINT32_MAX, BLEND_ALPHA);
}

void row_fill(uint32_t *row, int count, uint32_t pixel) {
    int x = 0;
    for (; x + LANES <= count; x += LANES)
        store(row + x, spread(pixel));
    for (; x < count; x++)
        row[x] = pixel;
}

static inline Pixels mix(Pixels first, Pixels second, uint32_t share) {
    Pixels shares = spread(share * 0x01010101U);
    return multiply(first, ~shares) + multiply(second, shares);
}

void row_mix(uint32_t *row, const uint32_t *first, const uint32_t *second, int count,
             uint32_t share) {
    int x = 0;
    for (; x + LANES <= count; x += LANES)
        store(row + x, mix(load(first + x), load(second + x), share));
    for (; x < count; x++)
        row[x] = mix(spread(first[x]), spread(second[x]), share)[0];
}
