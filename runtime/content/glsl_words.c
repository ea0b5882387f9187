#include "content/glsl_words.h"

#include <ctype.h>
#include <string.h>

static bool is_in_name(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

static void skip_to(GlslReader *reader, const char *end) {
    for (; reader->next < end; reader->next++)
        reader->line += *reader->next == '\n';
}

static void skip_spaces_and_comments(GlslReader *reader) {
    for (;;) {
        skip_to(reader, reader->next + strspn(reader->next, WHITESPACE));
        if (text_starts_with(reader->next, "//")) {
            skip_to(reader, text_until(reader->next, '\n'));
        } else if (text_starts_with(reader->next, "/*")) {
            const char *end = reader->next + 2;
            while (*end && !text_starts_with(end, "*/"))
                end++;
            skip_to(reader, *end ? end + 2 : end);
        } else {
            return;
        }
    }
}

/* Up to the end of its line, or a comment. A backslash carries it on to the next. */
static const char *end_of_directive(const char *text) {
    while (*text && *text != '\n' && !text_starts_with(text, "//") && !text_starts_with(text, "/*"))
        text += text_starts_with(text, "\\\r\n") ? 3 : text_starts_with(text, "\\\n") ? 2 : 1;
    return text;
}

static const char *end_of_word(const char *text) {
    if (*text == '#') return end_of_directive(text);
    bool is_number =
        isdigit((unsigned char)text[0]) || (text[0] == '.' && isdigit((unsigned char)text[1]));
    if (!is_number && !is_in_name(*text)) return *text ? text + 1 : text;
    for (text++; is_in_name(*text) || (is_number && *text == '.'); text++)
        if (is_number && tolower(text[0]) == 'e' && (text[1] == '-' || text[1] == '+')) text++;
    return text;
}

GlslWord glsl_next_word(GlslReader *reader) {
    skip_spaces_and_comments(reader);
    const char *start = reader->next;
    GlslWord word = {{start, end_of_word(start) - start}, .line = reader->line};
    skip_to(reader, start + word.text.length);
    const char *after = reader->next + strspn(reader->next, " \t");
    if (text_starts_with(after, "//"))
        word.comment = text_trim(after + 2, text_until(after, '\n') - (after + 2));
    return word;
}

bool glsl_word_is(GlslWord word, const char *text) {
    return word.text.length == strlen(text) && memcmp(word.text.start, text, word.text.length) == 0;
}

bool glsl_word_is_name(GlslWord word) {
    char first = word.text.start[0];
    return is_in_name(first) && !isdigit((unsigned char)first);
}
