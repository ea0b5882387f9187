/* Data breakpoints. Going back replaces tables, so a field is known by its path: a list that begins
 * with an actor's serial and a component's name, or with "world.data", or with a file and one of
 * its outermost locals, such as _ENV. It goes on with keys.
 *
 * Watched fields are looked at whenever another function gets to run, and at each line. So a change
 * was made by the function that ran since the last look, on the line that it was on. */
#include "bindings/api/values.h"
#include "bindings/debug/debugger.h"
#include "bindings/save/script_data.h"
#include "bindings/script/loader.h"

#include <string.h>

static const char WORLD_DATA[] = "world.data";
static const char GLOBALS[] = "_ENV";

/* ---- Fields and their paths ---- */

static void push_component_named(lua_State *L, ActorId actor, Name name) {
    World *world = bound_world(L);
    const ComponentType *type = name ? world_type_named(world, name) : NULL;
    push_component(L, type ? component_find(world, actor, type) : NULL);
}

static void push_property_named(lua_State *L, Handle handle, Name name) {
    World *world = bound_world(L);
    Component *component = component_find(world, handle.actor, handle.type);
    const Schema *schema = handle.type->schema;
    const Property *property = name && schema ? schema_property(schema, name) : NULL;
    if (!component || !property) {
        lua_pushnil(L);
        return;
    }
    Value value = component_in_use(world, component, property);
    push_property(L, property, value);
    value_release(value);
}

void field_get(lua_State *L, int container) {
    int key = lua_gettop(L);
    Handle handle = to_handle(L, container);
    if (handle.kind == HANDLE_REFERENCE) {
        push_property_named(L, handle, peek_name(L, key));
    } else if (lua_islightuserdata(L, container)) {
        push_component_named(L, to_actor(L, container), peek_name(L, key));
    } else if (lua_istable(L, container)) {
        lua_pushvalue(L, key);
        bool is_shared = lua_rawget(L, container) == LUA_TNIL && handle.kind != HANDLE_NONE;
        if (is_shared && luaL_getmetafield(L, container, "__index") == LUA_TTABLE) {
            lua_pushvalue(L, key);
            lua_rawget(L, -2);
        }
    } else {
        lua_pushnil(L);
    }
    lua_replace(L, key);
    lua_settop(L, key);
}

json_t *field_root_path(lua_State *L, int index) {
    index = lua_absindex(L, index);
    Handle handle = to_handle(L, index);
    if (handle.kind != HANDLE_NONE)
        return json_pack("[I s]", (json_int_t)actor_serial(handle.actor), handle.type->name);
    push_root(L, ROOT_WORLD_DATA);
    bool is_world_data = lua_rawequal(L, index, -1);
    lua_pop(L, 1);
    return is_world_data ? json_pack("[s]", WORLD_DATA) : NULL;
}

static json_t *file_path(const char *label, const char *local) {
    return json_pack("[{ss} s]", "file", label, local);
}

json_t *field_globals_path(StackFrame frame) {
    lua_Debug info;
    bool has_file = frame_describe(frame, "S", &info) && info.source[0] == '@';
    return has_file ? file_path(info.source + 1, GLOBALS) : NULL;
}

/* Other upvalues have no name that outlasts going back. */
static json_t *upvalue_path(lua_State *L, StackFrame frame, int number) {
    int top = lua_gettop(L);
    const char *name = frame_push_variable(L, frame, true, number);
    lua_Debug info;
    frame_describe(frame, "Sf", &info);
    const void *cell = lua_upvalueid(frame.thread, -1, number);
    lua_pop(frame.thread, 1);
    const char *label = info.source + (info.source[0] == '@');
    int held_as = baselines_push_holder(L, label, name);
    bool is_file_local = held_as && lua_upvalueid(L, -1, held_as) == cell;
    lua_settop(L, top);
    return is_file_local ? file_path(label, name) : NULL;
}

json_t *field_path(lua_State *L, const Container *container, int key) {
    if (container->kind == CONTAINER_UPVALUES)
        return upvalue_path(L, container->frame, (int)lua_tointeger(L, key));
    const json_t *path = container->path;
    json_t *step = NULL;
    if (path && lua_isinteger(L, key)) step = json_integer(lua_tointeger(L, key));
    if (path && lua_type(L, key) == LUA_TSTRING)
        step = json_stringn(lua_tostring(L, key), lua_rawlen(L, key));
    if (!step) return NULL;
    json_t *longer = json_deep_copy(path);
    json_array_append_new(longer, step);
    return longer;
}

static const char *file_of(const json_t *path) {
    return json_text_at(json_array_get(path, 0), "file");
}

static const char *file_local_of(const json_t *path) {
    const char *name = json_string_value(json_array_get(path, 1));
    return name ? name : "";
}

