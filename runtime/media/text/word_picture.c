#include "media/text/word_picture.h"

enum { MAX_WIDTH = 512, MAX_HEIGHT = 64 };

typedef struct {
    PixelBox ink; /* from the pen */
    int glyph_count;
    TextureFilter filter;
    Texture *texture;
} Picturing;

typedef void GlyphVisitor(Picturing *picturing, const Texture *glyph, int left, int top);

static void visit_glyphs(const Word *word, Picturing *picturing, GlyphVisitor *visit) {
    int pen = 0;
    for (const Shape *shape = word->shapes; shape < word->shapes + word->count; shape++) {
        for (int i = 0; i < shape->glyph_count; i++) {
            const PlacedGlyph *placed = &shape->glyphs[i];
            const Glyph *glyph = face_glyph(shape->face, placed->id);
            if (glyph->texture)
                visit(picturing, glyph->texture, pen + placed->x + glyph->left,
                      placed->y + glyph->top);
        }
        pen += shape->advance;
    }
}

static void add_to_bounds(Picturing *picturing, const Texture *glyph, int left, int top) {
    PixelBox box = {left, top, left + glyph->width, top + glyph->height};
    picturing->ink = pixel_box_union(picturing->ink, box);
    picturing->filter = glyph->filter;
    picturing->glyph_count++;
}

static void paint_over(Picturing *picturing, const Texture *glyph, int left, int top) {
    Texture *texture = picturing->texture;
    for (int y = 0; y < glyph->height; y++) {
        int start = (top - picturing->ink.top + y) * texture->width + left - picturing->ink.left;
        for (int x = 0; x < glyph->width; x++) {
            uint32_t over = glyph->pixels[y * glyph->width + x];
            uint32_t *under = &texture->pixels[start + x];
            *under = over + pixel_scale(*under, 255 - (over >> 24));
        }
    }
}

const Glyph *word_paint(Words *words, Word *word) {
    for (const Shape *shape = word->shapes; shape < word->shapes + word->count; shape++)
        if (shape->hyphen_advance || shape->face != word->shapes->face) return NULL;
    Picturing picturing = {0};
    visit_glyphs(word, &picturing, add_to_bounds);
    int width = picturing.ink.right - picturing.ink.left;
    int height = picturing.ink.bottom - picturing.ink.top;
    if (picturing.glyph_count < 2 || width > MAX_WIDTH || height > MAX_HEIGHT) return NULL;
    picturing.texture = texture_create(width, height);
    picturing.texture->filter = picturing.filter;
    visit_glyphs(word, &picturing, paint_over);
    array_push(&words->pictures, picturing.texture);
    words->pixel_count += (size_t)width * height;
    word->picture = (Glyph){picturing.texture, picturing.ink.left, picturing.ink.top};
    return &word->picture;
}
