/* The methods that every class starts with, and `wait` and `wait_for`. */
#include "bindings/api/arguments.h"
#include "bindings/api/tables.h"
#include "bindings/script/instance.h"

/* NULL once the component is gone. */
static Instance *check_self(lua_State *L, const char *method) {
    Instance *instance = to_instance(L, 1);
    if (instance) return instance;
    const ScriptType *type = self_type(L, 1);
    if (!type) luaL_error(L, "call it on a component, with a colon: self:%s(...)", method);
    if (get_raw(L, 1, host_of(L)->words.actor) != LUA_TLIGHTUSERDATA)
        luaL_error(L, "self.actor has been overwritten; it must stay the component's own actor");
    lua_pop(L, 1);
    return NULL;
}

static Instance *check_changing_self(lua_State *L, const char *method) {
    check_not_drawing(L, method);
    Instance *instance = check_self(L, method);
    return instance && !(instance->base.flags & COMPONENT_RETIRED) ? instance : NULL;
}

static Name check_method(lua_State *L, const Instance *instance, int index) {
    luaL_argexpected(L, lua_type(L, index) == LUA_TSTRING, index, "method's name or function");
    Name method = check_name(L, index);
    push_kept(L, instance->type->current->class);
    if (get_raw(L, -1, method) != LUA_TFUNCTION) {
        Suggestion suggestion = {.wrong = method};
        offer_keys(L, -2, &suggestion);
        luaL_error(L, "%s has no method '%s'%s", instance->type->type->name, method,
                   suggestion_text(&suggestion));
    }
    lua_pop(L, 2);
    return method;
}

double delay_seconds(Instance *instance, Delay delay) {
    if (!delay.property) return delay.seconds;
    const Property *property = schema_property(instance->spec->schema, delay.property);
    if (!property) return -1;
    Value value = self_get(instance, property);
    bool is_number = value_is_numeric(value);
    double seconds = value_as_number(value);
    value_release(value);
    return is_number && seconds <= LONGEST_DELAY ? seconds : -1;
}

static Timer check_delay(lua_State *L, Instance *instance, int index) {
    Delay delay;
    Buffer *why = scratch_text(L);
    if (!to_delay(L, index, instance->spec->schema, &delay, why)) raise_buffer(L, why);
    Timer timer = {.seconds = delay_seconds(instance, delay), .property = delay.property};
    if (timer.seconds < 0)
        luaL_error(L, "self.%s must be from 0 to 1e9 seconds to be a delay", delay.property);
    return timer;
}

static void start_timer(lua_State *L, Instance *instance, const Timer *timer) {
    if (!timers_start(bound_world(L), &instance->base, timer))
        luaL_error(L, "too many timers: a component may have %d, and a game %d", TIMER_MAX_OWNED,
                   TIMER_MAX_COUNT);
}

static int l_go(lua_State *L) {
    Instance *instance = check_changing_self(L, "go");
    Name name = check_name(L, 2);
    if (!instance) return 0;
    StateId state = behaviour_find_state(instance_behaviour(instance), name);
    if (!state) {
        Buffer *why = scratch_text(L);
        behaviour_explain_unknown(instance_behaviour(instance), instance->type->type->name, name,
                                  why);
        return raise_buffer(L, why);
    }
    state_request(instance, state);
    if (states_are_observed(instance)) state_note_cause(instance, "self:go", caller_source(L));
    return 0;
}

static void start_callback_timer(lua_State *L, Instance *instance, Timer *timer) {
    if (timer->repeats) callbacks_cancel(L, instance, (CallbackFilter){3, .only_repeating = true});
    timer->kind = TIMER_CALLBACK;
    timer->name = callback_add(L, instance, 3);
    start_timer(L, instance, timer);
}

static void start_method_timer(lua_State *L, Instance *instance, Timer *timer) {
    timer->name = check_method(L, instance, 3);
    timer->kind = timer->repeats ? TIMER_EVERY : TIMER_AFTER;
    if (timer->repeats)
        timers_cancel(bound_world(L), &instance->base, (TimerFilter){timer->name, TIMER_EVERY});
    start_timer(L, instance, timer);
}

