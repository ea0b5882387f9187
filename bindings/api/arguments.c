#include "bindings/api/arguments.h"

#include "bindings/api/values.h"
#include "bindings/script/behaviour.h"
#include "bindings/script/instance.h"
#include "bindings/script/payloads.h"

#include <math.h>
#include <string.h>

ComponentType *find_type(const World *world, Name name) {
    ComponentType *type = world_type_named(world, name);
    return type && type->schema ? type : world_find_type(world, name);
}

ComponentType *check_type(lua_State *L, int index) {
    Name name = check_name(L, index);
    ComponentType *type = find_type(bound_world(L), name);
    if (type) return type;
    Buffer *why = scratch_text(L);
    schemas_explain_unknown(bound_world(L)->content->schemas, name, why);
    raise_buffer(L, why);
    __builtin_unreachable();
}

double opt_radius(lua_State *L, int index) {
    return is_left_out(L, index) ? INFINITY : check_range(L, index, 0, INFINITY);
}

Name check_event_name(lua_State *L, int index) {
    Name name = check_name(L, index);
    if (event_name_is_reserved(name))
        luaL_error(L, "an event cannot be called '%s': on_%s means something else", name, name);
    return name;
}

void send_event(lua_State *L, int index, ActorId target) {
    Event event = {.name = check_event_name(L, index), .target = target};
    World *world = bound_world(L);
    bool has_payload = !is_left_out(L, index + 1);
    if (has_payload) luaL_checktype(L, index + 1, LUA_TTABLE);
    if (target.bits && !actor_alive(world, target)) return;
    /* Without EVENT_OTHER no script sees this. It tells the inspector who sent it. */
    if (host_of(L)->calling) event.other = host_of(L)->calling->base.actor;
    if (has_payload) event.payload = payload_copy(L, index + 1);
    if (!events_send(world, &event))
        luaL_error(L, "runaway events: '%s' is part of a chain that does not end", event.name);
}

static bool read_override(lua_State *L, ComponentType *type, Overrides *overrides, Buffer *why) {
    if (lua_type(L, -2) != LUA_TSTRING) {
        buffer_printf(why, "the properties of %s must have names", type->name);
        return false;
    }
    const char *name = lua_tostring(L, -2);
    Override override = {.type = type, .property = schema_property(type->schema, name)};
    if (!override.property) {
        schema_explain_unknown(type->schema, name, why);
        return false;
    }
    Buffer cause = {0};
    if (override.property->read_only)
        buffer_append_text(&cause, "is read-only");
    else if (to_property(L, -1, override.property, &override.value, &cause))
        array_push(overrides, override);
    bool fine = !cause.size;
    if (!fine) buffer_printf(why, "%s.%s %s", type->name, override.property->name, cause.bytes);
    buffer_free(&cause);
    return fine;
}

void keep_least_cause(Buffer *why, Buffer *cause) {
    if (!why->size || strcmp(buffer_text(cause), why->bytes) < 0) {
        buffer_truncate(why, 0);
        buffer_append_text(why, buffer_text(cause));
    }
    buffer_free(cause);
}

bool overrides_read(lua_State *L, int index, ComponentType *type, Overrides *overrides,
                    Buffer *why) {
    if (!lua_istable(L, index)) {
        buffer_printf(why, "the properties of %s must be a table, not a %s", type->name,
                      luaL_typename(L, index));
        return false;
    }
    index = lua_absindex(L, index);
    bool fine = true;
    Buffer cause = {0};
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (read_override(L, type, overrides, &cause)) continue;
        keep_least_cause(why, &cause);
        fine = false;
    }
    return fine;
}

static int compare_overrides(const void *a, const void *b) {
    const Override *left = a;
    const Override *right = b;
    if (left->type != right->type) return strcmp(left->type->name, right->type->name);
    return (left->property > right->property) - (left->property < right->property);
}

void overrides_sort(Overrides *overrides) {
    array_sort(overrides, compare_overrides);
}

void overrides_free(Overrides *overrides) {
    array_each (override, overrides)
        value_release(override->value);
    array_free(overrides);
}

void check_memory(lua_State *L) {
    if (vm_memory_used(vm_of(L)) <= bound_world(L)->content->game.script_bytes) return;
    /* Any allocation now makes Lua collect, and then raise its own error if that did not help. */
    lua_newtable(L);
    lua_pop(L, 1);
}
