#include "content/schema.h"

#include "base/suggestion.h"
#include "base/text.h"

#include <float.h>
#include <string.h>

struct Schemas {
    Names *names;
    ARRAY(Schema *) in_order;
    Map by_key;
    uint64_t version;
};

static const char SUFFIX[] = "component";

static size_t length_without_suffix(const char *name) {
    size_t length = strlen(name);
    bool has_suffix = length > strlen(SUFFIX) && text_ends_with(name, SUFFIX);
    return has_suffix ? length - strlen(SUFFIX) : length;
}

static uint64_t key_of(const char *name) {
    static const char ALIAS[] = "ActorRender";
    uint64_t key = text_key_alike((Span){name, length_without_suffix(name)});
    bool is_alias = text_starts_with(name, "Actor") && key == text_key(ALIAS, strlen(ALIAS));
    return is_alias ? key_of("Render") : key;
}

static const Name *copy_names(Arena *arena, Names *names, const char *const *texts) {
    size_t count = 0;
    while (texts && texts[count])
        count++;
    Name *copies = arena_zeroed(arena, count + 1, sizeof *copies);
    for (size_t i = 0; i < count; i++)
        copies[i] = names_intern(names, texts[i]);
    return copies;
}

static void write_out_range(Property *property) {
    bool unbounded = property->min == 0 && property->max == 0;
    if (unbounded || property->max < property->min) property->max = DBL_MAX;
    if (unbounded) property->min = -DBL_MAX;
    if (property->type != PROPERTY_INTEGER || property->size != sizeof(int32_t)) return;
    if (property->min < INT32_MIN) property->min = INT32_MIN;
    if (property->max > INT32_MAX) property->max = INT32_MAX;
}

static Value initial_value(const Property *property) {
    Value value = NIL_VALUE;
    Buffer why = {0};
    bool given = false;
    if (property->initial_text)
        given = property_parse(property, property->initial_text, &value, &why);
    else if (property->initial.type != VALUE_NIL)
        given = property_accept(property, property->initial, &value, &why);
    buffer_free(&why);
    return given ? value : property_blank(property);
}

static const Property *copy_properties(Arena *arena, Names *names, const Property *properties,
                                       size_t count) {
    Property *copies = arena_zeroed(arena, count, sizeof *copies);
    for (size_t i = 0; i < count; i++) {
        Property *copy = &copies[i];
        *copy = properties[i];
        copy->name = names_intern(names, copy->name);
        if (copy->doc) copy->doc = arena_copy_text(arena, copy->doc);
        if (copy->element) copy->element = names_intern(names, copy->element);
        if (copy->key) copy->key = names_intern(names, copy->key);
        if (copy->choices) copy->choices = copy_names(arena, names, copy->choices);
        if (copy->fields)
            copy->fields = copy_properties(arena, names, copy->fields, copy->field_count);
        if (copy->kinds) copy->kinds = copy_properties(arena, names, copy->kinds, copy->kind_count);
        write_out_range(copy);
        copy->initial = initial_value(copy);
        copy->initial_text = NULL;
    }
    return copies;
}

static void release_properties(const Property *properties, size_t count) {
    for (size_t i = 0; i < count; i++) {
        value_release(properties[i].initial);
        if (properties[i].fields)
            release_properties(properties[i].fields, properties[i].field_count);
        release_properties(properties[i].kinds, properties[i].kind_count);
    }
}

Schema *schema_create(Names *names, const SchemaDef *def) {
    Schema *schema = memory_zeroed(1, sizeof *schema);
    Arena *arena = &schema->arena;
    schema->name = names_intern(names, def->name);
    schema->doc = def->doc ? arena_copy_text(arena, def->doc) : NULL;
    schema->source = def->source;
    schema->properties = copy_properties(arena, names, def->properties, def->property_count);
    schema->property_count = def->property_count;
    schema->requires = copy_names(arena, names, def->requires);
    schema->before = copy_names(arena, names, def->before);
    schema->excludes = def->excludes ? names_intern(names, def->excludes) : NULL;
    schema->extends = def->extends ? names_intern(names, def->extends) : NULL;
    if (def->extension_count)
        schema->extensions =
            arena_copy(arena, def->extensions, def->extension_count * sizeof(Source));
    schema->extension_count = def->extension_count;
    schema->references = 1;
    return schema;
}

