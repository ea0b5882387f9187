/* Lua that the user types: conditions, watches, hovers and the console. It sees the variables of a
 * frame through globals of its own, which look each name up as the frame's code would. */
#include "bindings/api/arguments.h"
#include "bindings/console/console.h"
#include "bindings/debug/debugger.h"
#include "bindings/script/loader.h"
#include "bindings/vm/lua_private.h"

#include <string.h>

static const char LABEL[] = "debugger";

/* ---- A frame's variables ---- */

const char *frame_push_variable(lua_State *L, StackFrame frame, bool is_upvalue, int number) {
    lua_Debug info;
    if (!frame_describe(frame, is_upvalue ? "f" : "", &info)) return NULL;
    const char *name = is_upvalue ? lua_getupvalue(frame.thread, -1, number)
                                  : lua_getlocal(frame.thread, &info, number);
    if (name) lua_xmove(frame.thread, L, 1);
    if (is_upvalue) lua_pop(frame.thread, 1);
    return name;
}

void frame_set_variable(lua_State *L, StackFrame frame, bool is_upvalue, int number) {
    lua_Debug info;
    frame_describe(frame, is_upvalue ? "f" : "", &info);
    lua_xmove(L, frame.thread, 1);
    if (is_upvalue) {
        lua_setupvalue(frame.thread, -2, number);
        lua_pop(frame.thread, 1);
    } else {
        lua_setlocal(frame.thread, &info, number);
    }
}

/* The last of that name, which hides the others; zero if there is none. */
static int number_of(lua_State *L, StackFrame frame, bool is_upvalue, const char *wanted) {
    int found = 0;
    const char *name;
    for (int number = 1; (name = frame_push_variable(L, frame, is_upvalue, number)); number++) {
        if (strcmp(name, wanted) == 0) found = number;
        lua_pop(L, 1);
    }
    return found;
}

/* Names in brackets are Lua's own, such as a loop's state, which nothing may write. */
static int find_variable(lua_State *L, StackFrame frame, const char *name, bool *is_upvalue) {
    if (*name == '(') return 0;
    int local = number_of(L, frame, false, name);
    *is_upvalue = !local;
    return local ? local : number_of(L, frame, true, name);
}

bool frame_push_named(lua_State *L, StackFrame frame, const char *name) {
    bool is_upvalue = false;
    int number = find_variable(L, frame, name, &is_upvalue);
    return number && frame_push_variable(L, frame, is_upvalue, number);
}

void frame_push_globals(const Debugger *debugger, lua_State *L, StackFrame frame) {
    if (frame_push_named(L, frame, "_ENV")) return;
    lua_Debug info;
    bool has_file = frame_describe(frame, "S", &info) && info.source[0] == '@';
    const File *file = has_file ? source_of_label(debugger, info.source + 1) : NULL;
    push_environment(L, file ? file->package : game_package(debugger->host));
}

/* ---- Evaluating ---- */

static const char *name_argument(lua_State *L) {
    return lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
}

static int l_read_name(lua_State *L) {
    const Debugger *debugger = lua_touserdata(L, lua_upvalueindex(1));
    if (frame_push_named(L, debugger->evaluated_frame, name_argument(L))) return 1;
    frame_push_globals(debugger, L, debugger->evaluated_frame);
    lua_pushvalue(L, 2);
    lua_gettable(L, -2);
    return 1;
}

static int l_write_name(lua_State *L) {
    const Debugger *debugger = lua_touserdata(L, lua_upvalueindex(1));
    bool is_upvalue = false;
    int number = find_variable(L, debugger->evaluated_frame, name_argument(L), &is_upvalue);
    if (number) {
        frame_set_variable(L, debugger->evaluated_frame, is_upvalue, number);
        return 0;
    }
    frame_push_globals(debugger, L, debugger->evaluated_frame);
    lua_insert(L, 2);
    lua_settable(L, 2);
    return 0;
}

static void push_frame_environment(Debugger *debugger) {
    static const luaL_Reg METAMETHODS[] = {
        {"__index", l_read_name}, {"__newindex", l_write_name}, {0}};
    lua_State *L = debugger->work;
    lua_newtable(L);
    lua_newtable(L);
    lua_pushlightuserdata(L, debugger);
    luaL_setfuncs(L, METAMETHODS, 1);
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_setmetatable(L, -2);
}

/* Pushes it as a function. */
static const VmFault *compile(Debugger *debugger, const char *prefix, const char *lua) {
    lua_State *L = debugger->work;
    push_frame_environment(debugger);
    int environment = lua_gettop(L);
    Buffer text = {0};
    buffer_printf(&text, "%s%s", prefix, lua);
    const VmFault *fault = vm_load(L, environment, LABEL, buffer_text(&text), text.size);
    buffer_free(&text);
    lua_remove(L, environment);
    return fault;
}

/* What only reads is run as a draw hook is: the engine refuses it any change, and it has random
 * numbers of its own. */
static const VmFault *call(Debugger *debugger, StackFrame frame, Access access) {
    World *world = debugger->session->world;
    bool was_drawing = world->drawing;
    world->drawing = was_drawing || access == ONLY_READ;
    vm_set_drawing(debugger->host->vm, world->drawing);
    debugger->evaluated_frame = frame;
    const VmFault *fault = vm_call(debugger->work, 0, LUA_MULTRET);
    debugger->evaluated_frame = (StackFrame){0};
    world->drawing = was_drawing;
    vm_set_drawing(debugger->host->vm, was_drawing);
    return fault;
}

