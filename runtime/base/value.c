#include "base/value.h"

#include <string.h>

Value value_string(const char *text) {
    return text ? value_string_bytes(text, strlen(text)) : NIL_VALUE;
}

Value value_string_bytes(const char *bytes, size_t length) {
    ValueText *string = memory_zeroed(1, sizeof *string + length + 1);
    string->references = 1;
    string->length = length;
    if (length) memcpy(string->text, bytes, length);
    return (Value){.type = VALUE_STRING, .string = string};
}

static Value container(ValueType type) {
    ValueItems *items = memory_zeroed(1, sizeof *items);
    items->references = 1;
    return (Value){.type = type, .items = items};
}

Value value_list(void) {
    return container(VALUE_LIST);
}

Value value_table(void) {
    return container(VALUE_TABLE);
}

void value_append(Value list, Value item) {
    array_push(list.items, item);
}

void value_put(Value table, Value key, Value item) {
    value_append(table, key);
    value_append(table, item);
}

const char *value_text(Value value) {
    return value.type == VALUE_STRING ? value.string->text : NULL;
}

Name value_name(Value value, Names *names) {
    if (value.type != VALUE_STRING) return NULL;
    return names_admit(names, value.string->text, value.string->length);
}

Name value_filled_name(Value value, Names *names) {
    Name name = value_name(value, names);
    return name && *name ? name : NULL;
}

size_t value_count(Value value) {
    if (value.type == VALUE_TABLE) return value.items->count / 2;
    return value.type == VALUE_LIST ? value.items->count : 0;
}

Value value_item(Value value, size_t index) {
    return value.items->items[value.type == VALUE_TABLE ? index * 2 + 1 : index];
}

Value value_key(Value table, size_t index) {
    return table.items->items[index * 2];
}

Value value_field(Value table, const char *key) {
    if (table.type != VALUE_TABLE) return NIL_VALUE;
    for (size_t i = 0; i < value_count(table); i++) {
        const char *text = value_text(value_key(table, i));
        if (text && strcmp(text, key) == 0) return value_item(table, i);
    }
    return NIL_VALUE;
}

Value value_retain(Value value) {
    if (value.type == VALUE_STRING) value.string->references++;
    if (value_has_items(value)) value.items->references++;
    return value;
}

void value_release(Value value) {
    if (value.type == VALUE_STRING && --value.string->references == 0) free(value.string);
    if (!value_has_items(value) || --value.items->references > 0) return;
    array_each (item, value.items)
        value_release(*item);
    free(value.items->items);
    free(value.items);
}

static bool items_equal(const ValueItems *a, const ValueItems *b) {
    if (a == b) return true;
    if (a->count != b->count) return false;
    for (size_t i = 0; i < a->count; i++)
        if (!value_equal(a->items[i], b->items[i])) return false;
    return true;
}

bool value_equal(Value a, Value b) {
    if (a.type != b.type)
        return value_is_numeric(a) && value_is_numeric(b) &&
               value_as_number(a) == value_as_number(b);
    switch (a.type) {
    case VALUE_NIL: return true;
    case VALUE_BOOLEAN: return a.boolean == b.boolean;
    case VALUE_INTEGER: return a.integer == b.integer;
    case VALUE_NUMBER: return a.number == b.number;
    case VALUE_ACTOR: return a.actor.bits == b.actor.bits;
    case VALUE_STRING:
        return a.string->length == b.string->length &&
               memcmp(a.string->text, b.string->text, a.string->length) == 0;
    default: return items_equal(a.items, b.items);
    }
}

void buffer_put_value(Buffer *buffer, Value value) {
    buffer_put_unsigned(buffer, value.type);
    switch (value.type) {
    case VALUE_NIL: break;
    case VALUE_BOOLEAN: buffer_put_unsigned(buffer, value.boolean); break;
    case VALUE_INTEGER: buffer_put_signed(buffer, value.integer); break;
    case VALUE_NUMBER: buffer_put_double(buffer, value.number); break;
    case VALUE_ACTOR: buffer_put_unsigned(buffer, value.actor.bits); break;
    case VALUE_STRING: buffer_put_bytes(buffer, value.string->text, value.string->length); break;
    default:
        buffer_put_unsigned(buffer, value.items->count);
        array_each (item, value.items)
            buffer_put_value(buffer, *item);
    }
}

static Value read_nested(Reader *reader, int depth);

static Value read_items(Reader *reader, ValueType type, int depth) {
    Value value = container(type);
    size_t count = reader_count(reader);
    if (depth > VALUE_MAX_DEPTH || (type == VALUE_TABLE && count % 2)) reader->failed = true;
    for (size_t i = 0; i < count && !reader->failed; i++)
        value_append(value, read_nested(reader, depth + 1));
    if (!reader->failed) return value;
    value_release(value);
    return NIL_VALUE;
}

static Value read_nested(Reader *reader, int depth) {
    uint64_t type = reader_unsigned(reader);
    switch (type) {
    case VALUE_NIL: return NIL_VALUE;
    case VALUE_BOOLEAN: return value_boolean(reader_unsigned(reader));
    case VALUE_INTEGER: return value_integer(reader_signed(reader));
    case VALUE_NUMBER: return value_number(reader_double(reader));
    case VALUE_ACTOR: return value_actor((ActorId){reader_unsigned(reader)});
    case VALUE_STRING: {
        Reader text = reader_bytes(reader);
        return value_string_bytes(text.next, reader_left(&text));
    }
    case VALUE_LIST:
    case VALUE_TABLE: return read_items(reader, (ValueType)type, depth);
    default: reader->failed = true; return NIL_VALUE;
    }
}

Value reader_value(Reader *reader) {
    return read_nested(reader, 0);
}
