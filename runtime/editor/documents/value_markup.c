#include "editor/documents/value_markup.h"

#include "xml/xml.h"

const char *part_element_name(const Part *part) {
    const char *kind = part->property.kinds ? value_text(value_field(part->value, "kind")) : NULL;
    if (kind) return kind;
    return part->property.element ? part->property.element : part->property.name;
}

void markup_append_field(Buffer *markup, const Part *part) {
    Buffer text = {0};
    property_format(&part->property, part->value, &text);
    xml_append_attribute(markup, part->property.name, buffer_text(&text));
    buffer_free(&text);
}

static void append_text(Buffer *markup, const Part *part) {
    Buffer text = {0};
    property_format(&part->property, part->value, &text);
    xml_append_escaped(markup, buffer_text(&text));
    buffer_free(&text);
}

/* On one line, since the space between its children would become text. */
static void append_as_written(Buffer *markup, Value element, const char *usual_name) {
    const char *name = value_text(value_field(element, "name"));
    Part attributes = {{name, PROPERTY_TABLE}, value_field(element, "attributes"), true};
    Value children = value_field(element, "children");
    buffer_printf(markup, "<%s", name ? name : usual_name);
    for (size_t i = 0; i < value_count(attributes.value); i++) {
        Part attribute = part_at(&attributes, i);
        markup_append_field(markup, &attribute);
    }
    buffer_append_text(markup, value_count(children) ? ">" : "/>");
    for (size_t i = 0; i < value_count(children); i++) {
        Part child = {{usual_name, PROPERTY_STRING}, value_item(children, i)};
        if (child.value.type == VALUE_TABLE)
            append_as_written(markup, child.value, usual_name);
        else
            append_text(markup, &child);
    }
    if (value_count(children)) buffer_printf(markup, "</%s>", name ? name : usual_name);
}

static void append_table(Buffer *markup, const Part *table, int depth) {
    Buffer children = {0};
    buffer_printf(markup, "<%s", part_element_name(table));
    for (size_t i = 0; i < value_count(table->value); i++) {
        Part field = part_at(table, i);
        if (part_goes_unsaid(&field)) continue;
        if (part_fits_attribute(&field))
            markup_append_field(markup, &field);
        else
            markup_append_lines(&children, &field, depth + 1);
    }
    if (children.size)
        buffer_printf(markup, ">%s\n%*s</%s>", children.bytes, 2 * depth, "",
                      part_element_name(table));
    else
        buffer_append_text(markup, "/>");
    buffer_free(&children);
}

void markup_append_lines(Buffer *markup, const Part *part, int depth) {
    if (part->property.type == PROPERTY_LIST) {
        for (size_t i = 0; i < value_count(part->value); i++) {
            Part item = part_at(part, i);
            markup_append_lines(markup, &item, depth);
        }
        return;
    }
    const char *name = part_element_name(part);
    buffer_printf(markup, "\n%*s", 2 * depth, "");
    if (part->property.type != PROPERTY_TABLE) {
        buffer_printf(markup, "<%s>", name);
        append_text(markup, part);
        buffer_printf(markup, "</%s>", name);
    } else if (part->property.as_written) {
        append_as_written(markup, part->value, name);
    } else {
        append_table(markup, part, depth);
    }
}
