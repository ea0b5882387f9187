#include "bindings/api/references.h"

#include "bindings/api/tables.h"
#include "bindings/api/values.h"
#include "bindings/vm/lua_private.h"

typedef struct {
    const void *key; /* the address of its name's Lua string; NULL in a free slot */
    const Property *property;
} Field;

/* What the references to one type share. */
struct Members {
    ComponentType *type;
    int metatable, methods;
    int cache;      /* a table from actor slot to the latest reference there */
    Schema *schema; /* retained: that of the fields */
    size_t mask;
    Field *fields;
};

typedef struct {
    const Host *host; /* tells it from other userdata */
    Members *members;
    Component *component; /* where it was last found; may be NULL */
    ActorId actor;
} Reference;

static Field *find_field(Members *members, const void *key) {
    size_t slot = ((uintptr_t)key * 0x9e3779b97f4a7c15U >> 40) & members->mask;
    while (members->fields[slot].key != key && members->fields[slot].key)
        slot = (slot + 1) & members->mask;
    return &members->fields[slot];
}

static void list_fields(lua_State *L, Members *members) {
    Schema *schema = schema_retain(members->type->schema);
    if (members->schema) schema_release(members->schema);
    members->schema = schema;
    size_t capacity = 8;
    while (capacity < 4 * schema->property_count)
        capacity *= 2;
    free(members->fields);
    members->fields = memory_zeroed(capacity, sizeof(Field));
    members->mask = capacity - 1;
    for (size_t i = 0; i < schema->property_count; i++) {
        push_name(L, schema->properties[i].name);
        const void *key = lua_topointer(L, -1);
        *find_field(members, key) = (Field){key, &schema->properties[i]};
        lua_pop(L, 1);
    }
}

/* A shader's type is defined again by each edit of its file, and forgotten with it. */
static inline const Property *property_at(lua_State *L, Members *members, int key) {
    if (members->schema != members->type->schema && members->type->schema) list_fields(L, members);
    return find_field(members, object_at(L, key))->property;
}

static inline Component *resolve(Reference *reference) {
    if (reference->component && component_is(reference->component, reference->actor))
        return reference->component;
    const World *world = reference->host->bound.world;
    reference->component = component_find(world, reference->actor, reference->members->type);
    return reference->component;
}

static int raise_unknown_field(lua_State *L, const Members *members, int key) {
    const Schema *schema = members->schema;
    Suggestion suggestion = {.wrong = vm_tolstring(L, key, NULL)};
    for (size_t i = 0; i < schema->property_count; i++)
        suggestion_offer(&suggestion, schema->properties[i].name);
    push_kept(L, members->methods);
    offer_keys(L, -1, &suggestion);
    return luaL_error(L, "%s has no field '%s'%s", schema->name, suggestion.wrong,
                      suggestion_text(&suggestion));
}

static int push_other_member(lua_State *L, const Reference *reference) {
    push_kept(L, reference->members->methods);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, -2) != LUA_TNIL) return 1;
    if (peek_name(L, 2) != reference->host->words.actor)
        return raise_unknown_field(L, reference->members, 2);
    push_actor(L, reference->actor);
    return 1;
}

static void push_field(lua_State *L, Component *component, const Property *property) {
    Value value = component_in_use(bound_world(L), component, property);
    if (value.type < VALUE_STRING) {
        push_value(L, value);
        return;
    }
    vm_lift_cap(vm_of(L));
    push_property(L, property, value);
    vm_restore_cap(vm_of(L));
    value_release(value);
}

static int l_reference_index(lua_State *L) {
    Reference *reference = lua_touserdata(L, 1);
    const Property *property = property_at(L, reference->members, 2);
    if (!property) return push_other_member(L, reference);
    Component *component = resolve(reference);
    if (component)
        push_field(L, component, property);
    else
        lua_pushnil(L);
    return 1;
}

