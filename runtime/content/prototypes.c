#include "content/prototypes.h"

#include "base/suggesting.h"
#include "base/suggestion.h"
#include "base/text.h"
#include "content/actor_files.h"
#include "content/level_paths.h"

#include <string.h>

typedef struct {
    const XmlNode *node;
    const Package *package;
} Definition;

typedef enum { UNRESOLVED, RESOLVING, WHOLE, INCOMPLETE, BROKEN } State;

typedef struct {
    /* These five are worked out afresh in each pass. */
    Definition definition; /* no node if no file defines it now */
    ARRAY(Definition) patches;
    State state; /* INCOMPLETE: it only lacks a requirement, which an heir may have */
    int ancestors;
    Blueprint *draft; /* even if it is broken, so that its heirs are checked too */

    Blueprint *blueprint; /* the one in force; NULL if it cannot spawn */
    Source source;
    bool replaces_games;
} Prototype;

struct Prototypes {
    Names *names;
    Diagnostics *diagnostics;
    Diagnostics *reporting; /* those above, or a pass's own */
    const Schemas *schemas;
    Assets *assets;
    const Mods *mods;
    ActorFiles actors;
    ARRAY(Prototype *) all;
    Map by_name;
    ARRAY(Definition) patches, level_patches;
    ARRAY(Blueprint *) whole; /* in name order */
    bool resolved;            /* at least once */
    bool awaits_resolve;      /* the files have changed since; a new prototype is resolved early */
    uint64_t early_version;   /* 1 + the schemas' version, for the drafts made before that */
    int depth;
};

static Prototype *lookup(const Prototypes *prototypes, const char *type) {
    Span name = text_trim(type, strlen(type));
    Prototype *prototype = map_get(&prototypes->by_name, text_key(name.start, name.length));
    return prototype && prototype->definition.node ? prototype : NULL;
}

bool prototypes_defines(const Prototypes *prototypes, const char *type) {
    return lookup(prototypes, type) != NULL;
}

const char *prototypes_parent(const Prototypes *prototypes, const char *type) {
    const Prototype *prototype = lookup(prototypes, type);
    return prototype
               ? text_name(prototypes->names, xml_attribute(prototype->definition.node, "parent"))
               : NULL;
}

static Name type_of(const Prototypes *prototypes, const XmlNode *node) {
    return text_name(prototypes->names, xml_attribute(node, "type"));
}

void prototypes_explain(const Prototypes *prototypes, const char *type, Buffer *why) {
    const Prototype *known = lookup(prototypes, type);
    if (known) {
        buffer_printf(why, "the prototype '%s' has errors (it is defined in %s)", type,
                      known->source.file);
        return;
    }
    Suggestion suggestion = {.wrong = type};
    for (size_t i = 0; may_suggest(prototypes->reporting) && i < prototypes->all.count; i++) {
        const XmlNode *node = prototypes->all.items[i]->definition.node;
        if (node) suggestion_offer(&suggestion, xml_attribute(node, "type"));
    }
    buffer_printf(why, "unknown prototype '%s'%s", type, suggestion_text(&suggestion));
}

static void report_unknown(const Prototypes *prototypes, Source source, const char *lead,
                           const char *type) {
    Buffer why = {0};
    prototypes_explain(prototypes, type, &why);
    report_error(prototypes->reporting, source, "%s%s", lead, buffer_text(&why));
    buffer_free(&why);
}

static bool check_name(void *context, PropertyType type, const char *name, Source source) {
    Prototypes *prototypes = context;
    if (type != PROPERTY_PROTOTYPE) {
        assets_check(prototypes->assets, prototypes->reporting, type, name, source);
        return true;
    }
    if (!lookup(prototypes, name)) report_unknown(prototypes, source, "", name);
    return lookup(prototypes, name) != NULL;
}

Composer prototypes_composer(Prototypes *prototypes) {
    return (Composer){prototypes->names, prototypes->schemas,
                      .reader = {prototypes->reporting, check_name, prototypes}};
}

static void define(Prototypes *prototypes, Definition definition) {
    Source source = definition.node->source;
    Name type = type_of(prototypes, definition.node);
    if (!type) {
        report_error(prototypes->reporting, source, "<Actor> needs a type, as in type=\"Rat\"");
        return;
    }
    MapSlot *slot = map_insert(&prototypes->by_name, text_key(type, strlen(type)));
    if (!slot->pointer) {
        slot->pointer = memory_zeroed(1, sizeof(Prototype));
        array_push(&prototypes->all, slot->pointer);
    }
    Prototype *prototype = slot->pointer;
    const Package *earlier = prototype->definition.package;
    if (earlier == definition.package) {
        report_error(prototypes->reporting, source,
                     "the prototype '%s' is already defined at %s:%d", type, prototype->source.file,
                     prototype->source.line);
        return;
    }
    if (earlier && !package_builds_on(definition.package, earlier))
        report_warning(
            prototypes->reporting, source,
            "the unrelated mods '%s' and '%s' both define the prototype '%s'; this one wins",
            earlier->id, definition.package->id, type);
    if (earlier && earlier->layer < LAYER_FIRST_MOD)
        prototype->replaces_games = definition.package->layer >= LAYER_FIRST_MOD;
    prototype->definition = definition;
    prototype->source = source;
}