static bool is_among_globals(const json_t *path) {
    return file_of(path) && strcmp(file_local_of(path), GLOBALS) == 0;
}

/* A reload makes the file's locals anew. */
static void find_holder(lua_State *L, WatchedField *field) {
    const char *file = file_of(field->path);
    forget(L, &field->holder);
    field->upvalue = file ? baselines_push_holder(L, file, file_local_of(field->path)) : 0;
    if (field->upvalue) field->holder = keep(L);
}

static void push_file_local(const Debugger *debugger, const WatchedField *field) {
    lua_State *L = debugger->work;
    if (field->holder) {
        push_kept(L, field->holder);
        lua_getupvalue(L, -1, field->upvalue);
        lua_remove(L, -2);
        return;
    }
    const File *file = source_of_label(debugger, file_of(field->path));
    if (file && is_among_globals(field->path))
        push_environment(L, file->package);
    else
        lua_pushnil(L);
}

static void push_field(const Debugger *debugger, const WatchedField *field) {
    lua_State *L = debugger->work;
    const json_t *path = field->path;
    const json_t *root = json_array_get(path, 0);
    if (json_is_integer(root))
        push_actor(L, world_id_of_serial(bound_world(L), (uint32_t)json_integer_value(root)));
    else if (file_of(path))
        push_file_local(debugger, field);
    else
        push_root(L, ROOT_WORLD_DATA);
    for (size_t i = file_of(path) ? 2 : 1; i < json_array_size(path); i++) {
        const json_t *key = json_array_get(path, i);
        if (json_is_string(key))
            lua_pushlstring(L, json_string_value(key), json_string_length(key));
        else
            lua_pushinteger(L, json_integer_value(key));
        field_get(L, lua_gettop(L) - 1);
        lua_remove(L, -2);
    }
}

/* Such as "Health.hp of Rat#12". */
static void describe_path(const World *world, const json_t *path, Buffer *text) {
    const json_t *root = json_array_get(path, 0);
    size_t first = is_among_globals(path) ? 2 : !json_is_string(root);
    for (size_t i = first; i < json_array_size(path); i++) {
        const json_t *key = json_array_get(path, i);
        if (json_is_string(key))
            buffer_printf(text, "%s%s", i > first ? "." : "", json_string_value(key));
        else
            buffer_printf(text, "[%.0f]", json_number_value(key));
    }
    if (!json_is_integer(root)) return;
    buffer_append_text(text, " of ");
    actor_describe(world, world_id_of_serial(world, (uint32_t)json_integer_value(root)), text);
}

/* ---- Watching ---- */

/* Pushes its last value and its value now, which becomes the last. */
static void push_old_and_new(const Debugger *debugger, const WatchedField *field) {
    lua_State *L = debugger->work;
    push_kept(L, field->last_value);
    lua_rawgeti(L, -1, 1);
    push_field(debugger, field);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -4, 1);
    lua_remove(L, -3);
}

void fields_accept(Debugger *debugger) {
    vm_lift_cap(debugger->host->vm);
    array_each (field, &debugger->fields) {
        find_holder(debugger->work, field);
        push_old_and_new(debugger, field);
        lua_pop(debugger->work, 2);
    }
    vm_restore_cap(debugger->host->vm);
}

static bool is_nan(lua_State *L, int index) {
    return !lua_rawequal(L, index, index);
}

/* The engine gives a new table each time that a list is read. */
static bool has_changed(lua_State *L) {
    int old = lua_gettop(L) - 1;
    if (lua_rawequal(L, old, old + 1) || (is_nan(L, old) && is_nan(L, old + 1))) return false;
    return !data_equal(L, old, old + 1, false);
}

static void explain_change(const Debugger *debugger, const WatchedField *field, Source line,
                           Cause *cause) {
    Buffer text = {0};
    describe_path(debugger->session->world, field->path, &text);
    buffer_append_text(&text, " goes from ");
    describe_briefly(debugger->work, -2, &text);
    buffer_append_text(&text, " to ");
    describe_briefly(debugger->work, -1, &text);
    if (line.file)
        buffer_printf(&text, " at %s:%d", line.file, line.line);
    else if (!debugger->running_depth)
        buffer_append_text(&text, " by the engine's doing");
    buffer_printf(&text, ", in tick %.0f", (double)debugger->session->world->tick);
    snprintf(cause->text, sizeof cause->text, "%s", text.bytes);
    buffer_free(&text);
}

