/* `component "Name" { ... }` makes a class and a Declaration, and so does `extend`, which the
 * loader puts in force once the script has run to its end. */
#include "bindings/api/values.h"
#include "bindings/script/instance.h"
#include "bindings/script/loader.h"
#include "bindings/script/props.h"

/* Where `l_declare` keeps the parts of the definition. */
enum { DEFINITION = 1, DOC, REQUIRES, BEFORE, PROPS, VARS, PHASE, EXTENDS, WHERE };

static const char *const OPTIONS[] = {"props",   "vars",  "requires", "before",
                                      "extends", "phase", "doc",      NULL};

static void check_part(lua_State *L, const char *key, int type) {
    int found = get_raw_text(L, DEFINITION, key);
    if (found != LUA_TNIL && found != type)
        luaL_error(L, "a component's '%s' must be a %s, not a %s", key, lua_typename(L, type),
                   lua_typename(L, found));
}

/* Replaces the vars with a private copy. */
static void check_vars(lua_State *L, Name name) {
    if (lua_isnil(L, VARS)) return;
    for (lua_pushnil(L); lua_next(L, VARS); lua_pop(L, 1)) {
        if (!is_identifier(L, -2)) luaL_error(L, "each var of %s needs a name", name);
        check_name(L, -2);
    }
    lua_pushvalue(L, VARS);
    if (!vm_replace_with_copy(L))
        luaL_error(L, "the vars of %s hold a table that holds itself; build it in init", name);
    lua_replace(L, VARS);
}

static bool read_siblings(lua_State *L, int index, const char *option, Arena *arena,
                          const char *const **names, Buffer *why) {
    if (lua_isnil(L, index)) return true;
    *names = read_strings(L, index, arena);
    if (!*names) buffer_printf(why, "'%s' must be a list of component names", option);
    return *names != NULL;
}

static Schema *read_schema(lua_State *L, Name name, Buffer *why) {
    PropsMemory memory = {0};
    SchemaDef def = {.name = name, .doc = lua_tostring(L, DOC), .source = caller_source(L)};
    bool fine = read_siblings(L, REQUIRES, "requires", &memory.arena, &def.requires, why) &&
                read_siblings(L, BEFORE, "before", &memory.arena, &def.before, why);
    if (fine && !lua_isnil(L, PROPS))
        fine = props_read(L, PROPS, &memory, &def.properties, &def.property_count, why);
    Schema *schema = fine ? schema_create(bound_world(L)->names, &def) : NULL;
    if (!fine && memory.where) {
        lua_pushstring(L, memory.where);
        lua_replace(L, WHERE);
    }
    props_memory_free(&memory);
    return schema;
}

static bool read_vars(lua_State *L, Declaration *declaration, Buffer *why) {
    if (lua_isnil(L, VARS)) return true;
    lua_pushvalue(L, VARS);
    declaration->vars = keep(L);
    size_t count = vm_push_keys(L, VARS);
    for (size_t i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, (lua_Integer)i);
        Name var = peek_name(L, -1);
        lua_pop(L, 1);
        if (declaration_has_field(declaration, var)) {
            buffer_printf(why, "'%s' is both a property and a var", var);
            return false;
        }
        array_push(&declaration->var_names, var);
    }
    return true;
}

static bool read_fields(lua_State *L, Name name, Declaration *declaration, Buffer *why) {
    declaration->schema = read_schema(L, name, why);
    if (!declaration->schema || !read_vars(L, declaration, why)) return false;
    if (!declaration_has_field(declaration, host_of(L)->words.actor)) return true;
    buffer_append_text(why, "a component cannot declare 'actor', which every one has");
    return false;
}

/* Pushes the parts of the definition, up to WHERE. */
static void check_parts(lua_State *L, Name name) {
    check_part(L, "doc", LUA_TSTRING);
    check_part(L, "requires", LUA_TTABLE);
    check_part(L, "before", LUA_TTABLE);
    check_part(L, "props", LUA_TTABLE);
    check_part(L, "vars", LUA_TTABLE);
    check_part(L, "phase", LUA_TSTRING);
    check_part(L, "extends", LUA_TSTRING);
    luaL_where(L, 1);
    check_vars(L, name);
}

/* Leaves the table that it was called with alone on the stack. */
static Script *check_loading(lua_State *L, const char *verb, Name name) {
    Script *script = loader_at_top_level(host_of(L));
    if (!script) luaL_error(L, "%s %s as its script loads, and not in a hook", verb, name);
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, 2);
    lua_remove(L, 1);
    return script;
}

/* Pops the class, and pushes it again. */
static Declaration *declare(lua_State *L, Script *script, ScriptType *type, Name name) {
    static const char *const PHASES[] = {"input", "ai", "logic", "late", NULL};
    Host *host = host_of(L);
    Phase phase = lua_isnil(L, PHASE) ? PHASE_LOGIC : check_choice(L, PHASE, "phase", PHASES);
    Name extends = opt_name(L, EXTENDS);
    Declaration *declaration = memory_zeroed(1, sizeof *declaration);
    *declaration = (Declaration){.type = type,
                                 .script = script,
                                 .phase = phase,
                                 .gives_phase = !lua_isnil(L, PHASE),
                                 .extends = extends,
                                 .class = keep(L)};
    Buffer *why = scratch_text(L);
    buffer_printf(why, "%s: ", name);
    vm_lift_cap(host->vm);
    bool fine = read_fields(L, type->type ? type->type->name : name, declaration, why);
    vm_restore_cap(host->vm);
    if (!fine) {
        declaration_free(declaration);
        lua_pushfstring(L, "%s%s", lua_tostring(L, WHERE), why->bytes);
        lua_error(L);
    }
    push_kept(L, declaration->class);
    return declaration;
}

