/* Lays out and draws UTF-8 text. A byte that is not UTF-8 is taken as Latin-1. A letter here is
 * what a reader would count as one: a grapheme, with all its accents, or an icon. */
#pragma once
#include "media/text/font.h"

typedef struct {
    Font *font;
    double scale;
    double anchor_x, anchor_y; /* the part of the text at the given point: 0 left or top, to 1 */
    double wrap;               /* zero: lines break only at newlines */
    uint32_t color;
    uint32_t shadow, outline; /* zero: none */
    double line_height;       /* times the usual; zero: as much as each line needs */
    bool follows_direction;   /* a line that runs from the right ends flush with the widest */
    bool is_partly_shown;
    size_t letters_shown;
    Name language;    /* may be NULL */
    Content *content; /* for icons; without it they are left out */
} TextStyle;

Point text_measure(const TextStyle *style, const char *text, size_t length); /* width and height */
void text_draw(Canvas *canvas, const TextStyle *style, const char *text, size_t length, Point at);

/* Where the caret stands after so many bytes, from the top left of the text. It has no width. */
Box text_caret(const TextStyle *style, const char *text, size_t length, size_t before);
size_t text_caret_at(const TextStyle *style, const char *text, size_t length, Point point);
