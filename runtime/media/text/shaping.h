/* Gives letters their glyphs. Text is shaped a word at a time and the words are kept, so a text in
 * which only a number changes costs little. */
#pragma once
#include "media/text/font_faces.h"
#include "media/text/letters.h"

typedef struct {
    uint32_t id;
    int x, y; /* from the letter's left edge, on the baseline */
} PlacedGlyph;

/* One letter's part of a word. The first of a ligature has all its glyphs. */
typedef struct Shape {
    FontFace *face;
    PlacedGlyph *glyphs;
    int glyph_count;
    int advance;
    int hyphen_advance; /* of a soft hyphen, which has no other width */
    bool is_inside_ligature;
    struct Word *word; /* that it is the first of, or NULL */
} Shape;

typedef struct Word {
    size_t count;
    bool has_other_faces; /* than the font's first */
    int drawings;
    Glyph picture; /* see word_picture.h */
    Shape shapes[];
} Word;

/* All zero is an empty one. */
typedef struct {
    Arena arena;
    Map shapes; /* by a hash of the word */
    ARRAY(Texture *) pictures;
    size_t letter_count, pixel_count;
    hb_buffer_t *buffer;
} Words;

/* The letters' shapes last until the words are freed. */
void shape_letters(Words *words, Font *font, Letters *letters, Name language);
void words_free(Words *words); /* leaves it empty and usable */
