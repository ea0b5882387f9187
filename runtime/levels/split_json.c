#include "levels/split_json.h"

#include <string.h>

/* From an opening quote to just past the closing one, or to the end of the text. */
static const char *after_string(const char *at) {
    for (at++; *at && *at != '"'; at++)
        at += at[0] == '\\' && at[1];
    return at + (*at == '"');
}

/* Likewise for square brackets, but NULL if they never close. */
static const char *after_list(const char *at) {
    for (size_t depth = 0; *at;) {
        if (*at == '"') {
            at = after_string(at);
            continue;
        }
        depth += *at == '[';
        if (*at++ == ']' && --depth == 0) return at;
    }
    return NULL;
}

/* Where the list begins, if the text starts with this quoted key and its value is one. */
static const char *list_of_key(const char *at, const char *key) {
    if (strncmp(at, key, strlen(key)) != 0) return NULL;
    at += strlen(key);
    at += strspn(at, WHITESPACE);
    if (*at++ != ':') return NULL;
    at += strspn(at, WHITESPACE);
    return *at == '[' ? at : NULL;
}

static int count_lines(const char *from, const char *to) {
    int count = 0;
    for (; from < to; from++)
        count += *from == '\n';
    return count;
}

/* The outline keeps each part's line breaks, so that its lines are the file's. */
static void split(SplitJson *json) {
    Buffer *outline = &json->outline.text;
    const char *copied = buffer_text(&json->whole);
    const char *last = copied + json->whole.size;
    int line = 1;
    for (const char *at = copied; (at = strchr(at, '"'));) {
        const char *bulk = list_of_key(at, "\"data\"");
        if (!bulk) bulk = list_of_key(at, "\"layerInstances\"");
        /* Among custom properties, any name is the map maker's own. */
        const char *list = bulk ? bulk : list_of_key(at, "\"properties\"");
        at = list ? after_list(list) : after_string(at);
        if (!at) break;
        if (!bulk) continue;
        buffer_append(outline, copied, bulk - copied);
        buffer_printf(outline, "[%zu]", json->parts.count);
        line += count_lines(copied, bulk);
        array_push(&json->parts, {{bulk, at - bulk}, line});
        int lines = count_lines(bulk, at);
        memset(buffer_extend(outline, lines), '\n', lines);
        line += lines;
        copied = at;
    }
    buffer_append(outline, copied, last - copied);
}

bool split_json_parse(SplitJson *json, Diagnostics *diagnostics, const File *file, Buffer *bytes) {
    Diagnostics unheard = {0};
    *json = (SplitJson){{.file = file, .diagnostics = &unheard}, *bytes};
    *bytes = (Buffer){0};
    split(json);
    bool is_whole = json_file_parse(&json->outline);
    json->outline.diagnostics = diagnostics;
    diagnostics_free(&unheard);
    if (is_whole) return true;
    /* A lost bracket or quote misleads the split, so only the file itself tells where it is. */
    json_file_free(&json->outline);
    json->outline.text = json->whole;
    json->whole = (Buffer){0};
    json->parts.count = 0;
    return json_file_parse(&json->outline);
}

void split_json_free(SplitJson *json) {
    json_file_free(&json->outline);
    buffer_free(&json->whole);
    array_free(&json->parts);
}

const JsonPart *split_json_part(const SplitJson *json, const json_t *object, const char *key) {
    const json_t *index = json_array_get(json_object_get(object, key), 0);
    if (!json_is_integer(index) || (uint64_t)json_integer_value(index) >= json->parts.count)
        return NULL;
    return &json->parts.items[json_integer_value(index)];
}

bool split_json_parse_part(const SplitJson *json, const JsonPart *part, JsonFile *parsed) {
    *parsed = (JsonFile){.file = json->outline.file,
                         .diagnostics = json->outline.diagnostics,
                         .lines_before = part->line - 1};
    buffer_append(&parsed->text, part->text.start, part->text.length);
    return json_file_parse(parsed);
}
