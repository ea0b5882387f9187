/* The first steps of layout: a text becomes letters, each with its colour and its direction, and
 * with whether a line may end after it. */
#pragma once
#include "base/text.h"
#include "content/content.h"

enum { LETTER_MAX_CODES = 32 }; /* further accents are left out */

typedef struct {
    uint32_t offset; /* in the text, of it or of the tags before it */
    uint32_t first_code;
    uint32_t color;
    bool has_color;
    bool may_end_line;
    uint8_t code_count;
    uint8_t level; /* of Unicode's bidirectional algorithm: an odd one runs from the right */
    const Image *icon;

    /* From the later steps, in pixels before scaling. */
    const struct Shape *shape;
    int advance;
    float x; /* of its left edge, in its line */
} Letter;

typedef struct {
    ARRAY(Letter) all;
    ARRAY(uint32_t) codes;
    bool has_levels; /* false if it all runs from the left */
    bool has_newlines, has_colors;
    bool has_guests; /* icons, or letters from a face other than the first */
} Letters;

static inline uint32_t letter_code(const Letters *letters, const Letter *letter) {
    return letters->codes.items[letter->first_code];
}

static inline bool code_ends_paragraph(uint32_t code) {
    return code == '\n' || code == 0x2028 || code == 0x2029;
}

bool code_is_invisible(uint32_t code); /* a control, a joiner, a mark of direction and the like */

/* It replaces those that were there. Without the content, icons are left out. */
void letters_read(Letters *letters, Span text, Content *content);
void letters_find_line_ends(Letters *letters, const char *language);
/* Each newline takes the level of its paragraph. This returns that of the last. */
uint8_t letters_find_levels(Letters *letters, bool prefers_right_to_left);
/* Fills `order` with the places of these letters, from left to right. */
void letters_order(const Letter *first, size_t count, int32_t *order);
void letters_free(Letters *letters);
