#include "cli/check_names.h"

#include "base/lua_tokens.h"
#include "content/prototypes.h"
#include "world/components/shaders.h"

#include <string.h>

typedef struct {
    const char *table, *function;
    PropertyType type;
    bool excuses; /* the script makes the thing, or knows that it may be missing */
} Naming;

#define SHADER_NAME PROPERTY_STRING /* since no type of property stands for a shader */

static const Naming NAMINGS[] = {
    {"world", "spawn", PROPERTY_PROTOTYPE},
    {"world", "has_prototype", PROPERTY_PROTOTYPE, .excuses = true},
    {"audio", "play", PROPERTY_SOUND},
    {"audio", "music", PROPERTY_SOUND},
    {"draw", "image", PROPERTY_IMAGE},
    {"draw", "image_size", PROPERTY_IMAGE},
    {"draw", "nine_slice", PROPERTY_IMAGE},
    {"draw", "shader", SHADER_NAME},
    {"draw", "canvas", PROPERTY_IMAGE, .excuses = true},
};

typedef struct {
    PropertyType type;
    Name name;
    Source source;
} Use;

typedef struct {
    Content *content;
    ARRAY(Use) uses;
    Map excused;
    Map *overridden;
} Finding;

/* Of a call whose first argument is the string. NULL unless that is the whole argument. */
static const Naming *naming_of(const Token *string) {
    bool has_brackets = token_is(string - 1, "(");
    if (has_brackets && !token_is(string + 1, ",") && !token_is(string + 1, ")")) return NULL;
    if (memchr(string->text.start, '\\', string->text.length)) return NULL;
    const Token *function = string - (has_brackets ? 2 : 1);
    if (!token_is(function - 1, ".") || token_is(function - 3, ".")) return NULL;
    for (size_t i = 0; i < COUNT_OF(NAMINGS); i++)
        if (token_is(function - 2, NAMINGS[i].table) && token_is(function, NAMINGS[i].function))
            return &NAMINGS[i];
    return NULL;
}

static int count_arguments(const Token *first) {
    int count = 1;
    int depth = token_is(first - 1, "(");
    for (const Token *token = first; depth > 0 && token->kind; token++) {
        depth += token_is(token, "(") + token_is(token, "{");
        depth -= token_is(token, ")") + token_is(token, "}");
        count += depth == 1 && token_is(token, ",");
    }
    return count;
}

static void find_uses(Finding *finding, const File *file) {
    enum { ARGUMENTS_WITH_OVERRIDES = 4 };
    Buffer text = {0};
    Tokens tokens = {0};
    files_read(finding->content->files, file, &text);
    lua_tokenize(buffer_text(&text), &tokens);
    array_each (token, &tokens) {
        const Naming *naming = token->kind == TOKEN_STRING ? naming_of(token) : NULL;
        if (!naming) continue;
        Name name =
            names_intern_bytes(finding->content->names, token->text.start, token->text.length);
        if (naming->excuses) map_insert(&finding->excused, map_key(name));
        if (naming->type == PROPERTY_PROTOTYPE &&
            count_arguments(token) == ARGUMENTS_WITH_OVERRIDES)
            map_insert(finding->overridden, map_key(name));
        array_push(&finding->uses, (Use){naming->type, name, {file->label, token->line}});
    }
    array_free(&tokens);
    buffer_free(&text);
}

static void check_use(World *world, const Use *use) {
    Content *content = world->content;
    if (use->type == SHADER_NAME) {
        shader_warn_if_missing(world, use->name, use->source);
    } else if (use->type != PROPERTY_PROTOTYPE) {
        assets_check(content->assets, content->diagnostics, use->type, use->name, use->source);
    } else if (!prototypes_defines(content->prototypes, use->name)) {
        Buffer why = {0};
        content_explain_prototype(content, use->name, &why);
        report_warning(content->diagnostics, use->source, "%s", buffer_text(&why));
        buffer_free(&why);
    }
}

void check_literal_names(World *world, const FileList *scripts, Map *overridden) {
    Finding finding = {world->content, .overridden = overridden};
    array_each (script, scripts)
        if (!label_is_standard((*script)->label)) find_uses(&finding, *script);
    array_each (use, &finding.uses)
        if (*use->name && !map_find(&finding.excused, map_key(use->name))) check_use(world, use);
    array_free(&finding.uses);
    map_free(&finding.excused);
}
