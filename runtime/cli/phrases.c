#include "cli/phrases.h"

#include "base/hash.h"
#include "base/lua_tokens.h"
#include "content/json_file.h"

#include <ctype.h>
#include <string.h>

static bool is_new(Phrases *phrases, const char *text, Source source, int kind) {
    uint64_t seed = hash_integer(map_key(source.file) + kind) + source.line;
    return !map_insert(&phrases->seen, hash_bytes(text, strlen(text), seed) | 1)->number++;
}

static void add_phrase(Phrases *phrases, Phrase phrase) {
    if (!phrase.text || !*phrase.text || !phrase.source.file) return;
    if (!is_new(phrases, phrase.text, phrase.source, 0)) return;
    phrase.text = arena_copy_text(&phrases->arena, phrase.text);
    if (phrase.plural) phrase.plural = arena_copy_text(&phrases->arena, phrase.plural);
    array_push(&phrases->all, phrase);
}

static void add_fonts(Phrases *phrases, const char *list, Source source) {
    Name name = list ? names_admit(phrases->content->names, list, strlen(list)) : NULL;
    if (name && *name && is_new(phrases, name, source, 1))
        array_push(&phrases->fonts, (FontUse){name, source});
}

void phrases_add_key(Phrases *phrases, Span key) {
    map_insert(&phrases->keys, text_key_alike(key));
}

static bool is_key(const Phrases *phrases, Span key) {
    return map_find(&phrases->keys, text_key_alike(key)) != NULL;
}

/* ---- Properties ---- */

typedef struct {
    Phrases *phrases;
    Source source;
    bool is_standard; /* the component is */
} Finder;

static void take_strings(const Finder *finder, Value value) {
    add_phrase(finder->phrases, (Phrase){value_text(value), NULL, finder->source, true});
    for (size_t i = 0; i < value_count(value); i++)
        take_strings(finder, value_item(value, i));
}

static void take_value(const Finder *finder, const Property *property, Value value);

/* The way to keep a name or a code from the translators. */
static bool is_kept_as_written(Value translate) {
    return value_equal(translate, value_boolean(false));
}

static void take_record(const Finder *finder, const Property *owner, Value record) {
    bool is_kept = is_kept_as_written(value_field(record, "translate"));
    for (const Property *field = owner->fields; field < owner->fields + owner->field_count; field++)
        if (!is_kept || !field->translated)
            take_value(finder, field, value_field(record, field->name));
}

static void take_tree(const Finder *finder, const Property *tree, Value elements) {
    for (size_t i = 0; i < value_count(elements); i++) {
        Value element = value_item(elements, i);
        const char *name = value_text(value_field(element, "kind"));
        const Property *kind = name ? properties_find(tree->kinds, tree->kind_count, name) : NULL;
        if (kind) take_record(finder, kind, element);
        take_tree(finder, tree, value_field(element, "children"));
    }
}

static void take_value(const Finder *finder, const Property *property, Value value) {
    if (property->kinds) {
        take_tree(finder, property, value);
    } else if (property->fields) {
        for (size_t i = 0; i < value_count(value); i++)
            take_record(finder, property, value_item(value, i));
    } else if (property->translated) {
        take_strings(finder, value);
    } else if (strcmp(property->name, "font") == 0) {
        add_fonts(finder->phrases, value_text(value),
                  finder->is_standard ? finder->source : NO_SOURCE);
    }
}

static void take_declared(const Finder *finder, const Property *properties, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Property *property = &properties[i];
        if (property->translated)
            phrases_add_key(finder->phrases, (Span){property->name, strlen(property->name)});
        take_value(finder, property, property->initial);
        take_declared(finder, property->fields, property->field_count);
        take_declared(finder, property->kinds, property->kind_count);
    }
}

static void take_spec(Phrases *phrases, const ComponentSpec *spec) {
    const Schema *schema = spec->schema;
    const Property *translate = schema_property(schema, "translate");
    bool is_kept = translate && is_kept_as_written(spec->values[translate - schema->properties]);
    for (size_t i = 0; i < schema->property_count; i++) {
        Finder finder = {phrases, spec->sources[i],
                         schema->source.file && label_is_standard(schema->source.file)};
        if (finder.source.file && !(is_kept && schema->properties[i].translated))
            take_value(&finder, &schema->properties[i], spec->values[i]);
    }
}

void phrases_take_blueprint(Phrases *phrases, const Blueprint *blueprint) {
    for (size_t i = 0; i < blueprint->component_count; i++)
        take_spec(phrases, blueprint->components[i]);
}

/* ---- Scripts ---- */

typedef struct {
    Phrases *phrases;
    Name file;
    Buffer text, plural;
} ScriptReader;

/* Reads a string, or several that are joined, and returns what follows. NULL if there is none, or
 * if it is only a part of a text that is made as the game runs. */
static const Token *read_literal(const Token *token, Buffer *text) {
    buffer_truncate(text, 0);
    for (; token->kind == TOKEN_STRING; token += 2) {
        token_append_string(token, text);
        if (!token_is(token + 1, "..")) return token + 1;
    }
    return NULL;
}

static const Token *take_literal(ScriptReader *reader, const Token *token, bool is_translated) {
    const Token *after = read_literal(token, &reader->text);
    Source source = {reader->file, token->line};
    if (after)
        add_phrase(reader->phrases,
                   (Phrase){buffer_text(&reader->text), NULL, source, is_translated});
    return after;
}

