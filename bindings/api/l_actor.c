/* The methods of ActorIds. All light userdata are ids, and share one metatable. */
#include "bindings/api/arguments.h"
#include "bindings/api/tables.h"
#include "bindings/script/instance.h"
#include "bindings/script/loader.h"

#include <math.h>

static inline const Actor *to_readable(lua_State *L, const TValue *id) { /* or NULL */
    return world_actor_of_serial(bound_world(L), (uint32_t)tvalue_to_id(id));
}

/* NULL once it is gone. */
static inline const Actor *check_readable_at(lua_State *L, int index) {
    const Actor *actor = to_readable(L, value_at(L, index));
    if (!actor) check_actor(L, index);
    return actor;
}

static inline const Actor *check_readable(lua_State *L) {
    return check_readable_at(L, 1);
}

static int push_nil(lua_State *L) {
    lua_pushnil(L);
    return 1;
}

static int push_text(lua_State *L, const Buffer *text) {
    lua_pushlstring(L, buffer_text(text), text->size);
    return 1;
}

/* ---- Life and identity ---- */

static int l_alive(lua_State *L) {
    lua_pushboolean(L, actor_alive(bound_world(L), check_actor(L, 1)));
    return 1;
}

static int short_alive(Call call) {
    const Actor *actor = to_readable(call.L, call_argument(call, 1));
    if (!actor) return DECLINED;
    call_give_boolean(call, 1, actor_alive(bound_world(call.L), actor->id));
    return 1;
}

static int l_destroy(lua_State *L) {
    check_not_drawing(L, "destroy");
    actor_destroy(bound_world(L), check_actor(L, 1));
    return 0;
}

static int l_type(lua_State *L) {
    const Actor *actor = check_readable(L);
    push_name(L, actor ? actor->blueprint->type : NULL);
    return 1;
}

static int l_name(lua_State *L) {
    const Actor *actor = check_readable(L);
    push_name(L, actor ? actor_name(actor) : NULL);
    return 1;
}

static int l_key(lua_State *L) {
    const Actor *actor = check_readable(L);
    Buffer *key = scratch_text(L);
    return actor && actor_key(bound_world(L), actor, key) ? push_text(L, key) : push_nil(L);
}

static int l_send(lua_State *L) {
    check_not_drawing(L, "send");
    send_event(L, 2, check_actor(L, 1));
    return 0;
}

/* ---- Place ---- */

/* In a draw hook it is where its sprite is drawn, so that what the hook adds does not jitter. */
static ALWAYS_INLINE Pose seen_pose(lua_State *L, const Position *position) {
    const Pen *pen = bound_world(L)->drawing ? media_pen(bound_session(L)->media) : NULL;
    return pen ? scene_pose(pen->scene, position) : (Pose){position->x, position->y};
}

static int l_position(lua_State *L) {
    const Actor *actor = check_readable(L);
    if (!actor) return push_nil(L);
    Pose pose = seen_pose(L, actor->position);
    lua_pushnumber(L, pose.x);
    lua_pushnumber(L, pose.y);
    return 2;
}

static int short_position(Call call) {
    const Actor *actor = to_readable(call.L, call_argument(call, 1));
    if (!actor) return DECLINED;
    Pose pose = seen_pose(call.L, actor->position);
    call_give_number(call, 1, pose.x);
    call_give_number(call, 2, pose.y);
    return 2;
}

static int l_placement(lua_State *L) {
    const Actor *actor = check_readable(L);
    const World *world = bound_world(L);
    if (!actor || !actor_placement(world, actor)) return push_nil(L);
    for (int axis = POSITION_X; axis <= POSITION_Y; axis++) {
        const Property *property = &world->position_type->schema->properties[axis];
        Value place = component_baseline_value(world, &actor->position->base, property);
        lua_pushnumber(L, value_as_number(place));
    }
    return 2;
}

static int l_set_position(lua_State *L) {
    check_not_drawing(L, "set_position");
    const Actor *actor = check_readable(L);
    double x = check_finite(L, 2);
    double y = check_finite(L, 3);
    if (actor) position_move(bound_world(L), actor->position, x, y);
    return 0;
}

static int short_set_position(Call call) {
    World *world = bound_world(call.L);
    const Actor *actor = to_readable(call.L, call_argument(call, 1));
    Point to = {0};
    if (!actor || world->drawing || !tvalue_to_finite(call_argument(call, 2), &to.x) ||
        !tvalue_to_finite(call_argument(call, 3), &to.y))
        return DECLINED;
    position_move(world, actor->position, to.x, to.y);
    return 0;
}

static int l_facing(lua_State *L) {
    const Actor *actor = check_readable(L);
    if (!actor) return push_nil(L);
    lua_pushinteger(L, actor->position->facing);
    return 1;
}

