/* Cuts GLSL into words, numbers and signs. */
#pragma once
#include "base/text.h"

typedef struct {
    Span text;    /* empty at the end of the file; a whole line for the preprocessor */
    Span comment; /* what follows // straight after it, if anything does */
    int line;
} GlslWord;

typedef struct {
    const char *next;
    int line;
} GlslReader;

GlslWord glsl_next_word(GlslReader *reader); /* the text ends in a zero byte */
bool glsl_word_is(GlslWord word, const char *text);
bool glsl_word_is_name(GlslWord word);
