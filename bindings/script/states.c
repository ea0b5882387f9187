/* Changes of state. A request waits in the host's list until the call that made it is over. */
#include "bindings/script/faults.h"
#include "bindings/script/instance.h"

enum { MAX_CHAIN = 1000 };

const char *state_name(const Instance *instance) {
    return instance->state ? instance->type->state_names.items[instance->state - 1] : NULL;
}

static const State *current_state(const Instance *instance) {
    return behaviour_state(instance_behaviour(instance), instance->state);
}

static void enqueue(Instance *instance) {
    Host *host = instance->type->host;
    array_push(&host->requests, (StateRequest){instance, instance->base.actor, host->chain + 1});
}

void state_request(Instance *instance, StateId state) {
    if (!instance->next_state && instance->flags & INSTANCE_READY) enqueue(instance);
    instance->next_state = state;
}

void state_note_cause(Instance *instance, const char *how, Source source) {
    Host *host = instance->type->host;
    MapSlot *slot = map_insert(&host->state_causes, map_key(instance));
    StateChange change = {instance->base.actor, .how = how, host->handled_event, source};
    free(slot->pointer);
    slot->pointer = memory_copy(&change, sizeof change);
}

void states_free(Host *host) {
    for (size_t i = 0; i < host->state_causes.capacity; i++)
        if (host->state_causes.slots[i].key) free(host->state_causes.slots[i].pointer);
    map_free(&host->state_causes);
}

/* A cause may be left over from another actor, whose instance had this address. */
static void tell_observer(const Instance *instance) {
    Host *host = instance->type->host;
    StateChange *noted = map_get(&host->state_causes, map_key(instance));
    StateChange change = {instance->base.actor, .how = "the initial state",
                          .source = instance->type->current->schema->source};
    if (noted && noted->actor.bits == change.actor.bits) change = *noted;
    free(noted);
    map_remove(&host->state_causes, map_key(instance));
    change.to = state_name(instance);
    host->hooks.state_observer.observe(host->hooks.state_observer.context, &change);
}

void state_show(Instance *instance) {
    Host *host = instance->type->host;
    lua_State *L = host_state(host);
    vm_lift_cap(host->vm);
    push_self(L, instance);
    push_name(L, state_name(instance));
    set_raw(L, -2, host->words.state);
    lua_pop(L, 1);
    vm_restore_cap(host->vm);
}

static void choose_updating(Instance *instance) {
    const State *state = current_state(instance);
    bool updates = instance_behaviour(instance)->hooks[HOOK_UPDATE] || (state && state->update);
    if (updates != ((instance->base.flags & COMPONENT_UPDATING) != 0))
        component_set_updating(instance_world(instance), &instance->base, updates);
}

static void start_after(Instance *instance) {
    const State *state = current_state(instance);
    if (!state || !state->after_state) return;
    Timer timer = {.name = instance->type->state_names.items[state->after_state - 1],
                   .kind = TIMER_STATE,
                   .scope = STATE_SCOPE,
                   .seconds = delay_seconds(instance, state->after),
                   .property = state->after.property};
    if (timer.seconds < 0)
        instance_mistake(instance, NO_SOURCE,
                         "the property that a state's 'after' names must hold seconds, from 0 up");
    else if (!timers_start(instance_world(instance), &instance->base, &timer))
        instance_mistake(instance, NO_SOURCE, "there are too many timers");
}

void state_exit(Instance *instance) {
    const State *state = current_state(instance);
    if (!state || !state->exit || instance->base.flags & COMPONENT_SUSPENDED) return;
    if (instance->flags & INSTANCE_EXITING) return; /* an `exit` has removed its own component */
    instance->flags |= INSTANCE_EXITING;
    call_finish(call_begin(instance, state->exit), instance, 0, CALL_EXIT);
    instance->flags &= ~INSTANCE_EXITING;
}

static void leave(Instance *instance) {
    run_end(instance);
    callbacks_cancel(host_state(instance->type->host), instance,
                     (CallbackFilter){.scope = STATE_SCOPE});
    timers_cancel(instance_world(instance), &instance->base, (TimerFilter){.scope = STATE_SCOPE});
    if (instance_is_active(instance)) state_exit(instance);
}

