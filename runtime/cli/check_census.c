#include "cli/check_census.h"

#include "base/suggestion.h"
#include "content/text.h"

#include <ctype.h>
#include <string.h>

/* What the engine sends, and the hooks that look like handlers. */
static const char ENGINE_EVENTS[] =
    "landed hit_wall hit_ceiling crushed ledge stepped_on stepped_off touched_deadly collision "
    "enter exit clip_ended destroyed level_loaded saved save_failed load_failed "
    "changed reload destroy";
static const char ENGINE_LAYERS[] = "all none tiles default";

typedef enum { TOKEN_END, TOKEN_NAME, TOKEN_STRING, TOKEN_SIGN } TokenKind;

typedef struct {
    TokenKind kind;
    Span text;
    int line;
} Token;

typedef ARRAY(Token) Tokens;

static bool is_word_letter(char letter) {
    return isalnum((unsigned char)letter) || letter == '_' || letter & 0x80;
}

static void add_words(Census *census, Map *set, Span text) {
    const char *end = text.start + text.length;
    for (const char *at = text.start; at < end; at++) {
        const char *start = at;
        while (at < end && !isspace((unsigned char)*at) && *at != ',')
            at++;
        if (at > start && at - start <= SUGGESTION_MAX_LENGTH)
            map_insert(set, map_key(names_intern_bytes(census->content->names, start, at - start)));
    }
}

static Span whole(const char *text) {
    return (Span){text, strlen(text)};
}

/* At "[[" or "[==[": what is inside, and the place after. NULL at anything else. */
static const char *read_long_bracket(const char *at, Span *inside) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[') return NULL;
    const char *start = at + level + 2;
    const char *end = strchrnul(start, ']');
    while (*end && !(strspn(end + 1, "=") == level && end[level + 1] == ']'))
        end = strchrnul(end + 1, ']');
    *inside = (Span){start, end - start};
    return *end ? end + level + 2 : end;
}