/* Backwards, it stops as the guilty line begins, or else just after the change. */
static void note_change(Debugger *debugger, const WatchedField *field) {
    Moment now = debugger->now;
    size_t depth = (size_t)debugger->running_depth;
    LineStart start = {0};
    if (depth && depth <= debugger->line_starts.count)
        start = debugger->line_starts.items[depth - 1];
    if (!start.source.file)
        start.moment = now.line ? (Moment){now.tick, now.stretch, now.line - 1}
                                : (Moment){now.tick, now.stretch - 1, AFTER_LINES};
    Cause cause = {"data breakpoint", .breakpoint = field->id};
    explain_change(debugger, field, start.source, &cause);
    if (debugger->course == COURSE_FORWARD)
        running_stop_soon(debugger, &cause);
    else if (debugger->course == COURSE_SEARCHING && !debugger->search.is_for_line &&
             !moment_is_before(debugger->search.before, now))
        search_note(debugger, start.moment, &cause);
}

static int depth_of_all_threads(const Debugger *debugger) {
    int depth = 0;
    array_each (thread, &debugger->threads)
        depth += thread_depth(*thread);
    return depth;
}

static void follow_depth(Debugger *debugger, RunEvent event, const char *label, int line) {
    int depth = event == EVENT_ENGINE ? 0 : depth_of_all_threads(debugger);
    if (event == EVENT_RETURN && depth) depth--;
    size_t kept = (size_t)depth - (event == EVENT_LINE || event == EVENT_ENTRY);
    if (kept < debugger->line_starts.count) debugger->line_starts.count = kept;
    debugger->running_depth = depth;
    if (event != EVENT_LINE) return;
    while (debugger->line_starts.count < kept)
        array_push(&debugger->line_starts, (LineStart){0});
    Source source = {names_admit(debugger->session->names, label, strlen(label)), line};
    array_push(&debugger->line_starts, (LineStart){debugger->now, source});
}

static void begin_at_stop(Debugger *debugger) {
    lua_Debug info;
    if (frame_describe((StackFrame){debugger->stopped_thread}, "Sl", &info) && *info.what != 'C' &&
        lua_status(debugger->stopped_thread) == LUA_OK)
        follow_depth(debugger, EVENT_LINE, info.source + (*info.source == '@'), info.currentline);
}

void fields_follow(Debugger *debugger, RunEvent event, const char *label, int line) {
    vm_lift_cap(debugger->host->vm);
    array_each (field, &debugger->fields) {
        push_old_and_new(debugger, field);
        if (has_changed(debugger->work)) note_change(debugger, field);
        lua_pop(debugger->work, 2);
    }
    vm_restore_cap(debugger->host->vm);
    follow_depth(debugger, event, label, line);
}

/* ---- Requests ---- */

json_t *on_data_breakpoint_info(Debugger *debugger, const json_t *arguments, Buffer *why) {
    const Container *container = container_find(debugger, arguments, why);
    if (!container) return NULL;
    json_t *path = NULL;
    if (container_push_key(debugger, container, json_text_at(arguments, "name")))
        path = field_path(debugger->work, container, 1);
    if (!path)
        return json_pack("{sn ss}", "dataId", "description",
                         "a function's own variables cannot be watched");
    Buffer text = {0};
    describe_path(debugger->session->world, path, &text);
    char *id = json_dumps(path, JSON_COMPACT);
    json_t *body = json_pack("{ss so s[s]}", "dataId", id, "description", json_of_text(text.bytes),
                             "accessTypes", "write");
    free(id);
    buffer_free(&text);
    json_decref(path);
    return body;
}

void fields_free(Debugger *debugger) {
    array_each (field, &debugger->fields) {
        json_decref(field->path);
        forget(debugger->work, &field->last_value);
        forget(debugger->work, &field->holder);
    }
    array_free(&debugger->fields);
}

static json_t *watch_field(Debugger *debugger, const json_t *wish) {
    const char *id = json_text_at(wish, "dataId");
    json_t *path = id ? json_loads(id, JSON_ALLOW_NUL, NULL) : NULL;
    const char *condition = json_text_at(wish, "condition");
    const char *hits = json_text_at(wish, "hitCondition");
    const char *mistake = json_array_size(path) < 2 ? "there is no such field" : NULL;
    if ((condition && *condition) || (hits && *hits))
        mistake = "a data breakpoint takes no condition or hit count";
    if (mistake) {
        json_decref(path);
        return json_pack("{sb ss}", "verified", false, "message", mistake);
    }
    lua_newtable(debugger->work);
    array_push(&debugger->fields, (WatchedField){++debugger->last_id, path, keep(debugger->work)});
    return json_pack("{si sb}", "id", debugger->last_id, "verified", true);
}

json_t *on_set_data_breakpoints(Debugger *debugger, const json_t *arguments, Buffer *why) {
    (void)why;
    fields_free(debugger);
    const json_t *wishes = json_object_get(arguments, "breakpoints");
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(wishes); i++)
        json_array_append_new(list, watch_field(debugger, json_array_get(wishes, i)));
    fields_accept(debugger);
    debugger->line_starts.count = 0;
    debugger->running_depth = 0;
    if (debugger->is_stopped) begin_at_stop(debugger);
    return json_pack("{so}", "breakpoints", list);
}
