/* The hooks through which the world runs every Lua component. */
#include "bindings/script/instance.h"

#include "bindings/console/console.h"
#include "bindings/save/code_lines.h"
#include "bindings/script/faults.h"

static Instance *instance_of(void *context, Component *self) {
    (void)context;
    return (Instance *)self;
}

static bool is_paused(const Instance *instance) {
    return instance->base.flags & COMPONENT_SUSPENDED;
}

/* Vars are first values, which a reload must not change, and drawing cannot make a `self`. */
static void make_self_if_needed(Instance *instance) {
    const Declaration *declaration = instance->type->current;
    const int *hooks = declaration->behaviour.hooks;
    if (instance->self || !(declaration->vars || hooks[HOOK_DRAW] || hooks[HOOK_DRAW_UI])) return;
    lua_State *L = host_state(instance->type->host);
    push_self(L, instance);
    lua_pop(L, 1);
}

/* ---- Birth and death ---- */

static void create(void *context, Component *self, ComponentSpec *spec) {
    ScriptType *type = context;
    Instance *instance = (Instance *)self;
    *instance = (Instance){*self, type, spec_retain(spec), .version = type->version};
    make_self_if_needed(instance);
}

static void init(void *context, Component *self) {
    Instance *instance = instance_of(context, self);
    if (faults_stop_type(instance->type)) component_suspend(instance_world(instance), self, true);
    if (is_paused(instance)) return;
    instance->flags |= INSTANCE_INITIALISED;
    if (!call_hook(instance, HOOK_INIT)) instance->flags &= ~INSTANCE_INITIALISED;
}

static void post_init(void *context, Component *self) {
    Instance *instance = instance_of(context, self);
    if (is_paused(instance)) return;
    self_resolve_actors(instance, false);
    if (!call_hook(instance, HOOK_POST_INIT)) return;
    instance->flags |= INSTANCE_READY;
    self_note_size(instance);
    if (instance_is_active(instance)) state_catch_up(instance);
}

static void on_destroy(void *context, Component *self) {
    Instance *instance = instance_of(context, self);
    if (is_paused(instance) || !(instance->flags & INSTANCE_INITIALISED)) return;
    if (instance->thread && !instance->depth) run_end(instance);
    if (self->flags & COMPONENT_REMOVED) state_exit(instance);
    if (!is_paused(instance)) call_hook(instance, HOOK_ON_DESTROY);
}

static void release(void *context, Component *self) {
    Instance *instance = instance_of(context, self);
    lua_State *L = host_state(instance->type->host);
    if (instance->self && self->flags & COMPONENT_REMOVED) { /* the actor may get another */
        push_kept(L, instance->self);
        vm_renew_serial(L, -1);
        lua_pop(L, 1);
    }
    forget(L, &instance->self);
    forget(L, &instance->callbacks);
    forget(L, &instance->thread);
    spec_release(instance->spec);
}

/* ---- Catching up, after a reload, a load or a pause ---- */

static void catch_up(Instance *instance) {
    bool was_ready = instance->flags & INSTANCE_READY;
    bool outdated = instance->flags & (INSTANCE_OUTDATED | INSTANCE_LOADED_PAUSED);
    instance->flags &= ~(INSTANCE_OUTDATED | INSTANCE_LOADED_PAUSED);
    make_self_if_needed(instance);
    if (!(instance->flags & INSTANCE_INITIALISED)) init(NULL, &instance->base);
    if (!was_ready && instance_is_active(instance)) post_init(NULL, &instance->base);
    if (!was_ready) return;
    if (outdated) call_hook(instance, HOOK_ON_RELOAD);
    if (instance_is_active(instance)) state_catch_up(instance);
}

static void unpause(Instance *instance) {
    instance->flags &= ~INSTANCE_DRAWING_PAUSED;
    if (is_paused(instance)) component_suspend(instance_world(instance), &instance->base, false);
}

static void cancel_catch_up(Instance *instance) {
    timers_cancel(instance_world(instance), &instance->base, (TimerFilter){.kind = TIMER_CATCH_UP});
}

static void catch_up_soon(Instance *instance) {
    cancel_catch_up(instance);
    timers_start(instance_world(instance), &instance->base, &(Timer){.kind = TIMER_CATCH_UP});
}

void run_restart_soon(Instance *instance) {
    instance->flags |= INSTANCE_RESTART_RUN;
    catch_up_soon(instance);
}

void instances_catch_up(ScriptType *type) {
    if (!type->type->count) return;
    const ComponentList *instances = type_instances(type->type);
    array_each (entry, instances)
        catch_up_soon((Instance *)entry->component);
}

void instances_wake(ScriptType *type) {
    const ComponentList *instances = type_instances(type->type);
    array_each (entry, instances)
        unpause((Instance *)entry->component);
    instances_catch_up(type);
}

static void reload(void *context, Component *self) {
    Instance *instance = instance_of(context, self);
    bool loaded = instance->flags & (INSTANCE_OUTDATED | INSTANCE_LOADED_PAUSED);
    /* The files may name actors in properties that the save did not have. */
    if (loaded && instance->flags & INSTANCE_READY) self_resolve_actors(instance, true);
    instance_reset_misfits(instance);
    self_add_new_vars(instance);
    if (!(instance->flags & INSTANCE_OUTDATED) || self->flags & COMPONENT_RETIRED) return;
    if (faults_stop_type(instance->type)) return;
    unpause(instance);
    cancel_catch_up(instance);
    if (loaded && instance->type->host->loaded_in_place) instance->flags &= ~INSTANCE_OUTDATED;
    catch_up(instance);
}