static bool is_leaving(const Instance *instance) {
    return instance->next_state && instance->next_state != instance->state;
}

static void enter(Instance *instance, StateId id) {
    instance->state = id;
    if (states_are_observed(instance)) tell_observer(instance);
    instance->flags |= INSTANCE_RESTART_RUN;
    state_show(instance);
    choose_updating(instance);
    const State *state = current_state(instance);
    if (state && state->enter && instance_is_active(instance))
        call_finish(call_begin(instance, state->enter), instance, 0, CALL_STATE);
    if (!instance_is_active(instance) || is_leaving(instance)) return;
    start_after(instance);
    if (instance_is_active(instance)) run_start(instance);
}

static void change_state(Instance *instance) {
    if (!is_leaving(instance) || instance->base.flags & COMPONENT_RETIRED) {
        instance->next_state = 0;
        return;
    }
    /* It counts as in a call throughout, so what it asks for meanwhile waits for the next round. */
    instance->depth++;
    leave(instance);
    if (instance_is_active(instance)) { /* after a fault in `exit`, the request waits for the fix */
        StateId next = instance->next_state;
        instance->next_state = 0;
        enter(instance, next);
    }
    instance->depth--;
}

static void stop_runaway(Instance *instance) {
    instance->next_state = 0;
    instance->flags |= INSTANCE_RESTART_RUN;
    Buffer why = {0};
    buffer_printf(&why, "runaway states: %s changed state %d times with no tick or wait between",
                  instance->type->type->name, MAX_CHAIN);
    instance_mistake(instance, NO_SOURCE, why.bytes);
    buffer_free(&why);
}

void states_settle(Host *host, size_t first) {
    /* A change that is in progress at this depth takes these next, so chains do not recurse. */
    if (host->chain && host->chain_depth == host->depth) return;
    int outer_chain = host->chain;
    int outer_depth = host->chain_depth;
    host->chain_depth = host->depth;
    size_t kept = first;
    for (size_t i = first; i < host->requests.count; i++) {
        StateRequest request = host->requests.items[i];
        Instance *instance = request.instance;
        if (!component_is(&instance->base, request.actor)) continue;
        if (instance->base.flags & COMPONENT_SUSPENDED) continue;
        host->chain = request.chain;
        if (instance->depth)
            host->requests.items[kept++] = request;
        else if (request.chain > MAX_CHAIN)
            stop_runaway(instance);
        else
            change_state(instance);
    }
    host->requests.count = kept;
    host->chain = outer_chain;
    host->chain_depth = outer_depth;
}

/* Leaves a timer that is still right alone, so that a reload does not put the change off. */
static void catch_up_after(Instance *instance, const State *state) {
    World *world = instance_world(instance);
    uint32_t cursor = 0;
    for (const Timer *timer; (timer = timers_next(world, &instance->base, &cursor));) {
        if (timer->kind != TIMER_STATE || !state->after_state) continue;
        if (timer->property != state->after.property) continue;
        if (timer->property || timer->seconds == state->after.seconds) return;
    }
    timers_cancel(world, &instance->base, (TimerFilter){.kind = TIMER_STATE});
    start_after(instance);
}

void state_catch_up(Instance *instance) {
    Host *host = instance->type->host;
    const Behaviour *behaviour = instance_behaviour(instance);
    size_t first = host->requests.count;
    if (!behaviour_state(behaviour, instance->next_state)) instance->next_state = 0;
    if (instance->state && !current_state(instance)) {
        leave(instance);
        instance->state = 0;
        state_show(instance);
    }
    choose_updating(instance);
    if (!instance->state && !instance->next_state) instance->next_state = behaviour->initial;
    if (instance->next_state) enqueue(instance);
    if (instance->state && !is_leaving(instance)) {
        catch_up_after(instance, current_state(instance));
        if (instance->thread && !host->reloading && !run_is_of(instance, current_state(instance)))
            instance->flags |= INSTANCE_RESTART_RUN;
        if (instance->flags & INSTANCE_RESTART_RUN) run_end(instance);
        if (instance->flags & INSTANCE_RESTART_RUN && instance_is_active(instance))
            run_start(instance);
    }
    if (!instance->state) instance->flags &= ~INSTANCE_RESTART_RUN;
    if (host->requests.count > first) states_settle(host, first);
}
