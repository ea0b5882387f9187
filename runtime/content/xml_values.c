#include "content/xml_values.h"

#include "base/suggestion.h"
#include "base/text.h"

#include <string.h>

/* One element being read: a component, or a record. */
typedef struct {
    const ValueReader *reader;
    const char *owner;
    const Property *properties;
    size_t count;
    Value *values;    /* those read so far */
    Source *sources;  /* no file for the others */
    ListEdits *edits; /* the reader's, but NULL inside a record */
    bool failed;
} Reading;

static void read_element(Reading *reading, const XmlNode *node, const char *reserved);

static bool is_among(const char *name, const char *names, Suggestion *suggestion) {
    while (names && *names) {
        char candidate[SUGGESTION_MAX_LENGTH];
        size_t length = 0;
        for (; *names && *names != ' '; names++)
            if (length < sizeof candidate - 1) candidate[length++] = *names;
        names += *names == ' ';
        if (!length) continue;
        candidate[length] = '\0';
        if (names_alike(candidate, name)) return true;
        if (suggestion) suggestion_offer(suggestion, candidate);
    }
    return false;
}

bool xml_check_attributes(Diagnostics *diagnostics, const XmlNode *node, const char *names) {
    bool fine = true;
    for (const XmlAttribute *attribute = node->attributes; attribute; attribute = attribute->next) {
        if (is_among(attribute->name, names, NULL)) continue;
        Suggestion suggestion = {.wrong = attribute->name};
        is_among(attribute->name, names, &suggestion);
        report_error(diagnostics, (Source){node->source.file, attribute->line},
                     "<%s> has no attribute '%s'%s", node->name, attribute->name,
                     suggestion_text(&suggestion));
        fine = false;
    }
    return fine;
}

bool xml_read_flag(Diagnostics *diagnostics, const XmlNode *node, const char *name, bool *flag) {
    const char *text = xml_attribute(node, name);
    Value value = value_boolean(false);
    Buffer why = {0};
    bool fine = !text || property_parse(&(Property){name, PROPERTY_BOOLEAN}, text, &value, &why);
    if (!fine) report_error(diagnostics, node->source, "%s %s", name, why.bytes);
    buffer_free(&why);
    *flag = value.boolean;
    return fine;
}

void xml_report_unexpected(Diagnostics *diagnostics, const XmlNode *node, const char *names) {
    Suggestion suggestion = {.wrong = node->name};
    is_among(node->name, names, &suggestion);
    Buffer expected = {0};
    for (Span word; text_next(&names, " ", &word);) {
        if (expected.size) buffer_append_text(&expected, *names ? ", " : " or ");
        buffer_printf(&expected, "<%.*s>", (int)word.length, word.start);
    }
    report_error(diagnostics, node->source, "expected %s, not <%s>%s", buffer_text(&expected),
                 node->name, suggestion_text(&suggestion));
    buffer_free(&expected);
}

const Property *properties_find_element(const Property *properties, size_t count,
                                        const char *name) {
    for (const Property *list = properties; list < properties + count; list++) {
        if (list->element && names_alike(list->element, name)) return list;
        if (properties_find(list->kinds, list->kind_count, name)) return list;
    }
    return properties_find(properties, count, name);
}

static void fail(Reading *reading, Source source, const Property *property, const char *cause) {
    report_error(reading->reader->diagnostics, source, "%s.%s %s", reading->owner, property->name,
                 cause);
    reading->failed = true;
}

static void fail_unknown(Reading *reading, Source source, const char *name) {
    Buffer why = {0};
    properties_explain_unknown(reading->properties, reading->count, reading->owner, name, &why);
    report_error(reading->reader->diagnostics, source, "%s", buffer_text(&why));
    buffer_free(&why);
    reading->failed = true;
}

