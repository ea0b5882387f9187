#include "content/locale/catalog.h"

#include "base/hash.h"
#include "base/memory.h"
#include "content/locale/plural.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

static const char ESCAPE_LETTERS[] = "ntrabfv\\\"";
static const char ESCAPED_BYTES[] = "\n\t\r\a\b\f\v\\\"";

typedef struct {
    Catalog *catalog;
    Diagnostics *diagnostics;
    Source source;
    const char *at;
    Buffer text;
    size_t plural_forms; /* as the header says */
    bool is_fuzzy;       /* of the entry that comes next */
    bool failed;
} PoReader;

uint64_t message_key(Span context, Span original) {
    uint64_t seed = context.start ? hash_bytes(context.start, context.length, 1) : 0;
    return hash_bytes(original.start, original.length, seed) | 1;
}

static void fail(PoReader *reader, const char *cause) {
    if (!reader->failed) report_error(reader->diagnostics, reader->source, "%s", cause);
    reader->failed = true;
    reader->at = "";
}

static void skip_blanks_and_comments(PoReader *reader) {
    while (*reader->at == '#' || isspace((unsigned char)*reader->at)) {
        const char *start = reader->at;
        reader->at = *start == '#' ? start + strcspn(start, "\r\n") : start + 1;
        reader->source.line += *start == '\n';
        if (*start != '#') continue;
        if (start[1] == ',' && text_find((Span){start, reader->at - start}, "fuzzy"))
            reader->is_fuzzy = true;
        if (start[1] == '~') reader->is_fuzzy = false; /* the flag was an obsolete entry's */
    }
}

/* From just after the backslash. */
static char read_escape(PoReader *reader) {
    const char *letter = *reader->at ? strchr(ESCAPE_LETTERS, *reader->at) : NULL;
    if (letter) {
        reader->at++;
        return ESCAPED_BYTES[letter - ESCAPE_LETTERS];
    }
    bool is_hex = *reader->at == 'x';
    const char *start = reader->at + is_hex;
    char digits[4] = {0};
    size_t count = 0;
    while (count < (is_hex ? 2U : 3U) && start[count] &&
           strchr(is_hex ? "0123456789abcdefABCDEF" : "01234567", start[count]))
        count++;
    memcpy(digits, start, count);
    reader->at = start + count;
    char byte = (char)strtol(digits, NULL, is_hex ? 16 : 8);
    if (!byte) fail(reader, "this backslash starts no escape (for a backslash, write two)");
    return byte;
}

static void read_quoted(PoReader *reader) {
    for (reader->at++; *reader->at != '"';) {
        if (!*reader->at || *reader->at == '\n') {
            fail(reader, "this text has no closing quote");
            return;
        }
        char byte = *reader->at++;
        if (byte == '\\') byte = read_escape(reader);
        buffer_append(&reader->text, &byte, 1);
    }
    reader->at++;
}

static bool is_utf8(const Buffer *text) {
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)buffer_text(text);
    return utf8proc_decompose(bytes, (utf8proc_ssize_t)text->size, NULL, 0, 0) >= 0;
}

/* The text after this keyword, or NULL if something else comes next. */
static const char *take_field(PoReader *reader, const char *keyword) {
    size_t length = strlen(keyword);
    if (strncmp(reader->at, keyword, length) != 0 || !strchr(WHITESPACE "\"", reader->at[length]))
        return NULL;
    reader->at += length;
    buffer_truncate(&reader->text, 0);
    skip_blanks_and_comments(reader);
    if (*reader->at != '"') fail(reader, "text in double quotes must come here");
    while (*reader->at == '"') {
        int line = reader->source.line;
        read_quoted(reader);
        skip_blanks_and_comments(reader);
        if (*reader->at == '"' || is_utf8(&reader->text)) continue;
        reader->source.line = line;
        fail(reader, "this text is not UTF-8: save the file in that encoding");
    }
    return arena_copy_text(&reader->catalog->arena, buffer_text(&reader->text));
}

/* What follows the name on its line of the header, or NULL. */
static const char *header_value(Arena *arena, const char *header, const char *name) {
    for (Span line; text_next(&header, "\n", &line);) {
        if (!text_starts_with(line.start, name)) continue;
        Span value = text_trim(line.start + strlen(name), line.length - strlen(name));
        return value.length ? arena_copy(arena, value.start, value.length) : NULL;
    }
    return NULL;
}

/* What follows the name and its equals sign, or "". */
static const char *value_after(const char *text, const char *name) {
    for (const char *at = text; (at = strstr(at, name));) {
        at += strlen(name);
        at += strspn(at, WHITESPACE);
        if (*at == '=') return at + 1;
    }
    return "";
}

