#include "bindings/script/persist.h"

#include "base/hash.h"
#include "bindings/api/references.h"
#include "bindings/api/values.h"
#include "bindings/script/faults.h"
#include "bindings/script/instance.h"
#include "timeline/record_format.h"

enum { SAVED_FLAGS = INSTANCE_INITIALISED | INSTANCE_READY | INSTANCE_RESTART_RUN };
enum {
    SAVED_MISFIT = 1 << 6, /* among those flags: a script gave a property what XML could not */
    SAVED_PAUSE = 1 << 7,  /* likewise: its cause follows */
    SAVED_AWAITS = 1 << 8, /* likewise: the event's name follows */
};

void push_root(lua_State *L, Root root) {
    push_kept(L, host_of(L)->roots[root]);
}

void order_as_component(lua_State *L, int index, ActorId actor, const ComponentType *type) {
    vm_set_serial(L, index, VM_FIRST_FIXED_SERIAL + (actor_serial(actor) << 16 | type->index));
}

bool field_is_saved(lua_State *L, const Component *component) {
    const Instance *instance = (const Instance *)component;
    Name key = peek_name(L, -2);
    if (key == host_of(L)->words.actor) return false;
    if (key == host_of(L)->words.state && instance->state) return false;
    const ComponentSpec *spec = instance->spec;
    for (size_t i = 0; key && i < spec->schema->property_count; i++) {
        const Property *property = &spec->schema->properties[i];
        if (property->name != key) continue;
        vm_lift_cap(vm_of(L));
        bool at_baseline = property_equals(L, -1, property, spec->values[i]);
        vm_restore_cap(vm_of(L));
        return !at_baseline;
    }
    return true;
}

Handle to_handle(lua_State *L, int index) {
    const ScriptType *type = self_type(L, index);
    if (!type) return reference_handle(L, index);
    ActorId actor = self_actor(L, index);
    bool is_live = self_instance(L, index, type, actor);
    return (Handle){is_live ? HANDLE_SELF : HANDLE_GONE_SELF, actor, type->type};
}

static void put_if_nil(lua_State *L, Name field, Buffer *out) {
    if (get_raw(L, -1, field) == LUA_TNIL) buffer_put_name(out, field);
    lua_pop(L, 1);
}

/* The fields that a new instance has and that this one has set to nil. */
static void put_cleared_fields(const Instance *instance, Buffer *out) {
    lua_State *L = host_state(instance->type->host);
    const ComponentSpec *spec = instance->spec;
    push_kept(L, instance->self);
    for (size_t i = 0; i < spec->schema->property_count; i++) {
        const Property *property = &spec->schema->properties[i];
        if (!property_is_plain(property) && spec->values[i].type != VALUE_NIL)
            put_if_nil(L, property->name, out);
    }
    array_each (var, &instance->type->current->var_names)
        put_if_nil(L, *var, out);
    lua_pop(L, 1);
}

/* ---- A pause lasts through a load, unless the files have changed and so may be fixed ---- */

static uint64_t content_hash(Host *host) {
    if (host->content_hash) return host->content_hash;
    Fingerprints files = record_fingerprints(host->bound.world->content->files);
    array_each (file, &files)
        host->content_hash = hash_bytes(&file->hash, sizeof file->hash, host->content_hash);
    array_free(&files);
    return host->content_hash;
}

static void save_pause(const ScriptType *type, Buffer *out) {
    buffer_put_unsigned(out, content_hash(type->host));
    buffer_put_name(out, type->first_fault_source.file);
    buffer_put_unsigned(out, (unsigned)type->first_fault_source.line);
    buffer_put_bytes(out, buffer_text(&type->first_fault), type->first_fault.size);
}

static void load_pause(Instance *instance, Reader *in) {
    bool unchanged = reader_unsigned(in) == content_hash(instance->type->host);
    Source source = {reader_name(in, instance_world(instance)->names)};
    source.line = (int)(reader_unsigned(in) & INT_MAX);
    Reader cause = reader_bytes(in);
    size_t size = reader_left(&cause);
    if (!unchanged || !size) return;
    Buffer message = {0};
    buffer_append(&message, reader_take(&cause, size), size);
    instance_mistake(instance, source, buffer_text(&message));
    buffer_free(&message);
    instance->flags = (instance->flags & ~INSTANCE_OUTDATED) | INSTANCE_LOADED_PAUSED;
}

/* ---- A saved property may not fit today's declaration ---- */

