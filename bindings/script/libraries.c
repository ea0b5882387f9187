#include "bindings/script/libraries.h"

#include "base/lua_tokens.h"
#include "bindings/api/tables.h"

#include <string.h>

static int get_by_token(lua_State *L, int table, const Token *token) {
    table = lua_absindex(L, table);
    lua_pushlstring(L, token->text.start, token->text.length);
    return lua_rawget(L, table);
}

static bool is_api_member(lua_State *L, int environment, const Token *table, const Token *member) {
    int top = lua_gettop(L);
    bool found = get_by_token(L, environment, table) == LUA_TTABLE && push_api_fields(L, -1) &&
                 (get_by_token(L, top + 1, member) != LUA_TNIL ||
                  get_by_token(L, top + 2, member) != LUA_TNIL);
    lua_settop(L, top);
    return found;
}

static bool uses_api(lua_State *L, int environment, const Token *name) {
    if (token_is(name - 1, ".") || token_is(name - 1, ":") || token_is(name - 1, "function"))
        return false;
    if (token_is(name + 1, ".")) return is_api_member(L, environment, name, name + 2);
    if (token_is(name, "component") && token_is(name + 1, "(")) return true;
    const Token *argument = name + (token_is(name + 1, "(") ? 2 : 1);
    return argument->kind == TOKEN_STRING &&
           (token_is(name, "component") || token_is(name, "extend"));
}

bool library_is_optional(lua_State *L, const Script *script) {
    if (!script->file || script->is_needed || script->current.result) return false;
    if (strchr(script->file->path, '/') == strrchr(script->file->path, '/')) return false;
    Host *host = host_of(L);
    Buffer source = {0};
    Tokens tokens = {0};
    files_read(host->bound.world->content->files, script->file, &source);
    lua_tokenize(buffer_text(&source), &tokens);
    vm_lift_cap(host->vm);
    push_environment(L, script->package);
    bool is_plain = true;
    array_each (token, &tokens)
        if (token->kind == TOKEN_NAME && uses_api(L, lua_gettop(L), token)) is_plain = false;
    lua_pop(L, 1);
    vm_restore_cap(host->vm);
    array_free(&tokens);
    buffer_free(&source);
    return is_plain;
}

void library_hold_fault(Host *host, Script *script, const VmFault *fault) {
    bool is_here = strcmp(fault->file, script->label) == 0;
    script->held_fault.message = names_intern(host->bound.world->names, fault->message);
    script->held_fault.line = is_here ? fault->line : 0;
}

void libraries_warn_of_held_faults(Host *host) {
    Diagnostics *diagnostics = host_diagnostics(host);
    Name outer = diagnostics_begin(diagnostics, names_intern(host->bound.world->names, "unused"));
    array_each (each, &host->scripts_in_order) {
        const Script *script = *each;
        if (script->failed && script->held_fault.message)
            report_warning(diagnostics, (Source){script->label, script->held_fault.line},
                           "left out, since nothing needs it and it fails: %s",
                           script->held_fault.message);
    }
    diagnostics_end(diagnostics, outer);
}