static int l_set_facing(lua_State *L) {
    check_not_drawing(L, "set_facing");
    const Actor *actor = check_readable(L);
    double direction = check_range(L, 2, -INFINITY, INFINITY);
    if (actor && direction != 0)
        position_face(bound_world(L), actor->position, direction > 0 ? 1 : -1);
    return 0;
}

/* From the first argument to the second. False if either is gone. */
static bool check_offset(lua_State *L, Point *offset) {
    const Actor *from = check_readable(L);
    const Actor *to = check_readable_at(L, 2);
    if (!from || !to) return false;
    *offset = (Point){to->position->x - from->position->x, to->position->y - from->position->y};
    return true;
}

static double length_of(Point offset) {
    return sqrt(offset.x * offset.x + offset.y * offset.y);
}

static int l_distance_to(lua_State *L) {
    Point offset;
    if (!check_offset(L, &offset)) return push_nil(L);
    lua_pushnumber(L, length_of(offset));
    return 1;
}

static int l_direction_to(lua_State *L) {
    Point offset;
    if (!check_offset(L, &offset)) return push_nil(L);
    double distance = length_of(offset);
    lua_pushnumber(L, distance > 0 ? offset.x / distance : 0);
    lua_pushnumber(L, distance > 0 ? offset.y / distance : 0);
    lua_pushnumber(L, distance);
    return 3;
}

/* ---- Tags ---- */

static int l_has_tag(lua_State *L) {
    const Actor *actor = check_readable(L);
    Name tag = check_name(L, 2);
    if (!actor) return push_nil(L);
    lua_pushboolean(L, actor_has_tag(actor, tag));
    return 1;
}

static int short_has_tag(Call call) {
    const Actor *actor = to_readable(call.L, call_argument(call, 1));
    Name tag = cached_name(call.L, call_argument(call, 2));
    if (!actor || !tag) return DECLINED;
    call_give_boolean(call, 1, actor_has_tag(actor, tag));
    return 1;
}

static int set_tag(lua_State *L, bool has) {
    check_not_drawing(L, has ? "add_tag" : "remove_tag");
    ActorId id = check_actor(L, 1);
    actor_set_tag(bound_world(L), id, check_name(L, 2), has);
    return 0;
}

static int l_add_tag(lua_State *L) {
    return set_tag(L, true);
}

static int l_remove_tag(lua_State *L) {
    return set_tag(L, false);
}

static int l_nearest(lua_State *L) {
    const Actor *actor = check_readable(L);
    Name tag = check_name(L, 2);
    double radius = opt_radius(L, 3);
    if (!actor) return push_nil(L);
    Point from = {actor->position->x, actor->position->y};
    push_actor(L, tags_nearest(bound_world(L), tag, from, radius, actor->id));
    return 1;
}

/* ---- Components ---- */

static Component *check_actor_component(lua_State *L) {
    ActorId id = check_actor(L, 1);
    return component_find(bound_world(L), id, check_type(L, 2));
}

static int l_get(lua_State *L) {
    check_memory(L);
    Component *component = check_actor_component(L);
    push_component(L, component);
    return 1;
}

static int l_has(lua_State *L) {
    lua_pushboolean(L, check_actor_component(L) != NULL);
    return 1;
}

/* False unless the call's arguments are an actor that is there, and a type's very name. */
static ALWAYS_INLINE bool find_named_component(Call call, const Component **component) {
    const World *world = bound_world(call.L);
    const Actor *actor = to_readable(call.L, call_argument(call, 1));
    Name name = cached_name(call.L, call_argument(call, 2));
    const ComponentType *type = actor && name ? world_type_named(world, name) : NULL;
    if (type) *component = actor_component(actor, type);
    return type != NULL;
}

static int short_get(Call call) {
    const Component *component = NULL;
    if (!find_named_component(call, &component)) return DECLINED;
    if (!component) {
        call_give_nil(call, 1);
        return 1;
    }
    const TValue *held = held_component(call.L, component);
    if (!held) return DECLINED;
    call_give(call, 1, held);
    return 1;
}

static int short_has(Call call) {
    const Component *component = NULL;
    if (!find_named_component(call, &component)) return DECLINED;
    call_give_boolean(call, 1, component != NULL);
    return 1;
}

