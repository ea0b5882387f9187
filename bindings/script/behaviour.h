/* A behaviour is a class's hooks, handlers and states, read out of its table once so that calling
 * one looks nothing up. Functions are registry references, zero where there is none. */
#pragma once
#include "bindings/host.h"

typedef struct {
    double seconds;
    Name property; /* when set, the owner's property gives the seconds */
} Delay;

#define LONGEST_DELAY 1e9

typedef struct {
    Map own, any;  /* `on_<event>` and `on_any_<event>`, by the event's Name */
    int catch_all; /* `on_event` */
} Handlers;

typedef enum {
    HOOK_INIT,
    HOOK_POST_INIT,
    HOOK_UPDATE,
    HOOK_ON_CHANGED,
    HOOK_ON_RELOAD,
    HOOK_ON_DESTROY,
    HOOK_DRAW,
    HOOK_DRAW_UI,
    HOOK_COUNT
} Hook;

/* A state's number in its type. It stands for the same name in every version; zero is none. */
typedef uint16_t StateId;

typedef struct {
    Name name; /* NULL if this version of the class has no such state */
    int enter, update, exit, run;
    Handlers handlers;
    Delay after;
    StateId after_state; /* zero without `after` */
    Source after_source; /* found when a history first needs it */
} State;

typedef struct {
    int hooks[HOOK_COUNT];
    Handlers handlers;
    ARRAY(State) states; /* by StateId */
    StateId initial;
    bool updates; /* in any state */
} Behaviour;

/* Replaces the declaration's behaviour with what its class holds now. False after a report, which
 * is at the function concerned or else at `source`. */
bool behaviour_read(lua_State *L, Declaration *declaration, Source source);
/* A class may have a base, as its metatable's __index. What it inherits is copied in, since hooks
 * and timers look only at the class itself. */
void class_inherit(lua_State *L, int class);
void behaviour_free(lua_State *L, Behaviour *behaviour);

static inline const State *behaviour_state(const Behaviour *behaviour, StateId id) {
    if (id >= behaviour->states.count || !behaviour->states.items[id].name) return NULL;
    return &behaviour->states.items[id];
}

StateId behaviour_find_state(const Behaviour *behaviour, Name name);
void behaviour_explain_unknown(const Behaviour *behaviour, Name owner, const char *name,
                               Buffer *why);

/* Seconds or the name of a number property. False, and the cause, for anything else. */
bool to_delay(lua_State *L, int index, const Schema *schema, Delay *delay, Buffer *why);
bool event_name_is_reserved(const char *name); /* its handler's name would be a hook's */
