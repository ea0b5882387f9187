#include "media/text/shaping.h"

#include "base/hash.h"

#include <math.h>

enum { WORD_MAX_LETTERS = 256, SPACES_IN_TAB = 4 };

/* Letters in one face, script and direction, up to and with a space. */
typedef struct {
    Letter *letters;
    size_t count;
    const uint32_t *codes; /* that the letters' places are in */
    FontFace *face;
    hb_script_t script;
    Name language;
    uint64_t hash;
} Word;

static int to_pixels(double units) {
    return (int)floor(clamp(units / UNITS_IN_PIXEL, -1e6, 1e6) + 0.5);
}

static void run_shaper(hb_buffer_t *buffer, const Word *word) {
    static const char *const SHAPERS[] = {"ot", NULL}; /* the one that every build has */
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    for (size_t i = 0; i < word->count; i++) {
        const Letter *letter = &word->letters[i];
        for (size_t part = 0; part < letter->code_count; part++)
            hb_buffer_add(buffer, word->codes[letter->first_code + part], (unsigned)i);
    }
    hb_buffer_set_direction(buffer, word->letters->level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, word->script);
    hb_buffer_set_language(buffer, hb_language_from_string(word->language, -1));
    hb_shape_full(word->face->shaper, buffer, NULL, 0, SHAPERS);
}

/* So that the caret can stand inside a ligature, its letters share its width. */
static void share_ligatures(Shape *shapes, const Word *word) {
    for (size_t first = 0, end; first < word->count; first = end) {
        for (end = first + 1; end < word->count && !shapes[end].glyph_count;)
            end++;
        Shape *whole = &shapes[first];
        int share = whole->advance / (int)(end - first);
        int given = share * (int)(end - first - 1);
        for (size_t i = first + 1; i < end; i++)
            shapes[i].advance = share;
        whole->advance -= given;
        for (int i = 0; word->letters->level % 2 && i < whole->glyph_count; i++)
            whole->glyphs[i].x -= given;
    }
}

static Shape *shape_word(Words *words, const Word *word) {
    if (!words->buffer) words->buffer = hb_buffer_create();
    run_shaper(words->buffer, word);
    unsigned count = 0;
    const hb_glyph_info_t *chosen = hb_buffer_get_glyph_infos(words->buffer, &count);
    const hb_glyph_position_t *moves = hb_buffer_get_glyph_positions(words->buffer, NULL);
    Shape *shapes = arena_zeroed(&words->arena, word->count, sizeof *shapes);
    PlacedGlyph *glyphs = arena_zeroed(&words->arena, count, sizeof *glyphs);
    double pen = 0;
    int letter_left = 0;
    for (unsigned i = 0; i < count && moves; i++) {
        Shape *shape = &shapes[chosen[i].cluster];
        if (i == 0 || chosen[i].cluster != chosen[i - 1].cluster) {
            *shape = (Shape){.glyphs = &glyphs[i]};
            letter_left = to_pixels(pen);
        }
        glyphs[i] =
            (PlacedGlyph){chosen[i].codepoint, to_pixels(pen + moves[i].x_offset) - letter_left,
                          -to_pixels(moves[i].y_offset)};
        pen += moves[i].x_advance;
        shape->glyph_count++;
        shape->advance = to_pixels(pen) - letter_left;
    }
    for (size_t i = 0; i < word->count; i++)
        shapes[i].face = word->face;
    share_ligatures(shapes, word);
    words->letter_count += word->count;
    return shapes;
}

static void finish_word(Words *words, Word *word) {
    if (!word->count) return;
    uint64_t key = hash_integer(word->hash + map_key(word->language) + word->letters->level % 2);
    Shape *shapes = map_get(&words->shapes, key | 1);
    if (!shapes) map_put(&words->shapes, key | 1, shapes = shape_word(words, word));
    for (size_t i = 0; i < word->count; i++) {
        word->letters[i].shape = &shapes[i];
        word->letters[i].advance = shapes[i].advance;
    }
    word->count = 0;
}

static hb_script_t script_of(uint32_t code) {
    if (code < ASCII_COUNT) return (code | 0x20) - 'a' < 26 ? HB_SCRIPT_LATIN : HB_SCRIPT_COMMON;
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
    return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
}

static void add_letter(Words *words, Font *font, Word *word, Letter *letter) {
    const uint32_t *codes = word->codes + letter->first_code;
    FontFace *face =
        *codes < ASCII_COUNT && letter->code_count == 1 ? font->ascii_faces[*codes] : 0;
    if (!face) face = font_face_for(font, codes, letter->code_count);
    hb_script_t script = script_of(*codes);
    bool is_other_script =
        script != word->script && script != HB_SCRIPT_COMMON && word->script != HB_SCRIPT_COMMON;
    if (word->count && (face != word->face || is_other_script ||
                        letter->level != word->letters->level || word->count == WORD_MAX_LETTERS))
        finish_word(words, word);
    if (!word->count) *word = (Word){letter, 0, word->codes, face, script, word->language};
    if (script != HB_SCRIPT_COMMON) word->script = script;
    for (size_t i = 0; i < letter->code_count; i++)
        word->hash = ((word->hash << 21 | word->hash >> 43) ^ codes[i]) * 0x9e3779b97f4a7c15U;
    word->count++;
}

/* Gives the letter the shape of another, as a word by itself. */
static void shape_as(Words *words, Font *font, Letter *letter, uint32_t code) {
    Letter other = {.code_count = 1};
    Word word = {.codes = &code};
    add_letter(words, font, &word, &other);
    finish_word(words, &word);
    letter->shape = other.shape;
}

static void shape_without_glyph(Words *words, Font *font, Letter *letter, uint32_t code) {
    if (letter->icon) {
        letter->advance = letter->icon->width + font->faces[0]->spacing;
    } else if (code == SOFT_HYPHEN) {
        shape_as(words, font, letter, '-'); /* it has no width unless it ends a line */
    } else if (code == '\t') {
        shape_as(words, font, letter, ' ');
        letter->advance = SPACES_IN_TAB * letter->shape->advance;
    }
}

void shape_letters(Words *words, Font *font, Letters *letters, Name language) {
    Word word = {.codes = letters->codes.items, .language = language};
    array_each (letter, &letters->all) {
        uint32_t code = letter_code(letters, letter);
        bool is_plain = code >= ' ' && code <= '~';
        if (!is_plain && (letter->icon || code_is_invisible(code))) {
            finish_word(words, &word);
            shape_without_glyph(words, font, letter, code);
            continue;
        }
        add_letter(words, font, &word, letter);
        if (code == ' ') finish_word(words, &word);
    }
    finish_word(words, &word);
}

void words_free(Words *words) {
    arena_free(&words->arena);
    map_free(&words->shapes);
    hb_buffer_destroy(words->buffer);
    *words = (Words){0};
}
