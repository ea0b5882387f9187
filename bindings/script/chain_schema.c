#include "bindings/script/chain_schema.h"

#include "bindings/script/loader.h"

#include <float.h>
#include <string.h>

typedef ARRAY(const char *) Words;

typedef struct {
    Host *host;
    ARRAY(Property) properties; /* in name order; each `initial` is retained */
    Map setter_by_name;         /* the part that last gave a property */
    Words requires, before;
    ARRAY(Source) extensions;
} Merging;

static Property *find_property(Merging *merging, const char *name) {
    return (Property *)properties_find(merging->properties.items, merging->properties.count, name);
}

/* As in `props = { max = 10 }`, which changes the default and leaves the rest. */
static bool gives_only_default(const Property *property) {
    return !property->doc && !property->choices && !property->fields && property->min == -DBL_MAX &&
           property->max == DBL_MAX;
}

static void warn_if_unrelated(Merging *merging, const Declaration *part, const Property *property) {
    MapSlot *slot = map_insert(&merging->setter_by_name, map_key(property->name));
    const Declaration *earlier = slot->pointer;
    slot->pointer = (void *)part;
    if (!earlier || !part->is_extension || !part->script->file) return;
    const Package *first = earlier->script->package, *second = part->script->package;
    if (!earlier->is_extension || first == second || package_builds_on(second, first)) return;
    report_warning(host_diagnostics(merging->host), part->schema->source,
                   "the unrelated mods '%s' and '%s' both declare %s.%s; this overwrites %s:%d",
                   first->id, second->id, part->schema->name, property->name,
                   earlier->schema->source.file, earlier->schema->source.line);
}

static bool add_property(Merging *merging, const Declaration *part, const Property *property) {
    Property *known = find_property(merging, property->name);
    warn_if_unrelated(merging, part, known ? known : property);
    Property added = *property;
    if (!known || !gives_only_default(property)) {
        value_retain(added.initial);
    } else {
        added = *known;
        Buffer why = {0};
        bool fits = property_accept(known, property->initial, &added.initial, &why);
        if (!fits)
            report_error(host_diagnostics(merging->host), part->schema->source,
                         "the default of %s.%s %s", part->schema->name, known->name, why.bytes);
        buffer_free(&why);
        if (!fits) return false;
    }
    if (!known) {
        array_push(&merging->properties, added);
        return true;
    }
    added.name = known->name;
    value_release(known->initial);
    *known = added;
    return true;
}

static void add_words(Words *words, const Name *more) {
    for (; *more; more++) {
        bool is_known = false;
        array_each (word, words)
            is_known = is_known || *word == *more;
        if (!is_known) array_push(words, *more);
    }
}

static bool add_part(Merging *merging, const Declaration *part) {
    const Schema *schema = part->schema;
    add_words(&merging->requires, schema->requires);
    add_words(&merging->before, schema->before);
    if (part->is_extension && !part->is_mixin) array_push(&merging->extensions, schema->source);
    bool fine = true;
    for (size_t i = 0; i < schema->property_count; i++)
        fine = add_property(merging, part, &schema->properties[i]) && fine;
    return fine;
}

static int compare_properties(const void *a, const void *b) {
    return strcmp(((const Property *)a)->name, ((const Property *)b)->name);
}

static Schema *finish_schema(Merging *merging, const Declaration *base, const Declarations *parts) {
    array_sort(&merging->properties, compare_properties);
    array_push(&merging->requires, NULL);
    array_push(&merging->before, NULL);
    SchemaDef def = {.name = base->schema->name,
                     .doc = base->schema->doc,
                     .source = base->schema->source,
                     .properties = merging->properties.items,
                     .property_count = merging->properties.count,
                     .requires = merging->requires.items,
                     .before = merging->before.items,
                     .extends = base->extends ? parts->items[0]->schema->name : NULL,
                     .extensions = merging->extensions.items,
                     .extension_count = merging->extensions.count};
    return schema_create(merging->host->bound.world->names, &def);
}

static Schema *merge_schemas(Host *host, const Declaration *base, const Declarations *parts) {
    Merging merging = {host};
    bool fine = true;
    array_each (part, parts)
        fine = add_part(&merging, *part) && fine;
    Schema *schema = fine ? finish_schema(&merging, base, parts) : NULL;
    array_each (property, &merging.properties)
        value_release(property->initial);
    array_free(&merging.properties);
    map_free(&merging.setter_by_name);
    array_free(&merging.requires);
    array_free(&merging.before);
    array_free(&merging.extensions);
    return schema;
}

static bool merge_vars(lua_State *L, Declaration *whole, const Declarations *parts) {
    lua_newtable(L);
    bool fine = true;
    array_each (part, parts) {
        array_each (var, &(*part)->var_names) {
            if (schema_property(whole->schema, *var)) {
                report_error(host_diagnostics(host_of(L)), (*part)->schema->source,
                             "'%s' is both a property and a var of %s", *var, whole->schema->name);
                fine = false;
            }
            if (!declaration_has_field(whole, *var)) array_push(&whole->var_names, *var);
        }
        if (!(*part)->vars) continue;
        push_kept(L, (*part)->vars);
        copy_fields(L, -1, -2);
        lua_pop(L, 1);
    }
    whole->vars = keep(L);
    return fine;
}

bool chain_read_fields(lua_State *L, Declaration *whole, const Declaration *base,
                       const Declarations *parts) {
    whole->phase = parts->items[0]->phase;
    array_each (part, parts)
        if ((*part)->gives_phase) whole->phase = (*part)->phase;
    whole->schema = merge_schemas(host_of(L), base, parts);
    return whole->schema && merge_vars(L, whole, parts);
}
