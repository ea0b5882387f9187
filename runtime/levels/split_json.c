#include "levels/split_json.h"

#include <string.h>

static const char *const BULK_KEYS[] = {"\"data\"", "\"layerInstances\"", "\"gridTiles\"",
                                        "\"autoLayerTiles\""};

/* From an opening quote to just past the closing one, or to the end of the text. */
static const char *after_string(const char *at) {
    for (at++; *at && *at != '"'; at++)
        at += at[0] == '\\' && at[1];
    return at + (*at == '"');
}

/* Likewise for a list or an object, but NULL if it is never closed. */
static const char *after_brackets(const char *at) {
    char opening = *at;
    char closing = opening == '[' ? ']' : '}';
    for (size_t depth = 0; *at;) {
        if (*at == '"') {
            at = after_string(at);
            continue;
        }
        depth += *at == opening;
        if (*at++ == closing && --depth == 0) return at;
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
    int line = json->outline.lines_before + 1;
    for (const char *at = copied; (at = strchr(at, '"'));) {
        const char *bulk = NULL;
        for (size_t i = 0; i < COUNT_OF(BULK_KEYS) && !bulk; i++)
            bulk = list_of_key(at, BULK_KEYS[i]);
        /* Among custom properties, any name is the map maker's own. */
        const char *list = bulk ? bulk : list_of_key(at, "\"properties\"");
        at = list ? after_brackets(list) : after_string(at);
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

/* Once the outline has its file, its diagnostics and the lines before it. */
static bool parse_whole(SplitJson *json) {
    Diagnostics *diagnostics = json->outline.diagnostics;
    Diagnostics unheard = {0};
    json->outline.diagnostics = &unheard;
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

bool split_json_parse(SplitJson *json, Diagnostics *diagnostics, const File *file, Buffer *bytes) {
    *json = (SplitJson){{.file = file, .diagnostics = diagnostics}, *bytes};
    *bytes = (Buffer){0};
    return parse_whole(json);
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

static JsonFile file_from_line(const SplitJson *json, int line) {
    return (JsonFile){.file = json->outline.file,
                      .diagnostics = json->outline.diagnostics,
                      .lines_before = line - 1};
}

bool split_json_parse_part(const SplitJson *json, const JsonPart *part, SplitJson *parsed) {
    *parsed = (SplitJson){file_from_line(json, part->line)};
    buffer_append(&parsed->whole, part->text.start, part->text.length);
    return parse_whole(parsed);
}

static void step_to(JsonPart *rest, const char *at) {
    rest->line += count_lines(rest->text.start, at);
    rest->text = (Span){at, rest->text.length - (at - rest->text.start)};
}

bool split_json_next_object(const SplitJson *json, JsonPart *rest, JsonFile *item) {
    step_to(rest, rest->text.start + strspn(rest->text.start, WHITESPACE));
    bool is_first = !item->file;
    if (rest->text.length == 1) return false;
    bool follows = is_first || *rest->text.start == ',';
    if (follows) step_to(rest, rest->text.start + 1 + strspn(rest->text.start + 1, WHITESPACE));
    if (is_first && rest->text.length == 1) return false;
    json_file_free(item);
    *item = file_from_line(json, rest->line);
    if (!follows || *rest->text.start != '{') {
        report_error(item->diagnostics, (Source){item->file->label, rest->line},
                     "malformed JSON: %s expected in this list", follows ? "an object" : "','");
        return false;
    }
    const char *last = rest->text.start + rest->text.length - 1;
    const char *end = after_brackets(rest->text.start);
    if (!end || end > last) end = last;
    buffer_append(&item->text, rest->text.start, end - rest->text.start);
    step_to(rest, end);
    return json_file_parse(item);
}
