#include "cli/check_census.h"
#include "levels/level.h"
#include "levels/level_loading.h"

#include "base/lua_tokens.h"
#include "base/suggesting.h"
#include "base/suggestion.h"

#include <ctype.h>
#include <string.h>

static const char HOOKS[] = "on_changed on_reload on_destroy"; /* they only look like handlers */
static const char ENGINE_LAYERS[] = "all none tiles default";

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

/* A level's path is only a string, so a wrong one would otherwise show when a player gets there. */
static void check_level_path(Census *census, const char *path, Source source) {
    Content *content = census->content;
    if (!path_is_of_level(path) || label_is_standard(source.file) ||
        content_knows_level(content, path, &census->levels))
        return;
    Buffer why = {0};
    if (level_path_file(content->files, path))
        buffer_printf(&why, "there is no level '%s'", path);
    else
        level_path_explain_missing(content->files, path, &why);
    report_warning(census->content->diagnostics, source, "%s", why.bytes);
    buffer_free(&why);
}

static void take_string(Census *census, const Token *token, const File *file) {
    if (token_is(token - 2, "doc")) return;
    bool is_whole =
        !token_is(token - 1, "..") && !memchr(token->text.start, '%', token->text.length);
    if (is_whole && text_starts_with(token->text.start, "levels/"))
        check_level_path(
            census,
            names_intern_bytes(census->content->names, token->text.start, token->text.length),
            (Source){file->label, token->line});
    add_words(census, &census->words, token->text);
    add_words(census, &census->script_words, token->text);
    const char *format = memchr(token->text.start, '%', token->text.length);
    size_t length = format ? (size_t)(format - token->text.start) : token->text.length;
    if (length && (format || token_is(token + 1, "..")))
        array_push(&census->word_starts,
                   names_intern_bytes(census->content->names, token->text.start, length));
}

static void take_name(Census *census, const Token *token, const File *file) {
    bool is_assigned = token_is(token + 1, "=");
    if (token_is(token, "layer") && is_assigned && token[2].kind == TOKEN_STRING)
        add_words(census, &census->layers, token[2].text);
    else if (token_is(token, "layer") && is_assigned)
        census->computes_layers = census->computes_layers || !label_is_standard(file->label);
    if (!text_starts_with(token->text.start, "on_")) return;
    bool is_member = token_is(token - 1, ":") || token_is(token - 1, ".");
    bool is_defined = (is_member && token_is(token - 3, "function")) ||
                      (is_assigned && token_is(token + 2, "function"));
    Name name = names_intern_bytes(census->content->names, token->text.start, token->text.length);
    /* The standard library handles requests that a game need not make. */
    if (is_defined && !label_is_standard(file->label))
        array_push(&census->handlers, (Mention){name, {file->label, token->line}});
    else if (!is_defined && is_member && token_is(token + 1, "("))
        map_insert(&census->words, map_key(name)); /* it is called by name */
}

void census_take_script(Census *census, const File *file) {
    Buffer text = {0};
    Tokens tokens = {0};
    files_read(census->content->files, file, &text);
    lua_tokenize(buffer_text(&text), &tokens);
    array_each (token, &tokens) {
        if (token->kind == TOKEN_STRING) take_string(census, token, file);
        if (token->kind == TOKEN_NAME) take_name(census, token, file);
    }
    array_free(&tokens);
    buffer_free(&text);
}

/* `key` is the property that the text is given to. */
static void take_text(Census *census, const char *key, const char *text, Source source) {
    add_words(census, &census->words, whole(text));
    if (names_alike(key, "layer")) add_words(census, &census->layers, whole(text));
    if (!source.file || label_is_standard(source.file)) return;
    if (names_alike(key, "level")) check_level_path(census, text, source);
    if (!names_alike(key, "collides_with") && !names_alike(key, "detects")) return;
    for (Span word; text_next(&text, "," WHITESPACE, &word);) {
        Name layer = names_intern_bytes(census->content->names, word.start, word.length);
        array_push(&census->wanted_layers, (Mention){layer, source});
    }
}

void census_take_xml(Census *census, const XmlNode *node) {
    take_text(census, node->name, node->text, node->source);
    /* The prototypes' reader has checked such a patch's path. */
    bool patches_level = xml_is(node, "Patch") && xml_attribute(node, "level");
    const XmlAttribute *attribute = patches_level ? NULL : node->attributes;
    for (; attribute; attribute = attribute->next)
        take_text(census, attribute->name, attribute->value,
                  (Source){node->source.file, attribute->line});
    for (const XmlNode *child = node->children; child; child = child->next)
        census_take_xml(census, child);
}

void census_take_defaults(Census *census, const Schema *schema) {
    for (size_t i = 0; i < schema->property_count; i++) {
        const char *text = value_text(schema->properties[i].initial);
        if (text) take_text(census, schema->properties[i].name, text, NO_SOURCE);
    }
}

static bool has_word(const Census *census, const Map *set, const char *word) {
    Name name = names_find(census->content->names, word, strlen(word));
    return name && map_find(set, map_key(name));
}

static const char *suggest(const Census *census, const Map *set, Suggestion *suggestion) {
    for (size_t i = 0; i < set->capacity && may_suggest(census->content->diagnostics); i++) {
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

void census_report(Census *census, const Map *engine_events) {
    for (size_t i = 0; i < engine_events->capacity; i++)
        if (engine_events->slots[i].key) map_insert(&census->words, engine_events->slots[i].key);
    add_words(census, &census->words, whole(HOOKS));
    add_words(census, &census->layers, whole(ENGINE_LAYERS));
    array_each (handler, &census->handlers)
        report_handler(census, handler);
    array_each (layer, &census->wanted_layers)
        report_layer(census, layer);
}

void census_free(Census *census) {
    map_free(&census->words);
    map_free(&census->layers);
    map_free(&census->levels);
    map_free(&census->script_words);
    array_free(&census->word_starts);
    array_free(&census->handlers);
    array_free(&census->wanted_layers);
}
