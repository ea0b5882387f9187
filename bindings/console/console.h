/* Lua for people to type and to read: the console, its completion, and the inspector's text. */
#pragma once
#include "bindings/host.h"

void push_console_globals(lua_State *L); /* the game's own, and the console's extra commands */
bool console_evaluate(Host *host, const char *label, const char *source, Buffer *result);
void console_explain(const VmFault *fault, const char *label, Buffer *result);
void console_complete(Host *host, const char *line, Buffer *words);

/* These run no script and change nothing. Long or deep tables are cut short. */
void describe_value(lua_State *L, int index, Buffer *text); /* on several lines, if it is wide */
void describe_results(lua_State *L, int first, Buffer *result); /* from that index to the top */
/* "  name = value", for the function of that thread which is at `source`. */
void describe_locals(lua_State *L, lua_State *thread, Source source, Buffer *text);
void describe_payload(lua_State *L, const Event *event, Buffer *text); /* nothing if it has none */
void describe_instance(Instance *instance, Buffer *text); /* "name = value" for its state */

void open_breakpoint(lua_State *L);