static void read_header(PoReader *reader, const Message *header) {
    Catalog *catalog = reader->catalog;
    catalog->language_name = header_value(&catalog->arena, header->forms[0], "X-Language-Name:");
    const char *plurals = header_value(&catalog->arena, header->forms[0], "Plural-Forms:");
    if (!plurals || strstr(plurals, "EXPRESSION")) return; /* as a template has it */
    reader->plural_forms = strtoul(value_after(plurals, "nplurals"), NULL, 10);
    catalog->plural_rule = value_after(plurals, "plural");
    uint64_t form;
    if (reader->plural_forms && plural_form(catalog->plural_rule, 1, &form)) return;
    reader->source.line = header->line;
    fail(reader, "cannot read Plural-Forms, which should be like: nplurals=2; plural=(n != 1);");
}

static void read_forms(PoReader *reader, Message *message) {
    const char *forms[MAX_PLURAL_FORMS + 1] = {0};
    size_t count = 0;
    for (size_t most = message->original_plural ? MAX_PLURAL_FORMS : 1; count < most; count++) {
        char keyword[16] = "msgstr";
        if (message->original_plural) snprintf(keyword, sizeof keyword, "msgstr[%d]", (int)count);
        forms[count] = take_field(reader, keyword);
        if (!forms[count]) break;
    }
    if (!count)
        fail(reader,
             message->original_plural ? "msgstr[0] must come here" : "msgstr must come here");
    message->forms = arena_copy(&reader->catalog->arena, forms, count * sizeof *forms);
    message->form_count = count;
}

static Span span_of(const char *text) {
    return (Span){text, text ? strlen(text) : 0};
}

static void keep(PoReader *reader, const Message *message) {
    Source source = {reader->source.file, message->line};
    uint64_t key = message_key(span_of(message->context), span_of(message->original));
    MapSlot *place = map_insert(&reader->catalog->places, key);
    if (place->number) {
        report_warning(reader->diagnostics, source, "this replaces the translation on line %d",
                       reader->catalog->messages.items[place->number - 1].line);
    }
    if (message->original_plural && message->form_count != reader->plural_forms) {
        report_warning(reader->diagnostics, source,
                       "this has %d plural forms, but Plural-Forms in the header says %d",
                       (int)message->form_count, (int)reader->plural_forms);
    }
    array_push(&reader->catalog->messages, *message);
    place->number = reader->catalog->messages.count;
}

static void read_entry(PoReader *reader) {
    bool is_fuzzy = reader->is_fuzzy;
    reader->is_fuzzy = false;
    Message message = {.line = reader->source.line};
    message.context = take_field(reader, "msgctxt");
    message.original = take_field(reader, "msgid");
    if (!message.original)
        fail(reader, "msgid must come here (a quote inside a text is written \\\")");
    message.original_plural = take_field(reader, "msgid_plural");
    read_forms(reader, &message);
    if (reader->failed || !message.original) return;
    if (!*message.original && !message.context)
        read_header(reader, &message);
    else if (!is_fuzzy && *message.forms[0])
        keep(reader, &message);
}

bool catalog_read(Catalog *catalog, const Buffer *bytes, Name file, Diagnostics *diagnostics) {
    const char *text = buffer_text(bytes);
    *catalog = (Catalog){.plural_rule = "n != 1"};
    PoReader reader = {catalog, diagnostics, {file, 1}, .plural_forms = 2};
    reader.at = text + text_bom_size(text, bytes->size);
    if (!bytes->size) fail(&reader, "this file is empty");
    if (strlen(text) != bytes->size)
        fail(&reader, "this file is not UTF-8: save it in that encoding");
    skip_blanks_and_comments(&reader);
    while (*reader.at)
        read_entry(&reader);
    buffer_free(&reader.text);
    if (reader.failed) catalog_free(catalog);
    return !reader.failed;
}

const char *catalog_find(const Catalog *catalog, uint64_t key, uint64_t count) {
    const MapSlot *place = map_find(&catalog->places, key);
    if (!place) return NULL;
    const Message *message = &catalog->messages.items[place->number - 1];
    uint64_t form = 0;
    if (message->original_plural) plural_form(catalog->plural_rule, count, &form);
    const char *text = message->forms[form < message->form_count ? form : 0];
    return *text ? text : NULL;
}

void catalog_free(Catalog *catalog) {
    arena_free(&catalog->arena);
    array_free(&catalog->messages);
    map_free(&catalog->places);
    *catalog = (Catalog){0};
}

void catalog_append_field(Buffer *po, const char *keyword, Span text) {
    buffer_printf(po, "%s \"", keyword);
    for (size_t i = 0; i < text.length; i++) {
        const char *special = text.start[i] ? strchr(ESCAPED_BYTES, text.start[i]) : NULL;
        if (special)
            buffer_printf(po, "\\%c", ESCAPE_LETTERS[special - ESCAPED_BYTES]);
        else
            buffer_append(po, &text.start[i], 1);
        if (text.start[i] == '\n' && i + 1 < text.length) buffer_append_text(po, "\"\n\"");
    }
    buffer_append_text(po, "\"\n");
}
