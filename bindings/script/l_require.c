/* `require` gives what a script returned, running it first if it has yet to run. */
#include "base/suggestion.h"
#include "bindings/script/loader.h"

#include <string.h>

static void append_path(const Host *host, const char *module, Buffer *path) {
    if (!host->testing || strncmp(module, "tests.", strlen("tests.")) != 0)
        buffer_append_text(path, "scripts/");
    for (const char *letter = module; *letter; letter++)
        buffer_append(path, *letter == '.' ? "/" : letter, 1);
}

const char *module_name(const File *file, Buffer *name) {
    const char *path = file->path;
    if (strncasecmp(path, "scripts/", strlen("scripts/")) == 0) path += strlen("scripts/");
    buffer_truncate(name, 0);
    for (size_t i = 0; i + strlen(".lua") < strlen(path); i++)
        buffer_append(name, path[i] == '/' ? "." : &path[i], 1);
    return buffer_text(name);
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
        suggestion_offer(&suggestion, module_name(*file, scratch_text(L)));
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

static int l_require(lua_State *L) {
    Host *host = host_of(L);
    Name module = check_name(L, 1);
    const File *file = loader_find_module(host, module);
    Script *script = file ? loader_script(host, file) : NULL;
    note_requirement(host->loading, (Requirement){module, script});
    if (!script) return raise_missing(L, module);
    if (script->status == SCRIPT_RUNNING) return raise_cycle(L, script);
    if (script->removed) script->status = SCRIPT_DUE;
    loader_bring_up_to_date(host, script);
    if (!script->current.result)
        return luaL_error(L, "module '%s' did not load; see the error in %s", module,
                          script->label);
    push_kept(L, script->current.result);
    watch_top(L, module);
    return 1;
}

void open_require(lua_State *L) {
    lua_pushcfunction(L, l_require);
    vm_share(L, "require");
}
