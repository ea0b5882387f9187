/* A property's value, as it passes between files, components and scripts. Strings, lists and tables
 * are immutable once built and are shared by counting: whoever makes or retains a Value releases
 * it. A Value passed as an argument is only borrowed, unless the function says that it takes it.
 *
 * A colour is an integer, 0xRRGGBBAA. An enum is its choice's name. A path is a list of numbers:
 * x, y, x, y. An actor is its name until it is resolved to an id. */
#pragma once
#include "base/actor_id.h"
#include "base/names.h"

typedef enum {
    VALUE_NIL,
    VALUE_BOOLEAN,
    VALUE_INTEGER,
    VALUE_NUMBER,
    VALUE_ACTOR,
    VALUE_STRING,
    VALUE_LIST,
    VALUE_TABLE
} ValueType;

enum { VALUE_MAX_DEPTH = 256 };

typedef struct {
    ValueType type;
    union {
        bool boolean;
        int64_t integer;
        double number;
        ActorId actor;
        struct ValueText *string;
        struct ValueItems *items; /* a list's items, or a table's as key, value, key, value */
    };
} Value;

typedef struct ValueText {
    size_t references, length;
    char text[];
} ValueText;

typedef struct ValueItems {
    size_t references, count, capacity;
    Value *items;
} ValueItems;

#define NIL_VALUE ((Value){.type = VALUE_NIL})

static inline Value value_boolean(bool boolean) {
    return (Value){.type = VALUE_BOOLEAN, .boolean = boolean};
}

static inline Value value_integer(int64_t integer) {
    return (Value){.type = VALUE_INTEGER, .integer = integer};
}

static inline Value value_number(double number) {
    return (Value){.type = VALUE_NUMBER, .number = number};
}

static inline Value value_actor(ActorId id) {
    return id.bits ? (Value){.type = VALUE_ACTOR, .actor = id} : NIL_VALUE;
}

static inline bool value_is_numeric(Value value) {
    return value.type == VALUE_INTEGER || value.type == VALUE_NUMBER;
}

static inline bool value_has_items(Value value) {
    return value.type == VALUE_LIST || value.type == VALUE_TABLE;
}

/* Zero for what is neither an integer nor a number. */
static inline double value_as_number(Value value) {
    if (value.type == VALUE_INTEGER) return (double)value.integer;
    return value.type == VALUE_NUMBER ? value.number : 0;
}

Value value_string(const char *text); /* nil for NULL */
Value value_string_bytes(const char *bytes, size_t length);
Value value_list(void);
Value value_table(void);
void value_append(Value list, Value item); /* while building; takes the item */
void value_put(Value table, Value key,
               Value item); /* while building; takes both; the key must be new */

const char *value_text(Value value);         /* NULL unless it is a string */
size_t value_count(Value value);             /* a list's items or a table's pairs, else zero */
Value value_item(Value value, size_t index); /* borrowed: a list's item, or a table's nth value */
Value value_key(Value table, size_t index);  /* borrowed */
Value value_field(Value table, const char *key); /* borrowed; nil if absent */

Name value_name(Value value, Names *names);        /* NULL unless it is a string that is admitted */
Name value_filled_name(Value value, Names *names); /* NULL for "" as well */

Value value_retain(Value value);
void value_release(Value value);
bool value_equal(Value a, Value b); /* deep; 1 equals 1.0 */

void buffer_put_value(Buffer *buffer, Value value);
Value reader_value(Reader *reader);
