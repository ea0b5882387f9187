#include "media/text/layout.h"

#include "base/hash.h"
#include "content/locale/languages.h"

#include <math.h>

enum {
    SHORT_COUNT = 256,
    SHORT_MAX_BYTES = 512,
    VERY_LONG_LETTERS = 1 << 15,
    MAX_KEPT_LETTERS = 1 << 16, /* in all of a font's words */
    MAX_KEPT_PIXELS = 1 << 21,
};

struct Layouts {
    Words words;
    Name language;                  /* the last one */
    Reach usual_reach;              /* in that language */
    Layout short_ones[SHORT_COUNT]; /* by key */
    Layout long_one;
};

Layouts *layouts_create(void) {
    return memory_zeroed(1, sizeof(Layouts));
}

static void layout_free(Layout *layout) {
    letters_free(&layout->letters);
    array_free(&layout->lines);
    layout->key = 0;
}

void layouts_forget(Layouts *layouts) {
    for (size_t i = 0; i < SHORT_COUNT; i++)
        layout_free(&layouts->short_ones[i]);
    layout_free(&layouts->long_one);
    words_free(&layouts->words);
}

void layouts_trim(Layouts *layouts) {
    if (layouts->long_one.letters.all.capacity > VERY_LONG_LETTERS) layouts_forget(layouts);
}

void layouts_destroy(Layouts *layouts) {
    layouts_forget(layouts);
    free(layouts);
}

/* ---- Breaking lines ---- */

static bool is_space(uint32_t code) {
    return code == ' ' || code == 0x3000;
}

/* Where the line ends. A word that is wider than the limit is cut between letters. */
static size_t find_end(const Letters *letters, size_t first, double limit) {
    if (limit == INFINITY && !letters->has_newlines) return letters->all.count;
    size_t between_words = 0;
    size_t between_letters = 0;
    double pen = 0;
    for (size_t i = first; i < letters->all.count; i++) {
        const Letter *letter = &letters->all.items[i];
        uint32_t code = letter_code(letters, letter);
        if (code_ends_paragraph(code)) return i + 1;
        if (i > first && !letter->shape->is_inside_ligature && !letter[-1].shape->hyphen_advance)
            between_letters = i;
        pen += letter->advance;
        if (pen > limit && letter->advance && !is_space(code) && between_letters)
            return between_words ? between_words : between_letters;
        int hyphen = letter->shape->hyphen_advance;
        if (letter->may_end_line && (!hyphen || pen + hyphen <= limit)) between_words = i + 1;
    }
    return letters->all.count;
}

/* The spaces that a line is broken at or runs over by take no room, and a soft hyphen shows. */
static void close_broken_line(Letters *letters, const Line *line) {
    Letter *first = &letters->all.items[line->first];
    Letter *last = &letters->all.items[line->end - 1];
    if (last->may_end_line) last->advance += last->shape->hyphen_advance;
    for (; last > first && (!last->advance || is_space(letter_code(letters, last))); last--)
        last->advance = 0;
}

/* ---- Placing letters ---- */

static void place_across(const Font *font, Letters *letters, Line *line) {
    size_t count = line->end - line->first;
    if (!count) return;
    Letter *first = &letters->all.items[line->first];
    int32_t *order = letters->has_levels ? memory_zeroed(count, sizeof *order) : NULL;
    if (order) letters_order(first, count, order);
    double pen = 0;
    for (size_t i = 0; i < count; i++) {
        Letter *letter = &first[order ? (size_t)order[i] : i];
        letter->x = (float)pen;
        pen += letter->advance;
    }
    line->width = greater(pen - font->faces[0]->spacing, 0);
    free(order);
}

static Reach reach_of_both(Reach a, Reach b) {
    return (Reach){a.above > b.above ? a.above : b.above, a.below > b.below ? a.below : b.below};
}

/* Every line has room for the language's own letters, so that rows of a menu are all alike. */
static Reach usual_reach(Font *font, const char *language) {
    const FontFace *first = font->faces[0];
    Reach reach = {first->ascent, first->line_height - first->ascent};
    uint32_t code = language ? language_sample_letter(language) : 0;
    const FontFace *own = code > '~' ? font_face_for(font, &code, 1) : first;
    bool is_listed = own != font->faces[font->face_count - 1];
    return is_listed ? reach_of_both(reach, own->reach) : reach;
}