static void tell_names(Reading *reading, const Property *property, Value value, Source source) {
    const ValueReader *reader = reading->reader;
    PropertyType type = property->type == PROPERTY_LIST ? property->item_type : property->type;
    if (!reader->named) return;
    if (type != PROPERTY_IMAGE && type != PROPERTY_SOUND && type != PROPERTY_PROTOTYPE) return;
    if (value.type == VALUE_STRING &&
        !reader->named(reader->context, type, value_text(value), source))
        reading->failed = true;
    for (size_t i = 0; i < value_count(value); i++)
        tell_names(reading, property, value_item(value, i), source);
}

/* Nil after a report. */
static Value parse(Reading *reading, const Property *property, const char *text, Source source) {
    Value value = NIL_VALUE;
    Buffer why = {0};
    if (property_parse(property, text, &value, &why))
        tell_names(reading, property, value, source);
    else
        fail(reading, source, property, buffer_text(&why));
    buffer_free(&why);
    return value;
}

static Value parse_text_of(Reading *reading, const Property *property, const XmlNode *node) {
    if (node->children || node->attributes) {
        fail(reading, node->source, property, "takes only text between its tags");
        return NIL_VALUE;
    }
    Span trimmed = text_trim(node->text, strlen(node->text));
    Value text = value_string_bytes(trimmed.start, trimmed.length);
    Value value = parse(reading, property, value_text(text), node->source);
    value_release(text);
    return value;
}

/* A repeated key collects a list. `places` holds each key's index in the table, plus one. */
static void put_free_form(Value table, Map *places, Name key, Value item) {
    MapSlot *place = map_insert(places, map_key(key));
    if (!place->number) {
        value_put(table, value_string(key), item);
        place->number = table.items->count;
        return;
    }
    Value *held = &table.items->items[place->number - 1];
    if (held->type != VALUE_LIST) {
        Value list = value_list();
        value_append(list, *held);
        *held = list;
    }
    value_append(*held, item);
}

static Value read_free_form(const XmlNode *node) {
    Value table = value_table();
    Map places = {0};
    for (const XmlAttribute *attribute = node->attributes; attribute; attribute = attribute->next)
        put_free_form(table, &places, attribute->name, property_guess(attribute->value));
    for (const XmlNode *child = node->children; child; child = child->next) {
        bool is_plain = !child->attributes && !child->children && !text_is_blank(child->text);
        put_free_form(table, &places, child->name,
                      is_plain ? property_guess(child->text) : read_free_form(child));
    }
    if (!text_is_blank(node->text) && value_field(table, "text").type == VALUE_NIL)
        value_put(table, value_string("text"), property_guess(node->text));
    map_free(&places);
    return table;
}

static Value read_as_written(const XmlNode *node) {
    Value attributes = value_table();
    for (const XmlAttribute *attribute = node->attributes; attribute; attribute = attribute->next)
        value_put(attributes, value_string(attribute->name), value_string(attribute->value));
    Value children = value_list();
    size_t done = 0;
    for (const XmlNode *child = node->children;; child = child->next) {
        Span text = xml_next_text(node, child, &done);
        if (text.length) value_append(children, value_string_bytes(text.start, text.length));
        if (!child) break;
        value_append(children, read_as_written(child));
    }
    Value element = value_table();
    value_put(element, value_string("attributes"), attributes);
    value_put(element, value_string("children"), children);
    value_put(element, value_string("name"), value_string(node->name));
    return element;
}

static Reading start_reading(const ValueReader *reader, const char *owner,
                             const Property *properties, size_t count) {
    return (Reading){reader,
                     owner,
                     properties,
                     count,
                     memory_zeroed(count, sizeof(Value)),
                     memory_zeroed(count, sizeof(Source))};
}

/* The kinds that this one may hold, with spaces between. */
static void list_child_kinds(const Property *kind, Buffer *names) {
    const Property *children = properties_find(kind->fields, kind->field_count, "children");
    for (size_t i = 0; children && i < value_count(children->initial); i++) {
        const char *name = value_text(value_item(children->initial, i));
        if (name) buffer_printf(names, i ? " %s" : "%s", name);
    }
}

