#include "editor/documents/value_writer.h"

#include "content/xml_values.h"
#include "editor/documents/value_markup.h"

#include <string.h>

typedef ARRAY(const XmlNode *) Nodes;

/* An element that is being changed. Its new children are added last, all at once. */
typedef struct {
    XmlText *text;
    const XmlNode *node;
    Buffer added;
} Element;

static void write_item(XmlText *text, const XmlNode *node, const Part *item, Value old);

static void finish(Element *element) {
    if (element->added.size)
        xml_text_add_lines(element->text, element->node, element->node->last_child,
                           element->added.bytes);
    buffer_free(&element->added);
}

const XmlNode *next_setter(const XmlNode *child, const Property *property) {
    while (child && !properties_find_element(property, 1, child->name))
        child = child->next;
    return child;
}

static void remove_setters(XmlText *text, const XmlNode *from, const Property *property) {
    for (; (from = next_setter(from, property)); from = from->next)
        xml_text_remove(text, from);
}

static void set_text(XmlText *text, const XmlNode *node, const Part *part, bool as_attribute) {
    Buffer written = {0};
    property_format(&part->property, part->value, &written);
    if (as_attribute)
        xml_text_set_attribute(text, node, part->property.name, buffer_text(&written));
    else
        xml_text_set_content(text, node, buffer_text(&written));
    buffer_free(&written);
}

/* ---- Lists ---- */

static void gather_items(const XmlNode *node, const Part *list, Nodes *items) {
    const Property *property = &list->property;
    for (node = node->children; (node = next_setter(node, property)); node = node->next) {
        if (list->is_free_form || !xml_wraps_items(property, node)) {
            array_push(items, node);
            continue;
        }
        for (const XmlNode *child = node->children; child; child = child->next)
            array_push(items, child);
    }
}

/* `to` if there is none. */
static size_t index_of(Value list, size_t from, size_t to, Value item) {
    while (from < to && !value_equal(value_item(list, from), item))
        from++;
    return from;
}

/* `items` has an element for each of the old items. Those at either end that are the same stay. */
static void rewrite_items(XmlText *text, const Nodes *items, const Part *list, Value old) {
    size_t start = 0;
    size_t old_end = items->count;
    size_t end = value_count(list->value);
    while (start < old_end && start < end &&
           value_equal(value_item(old, start), value_item(list->value, start)))
        start++;
    /* New elements need an old one to follow. */
    while (start < old_end && start < end && (old_end > 1 || end == old_end) &&
           value_equal(value_item(old, old_end - 1), value_item(list->value, end - 1))) {
        old_end--;
        end--;
    }
    Buffer added = {0};
    for (size_t i = start; i < end; i++) {
        Part item = part_at(list, i);
        item.property.element = items->items[0]->name; /* as this file spells it */
        size_t moved_from = index_of(old, start, old_end, item.value);
        if (i >= old_end)
            markup_append_lines(&added, &item, 0);
        else if (moved_from < old_end)
            xml_text_copy_over(text, items->items[moved_from], items->items[i]);
        else
            write_item(text, items->items[i], &item, value_item(old, i));
    }
    for (size_t i = end; i < old_end; i++)
        xml_text_remove(text, items->items[i]);
    if (added.size) xml_text_add_lines(text, NULL, items->items[old_end - 1], added.bytes);
    buffer_free(&added);
}

static bool write_in_items(const Element *element, const Part *list, Value old) {
    Nodes items = {0};
    gather_items(element->node, list, &items);
    bool can_write = old.type == VALUE_LIST && items.count && items.count == value_count(old) &&
                     value_count(list->value);
    if (can_write) rewrite_items(element->text, &items, list, old);
    array_free(&items);
    return can_write;
}

/* ---- Records and tables ---- */

static bool is_plain(const XmlNode *node) {
    return !node->children && !node->attributes;
}

static void write_field(Element *element, const Part *part, Value old) {
    const Property *property = &part->property;
    const XmlNode *node = element->node;
    const XmlNode *child = next_setter(node->children, property);
    bool has_attribute = xml_attribute(node, property->name);
    bool is_list = property->type == PROPERTY_LIST;
    if (is_list && write_in_items(element, part, old)) return;
    bool is_only_child = child && !has_attribute && !next_setter(child->next, property);
    if (is_only_child && !is_list && (is_plain(child) || property->type == PROPERTY_TABLE)) {
        write_item(element->text, child, part, old);
        return;
    }
    bool is_own_text = part->is_free_form && strcmp(property->name, "text") == 0 && !child &&
                       !has_attribute && !text_is_blank(node->text);
    remove_setters(element->text, child, property);
    if (part_fits_attribute(part)) {
        set_text(element->text, node, part, !is_own_text);
        return;
    }
    xml_text_remove_attribute(element->text, node, property->name);
    markup_append_lines(&element->added, part, 0);
}

static void erase_field(const Element *element, const Property *property) {
    xml_text_remove_attribute(element->text, element->node, property->name);
    remove_setters(element->text, element->node->children, property);
}

static void write_fields(XmlText *text, const XmlNode *node, const Part *table, Value old) {
    Element element = {text, node};
    Part old_table = part_holding(table, old);
    for (size_t i = 0; i < value_count(old); i++) {
        Part field = part_at(&old_table, i);
        bool is_gone = value_field(table->value, field.property.name).type == VALUE_NIL;
        if (is_gone && field.value.type != VALUE_NIL) erase_field(&element, &field.property);
    }
    for (size_t i = 0; i < value_count(table->value); i++) {
        Part field = part_at(table, i);
        Value old_field = value_field(old, field.property.name);
        if (field.value.type == VALUE_NIL || value_equal(field.value, old_field)) continue;
        if (part_is_nested(&field) && part_goes_unsaid(&field))
            erase_field(&element, &field.property);
        else
            write_field(&element, &field, old_field);
    }
    finish(&element);
}

