/* What every API file needs. A binding checks, calls and pushes: a wrong argument is the script's
 * mistake and raises, and a stale id is no mistake. Raising unwinds the C stack, so check every
 * argument before allocating, and keep what must be freed in the scratch space below. */
#pragma once
#include "bindings/vm/shortcuts.h"
#include "bindings/vm/vm.h"
#include "session/session.h"

/* The VM's owner starts with this. */
typedef struct {
    Session *session;
    World *world;
} Bound;

static inline Session *bound_session(lua_State *L) {
    return ((Bound *)vm_owner(L))->session;
}

static inline World *bound_world(lua_State *L) {
    return ((Bound *)vm_owner(L))->world;
}

/* ---- Errors ---- */

/* An empty buffer that the bindings own, for a callee's `why` or other passing text. It is valid
 * until the next call of this function, and running a script may call it. */
Buffer *scratch_text(lua_State *L);
int raise_buffer(lua_State *L, Buffer *why); /* raises its text, and frees it; any Buffer will do */
Source caller_source(lua_State *L);          /* the innermost script's file and line; not cheap */

/* Call it first in whatever changes the simulation: it raises in `draw` and `draw_ui`. */
int raise_drawing(lua_State *L, const char *what);
static inline void check_not_drawing(lua_State *L, const char *what) {
    if (bound_world(L)->drawing) raise_drawing(L, what);
}

/* Raises, with a suggestion, if the table has a key that is not in `known`, which ends in NULL. */
void check_keys(lua_State *L, int index, const char *what, const char *const *known);
/* As luaL_checkoption, with a suggestion. `what` names the kind of thing, such as "phase". */
int check_choice(lua_State *L, int index, const char *what, const char *const *choices);

/* ---- Ids, names and numbers ---- */

static inline ActorId to_actor(lua_State *L, int index) { /* no actor for what is not an id */
    uint32_t serial = (uint32_t)tvalue_to_id(value_at(L, index));
    return serial ? world_id_of_serial(bound_world(L), serial) : NO_ACTOR;
}

static inline ActorId check_actor(lua_State *L, int index) {
    ActorId id = to_actor(L, index);
    if (!id.bits) luaL_typeerror(L, index, "ActorId");
    return id;
}

static inline ActorId opt_actor(lua_State *L, int index) {
    return is_left_out(L, index) ? NO_ACTOR : check_actor(L, index);
}

static inline void push_actor(lua_State *L, ActorId id) { /* nil for no actor */
    if (id.bits)
        lua_pushlightuserdata(L, (void *)(uintptr_t)actor_serial(id));
    else
        lua_pushnil(L);
}

void push_actors(lua_State *L, const ActorId *ids, size_t count); /* as an array */

/* Both ways are cached by address, so neither hashes the text again. */
Name check_name(lua_State *L, int index);
int check_action(lua_State *L, int index);           /* its index among the game's actions */
int check_player(lua_State *L, int index, int most); /* counted from zero */
Name opt_name(lua_State *L, int index);              /* NULL for nil */
void push_name(lua_State *L, Name name);             /* nil for NULL */

/* A number within COORDINATE_LIMIT either way, so never NaN or infinite. */
static inline bool tvalue_to_finite(const TValue *value, double *number) {
    return tvalue_to_number(value, number) && __builtin_fabs(*number) <= COORDINATE_LIMIT;
}

double convert_to_finite(lua_State *L, int index); /* from text, as Lua does; or it raises */
static inline double check_finite(lua_State *L, int index) {
    double number = 0;
    return tvalue_to_finite(value_at(L, index), &number) ? number : convert_to_finite(L, index);
}

static inline Point check_point(lua_State *L, int index) { /* two arguments */
    double x = check_finite(L, index);
    return (Point){x, check_finite(L, index + 1)};
}

static inline double opt_finite(lua_State *L, int index, double fallback) {
    return is_left_out(L, index) ? fallback : check_finite(L, index);
}

double check_range(lua_State *L, int index, double min, double max);

/* 0xRRGGBBAA, from whatever a colour property takes, such as "#f80" or that integer. */
uint32_t check_color(lua_State *L, int index);

/* ---- Values ---- */

/* A deep copy, which the caller releases; it never raises. A table with the keys 1 to n, or with
 * none, is a list. False, and the cause, for a function, a cycle and the like. */
bool to_value(lua_State *L, int index, Value *value, Buffer *why);
void push_value(lua_State *L, Value value); /* a deep copy; the value is borrowed */
/* The argument in the property's own form, which the caller releases. Raises if it is refused. */
Value check_property(lua_State *L, int index, const Property *property);
/* Likewise a copy, but a path becomes { { x = , y = }, ... }. */
void push_property(lua_State *L, const Property *property, Value value);

/* ---- Components ---- */

/* What `actor:get` gives: a Lua component's `self`, a reference to a C one, or nil for NULL. */
void push_component(lua_State *L, Component *component);
const TValue *held_component(lua_State *L, const Component *component); /* NULL until it is made */
/* Gives references to a C type these methods, as in mover:drop_through(). Call it from an opener.
 */
void define_methods(lua_State *L, const ComponentType *type, const luaL_Reg *methods);
/* The component behind a reference to this type, or NULL once it is gone. Raises on anything else.
 */
Component *check_component(lua_State *L, int index, const ComponentType *type);

/* ---- API tables ---- */

/* A field such as `world.gravity`. `get` pushes the value. `set` finds the new one at index 3, is
 * refused to draw hooks, and is NULL for a read-only field. A field whose value lies in Lua has
 * `held` instead of `get`. */
typedef struct {
    const char *name;
    void (*get)(lua_State *L);
    void (*set)(lua_State *L);
    const TValue *(*held)(lua_State *L);
} ApiField;

/* Pushes a table of functions and fields, on which any other name raises, with a suggestion. Both
 * lists end in a zeroed entry and must be static; `fields` may be NULL. Follow with vm_share. */
void push_api_table(lua_State *L, const char *name, const luaL_Reg *functions,
                    const ApiField *fields);

/* Each runs once, before any script, and calls vm_share for its globals. */
void open_physics(lua_State *L);
void open_draw(lua_State *L);
void open_audio(lua_State *L);
void open_input(lua_State *L);
void open_camera(lua_State *L);
void open_window(lua_State *L);
void open_settings(lua_State *L);
void open_assets(lua_State *L);
void open_mods(lua_State *L);
/* This one runs with the `world` table on top of the stack, to add `save`, `load` and the like. */
void open_saves(lua_State *L);

void open_engine_tables(lua_State *L); /* calls all of those but the last */
void extend_world_table(lua_State *L); /* calls the last */
