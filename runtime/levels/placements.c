/* Where levels meet prototypes: each placement's blueprint. */
#include "base/suggestion.h"
#include "content/prototypes.h"
#include "levels/level.h"

static void report_unusable(Content *content, Source source, const char *type) {
    /* A broken prototype's own errors say what to mend, so once for each level is enough. */
    if (prototypes_defines(content->prototypes, type)) source.line = 0;
    Buffer why = {0};
    content_explain_prototype(content, type, &why);
    report_error(content->diagnostics, source, "%s", buffer_text(&why));
    buffer_free(&why);
}

/* Retained; NULL after a report. */
static Blueprint *base_of(Content *content, const Placement *placement) {
    const PlacementDetails *details = placement->details;
    const char *type = placement->type;
    if (details && details->one_off)
        type = details->overrides ? xml_attribute(details->overrides, "parent") : NULL;
    Blueprint *prototype = type ? content_prototype(content, type) : NULL;
    if (prototype) return blueprint_retain(prototype);
    if (!type || (placement->lenient && !prototypes_defines(content->prototypes, type)))
        return content_plain_blueprint(content, placement->type);
    report_unusable(content, placement->source, type);
    return NULL;
}

/* The blueprint's spec of that component, if no file gives it a size. */
static const ComponentSpec *unsized(const Content *content, const Blueprint *blueprint,
                                    const char *component) {
    static const char *const SIZES[] = {"width", "height", "radius"};
    const Schema *schema = schemas_find(content->schemas, component);
    const ComponentSpec *spec = schema ? blueprint_component(blueprint, schema->name) : NULL;
    for (size_t i = 0; spec && i < COUNT_OF(SIZES); i++) {
        const Property *size = schema_property(spec->schema, SIZES[i]);
        if (size && spec->sources[size - spec->schema->properties].file) return NULL;
    }
    return spec;
}

static void set_size(ComponentSpec *spec, const char *name, double size, Source source) {
    const Property *property = schema_property(spec->schema, name);
    Buffer why = {0};
    Value value;
    if (property && size > 0 && property_accept(property, value_number(size), &value, &why))
        spec_set(spec, property, value, source);
    buffer_free(&why);
}

static Blueprint *with_size(const Content *content, Blueprint *blueprint,
                            const Placement *placement, const char *component) {
    bool has_size = placement->width > 0 || placement->height > 0;
    const ComponentSpec *spec = has_size ? unsized(content, blueprint, component) : NULL;
    if (!spec) return blueprint;
    ComponentSpec *sized = spec_copy(spec);
    set_size(sized, "width", placement->width, placement->source);
    set_size(sized, "height", placement->height, placement->source);
    Blueprint *derived = blueprint_derive(blueprint, blueprint->type, blueprint->source);
    blueprint_put(derived, sized);
    blueprint_release(blueprint);
    return derived;
}

/* A copy with only the children that are components. It shares what they hold. */
static const XmlNode *components_in(const Content *content, const XmlNode *node, Arena *arena) {
    XmlNode *copy = arena_copy(arena, node, sizeof *node);
    XmlNode **link = &copy->children;
    for (const XmlNode *child = node->children; child; child = child->next) {
        if (!schemas_find(content->schemas, child->name)) continue;
        *link = arena_copy(arena, child, sizeof *child);
        link = &(*link)->next;
    }
    *link = NULL;
    return copy;
}

static Blueprint *with_overrides(Content *content, Blueprint *base, const Placement *placement) {
    const PlacementDetails *details = placement->details;
    const XmlNode *node = details ? details->overrides : NULL;
    if (!node || !(details->one_off || node->children || xml_attribute(node, "tags"))) return base;
    Composer composer = prototypes_composer(content->prototypes);
    Name type = details->one_off && placement->type ? placement->type : base->type;
    Blueprint *draft = blueprint_derive(base, type, details->one_off ? node->source : base->source);
    blueprint_release(base);
    Arena arena = {0};
    if (details->may_name_others) node = components_in(content, node, &arena);
    bool is_whole = compose_apply(&composer, draft, node) && compose_verify(&composer, draft);
    arena_free(&arena);
    if (is_whole) return draft;
    blueprint_release(draft);
    return NULL;
}

/* A change with an error is left out, so that a mod's mistake does not cost the level an actor. */
static Blueprint *with_changes(Content *content, Blueprint *blueprint, const Placement *placement) {
    const PlacementDetails *details = placement->details;
    if (!blueprint || !details || !details->change_count) return blueprint;
    Composer composer = prototypes_composer(content->prototypes);
    Overwrites overwrites = {content->files, content->diagnostics};
    for (size_t i = 0; i < details->change_count; i++) {
        Blueprint *changed = blueprint_derive(blueprint, blueprint->type, blueprint->source);
        bool fine = compose_patch(&composer, changed, details->changes[i], &overwrites) &&
                    compose_verify(&composer, changed);
        blueprint_release(fine ? blueprint : changed);
        if (fine) blueprint = changed;
    }
    overwrites_free(&overwrites);
    return blueprint;
}

static Blueprint *unsized_blueprint(Content *content, const Placement *placement) {
    Blueprint *blueprint = base_of(content, placement);
    if (blueprint) blueprint = with_overrides(content, blueprint, placement);
    return with_changes(content, blueprint, placement);
}

Blueprint *content_placed_blueprint(Content *content, const Placement *placement) {
    Blueprint *blueprint = unsized_blueprint(content, placement);
    if (!blueprint) return NULL;
    blueprint = with_size(content, blueprint, placement, "Trigger");
    return with_size(content, blueprint, placement, "Mover");
}

static void warn_of_unknown_class(Content *content, const Placement *placement, Map *warned) {
    if (!placement->lenient || !placement->type || !*placement->type) return;
    if (map_insert(warned, map_key(placement->type))->number++ > 0) return;
    if (prototypes_defines(content->prototypes, placement->type)) return;
    Buffer why = {0};
    content_explain_prototype(content, placement->type, &why);
    report_warning(content->diagnostics, placement->source,
                   "%s; objects of this class become plain actors", buffer_text(&why));
    buffer_free(&why);
}

/* Only one that is nearly a component's name is taken for a slip. */
static void warn_of_near_misses(Content *content, const Placement *placement, Map *warned) {
    const PlacementDetails *details = placement->details;
    if (!details || !details->may_name_others || !details->overrides) return;
    for (const XmlNode *child = details->overrides->children; child; child = child->next) {
        if (schemas_find(content->schemas, child->name)) continue;
        if (map_insert(warned, map_key(child->name))->number++ > 0) continue;
        Suggestion suggestion = {child->name};
        for (size_t i = 0; i < schemas_count(content->schemas); i++)
            suggestion_offer(&suggestion, schemas_at(content->schemas, i)->name);
        if (*suggestion_text(&suggestion))
            report_warning(content->diagnostics, child->source,
                           "this field is left alone, since there is no component '%s'%s",
                           child->name, suggestion_text(&suggestion));
    }
}

void content_check_placements(Content *content, const Level *level) {
    Map warned_types = {0};
    Map warned_components = {0};
    array_each (placement, &level->placements) {
        warn_of_unknown_class(content, placement, &warned_types);
        warn_of_near_misses(content, placement, &warned_components);
        blueprint_release(unsized_blueprint(content, placement));
    }
    map_free(&warned_types);
    map_free(&warned_components);
}
