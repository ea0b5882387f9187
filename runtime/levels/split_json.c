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
    for (; (from = memchr(from, '\n', to - from)); from++)
        count++;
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

/* ---- Objects that differ only in their integers ----
 * Most tiles are written just as the one before, so its tree is used again with other numbers. */

static void gather_integers(JsonObjects *objects, json_t *value) {
    if (json_is_integer(value)) array_push(&objects->integers, (JsonInteger){.value = value});
    for (size_t i = 0; i < json_array_size(value); i++)
        gather_integers(objects, json_array_get(value, i));
    const char *key;
    json_t *member;
    json_object_foreach(value, key, member) gather_integers(objects, member);
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static void find_integers(JsonObjects *objects) {
    objects->integers.count = 0;
    gather_integers(objects, objects->item.root);
    JsonInteger *next = objects->integers.items;
    const char *from = objects->item.text.bytes;
    for (const char *at = from; *at;) {
        if (*at != '-' && !is_digit(*at)) {
            at = *at == '"' ? after_string(at) : at + 1;
            continue;
        }
        size_t length = strspn(at, "0123456789-+.eE");
        if (length == strspn(at, "0123456789-")) {
            (next++)->before = (Span){from, at - from};
            from = at + length;
        }
        at += length;
    }
    objects->ending = (Span){from, strlen(from)};
}

/* These two give the place after what they read, or NULL if something else is there. */
static const char *read_text(const char *at, const char *end, Span text) {
    bool is_there = text.length <= (size_t)(end - at) && memcmp(at, text.start, text.length) == 0;
    return is_there ? at + text.length : NULL;
}

static const char *read_integer(const char *at, json_t *value) {
    enum { MOST_DIGITS = 18 };
    const char *first = at + (*at == '-');
    const char *end = first;
    json_int_t number = 0;
    for (; is_digit(*end) && end < first + MOST_DIGITS; end++)
        number = number * 10 + (*end - '0');
    if (end == first || (*first == '0' && end > first + 1)) return NULL;
    json_integer_set(value, first > at ? -number : number);
    return end;
}

static bool read_like_the_last(JsonObjects *objects, const char *last) {
    const char *at = objects->rest.text.start;
    array_each (integer, &objects->integers) {
        at = read_text(at, last, integer->before);
        if (at) at = read_integer(at, integer->value);
        if (!at) return false;
    }
    at = read_text(at, last, objects->ending);
    if (!at) return false;
    objects->item.lines_before = objects->rest.line - 1;
    map_free(&objects->item.places);
    step_to(&objects->rest, at);
    return true;
}

bool split_json_next_object(const SplitJson *json, JsonObjects *objects) {
    JsonPart *rest = &objects->rest;
    JsonFile *item = &objects->item;
    step_to(rest, rest->text.start + strspn(rest->text.start, WHITESPACE));
    bool is_first = !item->file;
    if (rest->text.length == 1) return false;
    bool follows = is_first || *rest->text.start == ',';
    if (follows) step_to(rest, rest->text.start + 1 + strspn(rest->text.start + 1, WHITESPACE));
    if (is_first && rest->text.length == 1) return false;
    const char *last = rest->text.start + rest->text.length - 1;
    if (follows && item->root && read_like_the_last(objects, last)) return true;
    json_file_free(item);
    *item = file_from_line(json, rest->line);
    if (!follows || *rest->text.start != '{') {
        report_error(item->diagnostics, (Source){item->file->label, rest->line},
                     "malformed JSON: %s expected in this list", follows ? "an object" : "','");
        return false;
    }
    const char *end = after_brackets(rest->text.start);
    if (!end || end > last) end = last;
    buffer_append(&item->text, rest->text.start, end - rest->text.start);
    step_to(rest, end);
    if (!json_file_parse(item)) return false;
    find_integers(objects);
    return true;
}

void json_objects_free(JsonObjects *objects) {
    json_file_free(&objects->item);
    array_free(&objects->integers);
}
