/* Arguments that the actor and world functions have in common. */
#pragma once
#include "bindings/host.h"

#define DRAWING_REFUSAL " cannot be used in draw or draw_ui, which may only draw"

ComponentType *check_type(lua_State *L, int index);      /* a component's name, spelt as in XML */
ComponentType *find_type(const World *world, Name name); /* NULL if unknown */
double opt_radius(lua_State *L, int index);              /* infinite unless given */
/* Whether the string is a level's XML, and not its path. */
bool opt_level_text(lua_State *L, int index, Span *xml);
Name check_event_name(lua_State *L, int index);
/* Queues the event that is named at `index`, with a copy of the payload after it. */
void send_event(lua_State *L, int index, ActorId target);

typedef ARRAY(Override) Overrides;

/* Appends the properties in the table at `index`. False, and the cause, if one is refused. */
bool overrides_read(lua_State *L, int index, ComponentType *type, Overrides *overrides,
                    Buffer *why);
/* So that hash order does not choose which mistake is named. It empties `cause`. */
void keep_least_cause(Buffer *why, Buffer *cause);
void overrides_sort(Overrides *overrides); /* so that Lua's hash order reaches nothing */
void overrides_free(Overrides *overrides);

/* Raises if scripts are past their memory limit. For calls that allocate with the cap lifted. */
void check_memory(lua_State *L);

void open_actor(lua_State *L);
void open_animation(lua_State *L);
void open_world(lua_State *L);
void open_tiles(lua_State *L);
