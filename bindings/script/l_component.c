/* `component "Name" { ... }` makes a class and a Declaration, which the loader puts in force once
 * the script has run to its end. */
#include "bindings/api/values.h"
#include "bindings/script/instance.h"
#include "bindings/script/loader.h"
#include "bindings/script/props.h"

/* Where `l_declare` keeps the parts of the definition. */
enum { DEFINITION = 1, DOC, REQUIRES, PROPS, VARS, PHASE, WHERE };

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

static Schema *read_schema(lua_State *L, Name name, Buffer *why) {
    PropsMemory memory = {0};
    SchemaDef def = {.name = name, .doc = lua_tostring(L, DOC), .source = caller_source(L)};
    bool fine = true;
    if (!lua_isnil(L, REQUIRES)) {
        def.requires = read_strings(L, REQUIRES, &memory.arena);
        fine = def.requires != NULL;
        if (!fine) buffer_append_text(why, "'requires' must be a list of component names");
    }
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

/* Called on what `component` returned. Upvalue: the name. */
static int l_declare(lua_State *L) {
    static const char *const PARTS[] = {"props", "vars", "requires", "phase", "doc", NULL};
    static const char *const PHASES[] = {"input", "ai", "logic", "late", NULL};
    Host *host = host_of(L);
    Name name = check_name(L, lua_upvalueindex(1));
    Script *script = loader_at_top_level(host);
    if (!script) return luaL_error(L, "declare %s as its script loads, and not in a hook", name);
    lua_settop(L, 2);
    lua_remove(L, 1);
    check_keys(L, DEFINITION, "a component", PARTS);
    check_part(L, "doc", LUA_TSTRING);
    check_part(L, "requires", LUA_TTABLE);
    check_part(L, "props", LUA_TTABLE);
    check_part(L, "vars", LUA_TTABLE);
    check_part(L, "phase", LUA_TSTRING);
    luaL_where(L, 1);
    Phase phase = lua_isnil(L, PHASE) ? PHASE_LOGIC : check_choice(L, PHASE, "phase", PHASES);
    check_vars(L, name);
    ScriptType *type = types_obtain(host, name);
    if (!type) return luaL_error(L, "%s is built in, and a script cannot replace it", name);
    push_new_class(L);

    Declaration *declaration = memory_zeroed(1, sizeof *declaration);
    *declaration = (Declaration){.type = type, .script = script, .phase = phase, .class = keep(L)};
    Buffer *why = scratch_text(L);
    buffer_printf(why, "%s: ", name);
    vm_lift_cap(host->vm);
    bool fine = read_fields(L, type->type ? type->type->name : name, declaration, why);
    vm_restore_cap(host->vm);
    if (!fine) {
        declaration_drop(declaration);
        lua_pushfstring(L, "%s%s", lua_tostring(L, WHERE), why->bytes);
        return lua_error(L);
    }
    array_push(&script->next.declarations, declaration);
    push_kept(L, declaration->class);
    return 1;
}

static int l_undeclared(lua_State *L) {
    return luaL_error(L, "the declaration lacks its table: write component \"%s\" { }",
                      lua_tostring(L, lua_upvalueindex(1)));
}

static int l_component(lua_State *L) {
    static const luaL_Reg METAMETHODS[] = {
        {"__call", l_declare}, {"__newindex", l_undeclared}, {0}};
    if (!is_identifier(L, 1))
        return luaL_error(L, "a component's name has letters, digits and underscores, as in "
                             "component \"Boar\" { ... }");
    bool has_definition = lua_gettop(L) > 1;
    lua_newuserdatauv(L, 0, 0);
    lua_createtable(L, 0, COUNT_OF(METAMETHODS));
    lua_pushvalue(L, 1);
    luaL_setfuncs(L, METAMETHODS, 1);
    lua_setmetatable(L, -2);
    if (!has_definition) return 1;
    lua_pushvalue(L, 2);
    lua_call(L, 1, 1);
    return 1;
}

void open_component(lua_State *L) {
    lua_pushcfunction(L, l_component);
    vm_share(L, "component");
    open_prop(L);
}
