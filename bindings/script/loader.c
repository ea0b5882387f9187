#include "bindings/script/loader.h"

#include "bindings/save/script_data.h"
#include "bindings/script/faults.h"
#include "bindings/script/instance.h"
#include "bindings/script/libraries.h"
#include "bindings/script/rollback.h"

#include <string.h>

static Files *files_of(const Host *host) {
    return host->bound.world->content->files;
}

const Package *game_package(const Host *host) {
    return files_package(files_of(host), LAYER_GAME);
}

void push_environment(lua_State *L, const Package *package) {
    Host *host = host_of(L);
    MapSlot *environment = map_insert(&host->environments, map_key(package));
    if (!environment->number) {
        vm_lift_cap(host->vm);
        vm_push_environment(L);
        add_require(L);
        environment->number = (uint64_t)keep(L);
        vm_restore_cap(host->vm);
    }
    push_kept(L, (int)environment->number);
}

static Script *add_script(Host *host, Script fields) {
    Script *script = memory_copy(&fields, sizeof fields);
    array_push(&host->scripts_in_order, script);
    return script;
}

Script *loader_script(Host *host, const File *file) {
    Script *script = map_get(&host->scripts, map_key(file));
    if (script) return script;
    script = add_script(host, (Script){file, file->package, file->label, SCRIPT_DUE});
    map_put(&host->scripts, map_key(file), script);
    return script;
}

Script *loader_open_script(Host *host, const Package *package, Name label) {
    return add_script(host, (Script){.package = package, .label = label});
}

Script *loader_at_top_level(const Host *host) {
    return host->loading && host->loading->depth == host->depth ? host->loading : NULL;
}

/* ---- Declarations ---- */

static bool refuse_duplicate(Host *host, const Declaration *declaration,
                             const Declaration *duplicate) {
    Source first = duplicate->schema->source;
    report_error(host_diagnostics(host), declaration->schema->source,
                 "the component %s is already declared at %s:%d", declaration->schema->name,
                 first.file ? first.file : duplicate->script->label, first.line);
    return false;
}

static void warn_if_unrelated(Host *host, const Declaration *declaration, const Package *other) {
    const Package *own = declaration->script->package;
    const Package *earlier = own->layer < other->layer ? own : other;
    const Package *later = earlier == own ? other : own;
    if (package_builds_on(later, earlier)) return;
    report_warning(host_diagnostics(host), declaration->schema->source,
                   "the unrelated mods %s and %s both define the component %s; that of %s is used",
                   earlier->id, later->id, declaration->schema->name, later->id);
}

static void note_replacement(Host *host, const Declaration *one, const Declaration *other) {
    const Declaration *later =
        script_layer(one->script) > script_layer(other->script) ? one : other;
    const Declaration *earlier = later == one ? other : one;
    if (host->reloading || script_layer(earlier->script) >= LAYER_FIRST_MOD) return;
    if (script_layer(later->script) >= LAYER_FIRST_MOD)
        array_push(&host->bound.world->content->replacements,
                   (Replacement){"component", later->schema->name, later->schema->source});
}

/* A script that is yet to run again may be the one that this component has just moved from. */
static bool is_only_one(Host *host, const Declaration *declaration) {
    const Script *script = declaration->script;
    if (!script->file || declaration->is_extension) return true;
    array_each (other, &script->next.declarations) {
        if (*other == declaration) break;
        if ((*other)->type == declaration->type && !(*other)->is_extension)
            return refuse_duplicate(host, declaration, *other);
    }
    array_each (other, &declaration->type->candidates) {
        const Script *rival = (*other)->script;
        if (rival == script || !rival->file || rival->status == SCRIPT_DUE) continue;
        if (rival->package == script->package) return refuse_duplicate(host, declaration, *other);
        warn_if_unrelated(host, declaration, rival->package);
        note_replacement(host, declaration, *other);
    }
    return true;
}

static bool check_declaration(Host *host, Declaration *declaration) {
    return is_only_one(host, declaration) && declaration_check(declaration);
}

void loader_note_read(Host *host, const File *file) {
    Script *script = loader_at_top_level(host);
    if (script && file) map_insert(&script->next.reads, map_key(file));
}