typedef struct {
    const Property *property;
    Map line_by_name;
} TreeReading;

static Value read_branch(Reading *outer, TreeReading *tree, const XmlNode *node);

static void claim_branch_name(Reading *reading, TreeReading *tree, const XmlNode *node) {
    const char *name = xml_attribute(node, "name");
    if (!name) return;
    MapSlot *first = map_insert(&tree->line_by_name, text_key(name, strlen(name)));
    if (!first->number) {
        first->number = node->source.line;
        return;
    }
    report_error(reading->reader->diagnostics, node->source, "the name '%s' is taken, at line %d",
                 name, (int)first->number);
    reading->failed = true;
}

static Value read_branch_children(Reading *reading, TreeReading *tree, const Property *kind,
                                  const XmlNode *node) {
    Diagnostics *diagnostics = reading->reader->diagnostics;
    Buffer allowed = {0};
    list_child_kinds(kind, &allowed);
    Value children = value_list();
    for (const XmlNode *child = node->children; child; child = child->next) {
        if (is_among(child->name, buffer_text(&allowed), NULL)) {
            value_append(children, read_branch(reading, tree, child));
            continue;
        }
        if (allowed.size)
            xml_report_unexpected(diagnostics, child, buffer_text(&allowed));
        else
            report_error(diagnostics, child->source, "<%s> can hold no <%s>", kind->name,
                         child->name);
        reading->failed = true;
    }
    buffer_free(&allowed);
    return children;
}

/* One element of a tree, with all that it holds. */
static Value read_branch(Reading *outer, TreeReading *tree, const XmlNode *node) {
    Value branch = value_table();
    const Property *kind =
        properties_find(tree->property->kinds, tree->property->kind_count, node->name);
    if (!kind) {
        fail(outer, node->source, tree->property, "has no such kind of element");
        return branch;
    }
    Reading reading = start_reading(outer->reader, kind->name, kind->fields, kind->field_count);
    XmlNode childless = *node;
    childless.children = NULL;
    read_element(&reading, &childless, NULL);
    claim_branch_name(&reading, tree, node);
    value_put(branch, value_string("kind"), value_string(kind->name));
    value_put(branch, value_string("children"), read_branch_children(&reading, tree, kind, node));
    for (size_t i = 0; i < reading.count; i++) {
        const Property *field = &kind->fields[i];
        if (!reading.sources[i].file) continue;
        if (value_field(branch, field->name).type != VALUE_NIL) {
            fail(&reading, reading.sources[i], field, "cannot be an attribute");
            value_release(reading.values[i]);
        } else if (reading.values[i].type != VALUE_NIL) {
            value_put(branch, value_string(field->name), reading.values[i]);
        }
    }
    outer->failed = outer->failed || reading.failed;
    free(reading.values);
    free(reading.sources);
    return branch;
}

static Value read_tree(Reading *outer, const Property *property, const XmlNode *node) {
    TreeReading tree = {property};
    Value branch = read_branch(outer, &tree, node);
    map_free(&tree.line_by_name);
    return branch;
}

/* A record that is to be removed gets no defaults, since it must match only in what it says. */
static Value read_table(Reading *outer, const Property *property, const XmlNode *node,
                        bool is_removed) {
    if (property->as_written) return read_as_written(node);
    if (property->kinds) return read_tree(outer, property, node);
    if (!property->fields) return read_free_form(node);
    const char *owner = property->element ? property->element : property->name;
    Reading reading = start_reading(outer->reader, owner, property->fields, property->field_count);
    read_element(&reading, node, NULL);
    outer->failed = outer->failed || reading.failed;
    Value record = value_table();
    for (size_t i = 0; i < reading.count; i++) {
        const Property *field = &reading.properties[i];
        if (is_removed && !reading.sources[i].file) continue;
        value_put(record, value_string(field->name),
                  reading.sources[i].file ? reading.values[i] : value_retain(field->initial));
    }
    free(reading.values);
    free(reading.sources);
    return record;
}

