#include "bindings/script/chains.h"

#include "bindings/script/chain_schema.h"
#include "bindings/script/faults.h"
#include "bindings/script/loader.h"

#include <string.h>

enum { MAX_ANCESTORS = 32, SHORT_PARAMETERS = 6 };

static const char MODULE[] = "std.lib.chain";

bool chain_is_plain(const Declaration *base) {
    return !base->extends && !base->mixins.count && !base->type->extensions.count;
}

static ScriptType *type_named(const Host *host, Name name) {
    const ComponentType *type = name ? world_find_type(host->bound.world, name) : NULL;
    return type ? script_type_of(type) : NULL;
}

ScriptType *chain_parent(const Declaration *base) {
    const Host *host = base->type->host;
    ScriptType *parent = type_named(host, base->extends);
    const ScriptType *ancestor = parent;
    for (int steps = 0; ancestor; steps++) {
        if (ancestor == base->type || steps == MAX_ANCESTORS) return NULL;
        ancestor = type_named(host, ancestor->current->extends);
    }
    return parent;
}

/* ---- The class, which scripts/std/lib/chain.lua puts together ---- */

static int push_test_results(lua_State *L, bool takes_inner) {
    lua_Debug function;
    lua_pushvalue(L, 1);
    lua_getinfo(L, ">u", &function);
    lua_pushboolean(L, takes_inner);
    lua_pushboolean(L, !function.isvararg && function.nparams <= SHORT_PARAMETERS);
    return 2;
}

static int l_always_takes_inner(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    return push_test_results(L, true);
}

static int l_names_inner(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    const char *second = lua_getlocal(L, NULL, 2);
    return push_test_results(L, second && strcmp(second, "inner") == 0);
}

static bool push_module(lua_State *L) {
    Host *host = host_of(L);
    const File *file = loader_find_module(host, MODULE);
    Script *script = file ? loader_script(host, file) : NULL;
    if (script && script->status != SCRIPT_RUNNING) loader_bring_up_to_date(host, script);
    if (!script || !script->current.result) return false;
    push_kept(L, script->current.result);
    return lua_istable(L, -1);
}

/* Calls a function of the module with the class and two more arguments, which it pops. */
static bool call_module(lua_State *L, int module, const char *name, const Declaration *whole) {
    get_raw_text(L, module, name);
    push_kept(L, whole->class);
    lua_rotate(L, -4, 2);
    const VmFault *fault = vm_call(L, 3, 0);
    if (fault) fault_report(host_of(L), host_diagnostics(host_of(L)), fault, whole->schema->source);
    return !fault;
}

static bool add_table(lua_State *L, int module, const Declaration *whole, lua_CFunction test) {
    if (test)
        lua_pushcfunction(L, test);
    else
        lua_pushnil(L);
    return call_module(L, module, "add", whole);
}

static bool add_class(lua_State *L, int module, const Declaration *whole, const Declaration *base,
                      const Declaration *part) {
    push_kept(L, part->class);
    if (part->is_extension) return add_table(L, module, whole, l_always_takes_inner);
    if (part == base) {
        class_inherit(L, lua_gettop(L));
        return add_table(L, module, whole, base->extends ? l_names_inner : NULL);
    }
    /* A parent that is composed itself keeps its data behind its metatable. */
    int type = part->is_composed ? luaL_getmetafield(L, -1, "__index") : LUA_TNIL;
    if (type != LUA_TNIL && !add_table(L, module, whole, NULL)) return false;
    return add_table(L, module, whole, NULL);
}

static bool read_class(lua_State *L, Declaration *whole, const Declaration *base,
                       const Declarations *parts) {
    if (!push_module(L)) {
        report_error(host_diagnostics(host_of(L)), base->schema->source,
                     "%s cannot be extended without the module %s", base->schema->name, MODULE);
        return false;
    }
    int module = lua_gettop(L);
    lua_newtable(L);
    whole->class = keep(L);
    array_each (part, parts)
        if (!add_class(L, module, whole, base, *part)) return false;
    if (!behaviour_read(L, whole, array_last(parts)->schema->source)) return false;
    push_kept(L, base->class);
    lua_pushstring(L, base->extends ? base->schema->name : NULL);
    return call_module(L, module, "finish", whole);
}

/* ---- The parts ---- */

