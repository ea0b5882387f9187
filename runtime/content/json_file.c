#include "content/json_file.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Jansson keeps no places, so they are found by stepping through the text beside its values. */
typedef struct {
    const char *at;
    int line;
} Cursor;

static Cursor start_of(const JsonFile *json) {
    const char *text = buffer_text(&json->text);
    return (Cursor){text + text_bom_size(text, json->text.size), json->lines_before + 1};
}

static void skip_separators(Cursor *cursor) {
    for (; *cursor->at && strchr(WHITESPACE ",:", *cursor->at); cursor->at++)
        cursor->line += *cursor->at == '\n';
}

/* Steps over a bracket, a string or a word, and gives its first letter; zero at the end. */
static char next_token(Cursor *cursor) {
    skip_separators(cursor);
    const char *at = cursor->at;
    char first = *at;
    if (first == '"') {
        for (at++; *at && *at != '"'; at++)
            at += at[0] == '\\' && at[1];
        at += *at == '"';
    } else if (first && strchr("[]{}", first)) {
        at++;
    } else {
        at += strcspn(at, WHITESPACE ",:[]{}\"");
    }
    cursor->at = at;
    return first;
}

/* Before Jansson spends memory on it, which is many times the size of the text. */
static bool is_within_limits(const JsonFile *json) {
    Cursor cursor = start_of(json);
    int depth = 0, values = 0, containers = 0;
    for (char first; (first = next_token(&cursor));) {
        bool opens = first == '[' || first == '{';
        bool closes = first == ']' || first == '}';
        depth += opens - closes;
        containers += opens;
        values += !closes && *cursor.at != ':';
        Source source = {json->file->label, cursor.line};
        if (depth > JSON_MAX_DEPTH)
            report_error(json->diagnostics, source, "JSON may be nested at most %d deep",
                         JSON_MAX_DEPTH);
        else if (values > JSON_MAX_VALUES || containers > JSON_MAX_CONTAINERS)
            report_error(json->diagnostics, source,
                         "a JSON file holds at most %d values, and %d objects and lists",
                         JSON_MAX_VALUES, JSON_MAX_CONTAINERS);
        else
            continue;
        return false;
    }
    return true;
}

bool json_file_read(JsonFile *json, Files *files, Diagnostics *diagnostics, const File *file) {
    *json = (JsonFile){.file = file, .diagnostics = diagnostics, .failed = true};
    return files_read(files, file, &json->text) && json_file_parse(json);
}

bool json_file_parse(JsonFile *json) {
    json->failed = true;
    if (!is_within_limits(json)) return false;
    const char *text = start_of(json).at;
    size_t size = json->text.size - (text - buffer_text(&json->text));
    json_error_t error;
    json->root = json_loadb(text, size, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &error);
    json->failed = !json->root;
    if (json->failed)
        report_error(
            json->diagnostics,
            (Source){json->file->label, error.line > 0 ? json->lines_before + error.line : 0},
            "malformed JSON: %s", error.text);
    return !json->failed;
}

void json_file_free(JsonFile *json) {
    json_decref(json->root);
    buffer_free(&json->text);
    map_free(&json->places);
    json->root = NULL;
}

/* Steps over a value, and notes where its objects and lists begin. Members keep their order. */
static void note_places(JsonFile *json, Cursor *cursor, json_t *value) {
    next_token(cursor);
    if (!json_is_object(value) && !json_is_array(value)) return;
    uint64_t offset = cursor->at - json->text.bytes;
    map_insert(&json->places, map_key(value))->number = offset << 32 | (uint32_t)cursor->line;
    for (size_t i = 0; i < json_array_size(value); i++)
        note_places(json, cursor, json_array_get(value, i));
    const char *key;
    json_t *member;
    json_object_foreach(value, key, member) {
        next_token(cursor);
        note_places(json, cursor, member);
    }
    next_token(cursor);
}

/* Just after its opening bracket. The line is zero if it is no container. */
static Cursor inside(JsonFile *json, const json_t *container) {
    if (!json->places.count) {
        Cursor cursor = start_of(json);
        note_places(json, &cursor, json->root);
    }
    const MapSlot *slot = container ? map_find(&json->places, map_key(container)) : NULL;
    if (!slot) return (Cursor){"", 0};
    return (Cursor){json->text.bytes + (slot->number >> 32), (int)(slot->number & UINT32_MAX)};
}

