/* Calling an instance's functions, plainly or as a coroutine. */
#include "bindings/save/code_lines.h"
#include "bindings/script/faults.h"
#include "bindings/script/instance.h"
#include "bindings/vm/lua_private.h"

/* What a call changes while it is in progress. */
typedef struct {
    size_t first_request;
    uint16_t was_in_state;
    Instance *caller;
} Frame;

static inline Frame frame_enter(Host *host, Instance *instance, CallKind kind) {
    Frame frame = {host->requests.count, instance->flags & INSTANCE_IN_STATE, host->calling};
    host->calling = instance;
    instance->flags &= ~INSTANCE_IN_STATE;
    if (kind == CALL_STATE) instance->flags |= INSTANCE_IN_STATE;
    instance->depth++;
    host->depth++;
    return frame;
}

static inline void frame_leave(Host *host, Instance *instance, Frame frame) {
    instance->flags = (instance->flags & ~INSTANCE_IN_STATE) | frame.was_in_state;
    host->calling = frame.caller;
    instance->depth--;
    host->depth--;
}

static inline void frame_settle(Host *host, Frame frame) {
    if (host->requests.count > frame.first_request) states_settle(host, frame.first_request);
}

/* What a function returned. Anything but a string is no request, as in `return near and "flee"`.
 * The class's own functions are also methods, so they may return other strings too. */
static bool take_result(lua_State *L, Instance *instance, int function, int result, CallKind kind) {
    if (lua_type(L, result) != LUA_TSTRING || instance_world(instance)->drawing) return true;
    const Behaviour *behaviour = instance_behaviour(instance);
    StateId state = behaviour_find_state(behaviour, peek_name(L, result));
    if (state) state_request(instance, state);
    if (state && states_are_observed(instance))
        state_note_cause(instance, "returned", returning_source(L, function, result));
    if (state || kind == CALL_OWN) return true;
    Buffer why = {0};
    behaviour_explain_unknown(behaviour, instance->type->type->name, lua_tostring(L, result), &why);
    instance_mistake(instance, function_source(L, function, NO_SOURCE), why.bytes);
    buffer_free(&why);
    return false;
}

/* Assigning to `self.state` is an easy slip, and would otherwise do nothing at all. */
static bool check_state_field(lua_State *L, Instance *instance, int function) {
    push_kept(L, instance->self);
    get_raw(L, -1, instance->type->host->words.state);
    push_name(L, state_name(instance));
    bool untouched = lua_rawequal(L, -1, -2);
    if (!untouched) {
        instance_mistake(instance, function_source(L, function, NO_SOURCE),
                         "self.state is for reading; change state with self:go(name)");
        state_show(instance);
    }
    lua_pop(L, 3);
    return untouched;
}

/* A copy of the function stays below the call, to say where a wrong result came from. */
static ALWAYS_INLINE lua_State *begin(Instance *instance, int function) {
    lua_State *L = host_state(instance->type->host);
    vm_push_handler(L);
    push_kept(L, function);
    stack_repeat_top(L);
    push_self(L, instance);
    return L;
}

static ALWAYS_INLINE bool finish(lua_State *L, Instance *instance, int argument_count,
                                 CallKind kind) {
    Host *host = instance->type->host;
    int handler = lua_gettop(L) - argument_count - 3;
    bool has_states = instance_behaviour(instance)->initial || instance->state;
    Frame frame = frame_enter(host, instance, kind);
    const VmFault *fault = vm_call_with(L, handler, argument_count + 1, has_states);
    bool fine = !fault;
    if (fault) {
        instance_fault(instance, fault);
    } else if (has_states && instance->state) {
        fine = take_result(L, instance, handler + 1, -1, kind) &&
               check_state_field(L, instance, handler + 1);
    }
    frame_leave(host, instance, frame);
    stack_cut(L, handler - 1);
    frame_settle(host, frame);
    return fine;
}

lua_State *call_begin(Instance *instance, int function) {
    return begin(instance, function);
}

bool call_finish(lua_State *L, Instance *instance, int argument_count, CallKind kind) {
    return finish(L, instance, argument_count, kind);
}

bool call_hook(Instance *instance, Hook hook) {
    int function = instance_behaviour(instance)->hooks[hook];
    return !function || call_finish(call_begin(instance, function), instance, 0, CALL_OWN);
}

static void update_state(Instance *instance) {
    const State *state = behaviour_state(instance_behaviour(instance), instance->state);
    if (!state || !state->update) return;
    lua_State *L = call_begin(instance, state->update);
    lua_pushnumber(L, component_seconds(bound_world(L), &instance->base));
    call_finish(L, instance, 1, CALL_STATE);
}

void instance_update(void *context, Component *self) {
    const ScriptType *type = context;
    Instance *instance = (Instance *)self;
    if (instance->state) update_state(instance);
    int function = type->current->behaviour.hooks[HOOK_UPDATE];
    if (!function || !instance_is_active(instance)) return;
    lua_State *L = begin(instance, function);
    lua_pushnumber(L, component_seconds(bound_world(L), &instance->base));
    finish(L, instance, 1, CALL_OWN);
}

