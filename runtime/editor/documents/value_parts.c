#include "editor/documents/value_parts.h"

#include "base/text.h"

#include <string.h>

bool part_is_nested(const Part *part) {
    return part->property.type == PROPERTY_LIST || part->property.type == PROPERTY_TABLE;
}

bool part_is_written_element(const Part *part) {
    return part->property.as_written && value_field(part->value, "children").type == VALUE_LIST;
}

bool part_is_record(const Part *part) {
    return (part->property.type == PROPERTY_TABLE && part->property.fields) ||
           part_is_written_element(part);
}

static PropertyType type_that_suits(Value value) {
    switch (value.type) {
    case VALUE_BOOLEAN: return PROPERTY_BOOLEAN;
    case VALUE_INTEGER:
    case VALUE_NUMBER: return PROPERTY_NUMBER;
    case VALUE_LIST: return PROPERTY_LIST;
    case VALUE_TABLE: return PROPERTY_TABLE;
    default: return PROPERTY_STRING;
    }
}

static Part free_part(const Part *whole, const char *name, Value value) {
    return (Part){
        {name, type_that_suits(value), .as_written = whole->property.as_written}, value, true};
}

Part part_holding(const Part *part, Value value) {
    Part holding = {part->property, value, part->is_free_form};
    if (part->is_free_form) holding.property.type = type_that_suits(value);
    return holding;
}

/* An element of a tree has its `kind`, its `children`, and those of the kind's fields that it says.
 */
static Part part_of_branch(const Part *branch, const char *key, Value value) {
    const Property *tree = &branch->property;
    if (strcmp(key, "kind") == 0) return (Part){{key, PROPERTY_STRING, .read_only = true}, value};
    if (strcmp(key, "children") == 0)
        return (Part){{key, PROPERTY_LIST, .item_type = PROPERTY_TABLE, .kinds = tree->kinds,
                       .kind_count = tree->kind_count},
                      value};
    const char *name = value_text(value_field(branch->value, "kind"));
    const Property *kind = name ? properties_find(tree->kinds, tree->kind_count, name) : NULL;
    const Property *field = kind ? properties_find(kind->fields, kind->field_count, key) : NULL;
    Part part = {field ? *field : (Property){key, type_that_suits(value)}, value, !field};
    part.property.initial = NIL_VALUE;
    return part;
}

Part part_named(const Part *table, const char *key, Value value) {
    const Property *property = &table->property;
    if (property->kinds) return part_of_branch(table, key, value);
    const Property *field = properties_find(property->fields, property->field_count, key);
    return field ? (Part){*field, value} : free_part(table, key, value);
}

Part part_at(const Part *whole, size_t index) {
    Value value = value_item(whole->value, index);
    if (whole->value.type == VALUE_TABLE) {
        const char *key = value_text(value_key(whole->value, index));
        return part_named(whole, key ? key : "?", value);
    }
    if (whole->property.type == PROPERTY_LIST && !whole->is_free_form)
        return (Part){property_of_items(&whole->property), value};
    return free_part(whole, whole->property.name, value);
}

bool part_goes_unsaid(const Part *part) {
    const Property *property = &part->property;
    if (property->kinds && property->type == PROPERTY_LIST) return !value_count(part->value);
    return property->read_only || value_equal(part->value, property->initial);
}

bool part_fits_attribute(const Part *part) {
    if (part->value.type == VALUE_NIL) return true;
    if (part->is_free_form) return !part_is_nested(part);
    if (part->property.type == PROPERTY_TABLE) return false;
    Buffer text = {0};
    Buffer why = {0};
    Value again = NIL_VALUE;
    property_format(&part->property, part->value, &text);
    bool fits = property_parse(&part->property, buffer_text(&text), &again, &why) &&
                value_equal(again, part->value);
    value_release(again);
    buffer_free(&text);
    buffer_free(&why);
    return fits;
}

/* ---- Changing a part ---- */

typedef struct {
    const PartChange *change;
    Buffer *why;
} Changing;

static bool lacks(const Changing *changing, const char *what) {
    buffer_printf(changing->why, "has no %s at '%s'", what, changing->change->path);
    return false;
}

/* The rest of the path, or NULL unless its first step leads to this item. */
static const char *past_step(const char *path, Value whole, size_t index) {
    if (whole.type == VALUE_LIST) {
        char *end;
        bool is_it = *path == '[' && strtoull(path + 1, &end, 10) == index + 1 && *end == ']';
        return is_it ? end + 1 : NULL;
    }
    const char *key = value_text(value_key(whole, index));
    if (*path != '.' || !key || strncmp(path + 1, key, strlen(key)) != 0) return NULL;
    const char *rest = path + 1 + strlen(key);
    return !*rest || *rest == '.' || *rest == '[' ? rest : NULL;
}

static void copy_item(Value copy, Value whole, size_t index, Value item) {
    if (whole.type == VALUE_LIST)
        value_append(copy, value_retain(item));
    else
        value_put(copy, value_retain(value_key(whole, index)), value_retain(item));
}