/* Whether the mods that its `if_mod` names are all loaded. */
static bool applies(Prototypes *prototypes, const XmlNode *node, const Package *package) {
    const char *ids = xml_attribute(node, "if_mod");
    const Mod *own = mods_find(prototypes->mods, package->id);
    for (Span word; ids && text_next(&ids, "," WHITESPACE, &word);) {
        Name id = names_intern_bytes(prototypes->names, word.start, word.length);
        const Mod *mod = mods_find(prototypes->mods, id);
        if (!mod && own && !manifest_dependency(&own->manifest, id))
            report_warning(prototypes->reporting, node->source,
                           "no mod is called '%s'; if it is not a slip, add <Depends id=\"%s\" "
                           "optional=\"true\"/> to mod.xml",
                           id, id);
        if (!mod || !mod->loaded) return false;
    }
    return true;
}

static void take_element(Prototypes *prototypes, const XmlNode *node, const Package *package) {
    if (!applies(prototypes, node, package)) return;
    Definition definition = {node, package};
    if (xml_is(node, "Actors")) {
        xml_check_attributes(prototypes->reporting, node, "if_mod");
        for (const XmlNode *child = node->children; child; child = child->next)
            take_element(prototypes, child, package);
    } else if (xml_is(node, "Actor")) {
        define(prototypes, definition);
    } else if (!xml_is(node, "Patch")) {
        xml_report_unexpected(prototypes->reporting, node, "Actor Actors Patch");
    } else if (xml_attribute(node, "level")) {
        array_push(&prototypes->level_patches, definition);
    } else {
        array_push(&prototypes->patches, definition);
    }
}

static void attach_patch(Prototypes *prototypes, const Definition *patch) {
    Source source = patch->node->source;
    if (!xml_check_attributes(prototypes->reporting, patch->node, "type level tags if_mod")) return;
    Name type = type_of(prototypes, patch->node);
    Prototype *prototype = type ? lookup(prototypes, type) : NULL;
    if (!type)
        report_error(prototypes->reporting, source, "<Patch> needs a type or a level");
    else if (!prototype)
        report_unknown(prototypes, source, "cannot patch the ", type);
    else if (!package_builds_on(prototype->definition.package, patch->package))
        array_push(&prototype->patches, *patch);
}

static void check_level_patch(Prototypes *prototypes, const XmlNode *patch) {
    Files *files = prototypes->actors.files;
    const char *path = xml_attribute(patch, "level");
    xml_check_attributes(prototypes->reporting, patch, "level if_mod");
    if (level_path_file(files, path)) return;
    Buffer why = {0};
    level_path_explain_missing(files, path, &why);
    report_error(prototypes->reporting, patch->source, "cannot patch the level: %s", why.bytes);
    buffer_free(&why);
}

static void drop_drafts(Prototypes *prototypes) {
    array_each (prototype, &prototypes->all) {
        blueprint_release((*prototype)->draft);
        (*prototype)->draft = NULL;
        (*prototype)->state = UNRESOLVED;
    }
}

/* Finds each prototype's element and patches, in the files' accepted versions or their newest. */
static void gather(Prototypes *prototypes, bool newest) {
    drop_drafts(prototypes);
    array_each (prototype, &prototypes->all) {
        (*prototype)->definition = (Definition){0};
        (*prototype)->patches.count = 0;
        (*prototype)->replaces_games = false;
    }
    prototypes->patches.count = prototypes->level_patches.count = 0;
    array_each (slot, &prototypes->actors.in_order) {
        const ActorFile *entry = *slot;
        bool takes_edit = entry->edited.root && (newest || !entry->accepted.root);
        const XmlNode *root = takes_edit ? entry->edited.root : entry->accepted.root;
        if (root) take_element(prototypes, root, entry->file->package);
    }
    array_each (patch, &prototypes->patches)
        attach_patch(prototypes, patch);
    array_each (patch, &prototypes->level_patches)
        check_level_patch(prototypes, patch->node);
}

static void resolve(Prototypes *prototypes, Prototype *prototype);

