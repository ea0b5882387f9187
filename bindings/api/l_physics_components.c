/* The methods of Mover, Trigger and Physics. On one that is gone, getters give nil. */
#include "bindings/api/l_physics.h"
#include "physics/bodies/body.h"
#include "physics/mover/mover.h"
#include "physics/queries.h"
#include "physics/trigger/areas.h"

static Mover *check_mover(lua_State *L) {
    return (Mover *)check_component(L, 1, physics_types(bound_physics(L)).mover);
}

static Trigger *check_trigger(lua_State *L) {
    return (Trigger *)check_component(L, 1, physics_types(bound_physics(L)).trigger);
}

static Body *check_body(lua_State *L, const char *what) {
    check_not_drawing(L, what);
    return (Body *)check_component(L, 1, physics_types(bound_physics(L)).body);
}

static int push_nil(lua_State *L) {
    lua_pushnil(L);
    return 1;
}

static int push_answer(lua_State *L, bool answer) {
    lua_pushboolean(L, answer);
    return 1;
}

static int l_drop_through(lua_State *L) {
    check_not_drawing(L, "drop_through");
    Mover *mover = check_mover(L);
    return mover ? push_answer(L, mover_drop_through(bound_physics(L), mover)) : push_nil(L);
}

static int look_ahead(lua_State *L, bool (*sense)(Physics *, const Mover *, double, double)) {
    const Mover *mover = check_mover(L);
    double direction = opt_finite(L, 2, 0);
    double distance = is_left_out(L, 3) ? 1 : check_range(L, 3, 0, MAX_SIZE);
    return mover ? push_answer(L, sense(bound_physics(L), mover, direction, distance))
                 : push_nil(L);
}

static int l_ledge_ahead(lua_State *L) {
    return look_ahead(L, mover_ledge_ahead);
}

static int l_wall_ahead(lua_State *L) {
    return look_ahead(L, mover_wall_ahead);
}

static int l_fits(lua_State *L) {
    const Mover *mover = check_mover(L);
    double width = check_range(L, 2, 0, MAX_SIZE);
    double height = check_range(L, 3, 0, MAX_SIZE);
    return mover ? push_answer(L, mover_fits(bound_physics(L), mover, width, height)) : push_nil(L);
}

static const Area *check_area(lua_State *L, const Trigger *trigger) {
    Name name = check_name(L, 2);
    const Area *area = trigger_area(trigger, name);
    if (area) return area;
    Buffer *why = scratch_text(L);
    trigger_explain_unknown(trigger, name, why);
    raise_buffer(L, why);
    __builtin_unreachable();
}

static int l_overlapping(lua_State *L) {
    const Trigger *trigger = check_trigger(L);
    if (!trigger) return push_nil(L);
    Name area = is_left_out(L, 2) ? NULL : check_area(L, trigger)->name;
    const ActorIds *ids = trigger_overlapping(bound_physics(L), trigger, area);
    push_actors(L, ids->items, ids->count);
    return 1;
}

static int l_set_area_enabled(lua_State *L) {
    check_not_drawing(L, "set_area_enabled");
    Trigger *trigger = check_trigger(L);
    luaL_checktype(L, 3, LUA_TBOOLEAN);
    if (trigger)
        trigger_switch(bound_physics(L), trigger, check_area(L, trigger)->name,
                       lua_toboolean(L, 3));
    return 0;
}

static int l_area_enabled(lua_State *L) {
    const Trigger *trigger = check_trigger(L);
    if (!trigger) return push_nil(L);
    return push_answer(L, trigger_area_is_on(trigger, check_area(L, trigger)));
}

static int push_body(lua_State *L, const char *what,
                     void (*apply)(Physics *, Body *, Point, const Point *)) {
    Body *body = check_body(L, what);
    Point push = check_point(L, 2);
    bool off_centre = !is_left_out(L, 4);
    Point point = off_centre ? check_point(L, 4) : (Point){0, 0};
    if (body) apply(bound_physics(L), body, push, off_centre ? &point : NULL);
    return 0;
}

static int l_apply_impulse(lua_State *L) {
    return push_body(L, "apply_impulse", body_apply_impulse);
}

static int l_apply_force(lua_State *L) {
    return push_body(L, "apply_force", body_apply_force);
}

static int l_apply_torque(lua_State *L) {
    Body *body = check_body(L, "apply_torque");
    double torque = check_finite(L, 2);
    if (body) body_apply_torque(bound_physics(L), body, torque);
    return 0;
}

/* The options are checked as the one record of a `joints` list. */
static int l_join(lua_State *L) {
    Physics *physics = bound_physics(L);
    Body *body = check_body(L, "join");
    ActorId other = opt_actor(L, 2);
    lua_settop(L, 3);
    lua_createtable(L, 1, 0);
    if (lua_isnil(L, 3))
        lua_newtable(L);
    else
        lua_pushvalue(L, 3);
    lua_rawseti(L, 4, 1);
    Value records = check_property(L, 4, joints_property(physics));
    Buffer *why = scratch_text(L);
    bool joined = !body || body_join(physics, body, other, value_item(records, 0), why);
    value_release(records);
    return joined ? 0 : raise_buffer(L, why);
}

static int l_unjoin(lua_State *L) {
    Body *body = check_body(L, "unjoin");
    ActorId other = opt_actor(L, 2);
    if (body) body_unjoin(bound_physics(L), body, other);
    return 0;
}

void define_physics_methods(lua_State *L) {
    static const luaL_Reg mover[] = {
        {"drop_through", l_drop_through},
        {"ledge_ahead", l_ledge_ahead},
        {"wall_ahead", l_wall_ahead},
        {"fits", l_fits},
        {NULL, NULL},
    };
    static const luaL_Reg trigger[] = {
        {"overlapping", l_overlapping},
        {"set_area_enabled", l_set_area_enabled},
        {"area_enabled", l_area_enabled},
        {NULL, NULL},
    };
    static const luaL_Reg body[] = {
        {"apply_impulse", l_apply_impulse},
        {"apply_force", l_apply_force},
        {"apply_torque", l_apply_torque},
        {"join", l_join},
        {"unjoin", l_unjoin},
        {NULL, NULL},
    };
    PhysicsTypes types = physics_types(bound_physics(L));
    define_methods(L, types.mover, mover);
    define_methods(L, types.trigger, trigger);
    define_methods(L, types.body, body);
}
