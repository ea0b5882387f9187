#include "media/text/text.h"

#include "media/gfx/stamper.h"
#include "media/scene/picture.h"
#include "media/text/layout.h"
#include "media/text/word_picture.h"

#include <math.h>

Point text_measure(const TextStyle *style, const char *text, size_t length) {
    Point size = layout_of(style, text, length)->size;
    return (Point){size.x * style->scale, size.y * style->scale};
}

/* From the point that the text is drawn at. */
static double left_of_line(const TextStyle *style, const Layout *layout, const Line *line) {
    if (style->follows_direction && line->is_right_to_left)
        return (layout->size.x - line->width) * style->scale;
    return -floor(line->width * style->scale * style->anchor_x);
}

/* ---- Drawing ---- */

typedef struct {
    Canvas *canvas;
    const TextStyle *style;
    const Layout *layout;
    Box reach; /* a letter whose pen is outside cannot show */
    bool outlines;
} Painter;

/* A shadow, an outline and an inline colour all fade with the text. */
static uint32_t faded_with(uint32_t color, uint32_t text_color) {
    return (color & ~0xffU) | (color & 0xff) * (text_color & 0xff) / 255;
}

static void paint_glyphs(Stamper *stamper, const Letter *letter, uint32_t color) {
    const Shape *shape = letter->shape;
    for (int i = 0; i < shape->glyph_count; i++) {
        const PlacedGlyph *placed = &shape->glyphs[i];
        const Glyph *glyph = face_glyph(shape->face, placed->id);
        if (glyph->texture)
            stamp(stamper, glyph->texture, letter->x + (float)(placed->x + glyph->left),
                  (float)(placed->y + glyph->top), color);
    }
}

/* The picture of the word that this letter starts, if it has one that would look the same. */
static const Glyph *picture_from(const Layout *layout, const Stamper *stamper, const Letter *first,
                                 size_t letters_left) {
    Word *word = first->shape->word;
    if (!word || word->count > letters_left || first->level % 2) return NULL;
    for (size_t i = 1; layout->letters.has_colors && i < word->count; i++)
        if (first[i].color != first->color || first[i].has_color != first->has_color) return NULL;
    const Glyph *picture = stamper->zoom != 0 ? word_picture(layout->words, word) : NULL;
    return picture && stamper_keeps_texels(stamper, picture->texture) ? picture : NULL;
}

static void paint_icon(const Painter *painter, const Image *icon, const Line *line, Point pen) {
    const TextStyle *style = painter->style;
    double top = line->top + floor((line->height - icon->height) / 2) - line->baseline;
    picture_draw(painter->canvas, (Picture){icon, 0},
                 &(Posture){.pivot = {pen.x, pen.y + top * style->scale},
                            .scale_x = style->scale,
                            .scale_y = style->scale,
                            .tint = faded_with(COLOR_WHITE, style->color)});
}

/* `backing` is the colour of a shadow or an outline, or zero for the text itself. */
static void paint_line(const Painter *painter, const Line *line, Point at, uint32_t backing) {
    const TextStyle *style = painter->style;
    const Letters *letters = &painter->layout->letters;
    double left = at.x + left_of_line(style, painter->layout, line);
    Point pen = {left, at.y + line->baseline * style->scale};
    size_t end = line->end;
    if (style->is_partly_shown && style->letters_shown < end) end = style->letters_shown;
    uint32_t plain = backing ? faded_with(backing, style->color) : style->color;
    Stamper stamper = stamper_at(painter->canvas, pen, style->scale);
    stamper.surrounds = painter->outlines;
    double first_x = (painter->reach.left - left) / style->scale;
    double last_x = (painter->reach.right - left) / style->scale;
    for (size_t i = line->first; i < end; i++) {
        const Letter *letter = &letters->all.items[i];
        if (letter->icon && !backing)
            paint_icon(painter, letter->icon, line,
                       (Point){left + letter->x * style->scale, pen.y});
        if (letter->x < first_x || letter->x > last_x) continue;
        if (!letter->advance && letter->shape->hyphen_advance) continue;
        bool has_own = letter->has_color && !backing;
        uint32_t color = has_own ? faded_with(letter->color, style->color) : plain;
        const Glyph *picture = picture_from(painter->layout, &stamper, letter, end - i);
        if (picture) {
            stamp(&stamper, picture->texture, letter->x + (float)picture->left, (float)picture->top,
                  color);
            i += letter->shape->word->count - 1;
        } else {
            paint_glyphs(&stamper, letter, color);
        }
    }
}