void loader_note_path(Host *host, const char *path) {
    Script *script = loader_at_top_level(host);
    if (script) map_insert(&script->next.reads, text_key(path, strlen(path)));
}

void loader_declare_early(lua_State *L) {
    Host *host = host_of(L);
    if (!loader_at_top_level(host)) return;
    for (const Script *script = host->loading; script; script = script->outer) {
        array_each (each, &script->next.declarations) {
            Declaration *declaration = *each;
            /* A reload must be able to fail without having changed what is there. */
            if (declaration->standing || (host->reloading && declaration->type->current)) continue;
            if (!check_declaration(host, declaration))
                luaL_error(L, "%s has a mistake, so nothing can be spawned yet",
                           declaration->schema->name);
            declaration_stand(declaration);
        }
    }
    types_put_in_force(host);
    if (!host->loading->file && !host->depth) types_publish(host);
}

/* ---- Actors that a script spawns as it loads ---- */

ActorId script_reclaim_spawn(Host *host, Script *script, uint64_t key) {
    MapSlot *first = map_find(&script->spawn_by_key, key);
    while (first && first->number) {
        const Spawned *spawned = &script->current.spawns.items[first->number - 1];
        first->number = spawned->next_alike;
        if (actor_alive(host->bound.world, spawned->actor)) return spawned->actor;
    }
    return NO_ACTOR;
}

static void index_spawns(Script *script) {
    for (size_t i = script->current.spawns.count; i > 0; i--) {
        Spawned *spawned = &script->current.spawns.items[i - 1];
        MapSlot *first = map_insert(&script->spawn_by_key, spawned->key);
        spawned->next_alike = first->number;
        first->number = i;
    }
}

static void destroy_unclaimed(Host *host, const Script *script) {
    Map claimed = {0};
    array_each (spawned, &script->next.spawns)
        map_insert(&claimed, spawned->actor.bits);
    array_each (spawned, &script->current.spawns)
        if (!map_find(&claimed, spawned->actor.bits))
            actor_destroy(host->bound.world, spawned->actor);
    map_free(&claimed);
}

/* ---- Runs ---- */

static void free_run(Host *host, ScriptRun *run) {
    forget(host_state(host), &run->result);
    array_free(&run->declarations);
    array_free(&run->requirements);
    array_free(&run->spawns);
    map_free(&run->reads);
}

static void commit(Host *host, Script *script) {
    array_each (declaration, &script->current.declarations)
        declaration_drop(*declaration);
    array_each (declaration, &script->next.declarations)
        declaration_stand(*declaration);
    destroy_unclaimed(host, script);
    free_run(host, &script->current);
    script->current = script->next;
    script->next = (ScriptRun){0};
}

/* A script may add to a class that it got from `require`. */
static void reread_required_classes(Host *host, const Script *script) {
    lua_State *L = host_state(host);
    array_each (requirement, &script->current.requirements) {
        if (!requirement->script || !requirement->script->current.result) continue;
        push_kept(L, requirement->script->current.result);
        bool gave_table = lua_istable(L, -1);
        lua_pop(L, 1);
        array_each (declaration, &requirement->script->current.declarations)
            if (gave_table && declaration_check(*declaration)) declaration_stand(*declaration);
    }
}

/* What was put in force early stays, since actors may have it. */
static void abandon(Host *host, Script *script) {
    array_each (declaration, &script->next.declarations) {
        if ((*declaration)->standing)
            array_push(&script->current.declarations, *declaration);
        else
            declaration_drop(*declaration);
    }
    array_each (spawned, &script->next.spawns)
        if (spawned->is_new) array_push(&script->current.spawns, *spawned);
    free_run(host, &script->next);
}

void script_remove(Host *host, Script *script) {
    commit(host, script);
    baselines_use_code(host, script->label, NULL);
    script->removed = true;
    script->failed = false;
    script->renewed = true;
    script->status = SCRIPT_SETTLED;
    diagnostics_retract(host_diagnostics(host), script->label);
}

void script_open(Host *host, Script *script) {
    script->outer = host->loading;
    script->depth = host->depth;
    script->status = SCRIPT_RUNNING;
    host->loading = script;
}

