/* Reads and writes properties wherever their type keeps them; see STORED and SHARED. */
#include "world/internal.h"

#include <string.h>

/* Scripts often set up each instance in the same way. So a block remembers the variant that the
 * first write made of it, and the instances that make that same write share it. */
enum { MOST_VARIANTS = 4 };

typedef struct {
    Schema *schema;
    void (*release)(void *shared);
    size_t references;
    bool is_private; /* to one instance, which writes to it in place */
    int depth;       /* how many variants it is from its spec's */
    const Property *varied;
    void *variant;
    uint64_t fields[];
} SharedBlock;

static Value read_field(const Property *property, const void *fields) {
    const void *field = (const char *)fields + property->offset;
    switch (property->type) {
    case PROPERTY_NUMBER: return value_number(*(const double *)field);
    case PROPERTY_INTEGER: return value_integer(*(const int32_t *)field);
    case PROPERTY_BOOLEAN: return value_boolean(*(const bool *)field);
    case PROPERTY_ENUM: return value_string(property->choices[*(const uint8_t *)field]);
    case PROPERTY_COLOR: return value_integer(*(const uint32_t *)field);
    case PROPERTY_ACTOR: return value_actor(*(const ActorId *)field);
    case PROPERTY_LIST:
    case PROPERTY_PATH:
    case PROPERTY_TABLE: return value_retain(*(const Value *)field);
    default: return value_string(*(const Name *)field);
    }
}

static uint8_t choice_index(const Property *property, const char *choice) {
    for (uint8_t i = 0; choice && property->choices[i]; i++)
        if (strcmp(property->choices[i], choice) == 0) return i;
    return 0;
}

static ActorId as_actor(World *world, Value value) {
    if (value.type == VALUE_STRING) return world_find(world, value_text(value));
    return value.type == VALUE_ACTOR ? value.actor : NO_ACTOR;
}

static void replace_value(Value *field, Value value) {
    Value old = *field;
    *field = value_retain(value);
    value_release(old);
}

static void write_value(World *world, const Property *property, void *field, Value value) {
    switch (property->type) {
    case PROPERTY_NUMBER: *(double *)field = value_as_number(value); break;
    case PROPERTY_INTEGER:
        *(int32_t *)field = (int32_t)clamp(value_as_number(value), INT32_MIN, INT32_MAX);
        break;
    case PROPERTY_BOOLEAN: *(bool *)field = value.type == VALUE_BOOLEAN && value.boolean; break;
    case PROPERTY_ENUM: *(uint8_t *)field = choice_index(property, value_text(value)); break;
    case PROPERTY_COLOR: *(uint32_t *)field = (uint32_t)value.integer; break;
    case PROPERTY_ACTOR: *(ActorId *)field = as_actor(world, value); break;
    case PROPERTY_LIST:
    case PROPERTY_PATH:
    case PROPERTY_TABLE: replace_value(field, value); break;
    default: *(Name *)field = value_name(value, world->names);
    }
}

static void write_field(World *world, const Property *property, void *fields, Value value) {
    write_value(world, property, (char *)fields + property->offset, value);
}

static void release_values(const Schema *schema, void *fields, bool shared) {
    for (size_t i = 0; i < schema->property_count; i++) {
        const Property *property = &schema->properties[i];
        if (property_has_items(property) && property->size && property->shared == shared)
            replace_value((void *)((char *)fields + property->offset), NIL_VALUE);
    }
}

static SharedBlock *block_of(void *fields) {
    return CONTAINER_OF(fields, SharedBlock, fields);
}

static void release_shared(void *fields) {
    SharedBlock *block = block_of(fields);
    if (--block->references > 0) return;
    if (block->variant) release_shared(block->variant);
    if (block->release) block->release(fields);
    release_values(block->schema, fields, true);
    schema_release(block->schema);
    free(block);
}

/* From another block's properties if there is one, else from the spec's. */
static void *make_shared(World *world, const ComponentType *type, const ComponentSpec *spec,
                         const void *original) {
    SharedBlock *block = memory_zeroed(1, sizeof *block + type->shared_size);
    block->schema = schema_retain(spec->schema);
    block->references = 1;
    block->release = type->hooks.release_shared;
    for (size_t i = 0; i < spec->schema->property_count; i++) {
        const Property *property = &spec->schema->properties[i];
        if (!property->shared) continue;
        Value value = original ? read_field(property, original) : value_retain(spec->values[i]);
        write_field(world, property, block->fields, value);
        value_release(value);
    }
    if (type->hooks.prepare_shared) type->hooks.prepare_shared(type->context, block->fields);
    return block->fields;
}

static void share_spec(World *world, Component *component, ComponentSpec *spec) {
    if (!spec->cache) {
        spec->cache = make_shared(world, component_type(world, component), spec, NULL);
        spec->free_cache = release_shared;
    }
    ((SharingComponent *)component)->shared = spec->cache;
}

/* Takes a reference to the block. */
static void adopt_shared(Component *component, void *shared) {
    SharingComponent *sharing = (SharingComponent *)component;
    if (component->flags & COMPONENT_OWNS_SHARED) release_shared(sharing->shared);
    component->flags |= COMPONENT_OWNS_SHARED;
    sharing->shared = shared;
}

