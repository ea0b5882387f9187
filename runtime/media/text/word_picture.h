/* A word that is drawn often gets one picture of all its glyphs, and then costs as much as one. */
#pragma once
#include "media/text/shaping.h"

const Glyph *word_paint(Words *words, Word *word);

/* Counts a drawing of a word that runs from the left. NULL if it has no picture, or none yet. */
static inline const Glyph *word_picture(Words *words, Word *word) {
    enum { DRAWINGS_BEFORE_PICTURE = 30 };
    if (word->picture.texture) return &word->picture;
    if (word->drawings > DRAWINGS_BEFORE_PICTURE) return NULL;
    return word->drawings++ == DRAWINGS_BEFORE_PICTURE ? word_paint(words, word) : NULL;
}