static bool finish_declarations(Host *host, Script *script, bool failed) {
    host->loading = script->outer;
    script->status = SCRIPT_SETTLED;
    bool fine = !failed;
    array_each (declaration, &script->next.declarations)
        if (!failed && !check_declaration(host, *declaration)) fine = false;
    return fine;
}

void script_close(Host *host, Script *script, bool failed) {
    if (finish_declarations(host, script, failed)) {
        array_each (declaration, &script->next.declarations)
            declaration_stand(*declaration);
    }
    abandon(host, script);
    types_put_in_force(host);
    states_settle(host, 0);
    types_publish(host);
}

/* `code` is set once the file has compiled, and so has begun to run. */
static bool execute(lua_State *L, Script *script, int environment, Chunk **code) {
    Host *host = host_of(L);
    Buffer text = {0};
    bool readable = files_read(files_of(host), script->file, &text);
    const VmFault *fault =
        readable ? vm_load(L, environment, script->label, buffer_text(&text), text.size) : NULL;
    buffer_free(&text);
    if (readable && !fault) {
        *code = baselines_add_code(host, script->label);
        rollback_before_run(host);
        lua_pushstring(L, module_name(host, script->file, scratch_text(L)));
        push_name(L, script->file->path);
        fault = vm_call(L, 2, 1);
    }
    script->held_fault.message = NULL;
    if (fault && library_is_optional(L, script)) {
        library_hold_fault(host, script, fault);
    } else if (fault) {
        fault_report(host, host_diagnostics(host), fault, (Source){script->label});
    }
    if (fault || !readable) return false;
    if (lua_isnil(L, -1)) lua_pushboolean(L, true);
    script->next.result = keep(L);
    return true;
}

static void run(Host *host, Script *script) {
    lua_State *L = host_state(host);
    int top = lua_gettop(L);
    size_t first_request = host->requests.count;
    Name outer_topic = diagnostics_begin(host_diagnostics(host), script->label);
    vm_lift_cap(host->vm);
    lua_checkstack(L, LUA_MINSTACK);
    push_environment(L, script->package);
    script->is_random = false;
    baselines_note_running(host, script);

    index_spawns(script);
    script_open(host, script);
    Chunk *code = NULL;
    script->failed = !finish_declarations(host, script, !execute(L, script, top + 1, &code));
    baselines_note_running(host, script->outer);
    map_free(&script->spawn_by_key);
    script->removed = false;
    if (script->failed) {
        abandon(host, script);
    } else {
        commit(host, script);
        reread_required_classes(host, script);
        types_put_in_force(host);
        baselines_use_code(host, script->label, code);
        array_each (requirement, &script->current.requirements)
            script->is_random |= requirement->script && requirement->script->is_random;
        script->renewed = true;
    }
    if (code && !script->held_fault.message) rollback_after_run(host, script);
    lua_settop(L, top);
    vm_restore_cap(host->vm);
    diagnostics_end(host_diagnostics(host), outer_topic);
    states_settle(host, first_request);
}

void loader_bring_up_to_date(Host *host, Script *script) {
    bool due = script->status == SCRIPT_DUE;
    if (script->status == SCRIPT_SUSPECT) {
        script->status = SCRIPT_SETTLED;
        array_each (requirement, &script->current.requirements) {
            Script *used = requirement->script;
            if (used) loader_bring_up_to_date(host, used);
            due = due || (used && used->renewed);
        }
    }
    if (due) run(host, script);
}

void loader_load(Host *host) {
    FileList files = {0};
    files_list(files_of(host), "scripts", ".lua", &files);
    for (int mains = 0; mains <= 1; mains++)
        array_each (file, &files)
            if (mains == (strcasecmp((*file)->path, "scripts/main.lua") == 0))
                loader_bring_up_to_date(host, loader_script(host, *file));
    array_free(&files);
    libraries_warn_of_held_faults(host);
}

void loader_free(Host *host) {
    array_each (script, &host->scripts_in_order) {
        free_run(host, &(*script)->current);
        free(*script);
    }
    array_free(&host->scripts_in_order);
    map_free(&host->environments);
    map_free(&host->scripts);
}
