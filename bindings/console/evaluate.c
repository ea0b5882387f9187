#include "bindings/api/l_saves.h"
#include "bindings/console/console.h"
#include "bindings/console/l_edit.h"
#include "bindings/script/loader.h"
#include "editor/edits.h"

#include <string.h>

void push_console_globals(lua_State *L) {
    Host *host = host_of(L);
    if (!host->console_globals) {
        lua_newtable(L);
        open_rewind(L);
        open_edit(L);
        lua_newtable(L);
        push_environment(L, game_package(host));
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, "__index");
        lua_setfield(L, -2, "__newindex");
        lua_setmetatable(L, -2);
        host->console_globals = keep(L);
    }
    push_kept(L, host->console_globals);
}

void console_set_selected(lua_State *L, ActorId actor) {
    vm_lift_cap(vm_of(L));
    push_console_globals(L);
    lua_pushliteral(L, "selected");
    push_actor(L, actor);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    vm_restore_cap(vm_of(L));
}

/* A line that a rewind plays again has the actor that was selected when it was typed. */
static ActorId selected_for_line(const Session *session) {
    ActorId selected = edits_selected(session->edits);
    uint64_t serial = timeline_line_input(session->timeline, actor_serial(selected));
    return serial ? world_id_of_serial(session->world, (uint32_t)serial) : NO_ACTOR;
}

static const VmFault *compile(lua_State *L, const char *label, const char *source) {
    int environment = lua_gettop(L);
    Buffer expression = {0};
    buffer_printf(&expression, "return %s", source);
    const VmFault *fault = vm_load(L, environment, label, expression.bytes, expression.size);
    buffer_free(&expression);
    return fault ? vm_load(L, environment, label, source, strlen(source)) : NULL;
}

void console_explain(const VmFault *fault, const char *label, Buffer *result) {
    if (fault->file[0] && strcmp(fault->file, label) != 0)
        buffer_printf(result, "%s:%d: ", fault->file, fault->line);
    buffer_append_text(result, fault->message);
}

/* A string that stands alone is shown as it is, as `print` would. */
void describe_results(lua_State *L, int first, Buffer *result) {
    for (int i = first, last = lua_gettop(L); i <= last; i++) {
        if (i > first) buffer_append_text(result, "\t");
        if (lua_type(L, i) == LUA_TSTRING)
            buffer_append(result, lua_tostring(L, i), lua_rawlen(L, i));
        else
            describe_value(L, i, result);
    }
}

bool console_evaluate(Host *host, const char *label, const char *source, Buffer *result) {
    lua_State *L = host_state(host);
    int top = lua_gettop(L);
    if (!host->console) {
        Name name = names_intern(host->bound.world->names, "console");
        host->console = loader_open_script(host, game_package(host), name);
    }
    console_set_selected(L, selected_for_line(host->bound.session));
    push_console_globals(L);
    script_open(host, host->console);
    const VmFault *fault = compile(L, label, source);
    Edits *edits = host->bound.session->edits;
    if (edits) edits->is_in_console_line = true;
    if (!fault) fault = vm_call(L, 0, LUA_MULTRET);
    if (edits) edits->is_in_console_line = false;
    if (fault)
        console_explain(fault, label, result);
    else
        describe_results(L, top + 2, result);
    lua_settop(L, top);
    console_set_selected(L, NO_ACTOR);
    script_close(host, host->console, fault != NULL);
    return !fault;
}