static void append_all(Value list, Value items) {
    for (size_t i = 0; i < value_count(items); i++)
        value_append(list, value_retain(value_item(items, i)));
    value_release(items);
}

bool xml_wraps_items(const Property *property, const XmlNode *node) {
    if (!node->children || node->attributes) return false;
    if (property->type == PROPERTY_PATH || property->item_type != PROPERTY_TABLE) return true;
    if (property->kinds) return xml_is(node, property->name);
    return property->element && !xml_is(node, property->element);
}

static bool is_empty_list(const Property *property, const XmlNode *node) {
    return !node->attributes && !node->children && text_is_blank(node->text) &&
           xml_is(node, property->name);
}

static void read_item(Reading *reading, const Property *property, const XmlNode *node, Value list,
                      bool is_removed) {
    const char *x = xml_attribute(node, "x");
    const char *y = xml_attribute(node, "y");
    Property item = property_of_items(property);
    bool is_list = property->type == PROPERTY_LIST;
    if (!is_list && x && y) {
        Buffer point = {0};
        buffer_printf(&point, "%s,%s", x, y);
        append_all(list, parse(reading, property, buffer_text(&point), node->source));
        buffer_free(&point);
    } else if (is_list && item.type == PROPERTY_TABLE) {
        value_append(list, read_table(reading, &item, node, is_removed));
    } else if (is_list && (property_is_text(item.type) || item.type == PROPERTY_PATH)) {
        value_append(list, parse_text_of(reading, &item, node));
    } else {
        append_all(list, parse_text_of(reading, property, node));
    }
}

static bool takes_edits(const Reading *reading, const Property *property) {
    return reading->edits && property->type == PROPERTY_LIST && !property->read_only;
}

static XmlNode without_attribute(Arena *arena, const XmlNode *node, const char *name) {
    XmlNode copy = *node;
    copy.attributes = NULL;
    for (const XmlAttribute *attribute = node->attributes; attribute; attribute = attribute->next)
        if (!names_alike(attribute->name, name))
            xml_set_attribute(arena, &copy, attribute->name, attribute->value);
    return copy;
}

static void read_item_as_edit(Reading *reading, const Property *list, const XmlNode *node) {
    bool may_remove = !list->kinds && !properties_find(list->fields, list->field_count, "remove");
    bool removes = false;
    if (may_remove && !xml_read_flag(reading->reader->diagnostics, node, "remove", &removes))
        reading->failed = true;
    Arena arena = {0};
    bool has_flag = may_remove && xml_attribute(node, "remove");
    XmlNode plain = has_flag ? without_attribute(&arena, node, "remove") : *node;
    Value items = value_list();
    read_item(reading, list, &plain, items, removes);
    for (size_t i = 0; i < value_count(items); i++)
        array_push(reading->edits,
                   (ListEdit){list, value_retain(value_item(items, i)), node->source, removes});
    value_release(items);
    arena_free(&arena);
}

/* Adds what one element gives a list or a path, or else what it does to a list as edits. */
static void read_items(Reading *reading, const Property *property, const XmlNode *node,
                       Value list) {
    if (is_empty_list(property, node)) return;
    if (xml_wraps_items(property, node)) {
        for (const XmlNode *child = node->children; child; child = child->next)
            read_items(reading, property, child, list);
    } else if (takes_edits(reading, property)) {
        read_item_as_edit(reading, property, node);
    } else {
        read_item(reading, property, node, list, false);
    }
}

static bool has_sign(const char *word) {
    return word && (*word == '+' || *word == '-') && word[1];
}