static void replace_element(XmlText *text, const XmlNode *node, const Part *item) {
    Buffer markup = {0};
    markup_append_lines(&markup, item, 0);
    xml_text_replace_element(text, node, buffer_text(&markup) + (markup.size > 0));
    buffer_free(&markup);
}

/* Whether they differ only in attributes, inside child elements, or in their one run of text. */
static bool have_one_outline(Value element, Value old) {
    Value children = value_field(element, "children");
    Value old_children = value_field(old, "children");
    bool alike = value_equal(value_field(element, "name"), value_field(old, "name")) &&
                 value_count(children) == value_count(old_children);
    for (size_t i = 0; alike && i < value_count(children); i++) {
        Value child = value_item(children, i);
        Value old_child = value_item(old_children, i);
        alike = child.type == old_child.type &&
                (child.type == VALUE_TABLE || value_count(children) == 1 ||
                 value_equal(child, old_child));
    }
    return alike;
}

static void write_as_written(XmlText *text, const XmlNode *node, const Part *element, Value old) {
    if (value_equal(element->value, old)) return;
    if (!have_one_outline(element->value, old)) {
        replace_element(text, node, element);
        return;
    }
    Part attributes = {{"", PROPERTY_TABLE}, value_field(element->value, "attributes"), true};
    write_fields(text, node, &attributes, value_field(old, "attributes"));
    Value children = value_field(element->value, "children");
    const XmlNode *inner = node->children;
    for (size_t i = 0; i < value_count(children); i++) {
        Part child = {element->property, value_item(children, i)};
        Value old_child = value_item(value_field(old, "children"), i);
        if (child.value.type == VALUE_TABLE) {
            write_as_written(text, inner, &child, old_child);
            inner = inner->next;
        } else if (!value_equal(child.value, old_child)) {
            set_text(text, node, &child, false);
        }
    }
}

static void write_item(XmlText *text, const XmlNode *node, const Part *item, Value old) {
    bool is_table = item->property.type == PROPERTY_TABLE &&
                    (!item->property.kinds || xml_is(node, part_element_name(item)));
    if (is_table && item->property.as_written)
        write_as_written(text, node, item, old);
    else if (is_table && old.type == VALUE_TABLE)
        write_fields(text, node, item, old);
    else if (!part_is_nested(item) && is_plain(node))
        set_text(text, node, item, false);
    else
        replace_element(text, node, item);
}

void write_part(XmlText *text, const XmlNode *node, const Part *part, Value old) {
    Element element = {text, node};
    write_field(&element, part, old);
    finish(&element);
}

/* ---- Lists in patches ---- */

/* An empty attribute empties the list, and the children then add to it. */
void write_whole_list(XmlText *text, const XmlNode *node, const Part *list) {
    Element element = {text, node};
    bool fits = part_fits_attribute(list);
    remove_setters(text, node->children, &list->property);
    set_text(text, node, fits ? list : &(Part){list->property, NIL_VALUE}, true);
    if (!fits) markup_append_lines(&element.added, list, 0);
    finish(&element);
}

/* The list's length if it has no namesake. */
static size_t index_of_namesake(const Property *property, Value list, Value item) {
    Value key = list_item_key(property, item);
    for (size_t i = 0; key.type != VALUE_NIL && i < value_count(list); i++)
        if (value_equal(list_item_key(property, value_item(list, i)), key)) return i;
    return value_count(list);
}

static bool contains(Value list, Value item) {
    return index_of(list, 0, value_count(list), item) < value_count(list);
}

static void append_removal(Buffer *markup, const Part *list, const Part *item) {
    Value key = list_item_key(&list->property, item->value);
    buffer_printf(markup, "\n<%s", part_element_name(item));
    for (size_t i = 0; i < value_count(item->value); i++) {
        Part field = part_at(item, i);
        bool tells =
            key.type == VALUE_NIL ? !part_goes_unsaid(&field) : value_equal(field.value, key);
        if (tells && part_fits_attribute(&field)) markup_append_field(markup, &field);
    }
    buffer_append_text(markup, " remove=\"true\"/>");
}

static void write_removals(Element *element, const Nodes *items, const Part *list, Value own,
                           Value before) {
    Part old_list = part_holding(list, before);
    for (size_t i = 0; i < value_count(before); i++) {
        Part item = part_at(&old_list, i);
        if (contains(list->value, item.value) ||
            index_of_namesake(&list->property, list->value, item.value) < value_count(list->value))
            continue;
        size_t index = index_of(own, 0, items->count, item.value);
        if (index < items->count)
            xml_text_remove(element->text, items->items[index]);
        else
            append_removal(&element->added, list, &item);
    }
}

void write_list_edits(XmlText *text, const XmlNode *node, const Part *list, Value own,
                      Value before) {
    Element element = {text, node};
    Nodes items = {0};
    gather_items(node, list, &items);
    if (items.count != value_count(own)) items.count = 0;
    write_removals(&element, &items, list, own, before);
    for (size_t i = 0; i < value_count(list->value); i++) {
        Part item = part_at(list, i);
        if (contains(before, item.value)) continue;
        size_t index = index_of_namesake(&list->property, own, item.value);
        bool is_own = index < items.count && !xml_attribute(items.items[index], "remove") &&
                      !contains(list->value, value_item(own, index));
        if (is_own)
            write_item(text, items.items[index], &item, value_item(own, index));
        else
            markup_append_lines(&element.added, &item, 0);
    }
    finish(&element);
    array_free(&items);
}
