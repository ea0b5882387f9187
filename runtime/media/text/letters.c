#include "media/text/letters.h"

#include "base/memory.h"
#include "content/locale/markup.h"

#include <graphemebreak.h>
#include <linebreak.h>
#include <unicode/ubidi.h>
#include <utf8proc.h>

enum {
    FIRST_COMBINING = 0x300,
    FIRST_RIGHT_TO_LEFT = 0x590,
    MAX_COLOR_DEPTH = 16,
    MAX_PAIRED_BRACKETS = 200, /* in a paragraph */
    ICON_STAND_IN = 0x2610,    /* a sign of no direction, which stays with its word */
};

bool code_is_invisible(uint32_t code) {
    const utf8proc_property_t *facts = utf8proc_get_property((int32_t)code);
    return facts->ignorable || facts->category == UTF8PROC_CATEGORY_CC || code_ends_paragraph(code);
}

/* ---- Reading ---- */

typedef struct {
    uint32_t items[MAX_COLOR_DEPTH];
    size_t count;
} Colors;

static void push_color(Colors *colors, Span text) {
    uint32_t color = 0xffffffffU;
    markup_color(text, &color);
    if (colors->count == MAX_COLOR_DEPTH) colors->count--;
    colors->items[colors->count++] = color;
}

/* Returns the icon that it stands for, if any. */
static const Image *take_tag(Tag tag, Colors *colors, Content *content) {
    if (tag.kind == TAG_COLOR) push_color(colors, tag.argument);
    if (tag.kind == TAG_COLOR_END && colors->count) colors->count--;
    if (tag.kind != TAG_IMAGE || !content) return NULL;
    Name name = names_admit(content->names, tag.argument.start, tag.argument.length);
    return name ? content_image(content, name, NO_SOURCE) : NULL;
}

static size_t take_code(Span text, uint32_t *code) {
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text.start;
    int32_t decoded = 0;
    utf8proc_ssize_t size = utf8proc_iterate(bytes, (utf8proc_ssize_t)text.length, &decoded);
    *code = size > 0 ? (uint32_t)decoded : *bytes;
    return size > 0 ? (size_t)size : 1;
}

static void join_graphemes(Letters *letters) {
    char *breaks = memory_zeroed(letters->codes.count, 1);
    set_graphemebreaks_utf32(letters->codes.items, letters->codes.count, NULL, breaks);
    size_t count = 1;
    for (size_t i = 1; i < letters->codes.count; i++) {
        Letter *last = &letters->all.items[count - 1];
        const Letter *next = &letters->all.items[i];
        if (breaks[i - 1] == GRAPHEMEBREAK_BREAK || last->icon || next->icon)
            letters->all.items[count++] = *next;
        else if (last->code_count < LETTER_MAX_CODES)
            last->code_count++;
    }
    letters->all.count = count;
    free(breaks);
}

void letters_read(Letters *letters, Span text, Content *content) {
    array_reserve(&letters->all, text.length);
    array_reserve(&letters->codes, text.length);
    letters->has_newlines = letters->has_colors = false;
    Colors colors;
    colors.count = 0;
    Letter next = {.code_count = 1};
    uint32_t every_bit = 0;
    size_t count = 0;
    for (size_t at = 0; at < text.length;) {
        Span rest = {text.start + at, text.length - at};
        uint32_t code = (unsigned char)*rest.start;
        Tag tag = code == TAG_OPENS ? markup_drawn_tag(rest) : (Tag){TAG_NONE};
        if (tag.kind) {
            at += tag.length;
            next.icon = take_tag(tag, &colors, content);
            next.has_color = colors.count > 0;
            letters->has_colors |= next.has_color;
            next.color = next.has_color ? colors.items[colors.count - 1] : 0;
            if (!next.icon) continue;
            code = ICON_STAND_IN;
        } else {
            at += code < 0x80 ? 1 : take_code(rest, &code);
            if (code == '\r') continue;
            letters->has_newlines |= code_ends_paragraph(code);
        }
        every_bit |= code;
        letters->codes.items[count] = code;
        letters->all.items[count++] = next;
        next.offset = (uint32_t)at;
        next.first_code = (uint32_t)count;
        next.icon = NULL;
    }
    letters->all.count = letters->codes.count = count;
    letters->has_levels = every_bit >= FIRST_RIGHT_TO_LEFT; /* at most, until they are found */
    if (every_bit >= FIRST_COMBINING) join_graphemes(letters);
}

