/* Paints one row of pixels over another. */
#pragma once
#include "base/blend.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t tint; /* multiplies what is painted */
    Blend blend;
    bool opaque; /* what is painted is, before its tint */
} Paint;

void row_paint(uint32_t *row, const uint32_t *over, int count, Paint paint);
void row_fill(uint32_t *row, int count, uint32_t pixel); /* replaces them */
/* `share` / 255 of the second, and the rest of the first. `row` may be the first. */
void row_mix(uint32_t *row, const uint32_t *first, const uint32_t *second, int count,
             uint32_t share);