/* Resolved; NULL after a report. */
static const Prototype *resolve_parent(Prototypes *prototypes, const Prototype *heir, Name type,
                                       const char *name) {
    Prototype *parent = lookup(prototypes, name);
    if (!parent) {
        report_unknown(prototypes, heir->source, "the parent is an ", name);
    } else if (parent == heir) {
        report_error(prototypes->reporting, heir->source,
                     "%s is its own parent; to change an earlier %s, use <Patch>", type, type);
    } else if (parent->state == RESOLVING) {
        report_error(prototypes->reporting, heir->source,
                     "the parents form a cycle: %s inherits from %s, which inherits from %s", type,
                     name, type);
    } else {
        if (prototypes->depth <= PROTOTYPE_MAX_ANCESTORS) resolve(prototypes, parent);
        if (parent->draft && parent->ancestors < PROTOTYPE_MAX_ANCESTORS) return parent;
        report_error(prototypes->reporting, heir->source, "a chain of parents is longer than %d",
                     PROTOTYPE_MAX_ANCESTORS);
    }
    return NULL;
}

static bool is_complete(Composer composer, const Blueprint *draft) {
    Diagnostics unheard = {0};
    composer.reader.diagnostics = &unheard;
    bool complete = compose_verify(&composer, draft);
    diagnostics_free(&unheard);
    return complete;
}

/* A patch with an error is left out, so that a mod's mistake does not cost the game a prototype. */
static void apply_patches(const Composer *composer, Files *files, Prototype *prototype) {
    Overwrites overwrites = {files, composer->reader.diagnostics};
    array_each (patch, &prototype->patches) {
        Blueprint *draft = prototype->draft;
        Blueprint *patched = blueprint_derive(draft, draft->type, draft->source);
        bool fine = compose_patch(composer, patched, patch->node, &overwrites) &&
                    (!is_complete(*composer, draft) || compose_verify(composer, patched));
        prototype->draft = fine ? patched : draft;
        blueprint_release(fine ? draft : patched);
    }
    overwrites_free(&overwrites);
}

static bool names_known_components(const Schemas *schemas, const XmlNode *node) {
    for (const XmlNode *child = node->children; child; child = child->next)
        if (!schemas_find(schemas, child->name)) return false;
    return true;
}

static void resolve(Prototypes *prototypes, Prototype *prototype) {
    if (prototype->state != UNRESOLVED) return;
    prototype->state = RESOLVING;
    prototypes->depth++;
    const XmlNode *node = prototype->definition.node;
    Name type = type_of(prototypes, node);
    Composer composer = prototypes_composer(prototypes);
    bool fine = xml_check_attributes(prototypes->reporting, node, "type parent tags if_mod");
    const char *parent_name = xml_attribute(node, "parent");
    const Prototype *parent = NULL;
    if (parent_name && !text_is_blank(parent_name)) {
        parent = resolve_parent(prototypes, prototype, type, parent_name);
        fine = fine && parent && parent->state != BROKEN;
    }
    prototype->draft = compose_start(&composer, parent ? parent->draft : NULL, type, node->source);
    prototype->ancestors = parent ? parent->ancestors + 1 : 0;
    /* A misspelt component or a broken parent may be just what a requirement lacks. */
    bool has_all_parts = fine && names_known_components(prototypes->schemas, node);
    fine = compose_apply(&composer, prototype->draft, node) && fine;
    apply_patches(&composer, prototypes->actors.files, prototype);
    compose_make_do(&composer, prototype->draft);
    prototype->state = BROKEN;
    bool complete = has_all_parts && compose_verify(&composer, prototype->draft);
    if (fine) prototype->state = complete ? WHOLE : INCOMPLETE;
    prototype->draft = blueprint_reuse(prototype->draft, prototype->blueprint);
    prototypes->depth--;
}

/* The caller frees what was reported. */
static Diagnostics run_pass(Prototypes *prototypes, bool newest) {
    Diagnostics reported = {0};
    prototypes->reporting = &reported;
    gather(prototypes, newest);
    array_each (prototype, &prototypes->all)
        if ((*prototype)->definition.node) resolve(prototypes, *prototype);
    prototypes->reporting = prototypes->diagnostics;
    return reported;
}

static int compare_blueprints(const void *a, const void *b) {
    return strcmp((*(Blueprint *const *)a)->type, (*(Blueprint *const *)b)->type);
}

static void put_drafts_in_force(Prototypes *prototypes) {
    prototypes->whole.count = 0;
    array_each (slot, &prototypes->all) {
        Prototype *prototype = *slot;
        Blueprint *old = prototype->blueprint;
        prototype->blueprint = NULL;
        if (prototype->state == WHOLE)
            prototype->blueprint = blueprint_retain(prototype->draft);
        else if (old && prototype->definition.node)
            prototype->blueprint = blueprint_adapt(prototypes->schemas, old);
        blueprint_release(old);
        if (prototype->blueprint) array_push(&prototypes->whole, prototype->blueprint);
    }
    array_sort(&prototypes->whole, compare_blueprints);
    drop_drafts(prototypes);
}

