#include "base/lua_tokens.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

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

bool token_is(const Token *token, const char *text) {
    return token->kind != TOKEN_STRING && token->text.length == strlen(text) &&
           memcmp(token->text.start, text, token->text.length) == 0;
}