/* Any other taller face or an icon makes room for itself, unless the style says how much there is.
 */
static void place_down(const TextStyle *style, const Letters *letters, Line *line) {
    Reach reach = style->font->layouts->usual_reach;
    int tallest_icon = 0;
    bool may_grow = style->line_height == 0 && letters->has_guests;
    for (size_t i = line->first; may_grow && i < line->end; i++) {
        const Letter *letter = &letters->all.items[i];
        if (letter->icon && letter->icon->height > tallest_icon)
            tallest_icon = letter->icon->height;
        reach = reach_of_both(reach, letter->shape->face->reach);
    }
    int needed = reach.above + reach.below;
    line->height = style->line_height != 0 ? round(needed * style->line_height)
                                           : greater(needed, tallest_icon);
    line->baseline = line->top + reach.above + floor((line->height - needed) / 2);
}

static uint8_t level_of_paragraph(const Letters *letters, size_t first, uint8_t last_level) {
    for (size_t i = first; letters->has_levels && i < letters->all.count; i++) {
        const Letter *letter = &letters->all.items[i];
        if (code_ends_paragraph(letter_code(letters, letter))) return letter->level;
    }
    return last_level;
}

static void make_lines(const TextStyle *style, Layout *layout, double limit, uint8_t last_level) {
    Letters *letters = &layout->letters;
    layout->lines.count = 0;
    layout->size = (Point){0, 0};
    Line line = {0};
    bool starts_paragraph = true;
    do {
        if (starts_paragraph)
            line.is_right_to_left = level_of_paragraph(letters, line.first, last_level) % 2;
        line.end = find_end(letters, line.first, limit + style->font->faces[0]->spacing);
        starts_paragraph =
            line.end > line.first &&
            code_ends_paragraph(letter_code(letters, &letters->all.items[line.end - 1]));
        place_across(style->font, letters, &line);
        if (line.width > limit || (!starts_paragraph && line.end < letters->all.count)) {
            close_broken_line(letters, &line);
            place_across(style->font, letters, &line);
        }
        place_down(style, letters, &line);
        array_push(&layout->lines, line);
        layout->size = (Point){greater(layout->size.x, line.width), line.top + line.height};
        line = (Line){line.end, .top = layout->size.y, .is_right_to_left = line.is_right_to_left};
    } while (starts_paragraph || line.first < letters->all.count);
}

static uint64_t key_of(const TextStyle *style, Span text, double limit) {
    const union {
        double numbers[2];
        uint64_t bits[2];
    } sizes = {{limit, style->line_height}};
    uint64_t seed = hash_integer(sizes.bits[0] ^ map_key(style->language)) +
                    3 * hash_integer(sizes.bits[1] ^ map_key(style->content));
    return hash_bytes(text.start, text.length, seed);
}

const Layout *layout_of(const TextStyle *style, const char *text, size_t length) {
    Layouts *layouts = style->font->layouts;
    double limit = style->wrap > 0 && style->scale > 0 ? style->wrap / style->scale : INFINITY;
    uint64_t key = key_of(style, (Span){text, length}, limit);
    Layout *layout =
        length > SHORT_MAX_BYTES ? &layouts->long_one : &layouts->short_ones[key % SHORT_COUNT];
    if (layout->key == key && layout->lines.count) return layout;
    if (layouts->words.letter_count > MAX_KEPT_LETTERS ||
        layouts->words.pixel_count > MAX_KEPT_PIXELS)
        layouts_forget(layouts);
    if (layouts->language != style->language || !style->language) {
        layouts->language = style->language;
        layouts->usual_reach = usual_reach(style->font, style->language);
    }

    Letters *letters = &layout->letters;
    letters_read(letters, (Span){text, length}, style->content);
    bool prefers_right_to_left =
        letters->has_levels && style->language && language_is_right_to_left(style->language);
    uint8_t last_level = letters_find_levels(letters, prefers_right_to_left);
    shape_letters(&layouts->words, style->font, letters, style->language);
    if (limit != INFINITY) letters_find_line_ends(letters, style->language);
    make_lines(style, layout, limit, last_level);
    layout->key = key;
    layout->words = &layouts->words;
    return layout;
}
