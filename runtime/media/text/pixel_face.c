/* The built-in font as a face. A glyph's id is its letter's code. */
#include "media/text/face.h"
#include "media/text/pixel_font.h"

#include <string.h>

enum {
    ACCENT_ROWS = 3,
    HEADROOM = 3 * ACCENT_ROWS, /* above the line */
    ROW_COUNT = HEADROOM + PIXEL_FONT_LINE_HEIGHT + ACCENT_ROWS,
    MAX_CODE = 0xffff,
};

typedef struct {
    PictureFace pictures;
    int zoom;
} PixelFace;

typedef struct {
    uint32_t rows[ROW_COUNT]; /* the lowest bit is the leftmost pixel */
    int width;
    int top, bottom; /* the rows that are used, in the line */
    bool is_accent;
} Sketch;

static int width_of(const char *rows) {
    return (int)strcspn(rows, " ");
}

static void add_rows(Sketch *sketch, const char *rows, int left, int top) {
    int width = width_of(rows);
    int bottom = top + ((int)strlen(rows) + 1) / (width + 1);
    for (int i = 0; rows[i]; i++)
        if (rows[i] == '#')
            sketch->rows[HEADROOM + top + i / (width + 1)] |= 1U << (left + i % (width + 1));
    if (!sketch->width || top < sketch->top) sketch->top = top;
    if (!sketch->width || bottom > sketch->bottom) sketch->bottom = bottom;
    if (left + width > sketch->width) sketch->width = left + width;
}

static void move_right(Sketch *sketch, int pixels) {
    for (size_t i = 0; i < ROW_COUNT; i++)
        sketch->rows[i] <<= pixels;
    sketch->width += pixels;
}

static void add_accent(Sketch *sketch, const PixelAccent *accent) {
    const char *rows = sketch->width % 2 || !accent->even_rows ? accent->rows : accent->even_rows;
    if (width_of(rows) > sketch->width) move_right(sketch, (width_of(rows) - sketch->width) / 2);
    int spare = sketch->width > width_of(rows) ? sketch->width - width_of(rows) : 0;
    add_rows(sketch, rows, accent->place == ACCENT_BELOW_RIGHT ? spare : (spare + 1) / 2,
             accent->place == ACCENT_ABOVE ? sketch->top - ACCENT_ROWS : sketch->bottom);
}

static bool is_greek_capital_with_tonos(uint32_t code) {
    return code >= U'Ά' && code <= U'Ώ';
}

/* False if the font lacks any part of it. Under an accent, i and j lose their dots. */
static bool sketch_letter(Sketch *sketch, uint32_t code, bool is_covered) {
    const PixelDrawing *drawing = pixel_font_drawing(code);
    if (drawing && is_covered && (drawing->code == 'i' || drawing->code == 'j'))
        drawing = pixel_font_drawing(drawing->code == 'i' ? U'ı' : U'ȷ');
    if (drawing) {
        add_rows(sketch, drawing->rows, 0, drawing->top);
        return true;
    }
    hb_codepoint_t plain;
    hb_codepoint_t mark;
    if (!hb_unicode_decompose(hb_unicode_funcs_get_default(), code, &plain, &mark)) return false;
    if (!mark) return sketch_letter(sketch, plain, is_covered);
    const PixelAccent *accent = pixel_font_accent(mark);
    if (!accent || !sketch_letter(sketch, plain, is_covered || accent->place == ACCENT_ABOVE))
        return false;
    if (is_greek_capital_with_tonos(code)) {
        move_right(sketch, 2);
        add_rows(sketch, "# #", 0, sketch->top - 1);
    } else {
        add_accent(sketch, accent);
    }
    return true;
}

static Sketch sketch_of(uint32_t id) {
    Sketch sketch = {0};
    const PixelAccent *accent = pixel_font_accent(id);
    if (accent)
        add_rows(&sketch, accent->rows, 0, 0); /* HarfBuzz moves it to its letter */
    else if (!sketch_letter(&sketch, id, false))
        add_rows(&sketch, PIXEL_FONT_BOX.rows, 0, PIXEL_FONT_BOX.top);
    while (sketch.top < sketch.bottom && !sketch.rows[HEADROOM + sketch.top])
        sketch.top++;
    sketch.is_accent = accent != NULL;
    return sketch;
}

static uint32_t find(PictureFace *face, uint32_t code) {
    (void)face;
    if (code > MAX_CODE) return 0;
    return pixel_font_accent(code) || sketch_letter(&(Sketch){0}, code, false) ? code : 0;
}

static GlyphMetrics metrics_of(const Sketch *sketch, int zoom) {
    return (GlyphMetrics){.advance = sketch->is_accent ? 0 : (sketch->width + 1) * zoom,
                          .top = (sketch->top - PIXEL_FONT_BASELINE) * zoom,
                          .width = sketch->width * zoom,
                          .height = (sketch->bottom - sketch->top) * zoom};
}

static GlyphMetrics metrics(PictureFace *face, uint32_t id) {
    Sketch sketch = sketch_of(id);
    return metrics_of(&sketch, ((PixelFace *)face)->zoom);
}

static Glyph make_glyph(FontFace *face, uint32_t id) {
    int zoom = ((PixelFace *)face)->zoom;
    Sketch sketch = sketch_of(id);
    GlyphMetrics ink = metrics_of(&sketch, zoom);
    if (!ink.height) return (Glyph){0};
    Texture *texture = texture_create(ink.width, ink.height);
    texture->filter = FILTER_SHARP;
    for (int y = 0; y < ink.height; y++)
        for (int x = 0; x < ink.width; x++)
            if (sketch.rows[HEADROOM + sketch.top + y / zoom] >> (x / zoom) & 1)
                texture->pixels[y * ink.width + x] = ~0U;
    return (Glyph){texture, 0, ink.top};
}

FontFace *pixel_face_open(int zoom) {
    PixelFace *own = memory_zeroed(1, sizeof *own);
    FontFace face = {.ascent = PIXEL_FONT_BASELINE * zoom,
                     .line_height = PIXEL_FONT_LINE_HEIGHT * zoom,
                     .spacing = zoom,
                     .make_glyph = make_glyph};
    face.reach = (Reach){face.ascent, face.line_height - face.ascent};
    *own = (PixelFace){{face, find, metrics}, zoom};
    picture_face_start(&own->pictures);
    return &own->pictures.face;
}
