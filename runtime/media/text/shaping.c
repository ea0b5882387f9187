#include "media/text/shaping.h"

#include "base/hash.h"

#include <math.h>

enum { WORD_MAX_LETTERS = 256, SPACES_IN_TAB = 4, SOFT_HYPHEN = 0xad };

/* Letters of a word that are in one face and one script, which HarfBuzz takes at once. */
typedef struct {
    const Letter *letters;
    size_t count;
    const uint32_t *codes; /* that the letters' places are in */
    Name language;
    FontFace *face;
    hb_script_t script;
} Run;

static int to_pixels(double units) {
    return (int)floor(clamp(units / UNITS_IN_PIXEL, -1e6, 1e6) + 0.5);
}

static void run_shaper(hb_buffer_t *buffer, const Run *run) {
    static const char *const SHAPERS[] = {"ot", NULL}; /* the one that every build has */
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    for (size_t i = 0; i < run->count; i++) {
        const Letter *letter = &run->letters[i];
        for (size_t part = 0; part < letter->code_count; part++)
            hb_buffer_add(buffer, run->codes[letter->first_code + part], (unsigned)i);
    }
    hb_buffer_set_direction(buffer, run->letters->level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, run->script);
    hb_buffer_set_language(buffer, hb_language_from_string(run->language, -1));
    hb_shape_full(run->face->shaper, buffer, NULL, 0, SHAPERS);
}

/* So that the caret can stand inside a ligature, its letters share its width. */
static void share_ligatures(Shape *shapes, const Run *run) {
    for (size_t first = 0, end; first < run->count; first = end) {
        for (end = first + 1; end < run->count && !shapes[end].glyph_count;)
            end++;
        Shape *whole = &shapes[first];
        int share = whole->advance / (int)(end - first);
        int given = share * (int)(end - first - 1);
        for (size_t i = first + 1; i < end; i++)
            shapes[i] = (Shape){run->face, .advance = share, .is_inside_ligature = true};
        whole->advance -= given;
        for (int i = 0; run->letters->level % 2 && i < whole->glyph_count; i++)
            whole->glyphs[i].x -= given;
    }
}

static void shape_run(Words *words, const Run *run, Shape *shapes) {
    if (!words->buffer) words->buffer = hb_buffer_create();
    run_shaper(words->buffer, run);
    unsigned count = 0;
    const hb_glyph_info_t *chosen = hb_buffer_get_glyph_infos(words->buffer, &count);
    const hb_glyph_position_t *moves = hb_buffer_get_glyph_positions(words->buffer, NULL);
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
    for (size_t i = 0; i < run->count; i++)
        shapes[i].face = run->face;
    share_ligatures(shapes, run);
}

static hb_script_t script_of(uint32_t code) {
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
    return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
}

static bool has_no_glyph(const Run *word, const Letter *letter) {
    return letter->icon || code_is_invisible(word->codes[letter->first_code]);
}

/* The run that starts the rest of a word. It has no letters if the first has no glyph. */
static Run first_run(Font *font, Run rest) {
    Run run = {rest.letters, 0, rest.codes, rest.language, .script = HB_SCRIPT_COMMON};
    for (; run.count < rest.count && !has_no_glyph(&rest, &rest.letters[run.count]); run.count++) {
        const Letter *letter = &rest.letters[run.count];
        const uint32_t *codes = rest.codes + letter->first_code;
        FontFace *face = font_face_for(font, codes, letter->code_count);
        hb_script_t script = script_of(*codes);
        if (run.face && face != run.face) break;
        if (run.script == HB_SCRIPT_COMMON) run.script = script;
        if (script != run.script && script != HB_SCRIPT_COMMON) break;
        run.face = face;
    }
    return run;
}

static Shape shape_alone(Words *words, Font *font, uint32_t code) {
    Shape shape = {0};
    Letter letter = {.code_count = 1};
    Run run = {&letter, 1, &code, .face = font_face_for(font, &code, 1), HB_SCRIPT_COMMON};
    shape_run(words, &run, &shape);
    return shape;
}

static Shape shape_without_glyph(Words *words, Font *font, uint32_t code) {
    Shape shape = {font->faces[0]};
    if (code == '\t') shape.advance = SPACES_IN_TAB * shape_alone(words, font, ' ').advance;
    if (code != SOFT_HYPHEN) return shape;
    shape = shape_alone(words, font, '-');
    shape.hyphen_advance = shape.advance;
    shape.advance = 0;
    return shape;
}

static Word *shape_word(Words *words, Font *font, Run rest) {
    Word *word = arena_zeroed(&words->arena, 1, sizeof *word + rest.count * sizeof(Shape));
    word->count = rest.count;
    words->letter_count += rest.count;
    for (Shape *shapes = word->shapes; rest.count;) {
        Run run = first_run(font, rest);
        if (run.count)
            shape_run(words, &run, shapes);
        else
            *shapes = shape_without_glyph(words, font, rest.codes[rest.letters->first_code]);
        word->has_other_faces |= shapes->face != font->faces[0];
        size_t count = run.count ? run.count : 1;
        shapes += count;
        rest.letters += count;
        rest.count -= count;
    }
    word->shapes->word = word;
    return word;
}

static uint64_t mixed(uint64_t hash, uint32_t code) {
    return ((hash << 21 | hash >> 43) ^ code) * 0x9e3779b97f4a7c15U;
}

/* A word is letters of one direction, up to and with a space. An icon is one by itself. This gives
 * its key, and moves `end` past it. */
static uint64_t find_word(const Letters *letters, const Letter **end, uint64_t seed) {
    const Letter *first = *end;
    const Letter *limit = letters->all.items + letters->all.count;
    if (limit - first > WORD_MAX_LETTERS) limit = first + WORD_MAX_LETTERS;
    uint64_t hash = seed + first->level % 2 + (first->icon ? 2 : 0);
    const Letter *letter = first;
    const uint32_t *codes;
    do {
        codes = letters->codes.items + letter->first_code;
        hash = mixed(hash, *codes);
        for (size_t i = 1; i < letter->code_count; i++)
            hash = mixed(hash, ~codes[i]);
    } while (++letter < limit && *codes != ' ' && letter->level == first->level && !letter->icon &&
             !first->icon);
    *end = letter;
    return hash_integer(hash) | 1;
}

void shape_letters(Words *words, Font *font, Letters *letters, Name language) {
    uint64_t seed = hash_integer(map_key(language));
    letters->has_guests = false;
    const Letter *end = letters->all.items;
    for (size_t done = 0; done < letters->all.count;) {
        Letter *first = &letters->all.items[done];
        uint64_t key = find_word(letters, &end, seed);
        size_t count = end - first;
        Word *word = map_get(&words->shapes, key);
        if (!word) {
            word = shape_word(words, font, (Run){first, count, letters->codes.items, language});
            map_put(&words->shapes, key, word);
        }
        for (size_t i = 0; i < count; i++) {
            first[i].shape = &word->shapes[i];
            first[i].advance = word->shapes[i].advance;
        }
        if (first->icon) first->advance = first->icon->width + font->faces[0]->spacing;
        letters->has_guests |= word->has_other_faces || first->icon;
        done += count;
    }
}

void words_free(Words *words) {
    array_each (picture, &words->pictures)
        texture_free(*picture);
    array_free(&words->pictures);
    arena_free(&words->arena);
    map_free(&words->shapes);
    hb_buffer_destroy(words->buffer);
    *words = (Words){0};
}