static Declaration *compose(const Declaration *base, const Declarations *parts) {
    Host *host = base->type->host;
    lua_State *L = host_state(host);
    int top = lua_gettop(L);
    Declaration *whole = memory_zeroed(1, sizeof *whole);
    *whole = (Declaration){
        .type = base->type, .script = base->script, .extends = base->extends, .is_composed = true};
    vm_lift_cap(host->vm);
    lua_checkstack(L, LUA_MINSTACK);
    bool fine = chain_read_fields(L, whole, base, parts) && read_class(L, whole, base, parts);
    vm_restore_cap(host->vm);
    lua_settop(L, top);
    if (fine) return whole;
    declaration_free(whole);
    return NULL;
}

/* False while its parent is missing. */
static bool list_own_parts(Declaration *base, Declarations *parts) {
    const ScriptType *parent = chain_parent(base);
    if (base->extends && !parent) return false;
    if (parent) array_push(parts, parent->current);
    array_push(parts, base);
    array_each (mixin, &base->mixins)
        array_push(parts, *mixin);
    return true;
}

static int compare_load_order(const void *a, const void *b) {
    const Script *left = (*(Declaration *const *)a)->script;
    const Script *right = (*(Declaration *const *)b)->script;
    if (script_layer(left) != script_layer(right))
        return script_layer(left) < script_layer(right) ? -1 : 1;
    return strcmp(left->label, right->label);
}

/* Each extension in turn, keeping those with which the chain still composes. */
static Declaration *compose_what_fits(const Declaration *base, Declarations *parts, size_t own) {
    size_t count = parts->count;
    parts->count = own;
    Declaration *whole = compose(base, parts);
    for (size_t i = own; whole && i < count; i++) {
        parts->items[parts->count++] = parts->items[i];
        Declaration *longer = compose(base, parts);
        if (longer) {
            declaration_free(whole);
            whole = longer;
        } else {
            parts->count--;
        }
    }
    return whole;
}

static Declaration *compose_quietly(const Declaration *base, const Declarations *parts) {
    Diagnostics *diagnostics = host_diagnostics(base->type->host);
    Diagnostics heard = *diagnostics;
    *diagnostics = (Diagnostics){0};
    Declaration *whole = compose(base, parts);
    Diagnostics unheard = *diagnostics;
    *diagnostics = heard;
    for (size_t i = 0; whole && i < unheard.current.count; i++)
        diagnostics_add(diagnostics, unheard.current.items[i]);
    diagnostics_free(&unheard);
    return whole;
}

Declaration *chain_compose(Declaration *base) {
    Declarations parts = {0};
    if (!list_own_parts(base, &parts)) return NULL;
    size_t own = parts.count;
    array_sort(&base->type->extensions, compare_load_order);
    array_each (extension, &base->type->extensions)
        array_push(&parts, *extension);
    /* An error is blamed on the last part, which is right only when they are added one by one. */
    Declaration *whole = compose_quietly(base, &parts);
    if (!whole) whole = compose_what_fits(base, &parts, own);
    array_free(&parts);
    return whole;
}

static Declaration *pending_base(const ScriptType *type, const Script *script) {
    array_each (declaration, &script->next.declarations)
        if ((*declaration)->type == type && !(*declaration)->is_extension) return *declaration;
    return NULL;
}

/* The extensions in force that come before the script's, and then the script's new ones. */
static void list_extensions_up_to(const Script *script, const ScriptType *type, bool only_its_own,
                                  Declarations *parts) {
    size_t first = parts->count;
    const Declaration *own = &(Declaration){.script = (Script *)script};
    array_each (extension, &type->extensions) {
        bool is_earlier = compare_load_order(extension, &own) < 0;
        bool stays = (*extension)->script != script || !script->file;
        if (!only_its_own && stays && (is_earlier || (*extension)->script == script))
            array_push(parts, *extension);
    }
    sort_items(parts->items + first, parts->count - first, sizeof *parts->items,
               compare_load_order);
    array_each (declaration, &script->next.declarations)
        if ((*declaration)->type == type && (*declaration)->is_extension)
            array_push(parts, *declaration);
}

bool chain_check(ScriptType *type, const Script *script) {
    Declaration *pending = pending_base(type, script);
    Declaration *base = pending ? pending : types_winner(type);
    Declarations parts = {0};
    if (!base || !list_own_parts(base, &parts)) return true;
    list_extensions_up_to(script, type, pending != NULL, &parts);
    Declaration *whole = compose(base, &parts);
    array_free(&parts);
    if (whole) declaration_free(whole);
    return whole != NULL;
}