void letters_free(Letters *letters) {
    array_free(&letters->all);
    array_free(&letters->codes);
}

/* ---- Line breaking ---- */

void letters_find_line_ends(Letters *letters, const char *language) {
    char rules[32]; /* strictly, no Japanese line starts with a small kana */
    snprintf(rules, sizeof rules, "%.16s-strict", language ? language : "");
    char *breaks = memory_zeroed(letters->codes.count + 1, 1);
    set_linebreaks_utf32(letters->codes.items, letters->codes.count, rules, breaks);
    for (size_t i = 1; i < letters->all.count; i++)
        letters->all.items[i - 1].may_end_line =
            breaks[letters->all.items[i].first_code - 1] <= LINEBREAK_ALLOWBREAK;
    free(breaks);
}

/* ---- Direction ---- */

static int direction_class(uint32_t code) {
    return utf8proc_get_property((int32_t)code)->bidi_class;
}

static bool turns_right_to_left(uint32_t code) {
    if (code < FIRST_RIGHT_TO_LEFT) return false;
    int kind = direction_class(code);
    return kind == UTF8PROC_BIDI_CLASS_R || kind == UTF8PROC_BIDI_CLASS_AL ||
           kind == UTF8PROC_BIDI_CLASS_RLE || kind == UTF8PROC_BIDI_CLASS_RLO ||
           kind == UTF8PROC_BIDI_CLASS_RLI;
}

/* ICU takes UTF-16. One unit for each letter lets its levels be the letters' own. */
static UChar unit_of_same_direction(uint32_t code) {
    if (code_ends_paragraph(code)) return '\n';
    if (code <= 0xffff) return (UChar)code;
    if (turns_right_to_left(code)) return u'א';
    return direction_class(code) == UTF8PROC_BIDI_CLASS_L ? 'a' : '*';
}

/* ICU takes quadratic time to pair brackets, so past a limit they are as any other sign. */
static void limit_brackets(UChar *units, size_t count) {
    size_t opened = 0;
    for (size_t i = 0; i < count; i++) {
        if (units[i] == '\n') opened = 0;
        if (utf8proc_category(units[i]) == UTF8PROC_CATEGORY_PS && ++opened > MAX_PAIRED_BRACKETS)
            units[i] = '*';
    }
}

uint8_t letters_find_levels(Letters *letters, bool prefers_right_to_left) {
    size_t count = letters->all.count;
    bool any_turns = false;
    for (size_t i = 0; letters->has_levels && !any_turns && i < letters->codes.count; i++)
        any_turns = turns_right_to_left(letters->codes.items[i]);
    letters->has_levels = any_turns;
    if (!any_turns) return 0;
    UChar *units = memory_zeroed(count, sizeof *units);
    for (size_t i = 0; i < count; i++)
        units[i] = unit_of_same_direction(letter_code(letters, &letters->all.items[i]));
    limit_brackets(units, count);
    UErrorCode status = U_ZERO_ERROR;
    UBiDi *bidi = ubidi_open();
    uint8_t level = 0;
    for (size_t start = 0, end; start < count; start = end) {
        for (end = start + 1; end < count && units[end - 1] != '\n';)
            end++;
        ubidi_setPara(bidi, units + start, (int32_t)(end - start),
                      prefers_right_to_left ? 1 : UBIDI_DEFAULT_LTR, NULL, &status);
        const UBiDiLevel *levels = ubidi_getLevels(bidi, &status);
        if (U_FAILURE(status)) break;
        level = ubidi_getParaLevel(bidi);
        for (size_t i = start; i < end; i++)
            letters->all.items[i].level = levels[i - start];
    }
    ubidi_close(bidi);
    free(units);
    return level;
}

void letters_order(const Letter *first, size_t count, int32_t *order) {
    UBiDiLevel *levels = memory_zeroed(count + 1, 1);
    for (size_t i = 0; i < count; i++)
        levels[i] = first[i].level;
    ubidi_reorderVisual(levels, (int32_t)count, order);
    free(levels);
}
