/* Values of properties: from text, from scripts, and back to text. */
#include "base/geometry.h"
#include "base/suggestion.h"
#include "base/text.h"
#include "content/color_text.h"
#include "content/schema.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#define WHITE 0xffffffffU

const char *property_type_name(PropertyType type) {
    static const char *const NAMES[] = {"number", "integer", "boolean", "string",    "enum",
                                        "color",  "image",   "sound",   "prototype", "actor",
                                        "path",   "list",    "table"};
    return NAMES[type];
}

Property property_of_items(const Property *list) {
    Property item = *list;
    item.type = list->item_type == PROPERTY_LIST ? PROPERTY_TABLE : list->item_type;
    item.initial = NIL_VALUE;
    item.check = NULL;
    return item;
}

Value property_blank(const Property *property) {
    switch (property->type) {
    case PROPERTY_NUMBER: return value_number(0);
    case PROPERTY_INTEGER: return value_integer(0);
    case PROPERTY_BOOLEAN: return value_boolean(false);
    case PROPERTY_COLOR: return value_integer(WHITE);
    case PROPERTY_ENUM: return value_string(property->choices ? property->choices[0] : NULL);
    case PROPERTY_PATH:
    case PROPERTY_LIST: return value_list();
    case PROPERTY_TABLE: return value_table();
    default: return NIL_VALUE;
    }
}

static void format_any(Value value, Buffer *text) {
    switch (value.type) {
    case VALUE_NIL: buffer_append_text(text, "nil"); break;
    case VALUE_BOOLEAN: buffer_append_text(text, value.boolean ? "true" : "false"); break;
    case VALUE_INTEGER: buffer_printf(text, "%" PRId64, value.integer); break;
    case VALUE_NUMBER: buffer_append_number(text, value.number); break;
    case VALUE_ACTOR: buffer_printf(text, "actor %" PRIu64, actor_serial(value.actor)); break;
    case VALUE_STRING: buffer_printf(text, "\"%s\"", value_text(value)); break;
    default:
        buffer_append_text(text, "{");
        for (size_t i = 0; i < value_count(value); i++) {
            buffer_append_text(text, i ? ", " : " ");
            const char *key = value.type == VALUE_TABLE ? value_text(value_key(value, i)) : NULL;
            if (key) buffer_printf(text, "%s = ", key);
            format_any(value_item(value, i), text);
        }
        buffer_append_text(text, value_count(value) ? " }" : "}");
    }
}

static bool mismatch(const char *wanted, Value given, Buffer *why) {
    buffer_printf(why, "must be %s, not ", wanted);
    if (given.type == VALUE_STRING)
        buffer_printf(why, "'%.80s'", value_text(given));
    else if (given.type == VALUE_LIST || given.type == VALUE_TABLE)
        buffer_append_text(why, "a table");
    else
        format_any(given, why);
    return false;
}

/* Lua's empty table may arrive as either kind. */
static bool is_sequence(Value value) {
    return value.type == VALUE_LIST || (value.type == VALUE_TABLE && !value_count(value));
}

static bool in_range(const Property *property, Value given, Buffer *why) {
    double number = value_as_number(given);
    if (property->min == 0 && property->max == 0) return true;
    if (number >= property->min && number <= property->max) return true;
    Buffer wanted = {0};
    buffer_append_text(&wanted, number < property->min ? "at least " : "at most ");
    buffer_append_number(&wanted, number < property->min ? property->min : property->max);
    mismatch(wanted.bytes, given, why);
    buffer_free(&wanted);
    return false;
}

static bool accept_number(const Property *property, Value given, Value *value, Buffer *why) {
    bool whole = property->type == PROPERTY_INTEGER;
    if (!value_is_numeric(given))
        return mismatch(whole ? "a whole number" : "a number", given, why);
    double number = value_as_number(given);
    if (!isfinite(number)) return mismatch("a finite number", given, why);
    if (!in_range(property, given, why)) return false;
    if (whole && given.type == VALUE_NUMBER) {
        if (number != floor(number) || fabs(number) >= 0x1p63)
            return mismatch("a whole number", given, why);
        given = value_integer((int64_t)number);
    }
    *value = whole ? given : value_number(number);
    return true;
}

static bool accept_choice(const Property *property, Value given, Value *value, Buffer *why) {
    const char *text = value_text(given);
    for (const char *const *choice = property->choices; text && choice && *choice; choice++) {
        if (!names_alike(*choice, text)) continue;
        *value = value_string(*choice);
        return true;
    }
    Suggestion suggestion = {.wrong = text ? text : ""};
    Buffer wanted = {0};
    for (const char *const *choice = property->choices; choice && *choice; choice++) {
        if (wanted.size) buffer_append_text(&wanted, choice[1] ? ", " : " or ");
        buffer_append_text(&wanted, *choice);
        suggestion_offer(&suggestion, *choice);
    }
    mismatch(buffer_text(&wanted), given, why);
    buffer_append_text(why, suggestion_text(&suggestion));
    buffer_free(&wanted);
    return false;
}