/* Returns the place after it. A comment or a space is a token of no kind. */
static const char *read_token(const char *at, Token *token) {
    const char *end = at + 1;
    if (at[0] == '-' && at[1] == '-') {
        end = read_long_bracket(at + 2, &token->text);
        return end ? end : strchrnul(at, '\n');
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

/* Three tokens of no kind stand at each end, so that neighbours can always be looked at. */
enum { MARGIN = 3 };

static void tokenize(const char *at, Tokens *tokens) {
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

static bool is(const Token *token, const char *text) {
    return token->kind != TOKEN_STRING && token->text.length == strlen(text) &&
           memcmp(token->text.start, text, token->text.length) == 0;
}

static void take_string(Census *census, const Token *token) {
    if (is(token - 2, "doc")) return;
    add_words(census, &census->words, token->text);
    add_words(census, &census->script_words, token->text);
    const char *format = memchr(token->text.start, '%', token->text.length);
    size_t length = format ? (size_t)(format - token->text.start) : token->text.length;
    if (length && (format || is(token + 1, "..")))
        array_push(&census->word_starts,
                   names_intern_bytes(census->content->names, token->text.start, length));
}

/* The standard library handles requests that a game need not make. */
static bool is_standard(const File *file) {
    return text_starts_with(file->path, "scripts/std/");
}

static void take_name(Census *census, const Token *token, const File *file) {
    bool is_assigned = is(token + 1, "=");
    if (is(token, "layer") && is_assigned && token[2].kind == TOKEN_STRING)
        add_words(census, &census->layers, token[2].text);
    else if (is(token, "layer") && is_assigned)
        census->computes_layers = census->computes_layers || !is_standard(file);
    if (!text_starts_with(token->text.start, "on_")) return;
    bool is_member = is(token - 1, ":") || is(token - 1, ".");
    bool is_defined =
        (is_member && is(token - 3, "function")) || (is_assigned && is(token + 2, "function"));
    Name name = names_intern_bytes(census->content->names, token->text.start, token->text.length);
    if (is_defined && !is_standard(file))
        array_push(&census->handlers, (Mention){name, {file->label, token->line}});
    else if (!is_defined && is_member && is(token + 1, "("))
        map_insert(&census->words, map_key(name)); /* it is called by name */
}

void census_take_script(Census *census, const File *file) {
    Buffer text = {0};
    Tokens tokens = {0};
    files_read(census->content->files, file, &text);
    tokenize(buffer_text(&text), &tokens);
    array_each (token, &tokens) {
        if (token->kind == TOKEN_STRING) take_string(census, token);
        if (token->kind == TOKEN_NAME) take_name(census, token, file);
    }
    array_free(&tokens);
    buffer_free(&text);
}

/* `key` is the property, or the record's field, that holds the value. */
static void take_value(Census *census, const char *key, Value value, Source source) {
    for (size_t i = 0; i < value_count(value); i++) {
        const char *field = value.type == VALUE_TABLE ? value_text(value_key(value, i)) : NULL;
        take_value(census, field ? field : key, value_item(value, i), source);
    }
    const char *text = value_text(value);
    if (!text) return;
    add_words(census, &census->words, whole(text));
    if (strcmp(key, "layer") == 0) add_words(census, &census->layers, whole(text));
    if (!source.file || text_starts_with(source.file, "std:")) return;
    if (strcmp(key, "collides_with") != 0 && strcmp(key, "detects") != 0) return;
    for (Span word; text_next(&text, "," WHITESPACE, &word);)
        array_push(
            &census->wanted_layers,
            (Mention){names_intern_bytes(census->content->names, word.start, word.length), source});
}

void census_take_blueprint(Census *census, const Blueprint *blueprint) {
    for (size_t i = 0; i < blueprint->component_count; i++) {
        const ComponentSpec *spec = blueprint->components[i];
        for (size_t k = 0; k < spec->schema->property_count; k++)
            take_value(census, spec->schema->properties[k].name, spec->values[k], spec->sources[k]);
    }
}

static bool has_word(const Census *census, const Map *set, const char *word) {
    Name name = names_find(census->content->names, word, strlen(word));
    return name && map_find(set, map_key(name));
}

static const char *suggest(const Census *census, const Map *set, Suggestion *suggestion) {
    for (size_t i = 0; i < set->capacity && !census->content->diagnostics->overflowed; i++) {
        Name word = (Name)(uintptr_t)set->slots[i].key;
        if (word && islower((unsigned char)*word)) suggestion_offer(suggestion, word);
    }
    return suggestion_text(suggestion);
}

static void report_handler(const Census *census, const Mention *handler) {
    const char *event =
        handler->name + strlen(text_starts_with(handler->name, "on_any_") ? "on_any_" : "on_");
    if (has_word(census, &census->words, event) || has_word(census, &census->words, handler->name))
        return;
    array_each (start, &census->word_starts)
        if (text_starts_with(event, *start)) return;
    Suggestion suggestion = {.wrong = event};
    report_warning(census->content->diagnostics, handler->source,
                   "%s never runs: nothing names the event '%s'%s", handler->name, event,
                   suggest(census, &census->words, &suggestion));
}

static void report_layer(const Census *census, const Mention *layer) {
    if (has_word(census, &census->layers, layer->name)) return;
    if (census->computes_layers && has_word(census, &census->script_words, layer->name)) return;
    Suggestion suggestion = {.wrong = layer->name};
    report_warning(census->content->diagnostics, layer->source, "nothing is on the layer '%s'%s",
                   layer->name, suggest(census, &census->layers, &suggestion));
}

void census_report(Census *census) {
    add_words(census, &census->words, whole(ENGINE_EVENTS));
    add_words(census, &census->layers, whole(ENGINE_LAYERS));
    array_each (handler, &census->handlers)
        report_handler(census, handler);
    array_each (layer, &census->wanted_layers)
        report_layer(census, layer);
}

void census_free(Census *census) {
    map_free(&census->words);
    map_free(&census->layers);
    map_free(&census->script_words);
    array_free(&census->word_starts);
    array_free(&census->handlers);
    array_free(&census->wanted_layers);
}
