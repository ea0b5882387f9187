#include "bindings/script/hints.h"

#include "bindings/api/tables.h"
#include "bindings/script/instance.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *symptom, *hint;
} Remedy;

static const Remedy REMEDIES[] = {
    {"nil value (global 'self')", "declare the method with a colon, as in function Boar:update()"},
    {"nil value (local 'self')", "call the method with a colon, as in self:jump()"},
    {"number value (local 'self')", "call the method with a colon, as in self:jump(2)"},
    {"(ActorId expected, got no value)", "call it with a colon, as in actor:destroy()"},
    {"(ActorId expected, got table)", "a component's actor is its .actor"},
    {"on bad self (", "call the functions of a table with a dot, as in world.spawn(...)"},
    {"(global 'io')", "scripts cannot reach files; use print, world.data or settings"},
    {"(global 'debug')", "scripts have no debug library"},
    {"near '!'", "Lua writes != as ~=, and ! as not"},
    {"syntax error near '+'", "Lua has no += or ++: write x = x + 1"},
    {"syntax error near '-'", "Lua has no -=: write x = x - 1"},
    {"unexpected symbol near '//'", "a comment starts with --"},
    {"unexpected symbol near '&'", "Lua writes && as and"},
    {"unexpected symbol near '|'", "Lua writes || as or"},
};

static void suggest_global(lua_State *L, const Package *package, const char *name,
                           Buffer *message) {
    Suggestion suggestion = {.wrong = name};
    push_environment(L, package);
    offer_keys(L, -1, &suggestion);
    buffer_append_text(message, suggestion_text(&suggestion));
}

/* Lua does not say whose field it was, so a name that `self` has is no slip. */
static bool has_member(lua_State *L, const Instance *instance, const char *name,
                       Suggestion *suggestion) {
    const Declaration *declaration = instance->type->current;
    for (size_t i = 0; i < declaration->schema->property_count; i++)
        suggestion_offer(suggestion, declaration->schema->properties[i].name);
    array_each (var, &declaration->var_names)
        suggestion_offer(suggestion, *var);
    bool found = false;
    const int tables[] = {instance->self, declaration->class};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        if (!tables[i]) continue;
        push_kept(L, tables[i]);
        offer_keys(L, -1, suggestion);
        found = found || get_raw_text(L, -1, name) != LUA_TNIL;
    }
    Name known = names_find(bound_world(L)->names, name, strlen(name));
    return found || declaration_has_field(declaration, known);
}

static void suggest_member(lua_State *L, const Instance *instance, const char *name, bool is_call,
                           Buffer *message) {
    Suggestion suggestion = {.wrong = name};
    if (has_member(L, instance, name, &suggestion)) return;
    push_kept(L, host_of(L)->actor_methods);
    if (is_call && get_raw_text(L, -1, name) != LUA_TNIL)
        buffer_printf(message, " (did you mean self.actor:%s?)", name);
    else if (strlen(name) > 2)
        buffer_append_text(message, suggestion_text(&suggestion));
}

static void suggest_name(lua_State *L, const Package *package, const Instance *instance,
                         const char *text, Buffer *message) {
    char kind[8];
    char name[64];
    const char *place = strstr(text, "a nil value (");
    if (!place || sscanf(place, "a nil value (%7s '%63[^']", kind, name) != 2) return;
    bool is_method = strcmp(kind, "method") == 0;
    if (strcmp(kind, "global") == 0)
        suggest_global(L, package, name, message);
    else if (instance && (is_method || strcmp(kind, "field") == 0))
        suggest_member(L, instance, name, is_method, message);
}

void hints_explain(Host *host, const Package *package, const Instance *instance,
                   const VmFault *fault, Buffer *message) {
    buffer_append_text(message, fault->message);
    for (size_t i = 0; i < COUNT_OF(REMEDIES); i++) {
        if (!strstr(fault->message, REMEDIES[i].symptom)) continue;
        buffer_printf(message, "; %s", REMEDIES[i].hint);
        return;
    }
    if (strcmp(fault->message, "attempt to index a nil value") == 0)
        buffer_append_text(message, "; a call gave nil, as get does for a missing component");
    lua_State *L = host_state(host);
    int top = lua_gettop(L);
    vm_lift_cap(host->vm);
    if (lua_checkstack(L, LUA_MINSTACK))
        suggest_name(L, package, instance, fault->message, message);
    vm_restore_cap(host->vm);
    lua_settop(L, top);
}
