#include "bindings/api/l_tween.h"

#include "bindings/api/arguments.h"
#include "bindings/api/references.h"
#include "bindings/api/tween_records.h"

#include <math.h>

/* What the first argument stands for, of which an id is its Position. False if that is gone. */
static bool check_target(lua_State *L, Handle *handle) {
    World *world = bound_world(L);
    ActorId id = to_actor(L, 1);
    *handle = id.bits ? (Handle){HANDLE_REFERENCE, id, world->position_type} : to_handle(L, 1);
    luaL_argexpected(L, handle->type || lua_istable(L, 1), 1, "ActorId, component or table");
    if (handle->kind == HANDLE_GONE_SELF) return false;
    return !handle->type || component_find(world, handle->actor, handle->type);
}

static double to_ticks(double seconds) {
    return ceil(seconds * TICKS_PER_SECOND - 1e-6);
}

/* All that the fields of one call share. */
static Tween check_course(lua_State *L) {
    static const char *const OPTIONS[] = {"ease", "delay", "event", NULL};
    static const Property DELAY = {.name = "the delay", .max = TWEEN_LONGEST_SECONDS};
    Tween tween = {.duration = greater(to_ticks(check_range(L, 2, 0, TWEEN_LONGEST_SECONDS)), 1)};
    if (lua_isnil(L, 4)) return tween;
    check_keys(L, 4, "tween.to", OPTIONS);
    if (get_raw_text(L, 4, "ease") != LUA_TNIL)
        tween.ease = (uint8_t)check_choice(L, -1, "easing", EASE_NAMES);
    if (get_raw_text(L, 4, "delay") != LUA_TNIL)
        tween.elapsed -= to_ticks(check_property(L, -1, &DELAY).number);
    if (get_raw_text(L, 4, "event") != LUA_TNIL) tween.event = check_event_name(L, -1);
    lua_pop(L, 3);
    return tween;
}

/* Makes the value on top a number that the field can take. */
static double check_end_point(lua_State *L, const Property *property, const char *field) {
    if (property && property->type == PROPERTY_COLOR) {
        lua_pushinteger(L, check_color(L, -1));
        lua_replace(L, -2);
    } else if (lua_type(L, -1) != LUA_TNUMBER ||
               !(fabs(lua_tonumber(L, -1)) < TWEEN_LARGEST_NUMBER)) {
        luaL_error(L, "cannot tween '%s' from or to %s", field, vm_tolstring(L, -1, NULL));
    }
    return lua_tonumber(L, -1);
}

/* The field's name and its end are on top. */
static void add_record(lua_State *L) {
    int end = lua_gettop(L);
    lua_createtable(L, TWEEN_SLOTS, 0);
    lua_pushvalue(L, 1);
    lua_rawseti(L, -2, TWEEN_TARGET);
    lua_pushvalue(L, end - 1);
    lua_rawseti(L, -2, TWEEN_FIELD);
    lua_pushvalue(L, end);
    lua_rawseti(L, -2, TWEEN_END);
    /* Running out of memory halfway would leave a record that has no tween. */
    vm_lift_cap(vm_of(L));
    tween_record_add(L, end + 1);
    vm_restore_cap(vm_of(L));
}

/* The field's name is on top. It leaves things on the stack. */
static void start(lua_State *L, Handle handle, Tween tween) {
    luaL_argcheck(L, lua_type(L, -1) == LUA_TSTRING, 3, "fields must have names");
    const char *field = lua_tostring(L, -1);
    const Property *property = NULL;
    if (handle.kind == HANDLE_REFERENCE) {
        property = check_writable(L, handle.type, -1);
        tween.actor = handle.actor;
        tween.type = handle.type;
        tween.property = property->name;
    } else if (handle.type) {
        property = schema_property(handle.type->schema, field);
    }
    lua_getfield(L, 1, field);
    tween.from = check_end_point(L, property, field);
    lua_pop(L, 1);
    get_raw_text(L, 3, field);
    tween.to = check_end_point(L, property, field);
    if (property) value_release(check_property(L, -1, property));
    if (!tween.type) add_record(L);
    tween_list_add(&host_of(L)->tweens, &tween);
}

static int l_to(lua_State *L) {
    check_not_drawing(L, "tween.to");
    lua_settop(L, 4);
    Handle handle;
    bool present = check_target(L, &handle);
    luaL_checktype(L, 3, LUA_TTABLE);
    Tween tween = check_course(L);
    if (!present) return 0;
    if (lua_islightuserdata(L, 1)) {
        push_reference(L, handle.actor, handle.type);
        lua_replace(L, 1);
    }
    Name event = tween.event;
    size_t count = vm_push_keys(L, 3);
    for (size_t i = 1; i <= count; i++) {
        tween.event = i == count ? event : NULL; /* the last field speaks for them all */
        lua_rawgeti(L, 5, (lua_Integer)i);
        start(L, handle, tween);
        lua_settop(L, 5);
    }
    return 0;
}

/* Of the field that the second argument names, or else of any. */
static Tween *find_property_tween(lua_State *L, Handle handle) {
    Name property = peek_name(L, 2);
    if (!property && !lua_isnil(L, 2)) return NULL;
    return tween_list_find(&host_of(L)->tweens, handle.actor, handle.type, property);
}

static int l_cancel(lua_State *L) {
    check_not_drawing(L, "tween.cancel");
    lua_settop(L, 2);
    Handle handle;
    check_target(L, &handle);
    luaL_optstring(L, 2, NULL);
    if (handle.kind == HANDLE_REFERENCE) {
        for (Tween *tween; (tween = find_property_tween(L, handle));)
            tween_list_end(&host_of(L)->tweens, tween);
    } else if (tween_records_push(L, 1)) {
        for (lua_pushnil(L); lua_next(L, 3); lua_pop(L, 1))
            if (lua_istable(L, 5) && (lua_isnil(L, 2) || lua_rawequal(L, 2, 4)))
                tween_record_cancel(L, 5);
    }
    return 0;
}

static int l_active(lua_State *L) {
    lua_settop(L, 2);
    const char *field = luaL_optstring(L, 2, NULL);
    Handle handle;
    bool active = check_target(L, &handle);
    if (active && handle.kind == HANDLE_REFERENCE)
        active = find_property_tween(L, handle) != NULL;
    else if (active)
        active = tween_records_push(L, 1) && (!field || get_raw_text(L, -1, field) != LUA_TNIL);
    lua_pushboolean(L, active);
    return 1;
}

static int l_ease(lua_State *L) {
    Ease kind = (Ease)check_choice(L, 1, "easing", EASE_NAMES);
    lua_pushnumber(L, ease(kind, check_finite(L, 2)));
    return 1;
}

void open_tween(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"to", l_to}, {"cancel", l_cancel}, {"active", l_active}, {"ease", l_ease}, {0}};
    push_api_table(L, "tween", FUNCTIONS, NULL);
    vm_share(L, "tween");
}
