#include "content/blueprint.h"

#include <string.h>

ComponentSpec *spec_of_defaults(Schema *schema) {
    size_t count = schema->property_count;
    ComponentSpec *spec = memory_zeroed(1, sizeof *spec + count * (sizeof(Value) + sizeof(Source)));
    spec->schema = schema_retain(schema);
    spec->values = (Value *)(spec + 1);
    spec->sources = (Source *)(spec->values + count);
    spec->references = 1;
    for (size_t i = 0; i < count; i++)
        spec->values[i] = value_retain(schema->properties[i].initial);
    return spec;
}

ComponentSpec *spec_copy(const ComponentSpec *spec) {
    ComponentSpec *copy = spec_of_defaults(spec->schema);
    copy->source = spec->source;
    for (size_t i = 0; i < spec->schema->property_count; i++)
        spec_set(copy, &spec->schema->properties[i], value_retain(spec->values[i]),
                 spec->sources[i]);
    return copy;
}

void spec_set(ComponentSpec *spec, const Property *property, Value value, Source source) {
    size_t index = property - spec->schema->properties;
    value_release(spec->values[index]);
    spec->values[index] = value;
    spec->sources[index] = source;
}

ComponentSpec *spec_retain(ComponentSpec *spec) {
    spec->references++;
    return spec;
}

void spec_release(ComponentSpec *spec) {
    if (!spec || --spec->references > 0) return;
    if (spec->cache && spec->free_cache) spec->free_cache(spec->cache);
    for (size_t i = 0; i < spec->schema->property_count; i++)
        value_release(spec->values[i]);
    schema_release(spec->schema);
    free(spec);
}

static size_t index_of(const Blueprint *blueprint, Name component) {
    size_t index = 0;
    while (index < blueprint->component_count &&
           blueprint->components[index]->schema->name != component)
        index++;
    return index;
}

ComponentSpec *blueprint_component(const Blueprint *blueprint, Name component) {
    size_t index = index_of(blueprint, component);
    return index < blueprint->component_count ? blueprint->components[index] : NULL;
}

Blueprint *blueprint_derive(const Blueprint *base, Name type, Source source) {
    Blueprint *blueprint = memory_zeroed(1, sizeof *blueprint);
    *blueprint = (Blueprint){.type = type, .source = source, .references = 1};
    if (!base) return blueprint;
    blueprint->components = memory_zeroed(base->component_count, sizeof *base->components);
    blueprint->component_count = base->component_count;
    for (size_t i = 0; i < base->component_count; i++)
        blueprint->components[i] = spec_retain(base->components[i]);
    if (base->tag_count) blueprint->tags = memory_copy(base->tags, base->tag_count * sizeof(Name));
    blueprint->tag_count = base->tag_count;
    return blueprint;
}

void blueprint_put(Blueprint *blueprint, ComponentSpec *spec) {
    size_t index = index_of(blueprint, spec->schema->name);
    if (index < blueprint->component_count)
        spec_release(blueprint->components[index]);
    else
        blueprint->components =
            memory_resize(blueprint->components, ++blueprint->component_count, sizeof spec);
    blueprint->components[index] = spec;
}

void blueprint_drop(Blueprint *blueprint, Name component) {
    size_t index = index_of(blueprint, component);
    if (index == blueprint->component_count) return;
    ComponentSpec **slot = blueprint->components + index;
    spec_release(*slot);
    memmove(slot, slot + 1, (--blueprint->component_count - index) * sizeof *slot);
}

static void move_back(Blueprint *blueprint, size_t from, size_t to) {
    ComponentSpec **components = blueprint->components;
    ComponentSpec *moved = components[from];
    memmove(components + to + 1, components + to, (from - to) * sizeof *components);
    components[to] = moved;
}

void blueprint_move_before(Blueprint *blueprint, Name component, Name later) {
    size_t from = index_of(blueprint, component);
    size_t to = index_of(blueprint, later);
    if (to == 0) to = 1; /* Position stays first */
    if (to < from) move_back(blueprint, from, to);
}

/* Settles the component at `at`, after moving in front of it each unsettled one that must come
 * before it. `waiting` are those that follow it for the same reason. Returns the next place. */