Schema *schema_retain(Schema *schema) {
    schema->references++;
    return schema;
}

void schema_release(Schema *schema) {
    if (!schema || --schema->references > 0) return;
    release_properties(schema->properties, schema->property_count);
    arena_free(&schema->arena);
    free(schema);
}

Schemas *schemas_create(Names *names) {
    Schemas *schemas = memory_zeroed(1, sizeof *schemas);
    schemas->names = names;
    return schemas;
}

void schemas_destroy(Schemas *schemas) {
    array_each (schema, &schemas->in_order)
        schema_release(*schema);
    array_free(&schemas->in_order);
    map_free(&schemas->by_key);
    free(schemas);
}

uint64_t schemas_version(const Schemas *schemas) {
    return schemas->version;
}

static size_t place_in_order(const Schemas *schemas, Name name) {
    size_t low = 0;
    size_t high = schemas->in_order.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(schemas->in_order.items[middle]->name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Schema *schemas_declare(Schemas *schemas, const SchemaDef *def) {
    Schema *schema = schema_create(schemas->names, def);
    schemas_forget(schemas, schema->name);
    size_t place = place_in_order(schemas, schema->name);
    array_push(&schemas->in_order, schema);
    Schema **slot = schemas->in_order.items + place;
    memmove(slot + 1, slot, (schemas->in_order.count - 1 - place) * sizeof *slot);
    *slot = schema;
    map_put(&schemas->by_key, key_of(schema->name), schema);
    schemas->version++;
    return schema;
}

void schemas_forget(Schemas *schemas, Name name) {
    Schema *schema = schemas_find(schemas, name);
    if (!schema) return;
    size_t place = place_in_order(schemas, schema->name);
    Schema **slot = schemas->in_order.items + place;
    memmove(slot, slot + 1, (--schemas->in_order.count - place) * sizeof *slot);
    map_remove(&schemas->by_key, key_of(name));
    schema_release(schema);
    schemas->version++;
}

Schema *schemas_find(const Schemas *schemas, const char *name) {
    return map_get(&schemas->by_key, key_of(name));
}

size_t schemas_count(const Schemas *schemas) {
    return schemas->in_order.count;
}

Schema *schemas_at(const Schemas *schemas, size_t index) {
    return schemas->in_order.items[index];
}

void schemas_explain_unknown(const Schemas *schemas, const char *name, Buffer *why) {
    Buffer bare = {0};
    buffer_append(&bare, name, length_without_suffix(name));
    Suggestion suggestion = {.wrong = buffer_text(&bare)};
    for (size_t i = 0; i < schemas_count(schemas); i++)
        suggestion_offer(&suggestion, schemas_at(schemas, i)->name);
    buffer_printf(why, "unknown component '%s'%s", name, suggestion_text(&suggestion));
    buffer_free(&bare);
}

const Property *properties_find(const Property *properties, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (names_alike(properties[i].name, name)) return &properties[i];
    return NULL;
}

void properties_explain_unknown(const Property *properties, size_t count, const char *owner,
                                const char *name, Buffer *why) {
    Suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < count; i++) {
        suggestion_offer(&suggestion, properties[i].name);
        if (properties[i].element) suggestion_offer(&suggestion, properties[i].element);
        for (size_t kind = 0; kind < properties[i].kind_count; kind++)
            suggestion_offer(&suggestion, properties[i].kinds[kind].name);
    }
    buffer_printf(why, "%s has no property '%s'%s", owner, name, suggestion_text(&suggestion));
}

const Property *schema_property(const Schema *schema, const char *name) {
    return properties_find(schema->properties, schema->property_count, name);
}

void schema_explain_unknown(const Schema *schema, const char *name, Buffer *why) {
    properties_explain_unknown(schema->properties, schema->property_count, schema->name, name, why);
}

bool schema_comes_before(const Schemas *schemas, const Schema *schema, const Schema *other) {
    for (const Name *later = schema->before; *later; later++) {
        const Schema *named = schemas_find(schemas, *later);
        if (named && named->name == other->name) return true;
    }
    return false;
}
