/* `require` gives what a script returned, running it first if it has yet to run. */
#include "base/suggestion.h"
#include "base/text.h"
#include "bindings/script/libraries.h"

#include <string.h>

static void append_path(const Host *host, const char *module, Buffer *path) {
    if (!host->testing || strncmp(module, "tests.", strlen("tests.")) != 0)
        buffer_append_text(path, "scripts/");
    for (const char *letter = module; *letter; letter++)
        buffer_append(path, *letter == '.' ? "/" : letter, 1);
}

const char *module_name(const Host *host, const File *file, Buffer *name) {
    const char *path = file->path;
    if (strncasecmp(path, "scripts/", strlen("scripts/")) == 0) path += strlen("scripts/");
    buffer_truncate(name, 0);
    for (size_t i = 0; i + strlen(".lua") < strlen(path); i++)
        buffer_append(name, path[i] == '/' ? "." : &path[i], 1);
    if (!text_ends_with(path, "/init.lua")) return buffer_text(name);
    buffer_truncate(name, name->size - strlen(".init"));
    const File *found = loader_find_module(host, name->bytes);
    if (found && strcasecmp(found->path, file->path) != 0) buffer_append_text(name, ".init");
    return name->bytes;
}

const File *loader_find_module(const Host *host, const char *module) {
    Files *files = host->bound.world->content->files;
    Buffer path = {0};
    append_path(host, module, &path);
    size_t stem = path.size;
    buffer_append_text(&path, ".lua");
    const File *file = files_find(files, path.bytes);
    buffer_truncate(&path, stem);
    buffer_append_text(&path, "/init.lua");
    if (!file) file = files_find(files, path.bytes);
    buffer_free(&path);
    return file;
}

static int raise_missing(lua_State *L, Name module) {
    const Host *host = host_of(L);
    Buffer path = {0};
    append_path(host, module, &path);
    buffer_append_text(&path, ".lua");
    FileList files = {0};
    files_list(host->bound.world->content->files, "scripts", ".lua", &files);
    Suggestion suggestion = {.wrong = module};
    array_each (file, &files)
        suggestion_offer(&suggestion, module_name(host, *file, scratch_text(L)));
    Buffer *why = scratch_text(L);
    buffer_printf(why, "module '%s' not found: there is no %s%s", module, path.bytes,
                  suggestion_text(&suggestion));
    array_free(&files);
    buffer_free(&path);
    return raise_buffer(L, why);
}

static int raise_cycle(lua_State *L, const Script *script) {
    Buffer *why = scratch_text(L);
    buffer_printf(why, "scripts require each other in a circle: %s", script->label);
    for (const Script *user = host_of(L)->loading; user; user = user->outer) {
        buffer_printf(why, ", from %s", user->label);
        if (user == script) break;
    }
    return raise_buffer(L, why);
}

static void note_requirement(Script *user, Requirement requirement) {
    if (!user || !user->file) return;
    array_each (known, &user->next.requirements)
        if (known->module == requirement.module) return;
    array_push(&user->next.requirements, requirement);
}

enum { LOADED = 1, PRELOAD = 2 }; /* the upvalues of `require`: two tables of its `package` */

static bool push_loaded(lua_State *L) {
    lua_pushvalue(L, 1);
    lua_rawget(L, lua_upvalueindex(LOADED));
    return lua_toboolean(L, -1);
}

static int require_without_file(lua_State *L, Name module) {
    if (push_loaded(L)) return 1;
    lua_pushvalue(L, 1);
    if (lua_rawget(L, lua_upvalueindex(PRELOAD)) != LUA_TFUNCTION) return raise_missing(L, module);
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
    if (lua_isnil(L, -1) && !push_loaded(L)) lua_pushboolean(L, true);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, -2);
    lua_rawset(L, lua_upvalueindex(LOADED));
    return 1;
}

/* A library's fault is held back while only other unused files of the library ask for it. */
static void note_need(lua_State *L, Script *script) {
    const Script *user = loader_at_top_level(host_of(L));
    if (!script->held_fault.message || (user && library_is_optional(L, user))) return;
    script->is_needed = true;
    script->status = SCRIPT_DUE;
}

static int l_require(lua_State *L) {
    Host *host = host_of(L);
    Name module = check_name(L, 1);
    const File *file = loader_find_module(host, module);
    Script *script = file ? loader_script(host, file) : NULL;
    note_requirement(host->loading, (Requirement){module, script});
    if (!script) return require_without_file(L, module);
    if (script->status == SCRIPT_RUNNING) return push_loaded(L) ? 1 : raise_cycle(L, script);
    if (script->removed) script->status = SCRIPT_DUE;
    loader_bring_up_to_date(host, script);
    note_need(L, script);
    loader_bring_up_to_date(host, script);
    if (!script->current.result)
        return luaL_error(L, "module '%s' did not load; see the error in %s", module,
                          script->label);
    push_kept(L, script->current.result);
    if (lua_isboolean(L, -1) && !push_loaded(L)) lua_pop(L, 1);
    return 1;
}

void add_require(lua_State *L) {
    static const char *const STANDARD[] = {"_G",      "coroutine", "math",  "os",
                                           "package", "string",    "table", "utf8"};
    int globals = lua_gettop(L);
    lua_newtable(L);
    int package = lua_gettop(L);
    lua_pushvalue(L, package);
    lua_setfield(L, globals, "package");
    lua_pushliteral(L, "/\n;\n?\n!\n-\n");
    lua_setfield(L, package, "config");
    lua_pushliteral(L, "scripts/?.lua;scripts/?/init.lua");
    lua_setfield(L, package, "path");
    lua_pushliteral(L, "");
    lua_setfield(L, package, "cpath");
    luaL_getsubtable(L, package, "loaded");
    for (size_t i = 0; i < COUNT_OF(STANDARD); i++) {
        lua_getfield(L, globals, STANDARD[i]);
        lua_setfield(L, -2, STANDARD[i]);
    }
    luaL_getsubtable(L, package, "preload");
    lua_pushcclosure(L, l_require, 2);
    lua_setfield(L, globals, "require");
    lua_settop(L, globals);
}
