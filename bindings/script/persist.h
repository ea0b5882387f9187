/* What the serialiser needs to know about script data. None of this runs a script.
 *
 * The Lua component type saves its own state name, the event that its `run` awaits, and which
 * properties and vars are nil, through its `save` hook. Timers are the world's. A load goes:
 * `reset`; the components are created, loaded and attached; the serialiser fills the tables and
 * hands back each `run`; then each component's `reload` hook runs `on_reload`, and starts a `run`
 * that could not go on. */
#pragma once
#include "bindings/api/api.h"

/* Tables that are saved whole. They are empty after `reset`: fill them in place. */
typedef enum { ROOT_WORLD_DATA, ROOT_TWEENS, ROOT_COUNT } Root;
void push_root(lua_State *L, Root root);

/* Whether a raw field of a component's `self`, with its key at -2 and its value at -1, belongs in a
 * save. `actor` does not, nor does a property at its baseline. */
bool field_is_saved(lua_State *L, const Component *component);

typedef enum {
    HANDLE_NONE,
    HANDLE_REFERENCE, /* to a C component, there or gone: `push_reference` brings it back */
    HANDLE_SELF,      /* of an instance in the world: `push_component` brings it back */
    HANDLE_GONE_SELF, /* save its raw fields as any table's, and load it with `make_gone_self` */
} HandleKind;

typedef struct {
    HandleKind kind;
    ActorId actor;
    ComponentType *type;
} Handle;

Handle to_handle(lua_State *L, int index); /* whether the value stands for a component */
void push_reference(lua_State *L, ActorId actor, ComponentType *type);
void make_gone_self(lua_State *L, int index, const ComponentType *type, ActorId actor);
/* As keys, components go by actor and type, and not by when a script first looked at them. */
void order_as_component(lua_State *L, int index, ActorId actor, const ComponentType *type);
