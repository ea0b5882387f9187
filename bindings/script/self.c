/* The table that scripts know as `self`, and the properties in it. */
#include "bindings/api/references.h"
#include "bindings/api/values.h"
#include "bindings/script/instance.h"

static const char TYPE_KEY = 0; /* in the metatable of a `self`: its type's index */

enum { SPARE_FIELDS = 1, MOST_USUAL_FIELDS = 16 };

typedef struct {
    Host *host;
    int metatable;
} SpecCache;

bool property_is_plain(const Property *property) {
    PropertyType type = property->type;
    return type == PROPERTY_NUMBER || type == PROPERTY_INTEGER || type == PROPERTY_BOOLEAN ||
           type == PROPERTY_ENUM || type == PROPERTY_COLOR;
}

static void write_property(lua_State *L, const Property *property, Value value) {
    push_name(L, property->name);
    push_property(L, property, value);
    lua_rawset(L, -3);
}

/* ---- The metatable that a spec's instances share ---- */

static int l_self_tostring(lua_State *L) {
    Handle handle = to_handle(L, 1);
    Buffer *text = scratch_text(L);
    buffer_printf(text, "%s of ", handle.type ? handle.type->name : "a component");
    actor_describe(bound_world(L), handle.actor, text);
    lua_pushstring(L, text->bytes);
    return 1;
}

/* The properties that it has been reading from the shared table become its own, unless a draw hook
 * asks, which may change nothing and so walks a copy. */
static int l_whole_self(lua_State *L) {
    luaL_getmetafield(L, 1, "__index");
    int shared = lua_gettop(L);
    if (bound_world(L)->drawing) {
        lua_newtable(L);
        copy_fields(L, 1, -1);
        lua_replace(L, 1);
    }
    copy_missing_fields(L, shared, 1);
    lua_settop(L, 1);
    return 1;
}

static int l_self_pairs(lua_State *L) {
    l_whole_self(L);
    return vm_raw_pairs(L);
}

static void free_spec_cache(void *data) {
    SpecCache *cache = data;
    forget(host_state(cache->host), &cache->metatable);
    free(cache);
}

static void push_metatable(lua_State *L, const ScriptType *type, ComponentSpec *spec) {
    if (spec->cache) {
        push_kept(L, ((const SpecCache *)spec->cache)->metatable);
        return;
    }
    lua_createtable(L, 0, 6);
    lua_pushinteger(L, type->type->index);
    lua_rawsetp(L, -2, &TYPE_KEY);
    push_name(L, type->type->name);
    lua_setfield(L, -2, "__metatable");
    lua_pushcfunction(L, l_self_tostring);
    lua_setfield(L, -2, "__tostring");
    lua_pushcfunction(L, l_self_pairs);
    lua_setfield(L, -2, "__pairs");
    lua_pushcfunction(L, l_whole_self);
    lua_rawsetp(L, -2, &VM_WHOLE_TABLE_KEY);

    lua_newtable(L);
    for (size_t i = 0; i < spec->schema->property_count; i++)
        if (property_is_plain(&spec->schema->properties[i]))
            write_property(L, &spec->schema->properties[i], spec->values[i]);
    push_kept(L, type->class_link);
    lua_setmetatable(L, -2);
    lua_setfield(L, -2, "__index");

    lua_pushvalue(L, -1);
    SpecCache cache = {type->host, keep(L)};
    spec->cache = memory_copy(&cache, sizeof cache);
    spec->free_cache = free_spec_cache;
}

void make_gone_self(lua_State *L, int index, const ComponentType *type, ActorId actor) {
    const ScriptType *script_type = script_type_of(type);
    if (!script_type || !type->schema) return;
    index = lua_absindex(L, index);
    push_metatable(L, script_type, type->defaults);
    lua_setmetatable(L, index);
    order_as_component(L, index, actor, type);
}

/* ---- Making and recognising ---- */

static void write_var(lua_State *L, const Declaration *declaration, Name var) {
    push_name(L, var);
    push_kept(L, declaration->vars);
    get_raw(L, -1, var);
    if (lua_istable(L, -1)) vm_replace_with_copy(L);
    lua_replace(L, -2);
    lua_rawset(L, -3);
}

static bool is_copied(const Behaviour *behaviour, const ComponentSpec *spec, size_t index) {
    if (spec->values[index].type == VALUE_NIL) return false;
    return behaviour->updates || !property_is_plain(&spec->schema->properties[index]);
}

