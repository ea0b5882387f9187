/* A text as lines of placed letters, in pixels before scaling. Each font keeps its recent ones. */
#pragma once
#include "media/text/shaping.h"
#include "media/text/text.h"

typedef struct {
    size_t first, end; /* its letters, with any newline and the spaces that it was broken at */
    double width, top, baseline, height;
    bool is_right_to_left;
} Line;

typedef struct {
    uint64_t key;
    Words *words;
    Letters letters;
    ARRAY(Line) lines; /* at least one */
    Point size;
} Layout;

/* Valid until the next call on this font. */
const Layout *layout_of(const TextStyle *style, const char *text, size_t length);

typedef struct Layouts Layouts;

Layouts *layouts_create(void);
void layouts_destroy(Layouts *layouts);
void layouts_forget(Layouts *layouts);
void layouts_trim(Layouts *layouts); /* gives back what a very long text took */
