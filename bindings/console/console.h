/* Lua for people to type and to read: the console, its completion, and the inspector's text. */
#pragma once
#include "bindings/host.h"

void push_console_globals(lua_State *L); /* the game's own, and the console's extra commands */
bool console_evaluate(Host *host, const char *label, const char *source, Buffer *result);
void console_set_selected(lua_State *L, ActorId actor); /* among those globals */
void console_explain(const VmFault *fault, const char *label, Buffer *result);
void console_complete(Host *host, const char *line, Buffer *words);

/* These run no script and change nothing. Long or deep tables are cut short. */
void describe_value(lua_State *L, int index, Buffer *text); /* on several lines, if it is wide */
void describe_results(lua_State *L, int first, Buffer *result); /* from that index to the top */
/* "  name = value", for the function of that thread which is at `source`. */
void describe_locals(lua_State *L, lua_State *thread, Source source, Buffer *text);
void describe_on_one_line(lua_State *L, int index, Buffer *text); /* with the memory cap lifted */
void describe_wait(const Instance *instance, Buffer *text);       /* "name = value" for its `run` */
void visit_self(Instance *instance, const StateVisitor *visitor);
void describe_payload(lua_State *L, const Event *event, Buffer *note); /* see payload_note.h */

void open_breakpoint(lua_State *L);