static int l_components(lua_State *L) {
    const Actor *actor = check_readable(L);
    if (!actor) return push_nil(L);
    lua_newtable(L);
    lua_Integer count = 0;
    for (const Component *each = &actor->position->base; each; each = each->next) {
        if (each->flags & COMPONENT_REMOVED) continue;
        push_name(L, component_type(bound_world(L), each)->name);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int l_add(lua_State *L) {
    check_not_drawing(L, "add");
    check_memory(L);
    World *world = bound_world(L);
    ActorId id = check_actor(L, 1);
    loader_declare_early(L);
    ComponentType *type = check_type(L, 2);
    Overrides overrides = {0};
    Buffer why = {0};
    Component *added = NULL;
    bool fine = is_left_out(L, 3) || overrides_read(L, 3, type, &overrides, &why);
    if (fine && actor_alive(world, id)) {
        overrides_sort(&overrides);
        added = component_add(world, id, type, overrides.items, overrides.count, &why);
    }
    overrides_free(&overrides);
    if (why.size) return raise_buffer(L, &why);
    push_component(L, added);
    return 1;
}

static int l_remove(lua_State *L) {
    check_not_drawing(L, "remove");
    Component *component = check_actor_component(L);
    if (!component || !actor_alive(bound_world(L), component->actor)) return 0;
    Buffer why = {0};
    if (!component_remove(bound_world(L), component, &why)) return raise_buffer(L, &why);
    return 0;
}

/* ---- Metamethods ---- */

static int l_tostring(lua_State *L) {
    Buffer *text = scratch_text(L);
    actor_describe(bound_world(L), check_actor(L, 1), text);
    return push_text(L, text);
}

static int l_concat(lua_State *L) {
    for (int side = 1; side <= 2; side++) {
        if (!lua_isstring(L, side) && !to_actor(L, side).bits)
            return luaL_error(L, "attempt to concatenate a %s value", luaL_typename(L, side));
        vm_tolstring(L, side, NULL);
    }
    lua_concat(L, 2);
    return 1;
}

static int l_less_than(lua_State *L) {
    lua_pushboolean(L, check_actor(L, 1).bits < check_actor(L, 2).bits);
    return 1;
}

static int l_at_most(lua_State *L) {
    lua_pushboolean(L, check_actor(L, 1).bits <= check_actor(L, 2).bits);
    return 1;
}

static int l_newindex(lua_State *L) {
    return luaL_error(L, "an ActorId has no fields to set: keep '%s' in one of its components",
                      vm_tolstring(L, 2, NULL));
}

static int l_unknown_method(lua_State *L) {
    const char *name = vm_tolstring(L, 2, NULL);
    const World *world = bound_world(L);
    const ComponentType *type = world_find_type(world, name);
    if (type)
        return luaL_error(L, "an ActorId has no '%s' (did you mean :get(\"%s\")?)", name,
                          type->name);
    if (schema_property(world->position_type->schema, name))
        return luaL_error(L, "an ActorId has no '%s' (did you mean :get(\"Position\").%s?)", name,
                          name);
    Suggestion suggestion = {.wrong = name};
    offer_keys(L, 1, &suggestion);
    return luaL_error(L, "an ActorId has no '%s'%s", name, suggestion_text(&suggestion));
}

static const luaL_Reg METHODS[] = {
    {"alive", l_alive},
    {"destroy", l_destroy},
    {"type", l_type},
    {"name", l_name},
    {"key", l_key},
    {"send", l_send},
    {"position", l_position},
    {"placement", l_placement},
    {"set_position", l_set_position},
    {"facing", l_facing},
    {"set_facing", l_set_facing},
    {"distance_to", l_distance_to},
    {"direction_to", l_direction_to},
    {"has_tag", l_has_tag},
    {"add_tag", l_add_tag},
    {"remove_tag", l_remove_tag},
    {"nearest", l_nearest},
    {"get", l_get},
    {"has", l_has},
    {"components", l_components},
    {"add", l_add},
    {"remove", l_remove},
    {0},
};

static const luaL_Reg METAMETHODS[] = {
    {"__tostring", l_tostring}, {"__concat", l_concat},     {"__lt", l_less_than},
    {"__le", l_at_most},        {"__newindex", l_newindex}, {0},
};

void open_actor(lua_State *L) {
    lua_pushlightuserdata(L, NULL);
    /* Both tables are roomy, so that few lookups follow a chain of collisions. */
    lua_createtable(L, 0, 32 * COUNT_OF(METAMETHODS));
    luaL_setfuncs(L, METAMETHODS, 0);
    lua_pushliteral(L, "ActorId");
    lua_setfield(L, -2, "__name");

    lua_createtable(L, 0, 8 * COUNT_OF(METHODS));
    luaL_setfuncs(L, METHODS, 0);
    vm_add_shortcut(L, l_alive, short_alive);
    vm_add_shortcut(L, l_position, short_position);
    vm_add_shortcut(L, l_set_position, short_set_position);
    vm_add_shortcut(L, l_has_tag, short_has_tag);
    vm_add_shortcut(L, l_get, short_get);
    vm_add_shortcut(L, l_has, short_has);
    lua_newtable(L);
    lua_pushcfunction(L, l_unknown_method);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    host_of(L)->actor_methods = keep(L);

    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
}