static int start_own_timer(lua_State *L, bool repeats) {
    Instance *instance = check_changing_self(L, repeats ? "every" : "after");
    if (!instance) return 0;
    Timer timer = check_delay(L, instance, 2);
    if (lua_gettop(L) > 3)
        luaL_error(L, "a timer passes no arguments; keep them on self, or give it a function");
    timer.repeats = repeats;
    timer.scope = instance->flags & INSTANCE_IN_STATE ? STATE_SCOPE : 0;
    if (lua_isfunction(L, 3))
        start_callback_timer(L, instance, &timer);
    else
        start_method_timer(L, instance, &timer);
    return 0;
}

static int l_after(lua_State *L) {
    return start_own_timer(L, false);
}

static int l_every(lua_State *L) {
    return start_own_timer(L, true);
}

static int l_cancel(lua_State *L) {
    Instance *instance = check_changing_self(L, "cancel");
    if (!instance) return 0;
    bool is_callback = lua_isfunction(L, 2);
    if (is_callback || lua_gettop(L) == 1)
        callbacks_cancel(L, instance, (CallbackFilter){is_callback ? 2 : 0});
    if (is_callback) return 0;
    Name method = lua_gettop(L) > 1 ? check_method(L, instance, 2) : NULL;
    timers_cancel(bound_world(L), &instance->base, (TimerFilter){method, TIMER_AFTER});
    timers_cancel(bound_world(L), &instance->base, (TimerFilter){method, TIMER_EVERY});
    return 0;
}

static int l_time_left(lua_State *L) {
    const World *world = bound_world(L);
    const Instance *instance = check_self(L, "time_left");
    uint64_t due = UINT64_MAX;
    if (instance) {
        Name method = lua_isfunction(L, 2) ? NULL : check_method(L, instance, 2);
        uint32_t cursor = 0;
        for (const Timer *timer; (timer = timers_next(world, &instance->base, &cursor));) {
            bool calls_it = method ? timer->name == method && timer->kind <= TIMER_EVERY
                                   : callback_is(L, instance, timer, 2);
            if (calls_it && timer->due < due) due = timer->due;
        }
    }
    if (due == UINT64_MAX) {
        lua_pushnil(L);
        return 1;
    }
    double ticks = (double)due - (double)world_clock(world, &instance->base);
    lua_pushnumber(L, greater(ticks, 0) / TICKS_PER_SECOND);
    return 1;
}

void push_new_class(lua_State *L) {
    static const luaL_Reg METHODS[] = {
        {"go", l_go},         {"after", l_after},         {"every", l_every},
        {"cancel", l_cancel}, {"time_left", l_time_left}, {0}};
    luaL_newlib(L, METHODS);
}

/* ---- Waits ---- */

static Instance *check_running(lua_State *L, const char *function) {
    Instance *instance = host_of(L)->resuming;
    if (instance && instance->thread) {
        push_kept(L, instance->thread);
        bool is_run = lua_tothread(L, -1) == L;
        lua_pop(L, 1);
        if (is_run && lua_isyieldable(L)) return instance;
    }
    luaL_error(L, "%s works only in a state's run; elsewhere use self:after or an on_ handler",
               function);
    __builtin_unreachable();
}

static void start_wait(lua_State *L, Instance *instance, Timer timer) {
    timer.kind = TIMER_WAIT;
    timer.scope = STATE_SCOPE;
    if (!(instance->base.flags & COMPONENT_RETIRED)) start_timer(L, instance, &timer);
}

/* Waits yield the host, which tells them from a bare coroutine.yield. */
static int yield_waiting(lua_State *L) {
    lua_pushlightuserdata(L, host_of(L));
    return lua_yield(L, 1);
}

static int l_wait(lua_State *L) {
    Instance *instance = check_running(L, "wait");
    start_wait(L, instance, lua_gettop(L) ? check_delay(L, instance, 1) : (Timer){0});
    return yield_waiting(L);
}

static int l_wait_for(lua_State *L) {
    Instance *instance = check_running(L, "wait_for");
    Name event = check_event_name(L, 1);
    if (!lua_isnoneornil(L, 2)) start_wait(L, instance, check_delay(L, instance, 2));
    instance->awaited = event;
    return yield_waiting(L);
}

void open_waits(lua_State *L) {
    lua_pushcfunction(L, l_wait);
    vm_share(L, "wait");
    lua_pushcfunction(L, l_wait_for);
    vm_share(L, "wait_for");
}