static void *own_shared(World *world, Component *component) {
    void *shared = ((SharingComponent *)component)->shared;
    if (block_of(shared)->is_private) return shared;
    const ComponentType *type = component_type(world, component);
    shared = make_shared(world, type, type->defaults, shared);
    block_of(shared)->is_private = true;
    adopt_shared(component, shared);
    return shared;
}

static void change_shared(World *world, const ComponentType *type, void *shared,
                          const Property *property, Value value) {
    if (type->hooks.release_shared) type->hooks.release_shared(shared);
    write_field(world, property, shared, value);
    if (type->hooks.prepare_shared) type->hooks.prepare_shared(type->context, shared);
}

/* NULL if none has this value. What a block has allocated may need its instances to keep it up to
 * date, and a variant can be without any. */
static void *find_variant(World *world, const ComponentType *type, SharedBlock *block,
                          const Property *property, Value value) {
    if (block->is_private || block->release || property_has_items(property)) return NULL;
    if (!block->variant && block->depth < MOST_VARIANTS) {
        block->varied = property;
        block->variant = make_shared(world, type, type->defaults, block->fields);
        block_of(block->variant)->depth = block->depth + 1;
        change_shared(world, type, block->variant, property, value);
    }
    if (!block->variant || block->varied != property) return NULL;
    Value wanted = {0}; /* only as room for any field */
    write_value(world, property, &wanted, value);
    bool is_same = memcmp(&wanted, (char *)block->variant + property->offset, property->size) == 0;
    return is_same ? block->variant : NULL;
}

static void write_shared(World *world, Component *component, const Property *property,
                         Value value) {
    void *shared = ((SharingComponent *)component)->shared;
    Value old = read_field(property, shared);
    bool same = value_equal(old, value);
    value_release(old);
    if (same) return;
    const ComponentType *type = component_type(world, component);
    void *variant = find_variant(world, type, block_of(shared), property, value);
    if (variant) {
        block_of(variant)->references++;
        adopt_shared(component, variant);
    } else {
        change_shared(world, type, own_shared(world, component), property, value);
    }
}

void properties_fill(World *world, Component *component, ComponentSpec *spec) {
    const ComponentType *type = component_type(world, component);
    if (type->shared_size) share_spec(world, component, spec);
    for (size_t i = 0; type->stores_properties && i < spec->schema->property_count; i++) {
        const Property *property = &spec->schema->properties[i];
        if (property->size && !property->shared)
            write_field(world, property, component, spec->values[i]);
    }
}

void properties_rebase(World *world, Component *component, ComponentSpec *spec) {
    const ComponentType *type = component_type(world, component);
    if (!type->shared_size || component->flags & COMPONENT_OWNS_SHARED) return;
    const Actor *actor = world_actor(world, component->actor);
    for (size_t i = 0; i < spec->schema->property_count; i++) {
        const Property *property = &spec->schema->properties[i];
        if (property->shared && actor_is_pinned(actor, type->name, property->name)) {
            own_shared(world, component);
            return;
        }
    }
    share_spec(world, component, spec);
}

void properties_release(World *world, Component *component) {
    const ComponentType *type = component_type(world, component);
    if (component->flags & COMPONENT_OWNS_SHARED)
        release_shared(((SharingComponent *)component)->shared);
    if (type->stores_properties) release_values(type->defaults->schema, component, false);
}

Value component_get(World *world, Component *component, const Property *property) {
    if (property->shared) return read_field(property, ((SharingComponent *)component)->shared);
    if (property->size) return read_field(property, component);
    const ComponentType *type = component_type(world, component);
    return type->hooks.get(type->context, component, property);
}

Value component_in_use(World *world, Component *component, const Property *property) {
    Value value = component_get(world, component, property);
    const ComponentType *type = component_type(world, component);
    if (value.type != VALUE_NUMBER || value.number != 0 || !type->hooks.automatic) return value;
    return value_number(type->hooks.automatic(type->context, component, property));
}

void component_store(World *world, Component *component, const Property *property, Value value) {
    if (property->shared) {
        write_shared(world, component, property, value);
    } else if (property->size) {
        write_field(world, property, component, value);
    } else {
        const ComponentType *type = component_type(world, component);
        type->hooks.set(type->context, component, property, value);
    }
}

void component_set(World *world, Component *component, const Property *property, Value value) {
    /* Scripts write a speed for each actor in each tick. */
    if (property->type == PROPERTY_NUMBER && property->size && !property->shared)
        *(double *)((char *)component + property->offset) = value_as_number(value);
    else
        component_store(world, component, property, value);
    const ComponentType *type = component_type(world, component);
    if (property->size && type->hooks.written && !(component->flags & COMPONENT_RETIRED))
        type->hooks.written(type->context, component, property);
}

void component_note_edit(World *world, Component *component, const Property *property) {
    const ComponentType *type = component_type(world, component);
    if (component->flags & COMPONENT_RETIRED) return;
    timers_follow(world, component, property);
    if (type->hooks.edited) type->hooks.edited(type->context, component, property);
}

void component_edit(World *world, Component *component, const Property *property, Value value) {
    component_set(world, component, property, value);
    component_note_edit(world, component, property);
}
