/* An instance's timers that call functions. The world's timers are plain data, so such a one is
 * named after a slot of the instance's `callbacks`. A free slot holds the next free one, and slot 0
 * the first. The table may come from a save, so nothing in it is taken on trust. */
#include "bindings/script/instance.h"

#include "base/text.h"

#include <stdio.h>

static const char PREFIX[] = "function ";

static lua_Integer slot_of(const Timer *timer) {
    bool is_fit =
        timer->kind == TIMER_CALLBACK && timer->name && text_starts_with(timer->name, PREFIX);
    return is_fit ? strtol(timer->name + strlen(PREFIX), NULL, 10) : 0;
}

static lua_Integer take_free_slot(lua_State *L, int callbacks) {
    lua_rawgeti(L, callbacks, 0);
    lua_Integer slot = lua_tointeger(L, -1);
    bool is_free = slot > 0 && lua_rawgeti(L, callbacks, slot) == LUA_TNUMBER;
    if (is_free) lua_rawseti(L, callbacks, 0);
    lua_settop(L, callbacks);
    return is_free ? slot : (lua_Integer)lua_rawlen(L, callbacks) + 1;
}

Name callback_add(lua_State *L, Instance *instance, int function) {
    if (!instance->callbacks) {
        lua_newtable(L);
        instance->callbacks = keep(L);
    }
    push_kept(L, instance->callbacks);
    lua_Integer slot = take_free_slot(L, lua_gettop(L));
    lua_pushvalue(L, function);
    lua_rawseti(L, -2, slot);
    lua_pop(L, 1);
    char name[sizeof PREFIX + 24];
    snprintf(name, sizeof name, "%s%ld", PREFIX, (long)slot);
    return names_intern(instance_world(instance)->names, name);
}

bool callback_push(lua_State *L, const Instance *instance, const Timer *timer) {
    if (!instance->callbacks || slot_of(timer) <= 0) return false;
    push_kept(L, instance->callbacks);
    bool found = lua_rawgeti(L, -1, slot_of(timer)) == LUA_TFUNCTION;
    lua_remove(L, -2);
    if (!found) lua_pop(L, 1);
    return found;
}

void callback_release(lua_State *L, const Instance *instance, const Timer *timer) {
    if (!callback_push(L, instance, timer)) return;
    vm_lift_cap(vm_of(L));
    push_kept(L, instance->callbacks);
    lua_rawgeti(L, -1, 0);
    lua_pushinteger(L, lua_tointeger(L, -1));
    lua_rawseti(L, -3, slot_of(timer));
    lua_pushinteger(L, slot_of(timer));
    lua_rawseti(L, -3, 0);
    lua_pop(L, 3);
    vm_restore_cap(vm_of(L));
}

bool callback_is(lua_State *L, const Instance *instance, const Timer *timer, int function) {
    if (!callback_push(L, instance, timer)) return false;
    bool is_same = lua_rawequal(L, -1, function);
    lua_pop(L, 1);
    return is_same;
}

void callbacks_cancel(lua_State *L, Instance *instance, CallbackFilter filter) {
    if (!instance->callbacks) return;
    World *world = instance_world(instance);
    ARRAY(Name) names = {0};
    uint32_t cursor = 0;
    for (const Timer *timer; (timer = timers_next(world, &instance->base, &cursor));) {
        if (timer->kind != TIMER_CALLBACK || (filter.scope && timer->scope != filter.scope) ||
            (filter.only_repeating && !timer->repeats) ||
            (filter.function && !callback_is(L, instance, timer, filter.function)))
            continue;
        callback_release(L, instance, timer);
        if (filter.function) array_push(&names, timer->name);
    }
    array_each (name, &names)
        timers_cancel(world, &instance->base, (TimerFilter){*name, TIMER_CALLBACK});
    if (!filter.function)
        timers_cancel(world, &instance->base, (TimerFilter){NULL, TIMER_CALLBACK, filter.scope});
    array_free(&names);
}