static void paint_lines(const Painter *painter, Point at, uint32_t backing) {
    double scale = painter->style->scale;
    array_each (line, &painter->layout->lines) {
        double top = at.y + line->top * scale;
        if (top > painter->reach.bottom) return;
        if (top + line->height * scale > painter->reach.top) paint_line(painter, line, at, backing);
    }
}

void text_draw(Canvas *canvas, const TextStyle *style, const char *text, size_t length, Point at) {
    enum { WIDEST_GLYPH_IN_LINES = 12 };
    if (!(style->color & 0xff)) return;
    const Layout *layout = layout_of(style, text, length);
    double scale = style->scale;
    double margin = greater(font_line_height(style->font), layout->lines.items->height) * scale;
    Box visible = canvas_visible(canvas);
    Painter painter = {
        canvas, style, layout,
        .reach = {visible.left - WIDEST_GLYPH_IN_LINES * margin, visible.top - margin,
                  visible.right + WIDEST_GLYPH_IN_LINES * margin, visible.bottom + margin}};
    at.y -= floor(layout->size.y * scale * style->anchor_y);
    if (style->shadow) {
        double drop = (style->outline ? 2 : 1) * scale;
        paint_lines(&painter, (Point){at.x + scale, at.y + drop}, style->shadow);
    }
    if (style->outline) {
        Painter outliner = painter;
        outliner.outlines = true;
        paint_lines(&outliner, at, style->outline);
    }
    paint_lines(&painter, at, 0);
}

/* ---- The caret, which stands before a letter, or at the end ---- */

/* It follows the letter before it, as what is typed next most likely will. */
static double caret_x(const TextStyle *style, const Layout *layout, const Line *line,
                      size_t place) {
    double x = line->is_right_to_left ? line->width : 0;
    if (place > line->first) {
        const Letter *before = &layout->letters.all.items[place - 1];
        x = before->x + (before->level % 2 ? 0.0 : before->advance);
    }
    double block_left = -floor(layout->size.x * style->scale * style->anchor_x);
    return left_of_line(style, layout, line) - block_left + x * style->scale;
}

Box text_caret(const TextStyle *style, const char *text, size_t length, size_t before) {
    const Layout *layout = layout_of(style, text, length);
    size_t place = 0;
    while (place < layout->letters.all.count && layout->letters.all.items[place].offset < before)
        place++;
    const Line *line = layout->lines.items;
    while (place >= line->end && line < &array_last(&layout->lines))
        line++;
    double x = caret_x(style, layout, line, place);
    return (Box){x, line->top * style->scale, x, (line->top + line->height) * style->scale};
}

size_t text_caret_at(const TextStyle *style, const char *text, size_t length, Point point) {
    const Layout *layout = layout_of(style, text, length);
    const Line *line = layout->lines.items;
    const Line *last = &array_last(&layout->lines);
    while (line < last && point.y >= line[1].top * style->scale)
        line++;
    size_t nearest = line->first;
    for (size_t place = line->first; place < line->end + (line == last); place++) {
        if (fabs(caret_x(style, layout, line, place) - point.x) <
            fabs(caret_x(style, layout, line, nearest) - point.x))
            nearest = place;
    }
    return nearest < layout->letters.all.count ? layout->letters.all.items[nearest].offset : length;
}
