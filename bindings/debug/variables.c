/* What a stopped game shows: a frame's scopes, and what is inside tables, components and actors.
 * Looking runs no script. */
#include "bindings/console/console.h"
#include "bindings/debug/debugger.h"
#include "bindings/script/props.h"

#include <string.h>

enum { LONGEST_TEXT = 200, MOST_CHILDREN = 5000 };

void describe_briefly(lua_State *L, int index, Buffer *text) {
    Buffer whole = {0};
    describe_value(L, index, &whole);
    const char *at = buffer_text(&whole);
    bool is_cut_short = lua_type(L, index) != LUA_TSTRING;
    for (size_t length = 0; *at && (length < LONGEST_TEXT || !is_cut_short); length++) {
        buffer_append(text, *at == '\n' ? " " : at, 1);
        at += *at == '\n' ? strspn(at, "\n ") : 1;
    }
    if (*at) buffer_append_text(text, "...");
    buffer_free(&whole);
}

/* ---- Containers ---- */

static int add_container(Debugger *debugger, Container container) {
    array_push(&debugger->containers, container);
    return (int)debugger->containers.count;
}

/* For the value on top; zero if nothing is inside it. `path` is taken. */
static int add_value(Debugger *debugger, json_t *path) {
    lua_State *L = debugger->work;
    bool has_children = lua_istable(L, -1) || to_handle(L, -1).kind != HANDLE_NONE ||
                        world_actor(debugger->session->world, to_actor(L, -1));
    json_t *root = field_root_path(L, -1);
    if (root || !has_children || !debugger->is_stopped) json_decref(path);
    if (!has_children || !debugger->is_stopped) {
        json_decref(root);
        return 0;
    }
    lua_pushvalue(L, -1);
    return add_container(
        debugger, (Container){CONTAINER_VALUE, .value = keep(L), .path = root ? root : path});
}

const Container *container_find(const Debugger *debugger, const json_t *arguments, Buffer *why) {
    json_int_t id = json_integer_at(arguments, "variablesReference");
    if (id >= 1 && (uint64_t)id <= debugger->containers.count)
        return &debugger->containers.items[id - 1];
    buffer_append_text(why, "there are no such variables now");
    return NULL;
}

void variables_forget(Debugger *debugger) {
    array_each (container, &debugger->containers) {
        forget(debugger->work, &container->value);
        json_decref(container->path);
    }
    array_each (anchor, &debugger->anchors)
        forget(debugger->work, anchor);
    array_free(&debugger->containers);
    array_free(&debugger->anchors);
    array_free(&debugger->frames);
}

/* ---- Their children: each has a key, from which its name and its value follow ---- */