/* Reads "+bombs -knives" as edits. False if no word has a sign. */
static bool read_signed_words(Reading *reading, const Property *list, const char *text,
                              Source source) {
    if (!takes_edits(reading, list) || !property_is_word(list->item_type)) return false;
    static const Property WORDS = {"words", PROPERTY_LIST, .item_type = PROPERTY_STRING};
    Value words = parse(reading, &WORDS, text, source);
    size_t signed_count = 0;
    for (size_t i = 0; i < value_count(words); i++)
        signed_count += has_sign(value_text(value_item(words, i)));
    bool are_all_signed = signed_count == value_count(words);
    if (signed_count && !are_all_signed)
        fail(reading, source, list, "must have + or - before every word, or else before none");
    Property item = property_of_items(list);
    for (size_t i = 0; are_all_signed && i < signed_count; i++) {
        const char *word = value_text(value_item(words, i));
        array_push(reading->edits,
                   (ListEdit){list, parse(reading, &item, word + 1, source), source, *word == '-'});
    }
    value_release(words);
    return signed_count > 0;
}

/* Whether the property may be set here, for the first time. */
static bool claim(Reading *reading, const Property *property, Source source) {
    Source *first = &reading->sources[property - reading->properties];
    if (property->read_only) {
        fail(reading, source, property, "is read-only");
        return false;
    }
    if (first->file) {
        fail(reading, source, property, "is set twice");
        return false;
    }
    *first = source;
    return true;
}

static void read_child(Reading *reading, const Property *property, const XmlNode *child) {
    Value *value = &reading->values[property - reading->properties];
    bool is_list = property->type == PROPERTY_LIST || property->type == PROPERTY_PATH;
    if (takes_edits(reading, property) && !is_empty_list(property, child)) {
        read_items(reading, property, child, NIL_VALUE);
        return;
    }
    if (value->type != VALUE_LIST && !claim(reading, property, child->source)) return;
    if (is_list) {
        if (value->type != VALUE_LIST) *value = value_list();
        read_items(reading, property, child, *value);
    } else if (property->type == PROPERTY_TABLE) {
        *value = read_table(reading, property, child, false);
    } else {
        *value = parse_text_of(reading, property, child);
    }
}

static void read_element(Reading *reading, const XmlNode *node, const char *reserved) {
    for (const XmlAttribute *attribute = node->attributes; attribute; attribute = attribute->next) {
        Source source = {node->source.file, attribute->line};
        const Property *property =
            properties_find(reading->properties, reading->count, attribute->name);
        if (!property && !is_among(attribute->name, reserved, NULL))
            fail_unknown(reading, source, attribute->name);
        if (!property || read_signed_words(reading, property, attribute->value, source)) continue;
        if (claim(reading, property, source))
            reading->values[property - reading->properties] =
                parse(reading, property, attribute->value, source);
    }
    for (const XmlNode *child = node->children; child; child = child->next) {
        const Property *property =
            properties_find_element(reading->properties, reading->count, child->name);
        if (property)
            read_child(reading, property, child);
        else if (!is_among(child->name, reserved, NULL))
            fail_unknown(reading, child->source, child->name);
    }
    if (text_is_blank(node->text)) return;
    report_error(reading->reader->diagnostics, node->source,
                 "<%s> holds stray text; write a property as name=\"value\" or <Name>value</Name>",
                 node->name);
    reading->failed = true;
}

bool xml_read_values(const ValueReader *reader, const XmlNode *node, ComponentSpec *spec) {
    const Schema *schema = spec->schema;
    Reading reading =
        start_reading(reader, schema->name, schema->properties, schema->property_count);
    reading.edits = reader->edits;
    read_element(&reading, node, reader->reserved);
    for (size_t i = 0; i < reading.count; i++) {
        bool is_refused = reading.failed && reading.values[i].type == VALUE_NIL;
        if (reading.sources[i].file && !is_refused)
            spec_set(spec, &schema->properties[i], reading.values[i], reading.sources[i]);
    }
    free(reading.values);
    free(reading.sources);
    return !reading.failed;
}