__attribute__((cold)) static void raise_unwritable(lua_State *L, const Members *members,
                                                   const Property *property, int key) {
    if (!property)
        raise_unknown_field(L, members, key);
    else
        luaL_error(L, "%s.%s is read-only", members->type->name, property->name);
}

static inline const Property *writable_field(lua_State *L, Members *members, int key) {
    const Property *property = property_at(L, members, key);
    if (!property || property->read_only) raise_unwritable(L, members, property, key);
    return property;
}

static int l_reference_newindex(lua_State *L) {
    Reference *reference = lua_touserdata(L, 1);
    World *world = reference->host->bound.world;
    const Property *property = writable_field(L, reference->members, 2);
    Name type = reference->members->type->name;
    if (world->drawing) raise_drawing(L, lua_pushfstring(L, "setting %s.%s", type, property->name));

    Value value = NIL_VALUE;
    if (!to_property(L, 3, property, &value, scratch_text(L)))
        luaL_error(L, "%s.%s %s", type, property->name, buffer_text(&host_of(L)->scratch));
    Component *component = resolve(reference);
    if (component) component_set(world, component, property, value);
    value_release(value);
    return 0;
}

/* Without a property unless the call's first two arguments name a number of a live component. */
static ALWAYS_INLINE ComponentField named_number(Call call) {
    Reference *reference = tvalue_to_userdata(call_argument(call, 1), sizeof *reference);
    Members *members = reference ? reference->members : NULL;
    if (!members || members->schema != members->type->schema) return (ComponentField){0};
    const void *key = tvalue_to_object(call_argument(call, 2));
    const Property *property = find_field(members, key)->property;
    if (!property || property->type != PROPERTY_NUMBER) return (ComponentField){0};
    Component *component = resolve(reference);
    return (ComponentField){.component = component, .property = component ? property : NULL};
}

static int short_reference_index(Call call) {
    ComponentField field = named_number(call);
    const Property *property = field.property;
    if (!property || !property->size || property->shared) return DECLINED;
    call_give_number(call, 1, *(const double *)((const char *)field.component + property->offset));
    return 1;
}

static int short_reference_newindex(Call call) {
    World *world = bound_world(call.L);
    ComponentField field = named_number(call);
    const Property *property = field.property;
    double number = 0;
    if (!property || property->read_only || world->drawing) return DECLINED;
    if (!tvalue_to_number(call_argument(call, 3), &number)) return DECLINED;
    if (!(number >= property->min && number <= property->max)) return DECLINED;
    component_set(world, field.component, property, value_number(number));
    return 0;
}

static int l_reference_tostring(lua_State *L) {
    const Reference *reference = lua_touserdata(L, 1);
    Buffer *text = scratch_text(L);
    buffer_printf(text, "%s of ", reference->members->type->name);
    actor_describe(bound_world(L), reference->actor, text);
    lua_pushstring(L, text->bytes);
    return 1;
}

static Members *create_members(lua_State *L, ComponentType *type) {
    static const luaL_Reg METAMETHODS[] = {{"__index", l_reference_index},
                                           {"__newindex", l_reference_newindex},
                                           {"__tostring", l_reference_tostring},
                                           {0}};
    Members *members = memory_zeroed(1, sizeof *members);
    members->type = type;
    list_fields(L, members);
    vm_lift_cap(vm_of(L));
    lua_createtable(L, 0, 32 * COUNT_OF(METAMETHODS)); /* so that few lookups collide */
    luaL_setfuncs(L, METAMETHODS, 0);
    vm_add_shortcut(L, l_reference_index, short_reference_index);
    vm_add_shortcut(L, l_reference_newindex, short_reference_newindex);
    push_name(L, type->name);
    lua_setfield(L, -2, "__name");
    members->metatable = keep(L);
    lua_newtable(L);
    members->methods = keep(L);
    lua_newtable(L);
    members->cache = keep(L);
    vm_restore_cap(vm_of(L));
    return members;
}