static bool accept_color(Value given, Value *value, Buffer *why) {
    double number = value_as_number(given);
    uint32_t color;
    if (value_is_numeric(given) && number >= 0 && number <= WHITE && number == floor(number))
        color = (uint32_t)number;
    else if (given.type != VALUE_STRING || !color_read(value_text(given), &color))
        return mismatch("a colour such as #f80, #ff8800 or #ff880080", given, why);
    *value = value_integer(color);
    return true;
}

static bool accept_text(const Property *property, Value given, Value *value, Buffer *why) {
    bool is_name = property->type != PROPERTY_STRING;
    bool is_actor = property->type == PROPERTY_ACTOR && given.type == VALUE_ACTOR;
    if (given.type != VALUE_STRING && given.type != VALUE_NIL && !is_actor)
        return mismatch(is_name ? "a name" : "a string", given, why);
    if (is_name && given.type == VALUE_STRING) {
        if (given.string->length > NAME_MAX_LENGTH)
            return mismatch("a name of at most 1024 bytes", given, why);
        if (!given.string->length) given = NIL_VALUE;
    }
    *value = value_retain(given);
    return true;
}

/* Gives `built` to the caller, or drops it. */
static bool finish(bool fine, Value built, Value *value) {
    if (fine)
        *value = built;
    else
        value_release(built);
    return fine;
}

static bool append_coordinate(Value path, Value coordinate) {
    double number = value_as_number(coordinate);
    value_append(path, value_number(number));
    return value_is_numeric(coordinate) && fabs(number) <= COORDINATE_LIMIT;
}

static bool append_point(Value path, Value point) {
    if (point.type == VALUE_TABLE)
        return append_coordinate(path, value_field(point, "x")) &&
               append_coordinate(path, value_field(point, "y"));
    if (point.type != VALUE_LIST) return append_coordinate(path, point);
    return value_count(point) == 2 && append_coordinate(path, value_item(point, 0)) &&
           append_coordinate(path, value_item(point, 1));
}

static bool accept_path(Value given, Value *value, Buffer *why) {
    Value path = value_list();
    bool fine = is_sequence(given);
    for (size_t i = 0; fine && i < value_count(given); i++)
        fine = append_point(path, value_item(given, i));
    fine = fine && value_count(path) % 2 == 0;
    if (!fine) buffer_append_text(why, "must be points, each an x and a y, such as \"0,0 64,-32\"");
    return finish(fine, path, value);
}

static bool accept_list(const Property *property, Value given, Value *value, Buffer *why) {
    if (!is_sequence(given)) return mismatch("a list", given, why);
    Property item_property = property_of_items(property);
    Value list = value_list();
    bool fine = true;
    for (size_t i = 0; fine && i < value_count(given); i++) {
        Value item = NIL_VALUE;
        fine = property_accept(&item_property, value_item(given, i), &item, why);
        value_append(list, item);
        if (!fine) buffer_printf(why, " (item %zu)", i + 1);
    }
    return finish(fine, list, value);
}

static bool accept_record(const Property *property, Value given, Value *value, Buffer *why) {
    if (given.type == VALUE_LIST && value_count(given))
        return mismatch("a table with named fields", given, why);
    Value record = value_table();
    for (size_t i = 0; i < property->field_count; i++)
        value_put(record, value_string(property->fields[i].name),
                  value_retain(property->fields[i].initial));
    Buffer cause = {0};
    bool fine = true;
    for (size_t i = 0; fine && i < value_count(given); i++) {
        const char *key = value_text(value_key(given, i));
        if (!key) key = "?";
        const Property *field = properties_find(property->fields, property->field_count, key);
        Value item = value_item(given, i);
        if (!field) {
            properties_explain_unknown(property->fields, property->field_count,
                                       "holds a record that", key, why);
            fine = false;
        } else if (property_accept(field, item, &item, &cause)) {
            Value *slot = &record.items->items[(field - property->fields) * 2 + 1];
            value_release(*slot);
            *slot = item;
        } else if (!value_equal(value_item(given, i), field->initial)) {
            buffer_printf(why, "holds a record whose %s %s", field->name, buffer_text(&cause));
            fine = false;
        }
        buffer_truncate(&cause, 0);
    }
    buffer_free(&cause);
    return finish(fine, record, value);
}

static bool accept_by_type(const Property *property, Value given, Value *value, Buffer *why) {
    switch (property->type) {
    case PROPERTY_NUMBER:
    case PROPERTY_INTEGER: return accept_number(property, given, value, why);
    case PROPERTY_BOOLEAN:
        if (given.type != VALUE_BOOLEAN) return mismatch("true or false", given, why);
        *value = given;
        return true;
    case PROPERTY_ENUM: return accept_choice(property, given, value, why);
    case PROPERTY_COLOR: return accept_color(given, value, why);
    case PROPERTY_PATH:
    case PROPERTY_LIST:
        if (given.type == VALUE_STRING)
            return property_parse(property, value_text(given), value, why);
        if (property->type == PROPERTY_PATH) return accept_path(given, value, why);
        return accept_list(property, given, value, why);
    case PROPERTY_TABLE:
        if (!value_has_items(given)) return mismatch("a table", given, why);
        if (property->fields) return accept_record(property, given, value, why);
        *value = value_retain(given);
        return true;
    default: return accept_text(property, given, value, why);
    }
}