static void append_key(lua_State *L) {
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

/* Keys are the variables' numbers, which are negative for varargs. */
static void push_variable_keys(lua_State *L, const Container *container) {
    bool is_upvalue = container->kind == CONTAINER_UPVALUES;
    lua_newtable(L);
    const char *name;
    for (int i = 1; (name = frame_push_variable(L, container->frame, is_upvalue, i)); i++) {
        lua_pop(L, 1);
        if (*name == '(' || strcmp(name, "_ENV") == 0) continue;
        lua_pushinteger(L, i);
        append_key(L);
    }
    for (int i = -1; !is_upvalue && frame_push_variable(L, container->frame, false, i); i--) {
        lua_pop(L, 1);
        lua_pushinteger(L, i);
        append_key(L);
    }
}

static void push_component_names(lua_State *L, const Actor *actor) {
    lua_newtable(L);
    for (const Component *each = (const Component *)actor->position; each; each = each->next) {
        push_name(L, component_type(bound_world(L), each)->name);
        append_key(L);
    }
}

/* Of the value on top. A component has its properties, wherever they are kept. */
static void push_field_keys(lua_State *L) {
    int value = lua_gettop(L);
    const ComponentType *type = to_handle(L, value).type;
    lua_newtable(L);
    if (lua_istable(L, value)) copy_fields(L, value, value + 1);
    for (size_t i = 0; type && type->schema && i < type->schema->property_count; i++) {
        lua_pushboolean(L, true);
        set_raw(L, value + 1, type->schema->properties[i].name);
    }
    vm_push_keys(L, value + 1);
    lua_remove(L, value + 1);
}

static void push_keys(lua_State *L, const Container *container) {
    if (container->kind != CONTAINER_VALUE) {
        push_variable_keys(L, container);
        return;
    }
    push_kept(L, container->value);
    const Actor *actor = world_actor(bound_world(L), to_actor(L, -1));
    if (actor)
        push_component_names(L, actor);
    else
        push_field_keys(L);
    lua_remove(L, -2);
}

/* Pushes the value for the key on top, and appends its name. */
static void push_child(lua_State *L, const Container *container, Buffer *name) {
    int key = lua_gettop(L);
    if (container->kind != CONTAINER_VALUE) {
        int number = (int)lua_tointeger(L, key);
        bool is_upvalue = container->kind == CONTAINER_UPVALUES;
        const char *own_name = frame_push_variable(L, container->frame, is_upvalue, number);
        if (number < 0)
            buffer_printf(name, "...[%d]", -number);
        else
            buffer_append_text(name, own_name);
        return;
    }
    if (is_identifier(L, key)) {
        buffer_append_text(name, lua_tostring(L, key));
    } else {
        buffer_append_text(name, "[");
        describe_briefly(L, key, name);
        buffer_append_text(name, "]");
    }
    push_kept(L, container->value);
    lua_pushvalue(L, key);
    field_get(L, key + 1);
    lua_remove(L, key + 1);
}

/* From the last, since a local hides earlier ones of its name. */
bool container_push_key(Debugger *debugger, const Container *container, const char *name) {
    lua_State *L = debugger->work;
    push_keys(L, container);
    int keys = lua_gettop(L);
    bool is_found = false;
    for (lua_Integer i = (lua_Integer)lua_rawlen(L, keys); name && !is_found && i > 0; i--) {
        Buffer each = {0};
        lua_rawgeti(L, keys, i);
        push_child(L, container, &each);
        is_found = strcmp(buffer_text(&each), name) == 0;
        lua_settop(L, keys + is_found);
        buffer_free(&each);
    }
    lua_remove(L, keys);
    return is_found;
}

/* ---- Requests ---- */

json_t *variable_describe(Debugger *debugger, const char *key, json_t *path) {
    lua_State *L = debugger->work;
    const ComponentType *type = to_handle(L, -1).type;
    const char *type_name = lua_islightuserdata(L, -1) ? "ActorId" : luaL_typename(L, -1);
    Buffer text = {0};
    describe_briefly(L, -1, &text);
    int reference = add_value(debugger, path);
    json_t *variable =
        json_pack("{so so si}", key, json_of_text(buffer_text(&text)), "type",
                  json_of_text(type ? type->name : type_name), "variablesReference", reference);
    buffer_free(&text);
    return variable;
}

json_t *on_variables(Debugger *debugger, const json_t *arguments, Buffer *why) {
    const Container *found = container_find(debugger, arguments, why);
    if (!found) return NULL;
    Container container = *found; /* adding its children moves it */
    lua_State *L = debugger->work;
    push_keys(L, &container);
    lua_Integer count = (lua_Integer)lua_rawlen(L, 1);
    json_t *variables = json_array();
    for (lua_Integer i = 1; i <= count && i <= MOST_CHILDREN; i++) {
        Buffer name = {0};
        lua_rawgeti(L, 1, i);
        push_child(L, &container, &name);
        json_t *variable = variable_describe(debugger, "value", field_path(L, &container, 2));
        json_object_set_new(variable, "name", json_of_text(buffer_text(&name)));
        json_array_append_new(variables, variable);
        buffer_free(&name);
        lua_settop(L, 1);
    }
    if (count > MOST_CHILDREN)
        json_array_append_new(variables,
                              json_pack("{ss so si}", "name", "...", "value",
                                        json_sprintf("%d more", (int)(count - MOST_CHILDREN)),
                                        "variablesReference", 0));
    return json_pack("{so}", "variables", variables);
}

static void add_scope(json_t *scopes, const char *name, int reference, bool is_large) {
    if (reference)
        json_array_append_new(scopes, json_pack("{ss si sb}", "name", name, "variablesReference",
                                                reference, "expensive", is_large));
}

json_t *on_scopes(Debugger *debugger, const json_t *arguments, Buffer *why) {
    StackFrame frame;
    if (!frame_find(debugger, arguments, &frame, why)) return NULL;
    lua_State *L = debugger->work;
    json_t *scopes = json_array();
    if (frame.thread) {
        add_scope(scopes, "Locals", add_container(debugger, (Container){CONTAINER_LOCALS, frame}),
                  false);
        add_scope(scopes, "Upvalues",
                  add_container(debugger, (Container){CONTAINER_UPVALUES, frame}), false);
    }
    if (frame_push_named(L, frame, "self")) {
        add_scope(scopes, "Self", add_value(debugger, NULL), false);
        push_actor(L, to_handle(L, -1).actor);
        add_scope(scopes, "Actor", add_value(debugger, NULL), false);
    }
    push_root(L, ROOT_WORLD_DATA);
    add_scope(scopes, "world.data", add_value(debugger, NULL), false);
    frame_push_globals(debugger, L, frame);
    add_scope(scopes, "Globals", add_value(debugger, field_globals_path(frame)), true);
    return json_pack("{so}", "scopes", scopes);
}

static int l_assign(lua_State *L) {
    lua_settable(L, 1);
    return 0;
}

/* The key and the value are on the stack. */
static const VmFault *assign(lua_State *L, const Container *container) {
    if (container->kind != CONTAINER_VALUE) {
        frame_set_variable(L, container->frame, container->kind == CONTAINER_UPVALUES,
                           (int)lua_tointeger(L, 1));
        return NULL;
    }
    lua_pushcfunction(L, l_assign);
    push_kept(L, container->value);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, 2);
    return vm_call(L, 3, 0);
}

/* The new value is worked out in the innermost frame, unless the variable is another's. */
static StackFrame frame_for_value(const Debugger *debugger, const Container *container) {
    if (container->kind != CONTAINER_VALUE) return container->frame;
    return debugger->frames.count ? debugger->frames.items[0] : (StackFrame){0};
}

json_t *on_set_variable(Debugger *debugger, const json_t *arguments, Buffer *why) {
    const Container *container = container_find(debugger, arguments, why);
    if (!container) return NULL;
    lua_State *L = debugger->work;
    const char *lua = json_text_at(arguments, "value");
    if (!lua || !container_push_key(debugger, container, json_text_at(arguments, "name"))) {
        buffer_append_text(why, "setVariable needs a variable's name, and a value");
        return NULL;
    }
    if (evaluate(debugger, frame_for_value(debugger, container), lua, ONLY_READ, why) < 0)
        return NULL;
    lua_settop(L, 2);
    const VmFault *fault = assign(L, container);
    if (fault) {
        buffer_printf(why, "cannot set it: %s", fault->message);
        return NULL;
    }
    evaluate_note_change(debugger);
    Buffer name = {0};
    lua_settop(L, 1);
    push_child(L, container, &name);
    buffer_free(&name);
    return variable_describe(debugger, "value", field_path(L, container, 1));
}