void push_new_self(lua_State *L, Instance *instance) {
    const Declaration *declaration = instance->type->current;
    const Behaviour *behaviour = &declaration->behaviour;
    ComponentSpec *spec = instance->spec;
    size_t size = 1 + declaration->var_names.count + (behaviour->initial != 0);
    if (behaviour->updates) size += SPARE_FIELDS;
    for (size_t i = 0; i < spec->schema->property_count; i++)
        size += is_copied(behaviour, spec, i);

    vm_lift_cap(vm_of(L));
    lua_checkstack(L, LUA_MINSTACK);
    if (size < instance->type->usual_fields) size = instance->type->usual_fields;
    lua_createtable(L, 0, (int)size);
    push_name(L, host_of(L)->words.actor);
    push_actor(L, instance->base.actor);
    lua_rawset(L, -3);
    for (size_t i = 0; i < spec->schema->property_count; i++)
        if (is_copied(behaviour, spec, i))
            write_property(L, &spec->schema->properties[i], spec->values[i]);
    array_each (var, &declaration->var_names)
        write_var(L, declaration, *var);
    push_metatable(L, instance->type, spec);
    lua_setmetatable(L, -2);
    order_as_component(L, -1, instance->base.actor, instance->type->type);
    lua_pushvalue(L, -1);
    instance->self = keep(L);
    vm_restore_cap(vm_of(L));
}

void self_note_size(const Instance *instance) {
    if (!instance->self) return;
    Table *self = registry_table(host_state(instance->type->host), instance->self);
    size_t places = table_places(self).count;
    if (places <= MOST_USUAL_FIELDS) instance->type->usual_fields = places;
}

void push_component(lua_State *L, Component *component) {
    if (!component)
        lua_pushnil(L);
    else if (script_type_of(component_type(bound_world(L), component)))
        push_self(L, (Instance *)component);
    else
        push_reference_to(L, component);
}

const TValue *held_component(lua_State *L, const Component *component) {
    if (!script_type_of(component_type(bound_world(L), component)))
        return held_reference(L, component);
    int self = ((const Instance *)component)->self;
    return self ? registry_value(L, self) : NULL;
}

ScriptType *self_type(lua_State *L, int index) {
    if (!lua_istable(L, index) || !lua_getmetatable(L, index)) return NULL;
    const World *world = bound_world(L);
    bool marked = lua_rawgetp(L, -1, &TYPE_KEY) == LUA_TNUMBER;
    lua_Unsigned type = (lua_Unsigned)lua_tointeger(L, -1);
    lua_pop(L, 2);
    return marked && type < world->types.count ? script_type_of(world->types.items[type]) : NULL;
}

ActorId self_actor(lua_State *L, int index) {
    get_raw(L, index, host_of(L)->words.actor);
    ActorId actor = to_actor(L, -1);
    lua_pop(L, 1);
    return actor;
}

Instance *self_instance(lua_State *L, int index, const ScriptType *type, ActorId actor) {
    if (!type->type->schema) return NULL;
    Instance *instance = (Instance *)component_find(bound_world(L), actor, type->type);
    if (!instance || !instance->self) return NULL;
    return registry_table(L, instance->self) == table_at(L, index) ? instance : NULL;
}

Instance *to_instance(lua_State *L, int index) {
    const ScriptType *type = self_type(L, index);
    return type ? self_instance(L, index, type, self_actor(L, index)) : NULL;
}

/* ---- Properties ---- */

static Value baseline_of(const ComponentSpec *spec, const Property *property) {
    const Property *own = schema_property(spec->schema, property->name);
    if (!own || own->name != property->name) return property->initial;
    return spec->values[own - spec->schema->properties];
}

Value self_get(Instance *instance, const Property *property) {
    if (!instance->self) return value_retain(baseline_of(instance->spec, property));
    Host *host = instance->type->host;
    lua_State *L = host_state(host);
    Value value = NIL_VALUE;
    Buffer why = {0};
    push_kept(L, instance->self);
    if (get_raw(L, -1, property->name) == LUA_TNIL && property_is_plain(property))
        value = value_retain(baseline_of(instance->spec, property));
    else if (!to_property(L, -1, property, &value, &why))
        to_value(L, -1, &value, &why);
    lua_pop(L, 2);
    buffer_free(&why);
    return value;
}

static Value resolve_actor(const Instance *instance, const Property *property, Value value) {
    if (value.type != VALUE_STRING) return value;
    World *world = instance_world(instance);
    ActorId id = world_find(world, value_text(value));
    if (id.bits) return value_actor(id);
    const ComponentSpec *spec = instance->spec;
    const Property *own = schema_property(spec->schema, property->name);
    Source source = own ? spec->sources[own - spec->schema->properties] : NO_SOURCE;
    report_warning(world->diagnostics, source.file ? source : spec->schema->source,
                   "%s.%s: no actor is called '%s'", spec->schema->name, property->name,
                   value_text(value));
    return NIL_VALUE;
}

static bool names_actors(const Property *property) {
    return property->type == PROPERTY_ACTOR ||
           (property->type == PROPERTY_LIST && property->item_type == PROPERTY_ACTOR);
}

static void store(Instance *instance, const Property *property, Value value) {
    lua_State *L = host_state(instance->type->host);
    vm_lift_cap(vm_of(L));
    push_self(L, instance);
    write_property(L, property, value);
    lua_pop(L, 1);
    vm_restore_cap(vm_of(L));
}