static Members *members_of(lua_State *L, uint16_t type) {
    Host *host = host_of(L);
    while (host->members.count <= type)
        array_push(&host->members, NULL);
    if (!host->members.items[type])
        host->members.items[type] = create_members(L, host->bound.world->types.items[type]);
    return host->members.items[type];
}

const Property *check_writable(lua_State *L, const ComponentType *type, int key) {
    return writable_field(L, members_of(L, type->index), lua_absindex(L, key));
}

void push_reference_methods(lua_State *L, const ComponentType *type) {
    push_kept(L, members_of(L, type->index)->methods);
}

void define_methods(lua_State *L, const ComponentType *type, const luaL_Reg *methods) {
    push_reference_methods(L, type);
    luaL_setfuncs(L, methods, 0);
    lua_pop(L, 1);
}

static inline const TValue *find_cached(lua_State *L, const Members *members, ActorId actor) {
    const TValue *cached = table_item(registry_table(L, members->cache), actor_slot(actor) + 1);
    const Reference *reference = tvalue_to_userdata(cached, sizeof *reference);
    return reference && reference->actor.bits == actor.bits ? cached : NULL;
}

static void push_cached(lua_State *L, Members *members, ActorId actor, Component *component) {
    const TValue *cached = find_cached(L, members, actor);
    if (cached) {
        tvalue_push(L, cached);
        return;
    }
    vm_lift_cap(vm_of(L));
    Reference *reference = lua_newuserdatauv(L, sizeof *reference, 0);
    *reference = (Reference){host_of(L), members, component, actor};
    push_kept(L, members->metatable);
    lua_setmetatable(L, -2);
    order_as_component(L, -1, actor, members->type);
    if (component) {
        push_kept(L, members->cache);
        lua_pushvalue(L, -2);
        lua_rawseti(L, -2, actor_slot(actor) + 1);
        lua_pop(L, 1);
    }
    vm_restore_cap(vm_of(L));
}

const TValue *held_reference(lua_State *L, const Component *component) {
    const Host *host = host_of(L);
    if (component->type >= host->members.count) return NULL;
    const Members *members = host->members.items[component->type];
    return members ? find_cached(L, members, component->actor) : NULL;
}

void push_reference_to(lua_State *L, Component *component) {
    push_cached(L, members_of(L, component->type), component->actor, component);
}

void push_reference(lua_State *L, ActorId actor, ComponentType *type) {
    push_cached(L, members_of(L, type->index), actor, component_find(bound_world(L), actor, type));
}

static Reference *to_reference(lua_State *L, int index) {
    Reference *reference = tvalue_to_userdata(value_at(L, index), sizeof *reference);
    return reference && reference->host == host_of(L) ? reference : NULL;
}

Handle reference_handle(lua_State *L, int index) {
    const Reference *reference = to_reference(L, index);
    if (!reference) return (Handle){HANDLE_NONE};
    return (Handle){HANDLE_REFERENCE, reference->actor, reference->members->type};
}

ComponentField reference_field(lua_State *L, int index, int key) {
    Reference *reference = to_reference(L, index);
    if (!reference) return (ComponentField){{HANDLE_NONE}};
    return (ComponentField){{HANDLE_REFERENCE, reference->actor, reference->members->type},
                            resolve(reference),
                            property_at(L, reference->members, key)};
}

Component *check_component(lua_State *L, int index, const ComponentType *type) {
    Reference *reference = to_reference(L, index);
    if (reference && reference->members->type == type) return resolve(reference);
    luaL_typeerror(L, index, type->name);
    return NULL;
}

void references_reset(Host *host) {
    lua_State *L = host_state(host);
    array_each (members, &host->members) {
        if (!*members) continue;
        lua_newtable(L);
        lua_rawseti(L, LUA_REGISTRYINDEX, (*members)->cache);
    }
}

void references_free(Host *host) {
    array_each (members, &host->members) {
        if (!*members) continue;
        schema_release((*members)->schema);
        free((*members)->fields);
        free(*members);
    }
    array_free(&host->members);
}