Source json_file_source(JsonFile *json, const json_t *container) {
    return (Source){json->file->label, inside(json, container).line};
}

static Source member_source(JsonFile *json, const json_t *container, const char *wanted) {
    Cursor cursor = inside(json, container);
    if (wanted && cursor.line && json_object_get(container, wanted)) {
        const char *key;
        json_t *member;
        json_object_foreach((json_t *)container, key, member) {
            next_token(&cursor);
            if (strcmp(key, wanted) == 0) break;
            note_places(json, &cursor, member);
        }
    }
    return (Source){json->file->label, cursor.line};
}

void json_file_error(JsonFile *json, const json_t *container, const char *key, const char *format,
                     ...) {
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    report_error(json->diagnostics, member_source(json, container, key), "%s", message.bytes);
    buffer_free(&message);
    json->failed = true;
}

static json_t *member_of(const json_t *object, const char *key) {
    json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

bool json_file_require(JsonFile *json, const json_t *object, const char *key) {
    if (member_of(object, key)) return true;
    json_file_error(json, object, key, "\"%s\" is missing", key);
    return false;
}

/* In words. Values of one kind give the same pointer. */
static const char *kind_of(json_type type) {
    static const char *const KINDS[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",       [JSON_STRING] = "text",
        [JSON_REAL] = "a number",    [JSON_TRUE] = "true or false", [JSON_NULL] = "null",
    };
    if (type == JSON_INTEGER) return KINDS[JSON_REAL];
    return KINDS[type == JSON_FALSE ? JSON_TRUE : type];
}

static json_t *member_like(JsonFile *json, const json_t *object, const char *key, json_type type) {
    json_t *value = member_of(object, key);
    if (!value || kind_of(json_typeof(value)) == kind_of(type)) return value;
    json_file_error(json, object, key, "\"%s\" must be %s, not %s", key, kind_of(type),
                    kind_of(json_typeof(value)));
    return NULL;
}

double json_file_number(JsonFile *json, const json_t *object, const char *key, double fallback) {
    const json_t *value = member_like(json, object, key, JSON_REAL);
    return value ? json_number_value(value) : fallback;
}

int64_t json_file_integer(JsonFile *json, const json_t *object, const char *key, int64_t fallback,
                          int64_t lowest, int64_t highest) {
    const json_t *value = member_like(json, object, key, JSON_REAL);
    if (!value) return fallback;
    double number = json_number_value(value);
    bool fits = number == floor(number) && fabs(number) < 0x1p63;
    int64_t whole = json_is_real(value) && fits ? (int64_t)number : json_integer_value(value);
    if (fits && whole >= lowest && whole <= highest) return whole;
    json_file_error(json, object, key,
                    "\"%s\" must be a whole number from %" PRId64 " to %" PRId64 ", not %.15g", key,
                    lowest, highest, number);
    return fallback;
}

bool json_file_boolean(JsonFile *json, const json_t *object, const char *key, bool fallback) {
    const json_t *value = member_like(json, object, key, JSON_TRUE);
    return value ? json_is_true(value) : fallback;
}

const char *json_file_text(JsonFile *json, const json_t *object, const char *key,
                           const char *fallback) {
    const json_t *value = member_like(json, object, key, JSON_STRING);
    return value ? json_string_value(value) : fallback;
}

json_t *json_file_object(JsonFile *json, const json_t *object, const char *key) {
    return member_like(json, object, key, JSON_OBJECT);
}

json_t *json_file_list(JsonFile *json, const json_t *object, const char *key) {
    return member_like(json, object, key, JSON_ARRAY);
}

json_t *json_file_objects(JsonFile *json, const json_t *object, const char *key) {
    json_t *list = json_file_list(json, object, key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        if (json_is_object(item)) continue;
        json_file_error(json, object, key, "item %zu of \"%s\" must be an object, not %s", i + 1,
                        key, kind_of(json_typeof(item)));
        return NULL;
    }
    return list;
}