/* Called on what `component` returned. Upvalue: the name. */
static int l_declare(lua_State *L) {
    Name name = check_name(L, lua_upvalueindex(1));
    Script *script = check_loading(L, "declare", name);
    check_keys(L, DEFINITION, "a component", OPTIONS);
    check_parts(L, name);
    ComponentType *built_in = world_find_type(bound_world(L), name);
    if (built_in && built_in->gives_way) world_forget_type(bound_world(L), built_in);
    ScriptType *type = types_obtain(host_of(L), name);
    if (!type) return luaL_error(L, "%s is built in, and a script cannot replace it", name);
    push_new_class(L);
    array_push(&script->next.declarations, declare(L, script, type, name));
    return 1;
}

/* ---- extend ---- */

static bool has_class(lua_State *L, const Declaration *declaration, int class) {
    push_kept(L, declaration->class);
    bool is_same = lua_rawequal(L, -1, class);
    lua_pop(L, 1);
    return is_same && !declaration->is_extension;
}

/* One that a script has made and that has yet to take effect. */
static Declaration *pending_with_class(lua_State *L, int class) {
    for (const Script *script = host_of(L)->loading; script; script = script->outer)
        array_each (declaration, &script->next.declarations)
            if (has_class(L, *declaration, class)) return *declaration;
    return NULL;
}

static Name check_class_name(lua_State *L, int class) {
    const Declaration *pending = pending_with_class(L, class);
    if (pending) return pending->schema->name;
    array_each (type, &host_of(L)->types_in_order)
        array_each (candidate, &(*type)->candidates)
            if (has_class(L, *candidate, class)) return (*candidate)->schema->name;
    luaL_error(L, "extend takes a component's name, or what `component` returned");
    __builtin_unreachable();
}

/* All that the definition holds but its options. */
static void push_extension_class(lua_State *L) {
    lua_newtable(L);
    copy_fields(L, DEFINITION, -1);
    for (const char *const *option = OPTIONS; *option; option++) {
        lua_pushnil(L);
        lua_setfield(L, -2, *option);
    }
}

/* Called on what `extend` returned. Upvalues: the name, and the class if it was given one. */
static int l_declare_extension(lua_State *L) {
    Name name = check_name(L, lua_upvalueindex(1));
    Script *script = check_loading(L, "extend", name);
    check_parts(L, name);
    if (!lua_isnil(L, EXTENDS))
        return luaL_error(L, "'extends' is for a new component, and cannot be added to %s", name);
    ScriptType *type = types_obtain(host_of(L), name);
    if (!type) return luaL_error(L, "%s is built in, and a script cannot extend it", name);
    Declaration *owner = pending_with_class(L, lua_upvalueindex(2));
    push_extension_class(L);
    Declaration *extension = declare(L, script, type, name);
    extension->is_extension = true;
    extension->is_mixin = owner != NULL;
    if (owner)
        array_push(&owner->mixins, extension);
    else
        array_push(&script->next.declarations, extension);
    return 1;
}

/* ---- Both take a name, and then a table ---- */

static int l_undeclared(lua_State *L) {
    return luaL_error(L, "the declaration lacks its table: write component \"%s\" { }",
                      lua_tostring(L, lua_upvalueindex(1)));
}

/* The two values on top become the upvalues of `finish`, which gets the table. */
static int take_table(lua_State *L, lua_CFunction finish) {
    const luaL_Reg metamethods[] = {{"__call", finish}, {"__newindex", l_undeclared}, {0}};
    bool has_definition = lua_gettop(L) > 3;
    lua_newuserdatauv(L, 0, 0);
    lua_createtable(L, 0, COUNT_OF(metamethods));
    lua_rotate(L, -4, 2);
    luaL_setfuncs(L, metamethods, 2);
    lua_setmetatable(L, -2);
    if (!has_definition) return 1;
    lua_pushvalue(L, 2);
    lua_call(L, 1, 1);
    return 1;
}

static void check_component_name(lua_State *L, const char *function) {
    if (!is_identifier(L, 1))
        luaL_error(
            L, "a component's name has letters, digits and underscores, as in %s \"Boar\" { ... }",
            function);
}

static int l_component(lua_State *L) {
    check_component_name(L, "component");
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return take_table(L, l_declare);
}

static int l_extend(lua_State *L) {
    if (lua_istable(L, 1)) {
        push_name(L, check_class_name(L, 1));
        lua_pushvalue(L, 1);
    } else {
        check_component_name(L, "extend");
        lua_pushvalue(L, 1);
        lua_pushnil(L);
    }
    return take_table(L, l_declare_extension);
}

void open_component(lua_State *L) {
    lua_pushcfunction(L, l_component);
    vm_share(L, "component");
    lua_pushcfunction(L, l_extend);
    vm_share(L, "extend");
    open_prop(L);
}