static void store_resolved(Instance *instance, const Property *property, Value value) {
    if (value.type != VALUE_LIST) {
        store(instance, property, resolve_actor(instance, property, value));
        return;
    }
    Value ids = value_list();
    for (size_t i = 0; i < value_count(value); i++) {
        Value id = resolve_actor(instance, property, value_item(value, i));
        if (id.type == VALUE_ACTOR) value_append(ids, id);
    }
    store(instance, property, ids);
    value_release(ids);
}

static bool names_absent_actor(World *world, Value value) {
    for (size_t i = 0; i < value_count(value); i++)
        if (names_absent_actor(world, value_item(value, i))) return true;
    return value.type == VALUE_STRING && !world_find(world, value_text(value)).bits;
}

void self_set(Instance *instance, const Property *property, Value value) {
    World *world = instance_world(instance);
    bool at_baseline = value_equal(value, baseline_of(instance->spec, property));
    if (!names_actors(property) || !(instance->flags & INSTANCE_READY)) {
        if (instance->self || !at_baseline) store(instance, property, value);
    } else if (at_baseline && names_absent_actor(world, value)) {
        /* The edit that names the actor may also be about to place it. */
        Value nobody = property_blank(property);
        store(instance, property, nobody);
        value_release(nobody);
        timers_start(world, &instance->base,
                     &(Timer){.name = property->name, .kind = TIMER_FIND_ACTORS});
    } else {
        store_resolved(instance, property, value);
    }
}

void self_find_actors(Instance *instance, const Property *property) {
    if (names_actors(property))
        store_resolved(instance, property, baseline_of(instance->spec, property));
}

void self_resolve_actors(Instance *instance, bool only_baselines) {
    const Schema *schema = instance->spec->schema;
    for (size_t i = 0; i < schema->property_count; i++) {
        const Property *property = &schema->properties[i];
        if (!names_actors(property)) continue;
        Value value = self_get(instance, property);
        bool has_names =
            value.type == VALUE_STRING || (value.type == VALUE_LIST && value_count(value));
        if (has_names && (!only_baselines || value_equal(value, instance->spec->values[i])))
            store_resolved(instance, property, value);
        value_release(value);
    }
}

/* ---- Reloads ---- */

static const Property *counterpart(const Property *property, const Schema *schema) {
    for (size_t i = 0; i < schema->property_count; i++) {
        const Property *other = &schema->properties[i];
        if (other->name == property->name) return other->type == property->type ? other : NULL;
    }
    return NULL;
}

/* With `self` on top. A value that is about to change is written out, since the core changes only
 * those that are not pinned, and compares them with what it finds here. */
static void leave_spec(lua_State *L, const Instance *instance, const ComponentSpec *spec) {
    const ComponentSpec *old = instance->spec;
    for (size_t i = 0; i < old->schema->property_count; i++) {
        const Property *property = &old->schema->properties[i];
        const Property *next = counterpart(property, spec->schema);
        bool is_var_now = map_find(&instance->type->var_versions, map_key(property->name));
        if (!next && !is_var_now) {
            write_property(L, property, NIL_VALUE);
            continue;
        }
        if (next && value_equal(old->values[i], spec->values[next - spec->schema->properties]))
            continue;
        bool reads_through = get_raw(L, -1, property->name) == LUA_TNIL;
        lua_pop(L, 1);
        if (reads_through && property_is_plain(property))
            write_property(L, property, old->values[i]);
    }
}

void self_rebase(Instance *instance, ComponentSpec *spec) {
    lua_State *L = host_state(instance->type->host);
    ComponentSpec *old = instance->spec;
    const Actor *actor = world_actor(instance_world(instance), instance->base.actor);
    bool has_pins = actor && actor->extras && actor->extras->pins.count;
    if (instance->self || has_pins) {
        vm_lift_cap(vm_of(L));
        push_self(L, instance);
        leave_spec(L, instance, spec);
        push_metatable(L, instance->type, spec);
        lua_setmetatable(L, -2);
        lua_pop(L, 1);
        vm_restore_cap(vm_of(L));
    }
    instance->spec = spec_retain(spec);
    for (size_t i = 0; i < spec->schema->property_count; i++) {
        const Property *property = &spec->schema->properties[i];
        if (!counterpart(property, old->schema)) self_set(instance, property, spec->values[i]);
    }
    spec_release(old);
}

void self_add_new_vars(Instance *instance) {
    const ScriptType *type = instance->type;
    if (instance->version == type->version) return;
    lua_State *L = host_state(type->host);
    vm_lift_cap(vm_of(L));
    array_each (var, &type->current->var_names) {
        if (map_find(&type->var_versions, map_key(*var))->number <= instance->version) continue;
        push_self(L, instance);
        bool missing = get_raw(L, -1, *var) == LUA_TNIL;
        lua_pop(L, 1);
        if (missing) write_var(L, type->current, *var);
        lua_pop(L, 1);
    }
    vm_restore_cap(vm_of(L));
    instance->version = type->version;
    instance->flags |= INSTANCE_OUTDATED;
}