/* With the item at `index` replaced or, by nil, left out. */
static Value copy_with(Value whole, size_t index, Value item) {
    Value copy = whole.type == VALUE_LIST ? value_list() : value_table();
    for (size_t i = 0; i < value_count(whole); i++)
        if (i != index || item.type != VALUE_NIL)
            copy_item(copy, whole, i, i == index ? item : value_item(whole, i));
    return copy;
}

static bool insert(const Changing *changing, Value list, Value item, Value *changed) {
    size_t count = value_count(list);
    size_t place = changing->change->place ? changing->change->place - 1 : count;
    if (list.type != VALUE_LIST) return lacks(changing, "list");
    if (place > count) {
        buffer_printf(changing->why, "has no place %zu; the last is %zu", place + 1, count + 1);
        return false;
    }
    *changed = value_list();
    for (size_t i = 0; i <= count; i++)
        value_append(*changed, value_retain(i == place ? item : value_item(list, i - (i > place))));
    return true;
}

static bool take_out(const Changing *changing, Value whole, size_t index, Value *changed) {
    Value rest = copy_with(whole, index, NIL_VALUE);
    if (changing->change->action == PART_DELETE) {
        *changed = rest;
        return true;
    }
    bool moved = insert(changing, rest, value_item(whole, index), changed);
    value_release(rest);
    return moved;
}

/* A record's field may be spelt otherwise, which `property_accept` sees to. */
static bool add_key(const Changing *changing, Value whole, const char *path, Value *changed) {
    /* Lua's empty table may arrive as a list. */
    bool is_table = whole.type == VALUE_TABLE || (whole.type == VALUE_LIST && !value_count(whole));
    bool is_key = *path == '.' && path[1] && !strpbrk(path + 1, ".[");
    if (changing->change->action != PART_SET || !is_table || !is_key)
        return lacks(changing, "part");
    *changed = value_count(whole) ? copy_with(whole, SIZE_MAX, NIL_VALUE) : value_table();
    if (changing->change->value.type != VALUE_NIL)
        value_put(*changed, value_string(path + 1), value_retain(changing->change->value));
    return true;
}

static bool rebuild(const Changing *changing, Value whole, const char *path, Value *changed) {
    const PartChange *change = changing->change;
    bool takes_out = change->action == PART_DELETE || change->action == PART_MOVE;
    if (!*path && takes_out) return lacks(changing, "item");
    if (!*path && change->action == PART_INSERT)
        return insert(changing, whole, change->value, changed);
    if (!*path) {
        *changed = value_retain(change->value);
        return true;
    }
    for (size_t i = 0; i < value_count(whole); i++) {
        const char *rest = past_step(path, whole, i);
        if (!rest) continue;
        if (!*rest && takes_out) return take_out(changing, whole, i, changed);
        Value item = NIL_VALUE;
        if (!rebuild(changing, value_item(whole, i), rest, &item)) return false;
        *changed = copy_with(whole, i, item);
        value_release(item);
        return true;
    }
    return add_key(changing, whole, path, changed);
}

bool parts_change(const Property *property, Value whole, const PartChange *change, Value *changed,
                  Buffer *why) {
    Value rebuilt = NIL_VALUE;
    bool fine = rebuild(&(Changing){change, why}, whole, change->path, &rebuilt) &&
                property_accept(property, rebuilt, changed, why);
    value_release(rebuilt);
    return fine;
}

/* ---- Comparing ---- */

static bool is_empty(Value value) {
    const char *text = value_text(value);
    bool is_container = value.type == VALUE_LIST || value.type == VALUE_TABLE;
    return value.type == VALUE_NIL || (is_container && !value_count(value)) || (text && !*text);
}

static bool fields_read_alike(Value a, Value b) {
    for (size_t i = 0; i < value_count(a); i++) {
        const char *key = value_text(value_key(a, i));
        if (!key || !values_read_alike(value_item(a, i), value_field(b, key))) return false;
    }
    for (size_t i = 0; i < value_count(b); i++) {
        const char *key = value_text(value_key(b, i));
        if (!key || (value_field(a, key).type == VALUE_NIL && !is_empty(value_item(b, i))))
            return false;
    }
    return true;
}

static Value guessed(Value value) {
    return value.type == VALUE_STRING ? property_guess(value_text(value)) : value_retain(value);
}

bool values_read_alike(Value a, Value b) {
    if (is_empty(a) && is_empty(b)) return true;
    if (a.type == VALUE_TABLE && b.type == VALUE_TABLE) return fields_read_alike(a, b);
    if (a.type == VALUE_LIST && b.type == VALUE_LIST) {
        bool alike = value_count(a) == value_count(b);
        for (size_t i = 0; alike && i < value_count(a); i++)
            alike = values_read_alike(value_item(a, i), value_item(b, i));
        return alike;
    }
    if (b.type == VALUE_LIST) return values_read_alike(b, a);
    if (a.type == VALUE_LIST) return value_count(a) == 1 && values_read_alike(value_item(a, 0), b);
    Value left = guessed(a);
    Value right = guessed(b);
    bool alike = value_equal(left, right);
    value_release(left);
    value_release(right);
    return alike;
}