/* Of the value on top, which is not nil. */
static bool fits(lua_State *L, const Property *property) {
    int type = lua_type(L, -1);
    switch (property->type) {
    case PROPERTY_NUMBER:
        return type == LUA_TNUMBER && lua_tonumber(L, -1) >= property->min &&
               lua_tonumber(L, -1) <= property->max;
    case PROPERTY_BOOLEAN: return type == LUA_TBOOLEAN;
    case PROPERTY_ACTOR: return type == LUA_TLIGHTUSERDATA;
    case PROPERTY_LIST:
    case PROPERTY_PATH:
    case PROPERTY_TABLE: return type == LUA_TTABLE;
    case PROPERTY_INTEGER:
    case PROPERTY_COLOR:
        if (type != LUA_TNUMBER) return false;
        break;
    default:
        if (type != LUA_TSTRING) return false;
        if (property->type != PROPERTY_ENUM) return true;
    }
    Value value = NIL_VALUE;
    bool accepted = to_property(L, -1, property, &value, scratch_text(L));
    value_release(value);
    return accepted;
}

/* The index of the first property from `first` on that does not fit, or else their count. */
static size_t find_misfit(const Instance *instance, size_t first) {
    const Schema *schema = instance->spec->schema;
    if (!instance->self) return schema->property_count;
    lua_State *L = host_state(instance->type->host);
    push_kept(L, instance->self);
    for (; first < schema->property_count; first++) {
        const Property *property = &schema->properties[first];
        bool fine = get_raw(L, -1, property->name) == LUA_TNIL || fits(L, property);
        lua_pop(L, 1);
        if (!fine) break;
    }
    lua_pop(L, 1);
    return first;
}

static bool has_misfit(const Instance *instance) {
    return find_misfit(instance, 0) < instance->spec->schema->property_count;
}

void instance_reset_misfits(Instance *instance) {
    if (!(instance->flags & INSTANCE_UNCHECKED)) return;
    instance->flags &= ~INSTANCE_UNCHECKED;
    if (!(instance->flags & INSTANCE_READY)) return; /* its actors are still names */
    const Schema *schema = instance->spec->schema;
    for (size_t i = 0; (i = find_misfit(instance, i)) < schema->property_count; i++) {
        report_warning(instance_world(instance)->diagnostics, schema->source,
                       "the saved %s.%s no longer fits the property, so it is reset", schema->name,
                       schema->properties[i].name);
        self_set(instance, &schema->properties[i], instance->spec->values[i]);
    }
}

/* ---- The hooks ---- */

void instance_save(void *context, Component *self, Buffer *out) {
    (void)context;
    const Instance *instance = (const Instance *)self;
    unsigned flags = instance->flags | (instance->thread ? INSTANCE_RESTART_RUN : 0);
    bool paused = self->flags & COMPONENT_SUSPENDED;
    flags =
        (flags & SAVED_FLAGS) | (paused ? SAVED_PAUSE : 0) | (instance->awaited ? SAVED_AWAITS : 0);
    if (!instance_world(instance)->hashing && has_misfit(instance)) flags |= SAVED_MISFIT;
    buffer_put_unsigned(out, flags);
    /* The cause may differ between runs that are alike, as the line of a time-out does. */
    if (paused && !instance_world(instance)->hashing) save_pause(instance->type, out);
    if (instance->awaited) buffer_put_name(out, instance->awaited);
    buffer_put_name(out, state_name(instance));
    if (instance->self) put_cleared_fields(instance, out);
    buffer_put_name(out, NULL);
}

static void load_field(Instance *instance, Name field, Name text) {
    lua_State *L = host_state(instance->type->host);
    vm_lift_cap(vm_of(L));
    push_self(L, instance);
    push_name(L, text);
    set_raw(L, -2, field);
    lua_pop(L, 1);
    vm_restore_cap(vm_of(L));
}

static void load_state(Instance *instance, Name name) {
    World *world = instance_world(instance);
    instance->state = behaviour_find_state(instance_behaviour(instance), name);
    if (instance->state) {
        load_field(instance, instance->type->host->words.state, name);
        return;
    }
    report_warning(world->diagnostics, instance->spec->schema->source,
                   "the save has a %s in the state '%s', which is gone; it starts from 'initial'",
                   instance->type->type->name, name);
}

void instance_load(void *context, Component *self, Reader *in) {
    (void)context;
    Instance *instance = (Instance *)self;
    World *world = instance_world(instance);
    uint64_t flags = reader_unsigned(in);
    instance->flags = (flags & SAVED_FLAGS) | INSTANCE_OUTDATED;
    if (!(flags & SAVED_MISFIT)) instance->flags |= INSTANCE_UNCHECKED;
    if (flags & SAVED_PAUSE) load_pause(instance, in);
    if (flags & SAVED_AWAITS) instance->awaited = reader_name(in, world->names);
    Name state = reader_name(in, world->names);
    if (state) load_state(instance, state);
    for (Name field; (field = reader_name(in, world->names));)
        if (declaration_has_field(instance->type->current, field))
            load_field(instance, field, NULL);
}