bool property_accept(const Property *property, Value given, Value *value, Buffer *why) {
    Value accepted;
    if (!accept_by_type(property, given, &accepted, why)) return false;
    return finish(!property->check || property->check(accepted, why), accepted, value);
}

/* A number if that is all it is, or else the text. */
static Value number_or_text(Span word) {
    Value text = value_string_bytes(word.start, word.length);
    const char *digits = value_text(text);
    if (!word.length || digits[strspn(digits, "0123456789+-.eE")]) return text;
    char *end;
    errno = 0;
    Value number = value_integer(strtoll(digits, &end, 10));
    if (*end || errno) number = value_number(strtod(digits, &end));
    if (*end) return text;
    value_release(text);
    return number;
}

static bool is_one_of(Span word, const char *words) {
    for (Span other; text_next(&words, " ", &other);)
        if (other.length == word.length && strncasecmp(other.start, word.start, word.length) == 0)
            return true;
    return false;
}

Value property_guess(const char *text) {
    Span word = text_trim(text, strlen(text));
    if (is_one_of(word, "true false")) return value_boolean(is_one_of(word, "true"));
    return number_or_text(word);
}

static Value read_word(PropertyType type, Span word) {
    if (type == PROPERTY_NUMBER || type == PROPERTY_INTEGER) return number_or_text(word);
    if (type == PROPERTY_BOOLEAN && is_one_of(word, "true yes on 1")) return value_boolean(true);
    if (type == PROPERTY_BOOLEAN && is_one_of(word, "false no off 0")) return value_boolean(false);
    /* A reference to a Tiled polyline has its points behind it. */
    const char *space = memchr(word.start, ' ', word.length);
    if (type == PROPERTY_ACTOR && space && *word.start == '#') word.length = space - word.start;
    return value_string_bytes(word.start, word.length);
}

bool property_is_text(PropertyType type) {
    return type == PROPERTY_STRING || type == PROPERTY_IMAGE || type == PROPERTY_SOUND ||
           type == PROPERTY_PROTOTYPE || type == PROPERTY_ACTOR;
}

static Value read_words(PropertyType type, const char *text) {
    /* With commas between them, the items may have spaces inside. */
    bool by_commas = property_is_text(type) && strchr(text, ',');
    Value words = value_list();
    for (Span word; text_next(&text, by_commas ? "," : "," WHITESPACE, &word);)
        value_append(words, read_word(type, word));
    return words;
}

static Value read_text(const Property *property, const char *text) {
    switch (property->type) {
    case PROPERTY_STRING: return value_string(text);
    case PROPERTY_LIST: return read_words(property->item_type, text);
    case PROPERTY_PATH:
        if (*text == '#' && strchr(text, ' ')) text = strchr(text, ' ');
        return read_words(PROPERTY_NUMBER, text);
    case PROPERTY_TABLE: return text_is_blank(text) ? value_table() : value_string(text);
    default: return read_word(property->type, text_trim(text, strlen(text)));
    }
}

bool property_parse(const Property *property, const char *text, Value *value, Buffer *why) {
    Value given = read_text(property, text);
    bool fine = property_accept(property, given, value, why);
    value_release(given);
    return fine;
}

static void format_list(const Property *property, Value list, Buffer *text) {
    Property item = property_of_items(property);
    bool by_commas = false;
    for (size_t i = 0; i < value_count(list); i++) {
        const char *word = value_text(value_item(list, i));
        by_commas = by_commas || (word && strpbrk(word, WHITESPACE));
    }
    for (size_t i = 0; i < value_count(list); i++) {
        if (i) buffer_append_text(text, by_commas ? ", " : " ");
        property_format(&item, value_item(list, i), text);
    }
    if (by_commas && value_count(list) == 1) buffer_append_text(text, ",");
}

void property_format(const Property *property, Value value, Buffer *text) {
    if (value.type == VALUE_STRING) {
        buffer_append_text(text, value_text(value));
    } else if (property->type == PROPERTY_COLOR && value.type == VALUE_INTEGER) {
        uint32_t color = (uint32_t)value.integer;
        buffer_printf(text, "#%06x", color >> 8);
        if ((color & 0xff) != 0xff) buffer_printf(text, "%02x", color & 0xff);
    } else if (property->type == PROPERTY_PATH) {
        for (size_t i = 0; i < value_count(value); i++) {
            if (i) buffer_append_text(text, i % 2 ? "," : " ");
            format_any(value_item(value, i), text);
        }
    } else if (property->type == PROPERTY_LIST) {
        format_list(property, value, text);
    } else if (value.type != VALUE_NIL) {
        format_any(value, text);
    }
}