void evaluate_note_change(Debugger *debugger) {
    timeline_interrupt(debugger->session->timeline, "a change in the debugger");
}

static const VmFault *call_to_change(Debugger *debugger, StackFrame frame) {
    evaluate_note_change(debugger);
    return call(debugger, frame, MAY_CHANGE);
}

/* Those of Lua's own functions that change what they are given, or what they close over. */
static const char WRITERS[] =
    "return table.insert, table.move, table.remove, table.sort, rawset, setmetatable,\n"
    "  coroutine.close, coroutine.resume, coroutine.wrap(print), string.gmatch('', '')";

void evaluate_open(Debugger *debugger) {
    lua_State *L = debugger->work;
    vm_push_shared(L);
    vm_load(L, -1, LABEL, WRITERS, strlen(WRITERS));
    vm_call(L, 0, LUA_MULTRET);
    for (; lua_iscfunction(L, -1); lua_pop(L, 1))
        array_push(&debugger->writers, lua_tocfunction(L, -1));
    lua_settop(L, 0);
}

/* For the function on top. The engine's own are asked by running them. */
static bool may_change_something(const Debugger *debugger, lua_State *L) {
    lua_CFunction function = lua_tocfunction(L, -1);
    if (!function) return closure_proto(raw_at(L, -1)) != debugger->tried_expression;
    array_each (writer, &debugger->writers)
        if (*writer == function) return true;
    return false;
}

void evaluate_on_call(Debugger *debugger, lua_State *L, lua_Debug *call) {
    lua_getinfo(L, "f", call);
    if (!may_change_something(debugger, L)) return;
    debugger->needs_to_change = true;
    lua_pushliteral(L, "it may change something");
    lua_error(L);
}

/* A change ends a replay, which a mere question must not. So the expression on top is first tried
 * as one that only reads. That is given up before it calls a script or changes anything. */
static const VmFault *call_as_needed(Debugger *debugger, StackFrame frame) {
    lua_State *L = debugger->work;
    int function = lua_gettop(L);
    lua_pushvalue(L, function);
    debugger->tried_expression = closure_proto(raw_at(L, -1));
    debugger->needs_to_change = false;
    running_listen(debugger);
    const VmFault *fault = call(debugger, frame, ONLY_READ);
    debugger->tried_expression = NULL;
    running_listen(debugger);
    if (debugger->needs_to_change || (fault && strstr(fault->message, DRAWING_REFUSAL))) {
        lua_settop(L, function);
        return call_to_change(debugger, frame);
    }
    lua_remove(L, function);
    return fault;
}

static const VmFault *run(Debugger *debugger, StackFrame frame, const char *lua, Access access) {
    const VmFault *fault = compile(debugger, "return ", lua);
    if (access == ONLY_READ) return fault ? fault : call(debugger, frame, ONLY_READ);
    if (!fault) return call_as_needed(debugger, frame);
    fault = compile(debugger, "", lua);
    return fault ? fault : call_to_change(debugger, frame);
}

int evaluate(Debugger *debugger, StackFrame frame, const char *lua, Access access, Buffer *why) {
    int top = lua_gettop(debugger->work);
    const VmFault *fault = run(debugger, frame, lua, access);
    const char *refusal =
        fault && access == ONLY_READ ? strstr(fault->message, DRAWING_REFUSAL) : NULL;
    if (refusal)
        buffer_printf(why, "%.*s would change the game; use the console",
                      (int)(refusal - fault->message), fault->message);
    else if (fault)
        console_explain(fault, LABEL, why);
    if (fault && !why->size) buffer_append_text(why, "an error without a message");
    lua_checkstack(debugger->work, 2 * LUA_MINSTACK);
    return fault ? -1 : lua_gettop(debugger->work) - top;
}

static json_t *describe_text(Buffer *text) {
    json_t *body =
        json_pack("{so si}", "result", json_of_text(buffer_text(text)), "variablesReference", 0);
    buffer_free(text);
    return body;
}

/* In a game that runs, it is the ordinary console. */
static json_t *run_console_line(Debugger *debugger, const char *lua, Buffer *why) {
    Buffer result = {0};
    if (session_evaluate(debugger->session, LABEL, lua, &result)) return describe_text(&result);
    buffer_append_text(why, result.size ? result.bytes : "an error without a message");
    buffer_free(&result);
    return NULL;
}

json_t *on_evaluate(Debugger *debugger, const json_t *arguments, Buffer *why) {
    const char *lua = json_text_at(arguments, "expression");
    const char *context = json_text_at(arguments, "context");
    bool is_console = context && strcmp(context, "repl") == 0;
    StackFrame frame = {0};
    if (!lua)
        buffer_append_text(why, "evaluate needs an expression");
    else if (debugger->course != COURSE_FORWARD || !debugger->is_configured)
        buffer_append_text(why, "the game is not ready for that");
    else if (json_object_get(arguments, "frameId"))
        frame_find(debugger, arguments, &frame, why);
    if (!lua || why->size) return NULL;
    if (is_console && !debugger->is_stopped) return run_console_line(debugger, lua, why);

    int count = evaluate(debugger, frame, lua, is_console ? MAY_CHANGE : ONLY_READ, why);
    if (count < 0) return NULL;
    if (count == 1) return variable_describe(debugger, "result", NULL);
    Buffer text = {0};
    describe_results(debugger->work, 1, &text);
    return describe_text(&text);
}
