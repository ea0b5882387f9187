#include "cli/check_text.h"

#include "content/assets.h"
#include "content/locale/languages.h"
#include "content/locale/markup.h"
#include "content/locale/translations.h"

#include <string.h>
#include <utf8proc.h>

/* A file in a script that no font has would otherwise get a warning on each line. */
typedef struct {
    Source source;
    uint32_t first;
    Map codes;
} Lack;

typedef struct {
    Content *content;
    Fonts *fonts;
    ARRAY(Name) lists; /* of fonts that can be opened; NULL is the game's */
    Map is_known;      /* by code: 1 if some font has it, 2 if none does */
    ARRAY(Lack) lacks;
} TextChecker;

static bool any_font_has(TextChecker *checker, uint32_t code) {
    MapSlot *known = map_insert(&checker->is_known, code);
    Buffer why = {0};
    for (size_t i = 0; !known->number && i < checker->lists.count; i++) {
        Font *font = fonts_get(checker->fonts, checker->lists.items[i], 0, &why);
        if (font && font_shows(font, code)) known->number = 1;
    }
    buffer_free(&why);
    if (!known->number) known->number = 2;
    return known->number == 1;
}

static void note_lack(TextChecker *checker, uint32_t code, Source source) {
    Lack *lack = NULL;
    array_each (other, &checker->lacks)
        if (other->source.file == source.file) lack = other;
    if (!lack) {
        array_push(&checker->lacks, (Lack){source, code});
        lack = &array_last(&checker->lacks);
    }
    map_insert(&lack->codes, code);
}

static void check_letters(TextChecker *checker, const char *text, Source source) {
    while (*text) {
        int32_t code = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
        text += size > 0 ? size : 1;
        if (size > 0 && !any_font_has(checker, code)) note_lack(checker, code, source);
    }
}

static void report_lack(Diagnostics *diagnostics, const Lack *lack) {
    utf8proc_uint8_t letter[8] = {0};
    utf8proc_encode_char((int32_t)lack->first, letter);
    Buffer others = {0};
    if (lack->codes.count > 1)
        buffer_printf(&others, ", nor %d more in this file", (int)lack->codes.count - 1);
    report_warning(diagnostics, lack->source,
                   "no font has the letter '%s' (U+%04X)%s: add one that does to <Game font>",
                   (const char *)letter, (unsigned)lack->first, buffer_text(&others));
    buffer_free(&others);
}

static void check_tag(Content *content, Tag tag, Source source) {
    if (tag.kind != TAG_IMAGE && tag.kind != TAG_COLOR) return;
    if (memchr(tag.argument.start, '{', tag.argument.length)) return;
    Name argument = names_intern_bytes(content->names, tag.argument.start, tag.argument.length);
    uint32_t color;
    if (tag.kind == TAG_IMAGE)
        assets_check(content->assets, content->diagnostics, PROPERTY_IMAGE, argument, source);
    else if (!markup_color(tag.argument, &color))
        report_warning(content->diagnostics, source, "'%s' is not a colour, such as #f80",
                       argument);
}

static void check_tags(Content *content, const char *text, Source source) {
    const char *end = text + strlen(text);
    for (const char *at = text; (at = strchr(at, '[')); at++)
        check_tag(content, markup_written_tag((Span){at, end - at}), source);
}

static void check_placeholders(Content *content, const Message *message, const char *form,
                               Source source) {
    const char *end = form + strlen(form);
    const char *plural = message->original_plural;
    for (const char *at = form; (at = strchr(at, '{')); at++) {
        Span name = markup_placeholder((Span){at, end - at});
        Name whole = name.length ? names_admit(content->names, at, name.length + 2) : NULL;
        if (!whole || strstr(message->original, whole)) continue;
        if (plural && (strstr(plural, whole) || strcmp(whole, "{count}") == 0)) continue;
        report_warning(content->diagnostics, source, "the original has no %s to fill in", whole);
    }
}

static void check_translation(TextChecker *checker, Translation *translation) {
    Content *content = checker->content;
    Name file = translation->file->label;
    array_each (message, &translations_catalog(content->translations, translation)->messages) {
        Source source = {file, message->line};
        for (size_t i = 0; i < message->form_count; i++) {
            check_letters(checker, message->forms[i], source);
            check_tags(content, message->forms[i], source);
            /* In the game's own language, an original may be only a key. */
            if (!language_is(translation->code, content->game.language))
                check_placeholders(content, message, message->forms[i], source);
        }
    }
    check_letters(checker, translations_language_name(content->translations, translation->code),
                  (Source){file});
}

static void open_fonts(TextChecker *checker, FontUse use) {
    Buffer why = {0};
    if (fonts_get(checker->fonts, use.list, 0, &why))
        array_push(&checker->lists, use.list);
    else if (use.source.file)
        report_error(checker->content->diagnostics, use.source, "%s", buffer_text(&why));
    buffer_free(&why);
}

void check_text(const Phrases *phrases, Fonts *fonts) {
    Content *content = phrases->content;
    TextChecker checker = {content, fonts};
    open_fonts(&checker, (FontUse){0});
    array_each (use, &phrases->fonts)
        open_fonts(&checker, *use);
    array_each (phrase, &phrases->all) {
        check_letters(&checker, phrase->text, phrase->source);
        if (phrase->plural) check_letters(&checker, phrase->plural, phrase->source);
        if (phrase->is_translated) check_tags(content, phrase->text, phrase->source);
    }
    array_each (translation, &content->translations->all)
        check_translation(&checker, translation);
    array_each (lack, &checker.lacks) {
        report_lack(content->diagnostics, lack);
        map_free(&lack->codes);
    }
    array_free(&checker.lacks);
    array_free(&checker.lists);
    map_free(&checker.is_known);
}
