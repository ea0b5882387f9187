/* The art of the built-in font: European Latin, Greek, Cyrillic and a few signs, in proportional
 * letters 7 pixels high. Rows are separated by spaces, and # is ink. */
#pragma once
#include <stdint.h>

enum { PIXEL_FONT_LINE_HEIGHT = 11, PIXEL_FONT_BASELINE = 9 };

typedef struct {
    uint32_t code;
    int top; /* of its first row, in the line */
    const char *rows;
} PixelDrawing;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order is for initialisers
typedef struct {
    uint32_t code;
    const char *rows;
    const char *even_rows; /* for a letter of even width, if they differ */
    enum { ACCENT_ABOVE, ACCENT_BELOW, ACCENT_BELOW_RIGHT } place;
} PixelAccent;

extern const PixelDrawing PIXEL_FONT_BOX; /* for a letter that no font has */

const PixelDrawing *pixel_font_drawing(uint32_t code); /* NULL if there is none */
const PixelAccent *pixel_font_accent(uint32_t code);   /* of a combining mark, or NULL */