static size_t settle_order(Blueprint *blueprint, const Schemas *schemas, size_t at,
                           size_t waiting) {
    const Schema *schema = blueprint->components[at]->schema;
    for (size_t i = at + 1 + waiting; i < blueprint->component_count; i++) {
        if (!schema_comes_before(schemas, blueprint->components[i]->schema, schema)) continue;
        move_back(blueprint, i, at);
        at = settle_order(blueprint, schemas, at, waiting + 1);
        i = at + waiting;
    }
    return at + 1;
}

void blueprint_order(Blueprint *blueprint, const Schemas *schemas) {
    bool any_asks = false;
    for (size_t i = 0; i < blueprint->component_count; i++)
        any_asks = any_asks || *blueprint->components[i]->schema->before;
    for (size_t at = 1; any_asks && at < blueprint->component_count;)
        at = settle_order(blueprint, schemas, at, 0);
}

void blueprint_drop_tag(Blueprint *blueprint, Name tag) {
    size_t kept = 0;
    for (size_t i = 0; i < blueprint->tag_count; i++)
        if (blueprint->tags[i] != tag) blueprint->tags[kept++] = blueprint->tags[i];
    blueprint->tag_count = kept;
}

void blueprint_add_tag(Blueprint *blueprint, Name tag) {
    for (size_t i = 0; i < blueprint->tag_count; i++)
        if (blueprint->tags[i] == tag) return;
    blueprint->tags = memory_resize(blueprint->tags, blueprint->tag_count + 1, sizeof tag);
    blueprint->tags[blueprint->tag_count++] = tag;
}

static ComponentSpec *spec_adapt(const ComponentSpec *old, Schema *schema) {
    ComponentSpec *spec = spec_of_defaults(schema);
    spec->source = old->source;
    Buffer why = {0};
    for (size_t i = 0; i < old->schema->property_count; i++) {
        const Property *property = schema_property(schema, old->schema->properties[i].name);
        Value value;
        if (old->sources[i].file && property &&
            property_accept(property, old->values[i], &value, &why))
            spec_set(spec, property, value, old->sources[i]);
    }
    buffer_free(&why);
    return spec;
}

Blueprint *blueprint_adapt(const Schemas *schemas, Blueprint *blueprint) {
    Blueprint *adapted = NULL;
    for (size_t i = 0; i < blueprint->component_count; i++) {
        const ComponentSpec *spec = blueprint->components[i];
        Schema *schema = schemas_find(schemas, spec->schema->name);
        if (schema == spec->schema) continue;
        if (!adapted) adapted = blueprint_derive(blueprint, blueprint->type, blueprint->source);
        if (!schema || schema->name != spec->schema->name)
            blueprint_drop(adapted, spec->schema->name);
        if (schema) blueprint_put(adapted, spec_adapt(spec, schema));
    }
    return adapted ? adapted : blueprint_retain(blueprint);
}

static bool same_source(Source a, Source b) {
    return a.file == b.file && a.line == b.line;
}

static bool same_spec(const ComponentSpec *a, const ComponentSpec *b) {
    if (a->schema != b->schema || !same_source(a->source, b->source)) return false;
    for (size_t i = 0; i < a->schema->property_count; i++)
        if (!same_source(a->sources[i], b->sources[i]) || !value_equal(a->values[i], b->values[i]))
            return false;
    return true;
}

Blueprint *blueprint_reuse(Blueprint *fresh, Blueprint *old) {
    if (!old) return fresh;
    bool same = fresh->type == old->type && same_source(fresh->source, old->source) &&
                fresh->component_count == old->component_count &&
                fresh->tag_count == old->tag_count;
    for (size_t i = 0; i < fresh->component_count; i++) {
        ComponentSpec *spec = fresh->components[i];
        ComponentSpec *earlier = blueprint_component(old, spec->schema->name);
        if (earlier && earlier != spec && same_spec(earlier, spec))
            blueprint_put(fresh, spec_retain(earlier));
        same = same && fresh->components[i] == old->components[i];
    }
    for (size_t i = 0; same && i < fresh->tag_count; i++)
        same = fresh->tags[i] == old->tags[i];
    if (!same) return fresh;
    blueprint_release(fresh);
    return blueprint_retain(old);
}

Blueprint *blueprint_retain(Blueprint *blueprint) {
    blueprint->references++;
    return blueprint;
}

void blueprint_release(Blueprint *blueprint) {
    if (!blueprint || --blueprint->references > 0) return;
    for (size_t i = 0; i < blueprint->component_count; i++)
        spec_release(blueprint->components[i]);
    free(blueprint->components);
    free(blueprint->tags);
    free(blueprint);
}
