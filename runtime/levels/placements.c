/* Where levels meet prototypes: the mods' patches, and each placement's blueprint. */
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

static Blueprint *with_overrides(Content *content, Blueprint *base, const Placement *placement) {
    const PlacementDetails *details = placement->details;
    const XmlNode *node = details ? details->overrides : NULL;
    if (!node || !(details->one_off || node->children || xml_attribute(node, "tags"))) return base;
    Composer composer = prototypes_composer(content->prototypes);
    Name type = details->one_off && placement->type ? placement->type : base->type;
    Blueprint *draft = blueprint_derive(base, type, details->one_off ? node->source : base->source);
    blueprint_release(base);
    if (compose_apply(&composer, draft, node) && compose_verify(&composer, draft)) return draft;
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

static void check_placements(Content *content, Level *level) {
    Map warned = {0};
    array_each (placement, &level->placements) {
        warn_of_unknown_class(content, placement, &warned);
        blueprint_release(unsized_blueprint(content, placement));
    }
    map_free(&warned);
}

static Level *read_patched(Content *content, const File *file) {
    LevelPatches patches = {0};
    const XmlNode *patch;
    for (size_t i = 0; (patch = prototypes_level_patch(content->prototypes, i)); i++)
        if (files_find(content->files, xml_attribute(patch, "level")) == file)
            array_push(&patches, patch);
    Level *level = level_read(content->files, content->names, content->diagnostics, file, &patches);
    for (size_t i = 0; level && i < patches.count; i++) {
        const File *patch_file = files_find_label(content->files, patches.items[i]->source.file);
        if (patch_file) array_push(&level->files, patch_file);
    }
    if (level) level_patch(level, content, &patches);
    array_free(&patches);
    return level;
}

Level *content_load_level(Content *content, const char *path, Source asked_by) {
    const File *file = files_find(content->files, path);
    Name topic = file ? file->path : names_intern(content->names, path);
    Name outer = diagnostics_begin(content->diagnostics, topic);
    Level *level = NULL;
    if (file) {
        level = read_patched(content, file);
    } else {
        Buffer why = {0};
        files_explain_missing(content->files, "levels", path, &why);
        report_error(content->diagnostics, asked_by, "cannot load the level: %s", why.bytes);
        buffer_free(&why);
    }
    if (level) {
        level_finish(level, content);
        check_placements(content, level);
    }
    diagnostics_end(content->diagnostics, outer);
    return level;
}

Level *content_parse_level(Content *content, LevelText text) {
    Name outer =
        diagnostics_begin(content->diagnostics, names_intern(content->names, "level text"));
    Level *level = level_parse(content->files, content->names, content->diagnostics, text);
    if (level) {
        level_finish(level, content);
        check_placements(content, level);
    }
    diagnostics_end(content->diagnostics, outer);
    return level;
}