/* A text, or a table's own items. */
static void take_literals(ScriptReader *reader, const Token *first) {
    take_literal(reader, first, true);
    int depth = token_is(first, "{");
    for (const Token *token = first + 1; depth > 0 && token->kind; token++) {
        if (depth == 1 && (token - 1 == first || token_is(token - 1, ",")))
            take_literal(reader, token, true);
        depth += token_is(token, "(") + token_is(token, "{");
        depth -= token_is(token, ")") + token_is(token, "}");
    }
}

static void take_plural(ScriptReader *reader, const Token *first) {
    const Token *comma = read_literal(first, &reader->text);
    if (!comma || !token_is(comma, ",") || !read_literal(comma + 1, &reader->plural)) return;
    add_phrase(reader->phrases, (Phrase){buffer_text(&reader->text),
                                         buffer_text(&reader->plural),
                                         {reader->file, first->line},
                                         true});
}

static bool is_call_of(const Token *name, const char *table, const char *function) {
    return token_is(name - 2, table) && token_is(name - 1, ".") && token_is(name, function);
}

static void take_name(ScriptReader *reader, const Token *name) {
    const Token *argument = name + (token_is(name + 1, "(") ? 2 : 1);
    if (token_is(name + 1, "=")) {
        if (is_key(reader->phrases, name->text)) take_literals(reader, name + 2);
        if (token_is(name, "font") && read_literal(name + 2, &reader->text))
            add_fonts(reader->phrases, buffer_text(&reader->text), NO_SOURCE);
    } else if (token_is(name, "tr") || token_is(name, "say") || token_is(name, "choose") ||
               is_call_of(name, "locale", "mark")) {
        take_literals(reader, argument);
    } else if (is_call_of(name, "locale", "plural")) {
        take_plural(reader, argument);
    } else if (is_call_of(name, "draw", "text")) {
        take_literal(reader, argument, false);
    }
}

static void take_script(Phrases *phrases, const File *file) {
    ScriptReader reader = {phrases, file->label};
    Buffer code = {0};
    Tokens tokens = {0};
    files_read(phrases->content->files, file, &code);
    lua_tokenize(buffer_text(&code), &tokens);
    array_each (token, &tokens)
        if (token->kind == TOKEN_NAME) take_name(&reader, token);
    array_free(&tokens);
    buffer_free(&code);
    buffer_free(&reader.text);
    buffer_free(&reader.plural);
}

/* ---- Data files ---- */

static void take_json(Phrases *phrases, JsonFile *json, json_t *value, json_t *holder,
                      bool is_text) {
    if (is_text && json_is_string(value))
        add_phrase(phrases,
                   (Phrase){json_string_value(value), NULL, json_file_source(json, holder), true});
    for (size_t i = 0; i < json_array_size(value); i++)
        take_json(phrases, json, json_array_get(value, i), value, is_text);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        Span key = {json_object_iter_key(at), json_object_iter_key_len(at)};
        take_json(phrases, json, json_object_iter_value(at), value, is_key(phrases, key));
    }
}

/* Whoever reads a broken one will be told of it. */
static void take_data_file(Phrases *phrases, const File *file) {
    Diagnostics unheard = {0};
    JsonFile json;
    if (json_file_read(&json, phrases->content->files, &unheard, file))
        take_json(phrases, &json, json.root, NULL, false);
    json_file_free(&json);
    diagnostics_free(&unheard);
}

/* ---- What the standard screens show of game.xml and mod.xml ---- */

/* As they write a name: "wall_jump" is "Wall jump". */
static void add_title_of(Phrases *phrases, const char *name, Source source) {
    char *title = arena_copy_text(&phrases->arena, name);
    for (char *letter = title; *letter; letter++)
        if (*letter == '_') *letter = ' ';
    *title = (char)toupper((unsigned char)*title);
    add_phrase(phrases, (Phrase){title, NULL, source, true});
}

static void take_manifest(Phrases *phrases, const Manifest *manifest) {
    Source source = manifest->source;
    add_phrase(phrases, (Phrase){manifest->title, NULL, source, true});
    add_phrase(phrases, (Phrase){manifest->description, NULL, source, true});
    array_each (setting, &manifest->settings) {
        add_phrase(phrases, (Phrase){setting->title, NULL, source, true});
        add_phrase(phrases, (Phrase){setting->description, NULL, source, true});
        for (const char *const *choice = setting->property.choices; choice && *choice; choice++)
            add_title_of(phrases, *choice, source);
    }
}

/* ---- All together ---- */

static void take_each(Phrases *phrases, const char *folder, const char *extension,
                      void (*take)(Phrases *, const File *)) {
    FileList files = {0};
    files_list(phrases->content->files, folder, extension, &files);
    array_each (file, &files)
        take(phrases, *file);
    array_free(&files);
}

void phrases_take_files(Phrases *phrases) {
    Content *content = phrases->content;
    for (size_t i = 0; i < schemas_count(content->schemas); i++) {
        const Schema *schema = schemas_at(content->schemas, i);
        take_declared(&(Finder){phrases, schema->source}, schema->properties,
                      schema->property_count);
    }
    for (size_t i = 0; i < content_prototype_count(content); i++)
        phrases_take_blueprint(phrases, content_prototype_at(content, i));
    array_each (action, &content->game.actions)
        add_title_of(phrases, action->name,
                     action->source.file ? action->source : content->game.source);
    for (size_t i = 0; i < mods_count(content->mods); i++)
        if (mods_at(content->mods, i)->loaded)
            take_manifest(phrases, &mods_at(content->mods, i)->manifest);
    take_each(phrases, "scripts", ".lua", take_script);
    take_each(phrases, "assets", ".json", take_data_file);
}

void phrases_free(Phrases *phrases) {
    arena_free(&phrases->arena);
    array_free(&phrases->all);
    array_free(&phrases->fonts);
    map_free(&phrases->keys);
    map_free(&phrases->seen);
}
