/* One Lua component on one actor. Its `self` is a table that is made when it is first needed, so
 * an idle instance is this struct alone.
 *
 * `self` reads what it lacks from a table of plain-valued properties, which the instances of one
 * spec share, and then from the class. Other properties are copied in, since a script may change a
 * table or set a name to nil. So are all of them when the class has an `update`, for speed. */
#pragma once
#include "bindings/script/types.h"

enum {
    INSTANCE_INITIALISED = 1 << 0, /* `init` has begun, and has not failed */
    INSTANCE_READY = 1 << 1,       /* `post_init` has returned */
    INSTANCE_IN_STATE = 1 << 2,    /* its innermost call is of a state's function */
    INSTANCE_RESTART_RUN = 1 << 3,
    INSTANCE_OUTDATED = 1 << 4, /* its script was reloaded or it was loaded, and it has not heard */
    INSTANCE_DRAWING_PAUSED = 1 << 5,
    INSTANCE_AWAKENED = 1 << 6, /* the event being delivered is the one that its `run` awaits */
    INSTANCE_EXITING = 1 << 7,
    INSTANCE_LOADED_PAUSED = 1 << 8, /* as OUTDATED, but it is not to wake for that */
    INSTANCE_UNCHECKED =
        1 << 9, /* just loaded, with properties that all fitted when it was saved */
};

struct Instance {
    Component base;
    ScriptType *type;
    ComponentSpec *spec;
    Name awaited;
    int self, thread; /* references; the thread is its state's unfinished `run` */
    int callbacks;    /* a reference too; see timers.c */
    uint32_t version; /* of its type, when its vars were last filled in */
    StateId state, next_state;
    uint16_t flags;
    uint8_t depth; /* its calls in progress */
};

/* The `kind` of its timers. Those that end with the state have the scope STATE_SCOPE. */
enum {
    TIMER_AFTER = 1,
    TIMER_EVERY,
    TIMER_STATE,
    TIMER_WAIT,
    TIMER_CATCH_UP,
    TIMER_FIND_ACTORS,
    TIMER_CALLBACK
};
enum { STATE_SCOPE = 1 };

extern const ComponentHooks INSTANCE_HOOKS;

static inline const Behaviour *instance_behaviour(const Instance *instance) {
    return &instance->type->current->behaviour;
}

static inline World *instance_world(const Instance *instance) {
    return instance->type->host->bound.world;
}

static inline bool instance_is_active(const Instance *instance) {
    return !(instance->base.flags & (COMPONENT_RETIRED | COMPONENT_SUSPENDED));
}

/* ---- self.c ---- */

void push_new_self(lua_State *L, Instance *instance);
static inline void push_self(lua_State *L, Instance *instance) {
    if (instance->self)
        push_kept(L, instance->self);
    else
        push_new_self(L, instance);
}

/* After `post_init`: its type's next `self` starts with as much room, and so need not grow. */
void self_note_size(const Instance *instance);

ScriptType *self_type(lua_State *L, int index); /* NULL unless the value is a `self` */
ActorId self_actor(lua_State *L, int index);
/* Of a `self` with this type and actor. NULL once it is gone. */
Instance *self_instance(lua_State *L, int index, const ScriptType *type, ActorId actor);
Instance *to_instance(lua_State *L, int index); /* NULL also once it is gone */
Value self_get(Instance *instance, const Property *property);
void self_set(Instance *instance, const Property *property, Value value);
void self_rebase(Instance *instance, ComponentSpec *spec);
void self_resolve_actors(Instance *instance, bool only_baselines); /* names become ids */
/* For TIMER_FIND_ACTORS: gives the property its baseline, whose actors should now exist. */
void self_find_actors(Instance *instance, const Property *property);
void self_add_new_vars(Instance *instance); /* if its type has a new version */
bool property_is_plain(const Property *property);

/* ---- l_self.c ---- */

void open_waits(lua_State *L);
void push_new_class(lua_State *L); /* with `go`, `after` and the rest */
/* The seconds that a delay stands for now; negative if its property holds no fit number. */
double delay_seconds(Instance *instance, Delay delay);

/* ---- calls.c ---- */

typedef enum {
    CALL_OWN,   /* a function of the class */
    CALL_STATE, /* a state's, whose timers end with the state */
    CALL_EXIT,  /* a state's `exit`, whose timers last */
} CallKind;

/* Pushes the function and `self`. Push the other arguments, then call `call_finish`, which is false
 * after a fault. It also makes the changes of state that the call asked for. */
lua_State *call_begin(Instance *instance, int function);
bool call_finish(lua_State *L, Instance *instance, int argument_count, CallKind kind);
bool call_hook(Instance *instance, Hook hook); /* without arguments; true if there is none */
void instance_update(void *context, Component *self);
void instance_draw(Instance *instance, Hook hook);
void run_start(Instance *instance);
void run_resume(Instance *instance, Event *event); /* without an event, the time ran out */
void run_end(Instance *instance);
void run_take_up(lua_State *L, Instance *instance);           /* pops the thread that a save held */
bool run_is_of(const Instance *instance, const State *state); /* false if that has another now */

/* ---- timers.c ---- */

/* Which timers with functions: zero matches any. `function` is a stack index. */
typedef struct {
    int function;
    uint32_t scope;
    bool only_repeating;
} CallbackFilter;

Name callback_add(lua_State *L, Instance *instance, int function); /* the name for its timer */
bool callback_push(lua_State *L, const Instance *instance, const Timer *timer); /* if it has one */
bool callback_is(lua_State *L, const Instance *instance, const Timer *timer, int function);
void callback_release(lua_State *L, const Instance *instance, const Timer *timer);
void callbacks_cancel(lua_State *L, Instance *instance, CallbackFilter filter);

/* ---- states.c ---- */

void state_request(Instance *instance, StateId state);
static inline bool states_are_observed(const Instance *instance) {
    return instance->type->host->hooks.state_observer.observe;
}
void state_note_cause(Instance *instance, const char *how, Source source); /* of its request */
void states_free(Host *host);
/* Carries out the requests from index `first` on, but for instances that are still in a call. */
void states_settle(Host *host, size_t first);
void state_catch_up(Instance *instance); /* after `post_init`, a reload, a load or a pause */
void state_exit(Instance *instance);     /* only calls its state's `exit` */
const char *state_name(const Instance *instance);
void state_show(Instance *instance); /* sets `self.state` */

/* ---- events.c ---- */

void push_new_payload(lua_State *L, const Event *event); /* a copy, or a table of its facts */
void push_payload(lua_State *L, Event *event);           /* the one that its handlers share */
void instance_on_event(void *context, Component *self, Event *event);
void instance_on_any_event(void *context, Component *self, Event *event);

/* ---- instance.c ---- */

/* In the next tick, since what they need, such as a new prototype, may not be in place yet. */
void instances_catch_up(ScriptType *type);
void run_restart_soon(Instance *instance); /* as above, for one whose code has changed */
void instances_wake(ScriptType *type);     /* ends their pause, and then as above */

/* ---- persist.c ---- */

void instance_save(void *context, Component *self, Buffer *out);
void instance_load(void *context, Component *self, Reader *in);
void instance_reset_misfits(Instance *instance); /* once a load has filled in its `self` */
