/* Splits Lua source into names, strings and signs, without comments. Any text will do: it is for
 * finding names in scripts, not for running them. */
#pragma once
#include "base/array.h"
#include "base/text.h"

typedef enum { TOKEN_NONE, TOKEN_NAME, TOKEN_STRING, TOKEN_SIGN } TokenKind;

typedef struct {
    TokenKind kind;
    Span text;
    int line;
} Token;

typedef ARRAY(Token) Tokens;

/* Tokens of no kind stand at each end, so that three neighbours can be looked at either way. */
void lua_tokenize(const char *source, Tokens *tokens);
void token_append_string(const Token *token, Buffer *text); /* with its escapes worked out */
bool token_is(const Token *token, const char *text);        /* a name or a sign */
