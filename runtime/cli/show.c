/* troupe show: a resolved prototype, with the file and line that set each value. */
#include "cli/authoring.h"
#include "content/prototypes.h"

#include <string.h>

enum { SOURCE_COLUMN = 44 };

/* Prints the text, and empties it. */
static void print_line(Buffer *text, Source source, const char *otherwise) {
    if (source.file)
        printf("%-*s  %s:%d\n", SOURCE_COLUMN, buffer_text(text), source.file, source.line);
    else
        printf("%-*s  %s\n", SOURCE_COLUMN, buffer_text(text), otherwise);
    buffer_truncate(text, 0);
}

static bool holds_records(const Property *property, Value value) {
    return property->type == PROPERTY_LIST && property->fields && value_count(value);
}

static void append_field(const Property *field, Value value, Buffer *text) {
    Buffer formatted = {0};
    property_format(field, value, &formatted);
    xml_append_attribute(text, field->name, buffer_text(&formatted));
    buffer_free(&formatted);
}

/* As it could be written, less the fields that keep their defaults. */
static void describe_record(const Property *list, Value record, Buffer *text) {
    const char *element = list->element ? list->element : list->name;
    Buffer children = {0};
    buffer_printf(text, "<%s", element);
    for (size_t i = 0; i < list->field_count; i++) {
        const Property *field = &list->fields[i];
        Value value = value_field(record, field->name);
        if (holds_records(field, value)) {
            for (size_t k = 0; k < value_count(value); k++)
                describe_record(field, value_item(value, k), &children);
        } else if (!value_equal(value, field->initial)) {
            append_field(field, value, text);
        }
    }
    if (children.size)
        buffer_printf(text, ">%s</%s>", children.bytes, element);
    else
        buffer_append_text(text, "/>");
    buffer_free(&children);
}

/* A tree's elements, one a line, with each one's children further in. */
static void show_branches(const Property *tree, Value branches, int indent) {
    for (size_t i = 0; i < value_count(branches); i++) {
        Value branch = value_item(branches, i);
        const char *name = value_text(value_field(branch, "kind"));
        const Property *kind = name ? properties_find(tree->kinds, tree->kind_count, name) : NULL;
        if (!kind) continue;
        Buffer attributes = {0};
        for (const Property *field = kind->fields; field < kind->fields + kind->field_count;
             field++) {
            Value value = value_field(branch, field->name);
            if (value.type != VALUE_NIL && strcmp(field->name, "children") != 0)
                append_field(field, value, &attributes);
        }
        printf("%*s<%s%s>\n", indent, "", kind->name, buffer_text(&attributes));
        buffer_free(&attributes);
        show_branches(tree, value_field(branch, "children"), indent + 2);
    }
}

static void show_property(const Property *property, Value value, Source source) {
    Buffer text = {0};
    bool has_records = holds_records(property, value);
    buffer_printf(&text, "  %s = ", property->name);
    size_t size = text.size;
    bool has_own_lines = has_records || (property->kinds && value_count(value));
    if (!has_own_lines) property_format(property, value, &text);
    if (!has_own_lines && text.size == size) buffer_append_text(&text, "(none)");
    print_line(&text, source, "default");
    if (property->kinds) show_branches(property, value, 4);
    for (size_t i = 0; has_records && i < value_count(value); i++) {
        describe_record(property, value_item(value, i), &text);
        printf("    %s\n", text.bytes);
        buffer_truncate(&text, 0);
    }
    buffer_free(&text);
}

/* Outermost first, which is the order in which a call passes through them. */
static void show_chain(const Content *content, const Schema *schema) {
    Buffer text = {0};
    for (size_t i = schema->extension_count; i-- > 0;) {
        buffer_printf(&text, "  (extend \"%s\")", schema->name);
        print_line(&text, schema->extensions[i], "the console");
    }
    const Schema *parent = schema->extends ? schemas_find(content->schemas, schema->extends) : NULL;
    if (parent) {
        buffer_printf(&text, "  (extends %s)", parent->name);
        print_line(&text, parent->source, "the console");
        show_chain(content, parent);
    }
    buffer_free(&text);
}

static void show_blueprint(const Content *content, const Blueprint *blueprint) {
    Buffer text = {0};
    buffer_append_text(&text, blueprint->type);
    const char *parent = prototypes_parent(content->prototypes, blueprint->type);
    for (int depth = 0; parent && depth < PROTOTYPE_MAX_ANCESTORS; depth++) {
        buffer_printf(&text, " < %s", parent);
        parent = prototypes_parent(content->prototypes, parent);
    }
    print_line(&text, blueprint->source, "");
    for (size_t i = 0; i < blueprint->tag_count; i++)
        printf("%s%s%s", i ? " " : "tags: ", blueprint->tags[i],
               i + 1 == blueprint->tag_count ? "\n" : "");
    for (size_t i = 0; i < blueprint->component_count; i++) {
        const ComponentSpec *spec = blueprint->components[i];
        buffer_printf(&text, "<%s>", spec->schema->name);
        print_line(&text, spec->source, "default");
        show_chain(content, spec->schema);
        for (size_t k = 0; k < spec->schema->property_count; k++)
            if (!spec->schema->properties[k].read_only)
                show_property(&spec->schema->properties[k], spec->values[k], spec->sources[k]);
    }
    buffer_free(&text);
}

int command_show(const Options *options) {
    Session *session = open_to_inspect(options);
    if (!session) return EXIT_REPORTED;
    const Blueprint *blueprint = content_prototype(session->content, options->operands[0]);
    if (blueprint) {
        show_blueprint(session->content, blueprint);
    } else {
        Buffer why = {0};
        content_explain_prototype(session->content, options->operands[0], &why);
        report_error(&session->diagnostics, NO_SOURCE, "%s", buffer_text(&why));
        buffer_free(&why);
    }
    return command_close(session);
}
