/* Delivering events to an instance. A payload is a table in the registry; an event that has none
 * gets one when its first handler is called. */
#include "bindings/script/instance.h"

static void set_number(lua_State *L, Name key, double number) {
    lua_pushnumber(L, number);
    set_raw(L, -2, key);
}

static void set_name(lua_State *L, Name field, Name name) {
    push_name(L, name);
    set_raw(L, -2, field);
}

void push_new_payload(lua_State *L, const Event *event) {
    const Host *host = host_of(L);
    vm_lift_cap(host->vm);
    lua_createtable(L, 0, event->facts ? 4 : 0);
    if (event->facts & EVENT_OTHER) {
        push_actor(L, event->other);
        set_raw(L, -2, host->words.other);
    }
    if (event->facts & EVENT_NORMAL) {
        set_number(L, host->words.nx, event->nx);
        set_number(L, host->words.ny, event->ny);
    }
    if (event->facts & EVENT_OFFSET) {
        set_number(L, host->words.x, event->nx);
        set_number(L, host->words.y, event->ny);
    }
    if (event->facts & EVENT_SPEED) set_number(L, host->words.speed, event->speed);
    if (event->facts & EVENT_AREA) set_name(L, host->words.area, event->label);
    if (event->facts & EVENT_CLIP) set_name(L, host->words.clip, event->label);
    if (event->facts & EVENT_SLOT) set_name(L, host->words.slot, event->label);
    if (event->payload) {
        push_kept(L, (int)event->payload);
        copy_fields(L, -1, -2);
        lua_pop(L, 1);
    }
    vm_restore_cap(host->vm);
}

void push_payload(lua_State *L, Event *event) {
    event->is_payload_seen = true;
    if (event->payload) {
        push_kept(L, (int)event->payload);
        return;
    }
    push_new_payload(L, event);
    lua_pushvalue(L, -1);
    event->payload = (uint32_t)keep(L);
}

static bool hears(const Instance *instance) {
    return instance->flags & INSTANCE_INITIALISED &&
           !(instance->base.flags & (COMPONENT_SUSPENDED | COMPONENT_REMOVED));
}

static int find_handler(const Map *handlers, const Event *event) {
    const MapSlot *slot = handlers->count ? map_find(handlers, map_key(event->name)) : NULL;
    return slot ? (int)slot->number : 0;
}

static void call_handlers(Instance *instance, const Handlers *handlers, Event *event,
                          CallKind kind) {
    StateId state = instance->state;
    int catch_all = handlers->catch_all;
    int function = find_handler(&handlers->own, event);
    if (function && hears(instance)) {
        lua_State *L = call_begin(instance, function);
        push_payload(L, event);
        call_finish(L, instance, 1, kind);
    }
    if (catch_all && hears(instance) && (kind == CALL_OWN || instance->state == state)) {
        lua_State *L = call_begin(instance, catch_all);
        push_name(L, event->name);
        push_payload(L, event);
        call_finish(L, instance, 2, kind);
    }
}

void instance_on_event(void *context, Component *self, Event *event) {
    (void)context;
    Instance *instance = (Instance *)self;
    Host *host = instance->type->host;
    host->handled_event = event->name;
    if (instance->state) {
        /* Noted first, so that a wait which this event leads to is not also ended by it. */
        if (instance->awaited == event->name) instance->flags |= INSTANCE_AWAKENED;
        const State *state = behaviour_state(instance_behaviour(instance), instance->state);
        if (state) call_handlers(instance, &state->handlers, event, CALL_STATE);
        if (instance->flags & INSTANCE_AWAKENED) run_resume(instance, event);
        instance->flags &= ~INSTANCE_AWAKENED;
    }
    call_handlers(instance, &instance_behaviour(instance)->handlers, event, CALL_OWN);
    host->handled_event = NULL;
}

static void call_any_handler(Instance *instance, const Handlers *handlers, Event *event,
                             CallKind kind) {
    int function = find_handler(&handlers->any, event);
    if (!function || !hears(instance)) return;
    lua_State *L = call_begin(instance, function);
    push_payload(L, event);
    push_actor(L, event->target);
    call_finish(L, instance, 2, kind);
}

void instance_on_any_event(void *context, Component *self, Event *event) {
    (void)context;
    Instance *instance = (Instance *)self;
    const State *state = behaviour_state(instance_behaviour(instance), instance->state);
    Host *host = instance->type->host;
    host->handled_event = event->name;
    if (state) call_any_handler(instance, &state->handlers, event, CALL_STATE);
    call_any_handler(instance, &instance_behaviour(instance)->handlers, event, CALL_OWN);
    host->handled_event = NULL;
}
