#include "base/lua_tokens.h"

#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

enum { MARGIN = 3 };

static bool is_word_letter(char letter) {
    return isalnum((unsigned char)letter) || letter == '_' || letter & 0x80;
}

/* At "[[" or "[==[": what is inside, and the place after. NULL at anything else. */
static const char *read_long_bracket(const char *at, Span *inside) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[') return NULL;
    const char *start = at + level + 2;
    const char *end = text_until(start, ']');
    while (*end && !(strspn(end + 1, "=") == level && end[level + 1] == ']'))
        end = text_until(end + 1, ']');
    *inside = (Span){start, end - start};
    return *end ? end + level + 2 : end;
}

/* Returns the place after it. A comment or a space is a token of no kind. */
static const char *read_token(const char *at, Token *token) {
    const char *end = at + 1;
    if (at[0] == '-' && at[1] == '-') {
        end = read_long_bracket(at + 2, &token->text);
        return end ? end : text_until(at, '\n');
    }
    if (*at == '"' || *at == '\'') {
        while (*end && *end != *at)
            end += *end == '\\' && end[1] ? 2 : 1;
        *token = (Token){TOKEN_STRING, {at + 1, end - at - 1}};
        return *end ? end + 1 : end;
    }
    const char *after_string = read_long_bracket(at, &token->text);
    if (after_string) {
        token->kind = TOKEN_STRING;
        return after_string;
    }
    bool is_name = is_word_letter(*at);
    while (is_name ? is_word_letter(*end) : strchr(".=", *at) && *end == *at)
        end++;
    if (!isspace((unsigned char)*at))
        *token = (Token){is_name ? TOKEN_NAME : TOKEN_SIGN, {at, end - at}};
    return end;
}

void lua_tokenize(const char *source, Tokens *tokens) {
    const char *at = source;
    for (int i = 0; i < MARGIN; i++)
        array_push(tokens, (Token){0});
    for (int line = 1; *at;) {
        Token token = {0};
        const char *end = read_token(at, &token);
        token.line = line;
        if (token.kind) array_push(tokens, token);
        for (; at < end; at++)
            line += *at == '\n';
    }
    for (int i = 0; i < MARGIN; i++)
        array_push(tokens, (Token){0});
}

/* From just after the backslash. Returns the place after it. */
static const char *append_escape(const char *at, Buffer *text) {
    static const char LETTERS[] = "abfnrtv";
    static const char BYTES[] = "\a\b\f\n\r\t\v";
    if (*at == 'z') return at + 1 + strspn(at + 1, WHITESPACE);
    char *end = (char *)at + 1;
    char bytes[4] = {*at};
    size_t count = 1;
    if (*at == 'u' && at[1] == '{') {
        int32_t code = (int32_t)(strtoul(at + 2, &end, 16) & INT32_MAX);
        count = utf8proc_encode_char(code, (utf8proc_uint8_t *)bytes);
        end += *end == '}';
    } else if (*at == 'x' || isdigit((unsigned char)*at)) {
        bool is_hex = *at == 'x';
        char digits[4];
        snprintf(digits, sizeof digits, "%.*s", is_hex ? 2 : 3, at + is_hex);
        *bytes = (char)strtoul(digits, &end, is_hex ? 16 : 10);
        end = (char *)at + is_hex + (end - digits);
    } else if (*at == '\r') {
        *bytes = '\n';
        end += *end == '\n';
    } else if (*at && strchr(LETTERS, *at)) {
        *bytes = BYTES[strchr(LETTERS, *at) - LETTERS];
    }
    buffer_append(text, bytes, count);
    return end;
}

/* In long brackets there are no escapes, and a line end at the very start does not count. */
void token_append_string(const Token *token, Buffer *text) {
    const char *at = token->text.start;
    const char *end = at + token->text.length;
    bool is_long = at[-1] == '[';
    if (is_long && *at == '\r') at++;
    if (is_long && *at == '\n') at++;
    while (at < end) {
        const char *byte = at++;
        if (*byte == '\\' && !is_long)
            at = append_escape(at, text);
        else if (*byte != '\r')
            buffer_append(text, byte, 1);
    }
}

bool token_is(const Token *token, const char *text) {
    return token->kind != TOKEN_STRING && token->text.length == strlen(text) &&
           memcmp(token->text.start, text, token->text.length) == 0;
}