static void pass_on(Prototypes *prototypes, const Diagnostics *reported) {
    Diagnostics *diagnostics = prototypes->diagnostics;
    Name outer = diagnostics_begin(diagnostics, names_intern(prototypes->names, "prototypes"));
    for (size_t i = 0; i < reported->current.count; i++)
        diagnostics_add(diagnostics, reported->current.items[i]);
    if (reported->overflowed)
        diagnostics_add(diagnostics,
                        (Diagnostic){reported->errors ? SEVERITY_ERROR : SEVERITY_WARNING,
                                     .message = "the prototypes have more problems than these"});
    diagnostics_end(diagnostics, outer);
}

static void list_replacements(const Prototypes *prototypes, Replacements *replacements) {
    array_each (slot, &prototypes->all) {
        const Prototype *prototype = *slot;
        if (!prototype->replaces_games) continue;
        Name type = type_of(prototypes, prototype->definition.node);
        array_push(replacements, (Replacement){"prototype", type, prototype->source});
    }
}

void prototypes_resolve(Prototypes *prototypes, Replacements *first_time) {
    Diagnostics reported = run_pass(prototypes, true);
    pass_on(prototypes, &reported);
    if (!actor_files_judge(&prototypes->actors, &reported)) {
        diagnostics_free(&reported);
        reported = run_pass(prototypes, false);
    }
    diagnostics_free(&reported);
    put_drafts_in_force(prototypes);
    if (!prototypes->resolved) list_replacements(prototypes, first_time);
    prototypes->resolved = true;
    prototypes->awaits_resolve = false;
}

static Blueprint *resolve_early(Prototypes *prototypes, Prototype *prototype) {
    uint64_t version = schemas_version(prototypes->schemas) + 1;
    if (prototypes->early_version != version) drop_drafts(prototypes);
    prototypes->early_version = version;
    Diagnostics unheard = {0};
    prototypes->reporting = &unheard;
    resolve(prototypes, prototype);
    prototypes->reporting = prototypes->diagnostics;
    diagnostics_free(&unheard);
    return prototype->state == WHOLE ? prototype->draft : NULL;
}

Blueprint *prototypes_find(Prototypes *prototypes, const char *type) {
    Prototype *prototype = lookup(prototypes, type);
    if (!prototype) return NULL;
    if (prototype->blueprint || !prototypes->awaits_resolve) return prototype->blueprint;
    return resolve_early(prototypes, prototype);
}

size_t prototypes_count(const Prototypes *prototypes) {
    return prototypes->whole.count;
}

Blueprint *prototypes_at(const Prototypes *prototypes, size_t index) {
    return prototypes->whole.items[index];
}

const XmlNode *prototypes_level_patch(const Prototypes *prototypes, size_t index) {
    if (index >= prototypes->level_patches.count) return NULL;
    return prototypes->level_patches.items[index].node;
}

bool prototypes_document(const Prototypes *prototypes, size_t index, const XmlNode **root) {
    if (index >= prototypes->actors.in_order.count) return false;
    *root = prototypes->actors.in_order.items[index]->accepted.root;
    return true;
}

void prototypes_refresh(Prototypes *prototypes, const FileList *changed) {
    actor_files_refresh(&prototypes->actors, changed);
    /* Scripts run before the next resolve, and must not meet elements that were just freed. */
    Diagnostics unheard = {0};
    prototypes->reporting = &unheard;
    gather(prototypes, !prototypes->resolved);
    prototypes->awaits_resolve = true;
    prototypes->reporting = prototypes->diagnostics;
    diagnostics_free(&unheard);
}

Prototypes *prototypes_create(Names *names, Diagnostics *diagnostics, Files *files,
                              const Schemas *schemas, Assets *assets, const Mods *mods) {
    Prototypes *prototypes = memory_zeroed(1, sizeof *prototypes);
    *prototypes = (Prototypes){.names = names,
                               .diagnostics = diagnostics,
                               .schemas = schemas,
                               .assets = assets,
                               .mods = mods,
                               .actors = {names, diagnostics, files}};
    prototypes_refresh(prototypes, &(FileList){0});
    return prototypes;
}

void prototypes_destroy(Prototypes *prototypes) {
    drop_drafts(prototypes);
    array_each (prototype, &prototypes->all) {
        blueprint_release((*prototype)->blueprint);
        array_free(&(*prototype)->patches);
        free(*prototype);
    }
    array_free(&prototypes->all);
    array_free(&prototypes->patches);
    array_free(&prototypes->level_patches);
    array_free(&prototypes->whole);
    map_free(&prototypes->by_name);
    actor_files_free(&prototypes->actors);
    free(prototypes);
}