static void edited(void *context, Component *self, const Property *property) {
    Instance *instance = instance_of(context, self);
    self_add_new_vars(instance);
    if (is_paused(instance) || faults_stop_drawing(instance)) {
        faults_forgive(instance->type);
        instances_wake(instance->type);
    }
    int function = instance_behaviour(instance)->hooks[HOOK_ON_CHANGED];
    if (!function || !(instance->flags & INSTANCE_READY)) return;
    lua_State *L = call_begin(instance, function);
    push_name(L, property->name);
    call_finish(L, instance, 1, CALL_OWN);
}

/* ---- Timers ---- */

static void call_method(Instance *instance, Name method) {
    lua_State *L = host_state(instance->type->host);
    push_kept(L, instance->type->current->class);
    int function = get_raw(L, -1, method) == LUA_TFUNCTION ? keep(L) : 0;
    lua_pop(L, function ? 1 : 2);
    if (function) {
        call_begin(instance, function);
        forget(L, &function);
        call_finish(L, instance, 0, CALL_OWN);
        return;
    }
    Buffer message = {0};
    buffer_printf(&message, "a timer is running for %s:%s, which is gone",
                  instance->type->type->name, method ? method : "");
    instance_warn(instance, message.bytes);
    buffer_free(&message);
}

static void call_callback(Instance *instance, const Timer *timer) {
    lua_State *L = host_state(instance->type->host);
    if (!callback_push(L, instance, timer)) return;
    int function = keep(L);
    if (!timer->repeats) callback_release(L, instance, timer);
    call_begin(instance, function);
    forget(L, &function);
    call_finish(L, instance, 0, CALL_OWN);
}

static Source source_of_after(const Instance *instance) {
    Declaration *declaration = instance->type->current;
    State *state = &declaration->behaviour.states.items[instance->state];
    if (!state->after_source.file)
        state->after_source =
            after_source(instance->type->host, declaration->schema->source, state->name);
    return state->after_source;
}

static void leave_on_time(Instance *instance) {
    Host *host = instance->type->host;
    const State *state = behaviour_state(instance_behaviour(instance), instance->state);
    if (!state || !state->after_state) return;
    size_t first = host->requests.count;
    state_request(instance, state->after_state);
    if (states_are_observed(instance))
        state_note_cause(instance, "its time ran out", source_of_after(instance));
    states_settle(host, first);
}

static void find_actors(Instance *instance, Name name) {
    const Property *property = name ? schema_property(instance->spec->schema, name) : NULL;
    if (!property) return;
    self_find_actors(instance, property);
    edited(NULL, &instance->base, property);
}

static void on_timer(void *context, Component *self, const Timer *timer) {
    Instance *instance = instance_of(context, self);
    switch (timer->kind) {
    case TIMER_STATE: leave_on_time(instance); break;
    case TIMER_WAIT: run_resume(instance, NULL); break;
    case TIMER_CATCH_UP: catch_up(instance); break;
    case TIMER_FIND_ACTORS: find_actors(instance, timer->name); break;
    case TIMER_CALLBACK: call_callback(instance, timer); break;
    default: call_method(instance, timer->name);
    }
}

/* ---- The rest pass straight on ---- */

static void draw(void *context, Component *self) {
    instance_draw(instance_of(context, self), HOOK_DRAW);
}

static void draw_ui(void *context, Component *self) {
    instance_draw(instance_of(context, self), HOOK_DRAW_UI);
}

static Value get(void *context, Component *self, const Property *property) {
    return self_get(instance_of(context, self), property);
}

static void set(void *context, Component *self, const Property *property, Value value) {
    self_set(instance_of(context, self), property, value);
}

static void rebase(void *context, Component *self, ComponentSpec *spec) {
    self_rebase(instance_of(context, self), spec);
}

static void describe(void *context, Component *self, Buffer *text) {
    describe_wait(instance_of(context, self), text);
}

static void visit_fields(void *context, Component *self, const StateVisitor *visitor) {
    visit_self(instance_of(context, self), visitor);
}

static void list_states(void *context, Component *self, Value names) {
    array_each (state, &instance_behaviour(instance_of(context, self))->states)
        if (state->name) value_append(names, value_string(state->name));
}

static const char *name_state(void *context, Component *self) {
    return state_name(instance_of(context, self));
}

const ComponentHooks INSTANCE_HOOKS = {
    .create = create,
    .init = init,
    .post_init = post_init,
    .update = instance_update,
    .on_event = instance_on_event,
    .on_any_event = instance_on_any_event,
    .on_timer = on_timer,
    .draw = draw,
    .draw_ui = draw_ui,
    .on_destroy = on_destroy,
    .release = release,
    .get = get,
    .set = set,
    .edited = edited,
    .rebase = rebase,
    .reload = reload,
    .save = instance_save,
    .load = instance_load,
    .describe = describe,
    .visit_fields = visit_fields,
    .state_name = name_state,
    .list_states = list_states,
};
