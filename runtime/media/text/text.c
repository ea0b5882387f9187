#include "media/text/text.h"

#include <math.h>

enum { SPACES_IN_TAB = 4 };

typedef struct {
    const char *next, *end;
} Cursor;

typedef struct {
    Cursor letters;
    double width; /* before scaling */
} Line;

static uint32_t take_code(Cursor *cursor) {
    const unsigned char *bytes = (const unsigned char *)cursor->next++;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4) return bytes[0];
    int more = bytes[0] < 0xe0 ? 1 : bytes[0] < 0xf0 ? 2 : 3;
    if (cursor->end - cursor->next < more) return bytes[0];
    uint32_t code = bytes[0] & (0x3f >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return bytes[0];
        code = code << 6 | (bytes[i] & 0x3f);
    }
    cursor->next += more;
    return code;
}

static int advance_of(Font *font, uint32_t code) {
    if (code == '\t') return SPACES_IN_TAB * font_advance(font, ' ');
    return code < ' ' ? 0 : font_advance(font, code);
}

/* Takes one line from `rest`, whose `next` is NULL after the last. A word that is wider than a line
 * is cut between letters. */
static Line take_line(const TextStyle *style, Cursor *rest) {
    double limit = style->wrap > 0 ? style->wrap / style->scale : INFINITY;
    int spacing = font_spacing(style->font);
    Line line = {{rest->next, rest->next}, 0};
    Line before_space = line;
    const char *after_space = NULL;
    double pen = 0;
    for (uint32_t previous = 0; rest->next < rest->end;) {
        uint32_t code = take_code(rest);
        if (code == '\n') return line;
        pen += font_kerning(style->font, previous, code) + advance_of(style->font, code);
        if (code == ' ') {
            if (previous != ' ') before_space = line;
            after_space = rest->next;
        } else if (pen - spacing > limit && previous) {
            rest->next = after_space ? after_space : line.letters.end;
            return after_space ? before_space : line;
        }
        line.letters.end = rest->next;
        line.width = greater(pen - spacing, 0);
        previous = code;
    }
    rest->next = NULL;
    return line;
}

Point text_measure(const TextStyle *style, const char *text, size_t length) {
    Point size = {0, 0};
    for (Cursor rest = {text, text + length}; rest.next;) {
        size.x = greater(size.x, take_line(style, &rest).width * style->scale);
        size.y += font_line_height(style->font) * style->scale;
    }
    return size;
}

static void draw_line(Canvas *canvas, const TextStyle *style, Cursor letters, Point pen,
                      uint32_t color) {
    double scale = style->scale;
    double right_edge = canvas_visible(canvas).right + font_line_height(style->font) * scale;
    for (uint32_t previous = 0; letters.next < letters.end && pen.x < right_edge;) {
        uint32_t code = take_code(&letters);
        pen.x += font_kerning(style->font, previous, code) * scale;
        previous = code;
        const Glyph *glyph = font_glyph(style->font, code < ' ' ? ' ' : code);
        if (glyph->sprite.height) {
            double left = pen.x + glyph->left * scale;
            double top = pen.y + glyph->top * scale;
            Box box = {left, top, left + glyph->sprite.width * scale,
                       top + glyph->sprite.height * scale};
            canvas_sprite(canvas, &glyph->sprite, box, 0, color);
        }
        pen.x += advance_of(style->font, code) * scale;
    }
}

/* The shadow and the outline fade with the text. */
static uint32_t faded_with(uint32_t color, uint32_t text_color) {
    return (color & ~0xffU) | (color & 0xff) * (text_color & 0xff) / 255;
}

static void draw_decorated(Canvas *canvas, const TextStyle *style, Cursor letters, Point pen) {
    static const Point around[] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0},
                                   {1, 0},   {-1, 1}, {0, 1},  {1, 1}};
    if (style->shadow) {
        double drop = (style->outline ? 2 : 1) * style->scale;
        draw_line(canvas, style, letters, (Point){pen.x + style->scale, pen.y + drop},
                  faded_with(style->shadow, style->color));
    }
    for (size_t i = 0; style->outline && i < COUNT_OF(around); i++) {
        Point beside = {pen.x + around[i].x * style->scale, pen.y + around[i].y * style->scale};
        draw_line(canvas, style, letters, beside, faded_with(style->outline, style->color));
    }
    draw_line(canvas, style, letters, pen, style->color);
}

void text_draw(Canvas *canvas, const TextStyle *style, const char *text, size_t length, Point at) {
    double line_height = font_line_height(style->font) * style->scale;
    if (style->anchor_y != 0) at.y -= floor(text_measure(style, text, length).y * style->anchor_y);
    Box visible = canvas_visible(canvas);
    for (Cursor rest = {text, text + length}; rest.next && at.y < visible.bottom + line_height;) {
        Line line = take_line(style, &rest);
        double width = line.width * style->scale;
        Point pen = {at.x - floor(width * style->anchor_x), at.y};
        if (at.y + 2 * line_height > visible.top && pen.x + width + line_height > visible.left)
            draw_decorated(canvas, style, line.letters, pen);
        at.y += line_height;
    }
}
