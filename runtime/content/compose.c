#include "content/compose.h"

#include "base/text.h"
#include "files/files.h"

enum { MAX_TAGS = 1000 };

static const char POSITION[] = "Position";

Blueprint *compose_start(const Composer *composer, const Blueprint *base, Name type,
                         Source source) {
    Blueprint *draft = blueprint_derive(base, type, source);
    Schema *position = base ? NULL : schemas_find(composer->schemas, POSITION);
    if (position) blueprint_put(draft, spec_of_defaults(position));
    return draft;
}

static bool read_removal(const Composer *composer, const Schema *schema, const XmlNode *node,
                         bool *remove) {
    static const Property REMOVE = {.name = "remove", .type = PROPERTY_BOOLEAN};
    const char *text =
        schema_property(schema, REMOVE.name) ? NULL : xml_attribute(node, REMOVE.name);
    Value value = value_boolean(false);
    Buffer why = {0};
    bool fine = !text || property_parse(&REMOVE, text, &value, &why);
    if (!fine) report_error(composer->reader.diagnostics, node->source, "remove %s", why.bytes);
    buffer_free(&why);
    *remove = value.boolean;
    return fine;
}

static bool remove_component(const Composer *composer, Blueprint *draft, const Schema *schema,
                             Source source) {
    Diagnostics *diagnostics = composer->reader.diagnostics;
    if (names_alike(schema->name, POSITION)) {
        report_error(diagnostics, source, "every actor has a Position; it cannot be removed");
        return false;
    }
    if (!blueprint_component(draft, schema->name))
        report_warning(diagnostics, source, "%s has no %s to remove", draft->type, schema->name);
    blueprint_drop(draft, schema->name);
    return true;
}

static bool is_replacement(const Schema *schema) {
    return schema->source.file && !label_is_standard(schema->source.file);
}

static bool apply_component(const Composer *composer, Blueprint *draft, Schema *schema,
                            const XmlNode *node) {
    bool remove;
    if (!read_removal(composer, schema, node, &remove)) return false;
    if (remove) return remove_component(composer, draft, schema, node->source);
    const ComponentSpec *inherited = blueprint_component(draft, schema->name);
    ComponentSpec *spec = inherited ? spec_copy(inherited) : spec_of_defaults(schema);
    spec->source = node->source;
    ValueReader reader = composer->reader;
    reader.reserved = "remove";
    Diagnostics unheard = {0};
    bool makes_do = is_replacement(schema) && label_is_standard(node->source.file);
    if (makes_do) reader.diagnostics = &unheard;
    bool fine = xml_read_values(&reader, node, spec) || makes_do;
    diagnostics_free(&unheard);
    blueprint_put(draft, spec);
    return fine;
}

static void report_unknown(const Composer *composer, const XmlNode *node) {
    Buffer why = {0};
    schemas_explain_unknown(composer->schemas, node->name, &why);
    report_error(composer->reader.diagnostics, node->source, "%s", buffer_text(&why));
    buffer_free(&why);
}

static bool apply_tags(const Composer *composer, Blueprint *draft, const XmlNode *node) {
    const char *tags = xml_attribute(node, "tags");
    for (Span tag; tags && text_next(&tags, "," WHITESPACE, &tag);) {
        blueprint_add_tag(draft, names_intern_bytes(composer->names, tag.start, tag.length));
        if (draft->tag_count <= MAX_TAGS) continue;
        report_error(composer->reader.diagnostics, node->source, "%s has more than %d tags",
                     draft->type, MAX_TAGS);
        return false;
    }
    return true;
}

bool compose_apply(const Composer *composer, Blueprint *draft, const XmlNode *node) {
    Diagnostics *diagnostics = composer->reader.diagnostics;
    bool fine = text_is_blank(node->text);
    if (!fine) report_error(diagnostics, node->source, "<%s> holds stray text", node->name);
    fine = apply_tags(composer, draft, node) && fine;
    Map seen = {0};
    for (const XmlNode *child = node->children; child; child = child->next) {
        Schema *schema = schemas_find(composer->schemas, child->name);
        bool is_repeat = schema && map_insert(&seen, map_key(schema))->number++ > 0;
        if (!schema) report_unknown(composer, child);
        if (is_repeat)
            report_error(diagnostics, child->source, "%s has a second <%s>; join the two",
                         draft->type, child->name);
        fine = schema && !is_repeat && apply_component(composer, draft, schema, child) && fine;
    }
    map_free(&seen);
    return fine;
}

static bool has_component(const Composer *composer, const Blueprint *draft, const char *name) {
    const Schema *schema = schemas_find(composer->schemas, name);
    return schema && blueprint_component(draft, schema->name);
}

void compose_make_do(const Composer *composer, Blueprint *draft) {
    if (!label_is_standard(draft->source.file)) return;
    bool has_dropped = false;
    for (size_t i = 0; i < draft->component_count;) {
        const Schema *schema = draft->components[i++]->schema;
        const Name *required = schema->requires;
        while (*required && has_component(composer, draft, *required))
            required++;
        if (!*required || !(has_dropped || is_replacement(schema))) continue;
        blueprint_drop(draft, schema->name);
        has_dropped = true;
        i = 0;
    }
}

static void report_lack(const Composer *composer, const Blueprint *draft, const ComponentSpec *spec,
                        Name required) {
    Buffer advice = {0};
    if (schemas_find(composer->schemas, required))
        buffer_printf(&advice, "add <%s/> to %s", required, draft->type);
    else
        schemas_explain_unknown(composer->schemas, required, &advice);
    report_error(composer->reader.diagnostics, spec->source, "%s requires %s: %s",
                 spec->schema->name, required, buffer_text(&advice));
    buffer_free(&advice);
}

bool compose_verify(const Composer *composer, const Blueprint *draft) {
    bool fine = true;
    for (size_t i = 0; i < draft->component_count; i++) {
        const ComponentSpec *spec = draft->components[i];
        const Schema *schema = spec->schema;
        for (const Name *required = schema->requires; *required; required++) {
            if (has_component(composer, draft, *required)) continue;
            report_lack(composer, draft, spec, *required);
            fine = false;
        }
        /* When two exclude each other, one message is enough. */
        if (!fine || !schema->excludes || !has_component(composer, draft, schema->excludes))
            continue;
        report_error(composer->reader.diagnostics, spec->source, "%s cannot have both %s and %s",
                     draft->type, schema->name, schema->excludes);
        fine = false;
    }
    return fine;
}
