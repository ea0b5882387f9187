#include "content/compose.h"

#include "base/text.h"
#include "files/files.h"

#include <string.h>

enum { MAX_TAGS = 1000 };

static const char POSITION[] = "Position";

Blueprint *compose_start(const Composer *composer, const Blueprint *base, Name type,
                         Source source) {
    Blueprint *draft = blueprint_derive(base, type, source);
    Schema *position = base ? NULL : schemas_find(composer->schemas, POSITION);
    if (position) blueprint_put(draft, spec_of_defaults(position));
    return draft;
}

/* A component's own property of that name comes first. */
static bool has_keyword(const Schema *schema, const XmlNode *node, const char *name) {
    return xml_attribute(node, name) && !schema_property(schema, name);
}

static bool read_flag(const Composer *composer, const Schema *schema, const XmlNode *node,
                      const char *name, bool *flag) {
    *flag = false;
    return !has_keyword(schema, node, name) ||
           xml_read_flag(composer->reader.diagnostics, node, name, flag);
}

static bool remove_component(const Composer *composer, Blueprint *draft, const Schema *schema,
                             Source source) {
    Diagnostics *diagnostics = composer->reader.diagnostics;
    if (names_alike(schema->name, POSITION)) {
        report_error(diagnostics, source, "every actor has a Position; it cannot be removed");
        return false;
    }
    PatchedPlace place = {schema->name};
    bool is_repeat =
        composer->overwrites && overwrites_note(composer->overwrites, place, NIL_VALUE, source);
    if (!is_repeat && !blueprint_component(draft, schema->name))
        report_warning(diagnostics, source, "%s has no %s to remove", draft->type, schema->name);
    blueprint_drop(draft, schema->name);
    return true;
}

/* Whether it is not the one that a standard file was written for: a game or a mod has taken its
 * name, or its script's path. */
static bool is_replacement(const Schema *schema, Name standard_file) {
    Name file = schema->source.file;
    if (!file || !label_is_standard(standard_file)) return false;
    return !label_is_standard(file) ||
           text_starts_with(file, "std:") != text_starts_with(standard_file, "std:");
}

static void note_writes(Overwrites *overwrites, const ComponentSpec *spec,
                        const ComponentSpec *inherited, ListEdits *edits) {
    const Schema *schema = spec->schema;
    for (size_t i = 0; i < schema->property_count; i++) {
        Source source = spec->sources[i];
        Source earlier = inherited ? inherited->sources[i] : NO_SOURCE;
        if (source.file == earlier.file && source.line == earlier.line) continue;
        PatchedPlace place = {schema->name, schema->properties[i].name};
        overwrites_note(overwrites, place, spec->values[i], source);
    }
    array_each (edit, edits) {
        PatchedPlace place = {schema->name, edit->list->name,
                              list_item_key(edit->list, edit->item)};
        if (place.key.type == VALUE_NIL)
            overwrites_note_addition(overwrites, place, edit->source);
        else
            edit->is_repeat = overwrites_note(overwrites, place,
                                              edit->removes ? NIL_VALUE : edit->item, edit->source);
    }
}

static void empty_record_lists(ComponentSpec *spec, Source source) {
    for (size_t i = 0; i < spec->schema->property_count; i++) {
        const Property *property = &spec->schema->properties[i];
        if (property->element) spec_set(spec, property, value_list(), source);
    }
}

static bool read_values(const Composer *composer, ComponentSpec *spec, const XmlNode *node,
                        const ComponentSpec *inherited) {
    bool replaces;
    if (!read_flag(composer, spec->schema, node, "replace", &replaces)) return false;
    bool says_nothing_else = replaces && !node->children && !node->attributes->next;
    if (says_nothing_else) empty_record_lists(spec, node->source);
    ListEdits edits = {0};
    ValueReader reader = composer->reader;
    reader.reserved = "remove replace before";
    if (composer->overwrites && !replaces) reader.edits = &edits;
    Diagnostics unheard = {0};
    bool makes_do = is_replacement(spec->schema, node->source.file);
    if (makes_do) reader.diagnostics = &unheard;
    bool fine = xml_read_values(&reader, node, spec);
    if (fine && composer->overwrites) note_writes(composer->overwrites, spec, inherited, &edits);
    if (fine) list_edits_apply(&edits, spec, reader.diagnostics);
    list_edits_free(&edits);
    diagnostics_free(&unheard);
    return fine || makes_do;
}

static bool apply_component(const Composer *composer, Blueprint *draft, Schema *schema,
                            const XmlNode *node) {
    bool remove;
    if (!read_flag(composer, schema, node, "remove", &remove)) return false;
    if (remove) return remove_component(composer, draft, schema, node->source);
    const ComponentSpec *inherited = blueprint_component(draft, schema->name);
    ComponentSpec *spec = inherited ? spec_copy(inherited) : spec_of_defaults(schema);
    spec->source = node->source;
    bool fine = read_values(composer, spec, node, inherited);
    blueprint_put(draft, spec);
    return fine;
}

static void report_unknown(const Composer *composer, const char *name, Source source) {
    Buffer why = {0};
    schemas_explain_unknown(composer->schemas, name, &why);
    report_error(composer->reader.diagnostics, source, "%s", buffer_text(&why));
    buffer_free(&why);
}

/* Follows before="Health". If the actor has no Health, there is nothing to come before. */
static bool place_component(const Composer *composer, Blueprint *draft, const XmlNode *node) {
    const Schema *schema = schemas_find(composer->schemas, node->name);
    if (!schema || !has_keyword(schema, node, "before")) return true;
    const char *names = xml_attribute(node, "before");
    for (Span word; text_next(&names, "," WHITESPACE, &word);) {
        Name name = names_intern_bytes(composer->names, word.start, word.length);
        const Schema *later = schemas_find(composer->schemas, name);
        if (!later) {
            report_unknown(composer, name, node->source);
            return false;
        }
        if (blueprint_component(draft, schema->name) && blueprint_component(draft, later->name))
            blueprint_move_before(draft, schema->name, later->name);
    }
    return true;
}

static bool apply_tags(const Composer *composer, Blueprint *draft, const XmlNode *node) {
    const char *tags = xml_attribute(node, "tags");
    for (Span tag; tags && text_next(&tags, "," WHITESPACE, &tag);) {
        size_t sign = composer->overwrites && tag.length > 1 && strchr("+-", *tag.start);
        Name name = names_intern_bytes(composer->names, tag.start + sign, tag.length - sign);
        if (sign && *tag.start == '-')
            blueprint_drop_tag(draft, name);
        else
            blueprint_add_tag(draft, name);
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
        if (!schema) report_unknown(composer, child->name, child->source);
        if (is_repeat)
            report_error(diagnostics, child->source, "%s has a second <%s>; join the two",
                         draft->type, child->name);
        fine = schema && !is_repeat && apply_component(composer, draft, schema, child) && fine;
    }
    map_free(&seen);
    for (const XmlNode *child = node->children; child; child = child->next)
        fine = place_component(composer, draft, child) && fine;
    blueprint_order(draft, composer->schemas);
    return fine;
}

bool compose_patch(const Composer *composer, Blueprint *draft, const XmlNode *node,
                   Overwrites *overwrites) {
    Composer patcher = *composer;
    patcher.overwrites = overwrites;
    return compose_apply(&patcher, draft, node);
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
        if (!*required || !(has_dropped || is_replacement(schema, draft->source.file))) continue;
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
