/* Lays out and draws UTF-8 text. A byte that is not UTF-8 is taken as Latin-1. */
#pragma once
#include "media/text/font.h"

typedef struct {
    Font *font;
    double scale;
    double anchor_x, anchor_y; /* the part of the text at the given point: 0 left or top, to 1 */
    double wrap;               /* zero: lines break only at newlines */
    uint32_t color;
    uint32_t shadow, outline; /* zero: none */
} TextStyle;

Point text_measure(const TextStyle *style, const char *text, size_t length); /* width and height */
void text_draw(Canvas *canvas, const TextStyle *style, const char *text, size_t length, Point at);