/* Draw hooks are plain Lua. The calls that would change the world refuse to run in one. */
void instance_draw(Instance *instance, Hook hook) {
    Vm *vm = instance->type->host->vm;
    int function = instance_behaviour(instance)->hooks[hook];
    if (!function || !(instance->flags & INSTANCE_READY) || faults_stop_drawing(instance)) return;
    lua_State *L = begin(instance, function);
    vm_set_drawing(vm, true);
    finish(L, instance, 0, CALL_OWN);
    vm_set_drawing(vm, false);
}

/* ---- A state's run ---- */

static lua_State *thread_of(lua_State *L, const Instance *instance) {
    push_kept(L, instance->thread);
    lua_State *thread = lua_tothread(L, -1);
    lua_pop(L, 1);
    return thread;
}

static void stop_waiting(Instance *instance) {
    instance->awaited = NULL;
    instance->flags &= ~INSTANCE_AWAKENED;
    timers_cancel(instance_world(instance), &instance->base, (TimerFilter){.kind = TIMER_WAIT});
}

static void after_yield(lua_State *thread, Instance *instance, int count) {
    bool by_wait = count == 1 && lua_touserdata(thread, -1) == instance->type->host;
    if (!by_wait && instance_is_active(instance))
        timers_start(instance_world(instance), &instance->base,
                     &(Timer){.kind = TIMER_WAIT, .scope = STATE_SCOPE});
    lua_pop(thread, count);
}

static void after_return(lua_State *L, lua_State *thread, Instance *instance, int count) {
    const State *state = behaviour_state(instance_behaviour(instance), instance->state);
    if (!count || !state) return;
    lua_pop(thread, count - 1);
    lua_xmove(thread, L, 1);
    push_kept(L, state->run);
    if (!take_result(L, instance, -1, -2, CALL_STATE)) instance->flags |= INSTANCE_RESTART_RUN;
    lua_pop(L, 2);
}

/* The arguments are on top of the running thread's stack. */
static void resume(lua_State *L, Instance *instance, int argument_count, bool starts) {
    Host *host = instance->type->host;
    lua_State *thread = thread_of(L, instance);
    if (!starts && lua_status(thread) != LUA_YIELD) { /* a script has resumed it itself */
        lua_pop(L, argument_count);
        forget(L, &instance->thread);
        return;
    }
    lua_xmove(L, thread, argument_count + starts);
    push_kept(L, instance->thread); /* which keeps it alive, whatever the script removes */
    Instance *outer = host->resuming;
    host->resuming = instance;
    Frame frame = frame_enter(host, instance, CALL_STATE);
    int count = 0;
    const VmFault *fault = vm_resume(L, thread, argument_count, &count);
    host->resuming = outer;
    if (fault) {
        instance->flags |= INSTANCE_RESTART_RUN;
        instance_fault(instance, fault);
    } else if (lua_status(thread) == LUA_YIELD) {
        after_yield(thread, instance, count);
    } else {
        after_return(L, thread, instance, count);
    }
    if (fault || lua_status(thread) != LUA_YIELD) forget(L, &instance->thread);
    lua_pop(L, 1);
    frame_leave(host, instance, frame);
    frame_settle(host, frame);
}

void run_start(Instance *instance) {
    const State *state = behaviour_state(instance_behaviour(instance), instance->state);
    instance->flags &= ~INSTANCE_RESTART_RUN;
    if (!state || !state->run) return;
    lua_State *L = host_state(instance->type->host);
    push_kept(L, state->run);
    push_self(L, instance);
    vm_lift_cap(vm_of(L));
    lua_newthread(L);
    instance->thread = keep(L);
    vm_restore_cap(vm_of(L));
    resume(L, instance, 1, true);
}

void run_resume(Instance *instance, Event *event) {
    if (!instance->thread || !instance_is_active(instance)) return;
    lua_State *L = host_state(instance->type->host);
    stop_waiting(instance);
    if (event)
        push_payload(L, event);
    else
        lua_pushnil(L);
    resume(L, instance, 1, false);
}

void run_take_up(lua_State *L, Instance *instance) {
    instance->thread = keep(L);
    instance->flags &= ~INSTANCE_RESTART_RUN;
}

/* After a tail call nothing says which function it began with. */
bool run_is_of(const Instance *instance, const State *state) {
    lua_State *L = host_state(instance->type->host);
    lua_State *thread = thread_of(L, instance);
    if (!state->run) return false;
    CallInfo *outermost = thread_next_frame(thread, NULL);
    if (!outermost) return false;
    CallFrame frame = frame_read(thread, outermost);
    push_kept(L, state->run);
    bool is_same = raw_at(L, -1).bits == thread_slot(thread, frame.function).bits;
    lua_pop(L, 1);
    return is_same || frame.is_tail;
}

void run_end(Instance *instance) {
    stop_waiting(instance);
    if (!instance->thread) return;
    Host *host = instance->type->host;
    lua_State *L = host_state(host);
    push_kept(L, instance->thread);
    forget(L, &instance->thread);
    lua_State *thread = lua_tothread(L, -1);
    Frame frame = frame_enter(host, instance, CALL_EXIT);
    const VmFault *fault = lua_status(thread) == LUA_YIELD ? vm_close_thread(L, thread) : NULL;
    if (fault) instance_fault(instance, fault);
    lua_pop(L, 1);
    frame_leave(host, instance, frame);
    frame_settle(host, frame);
}
