#include "bindings/script/reload.h"

#include "bindings/save/script_data.h"
#include "bindings/script/faults.h"
#include "bindings/script/instance.h"
#include "bindings/script/rollback.h"

#include <string.h>

static bool is_script(const File *file) {
    const char *extension = strrchr(file->path, '.');
    return extension && strcasecmp(extension, ".lua") == 0;
}

/* A file may have come or gone, so that one of its modules is now another. */
static bool finds_other_modules(const Host *host, const Script *script) {
    array_each (requirement, &script->current.requirements) {
        const File *before = requirement->script ? requirement->script->file : NULL;
        if (loader_find_module(host, requirement->module) != before) return true;
    }
    return false;
}

static bool has_read(const Map *reads, const File *file) {
    for (const char *end = file->path; *end;) {
        end = text_until(end + 1, '/');
        if (map_find(reads, text_key(file->path, end - file->path))) return true;
    }
    return map_find(reads, map_key(file));
}

static bool has_read_any(const Script *script, const FileList *changed) {
    if (!script->current.reads.count) return false;
    array_each (file, changed)
        if (has_read(&script->current.reads, *file)) return true;
    return false;
}

/* A script that failed is always tried again, since the fix may be in any other file. */
static void mark_scripts(Host *host, const FileList *changed) {
    FileList files = {0};
    Map listed = {0};
    files_list(host->bound.world->content->files, "scripts", ".lua", &files);
    array_each (file, &files)
        map_insert(&listed, map_key(*file));
    array_each (each, &host->scripts_in_order) {
        Script *script = *each;
        script->renewed = false;
        if (!script->file) continue;
        if (!map_find(&listed, map_key(script->file))) {
            if (!script->removed) script_remove(host, script);
        } else if (script->failed || script->removed || finds_other_modules(host, script) ||
                   has_read_any(script, changed)) {
            script->status = SCRIPT_DUE;
        } else {
            script->status = SCRIPT_SUSPECT;
        }
    }
    array_each (file, changed)
        if (map_find(&listed, map_key(*file))) loader_script(host, *file)->status = SCRIPT_DUE;
    map_free(&listed);
    array_free(&files);
}

static void rerun_scripts(Host *host, const FileList *changed) {
    Rollback rollback = {0};
    host->rollback = &rollback;
    host->reloading = true;
    mark_scripts(host, changed);
    do
        loader_load(host);
    while (rollback_if_due(host));
    host->reloading = false;
    host->rollback = NULL;
    rollback_free(&rollback);
}

static bool may_be_fixed(const Host *host, const ScriptType *type, bool content_changed) {
    if (!type->fault_files.count) return false;
    if (content_changed) return true;
    array_each (script, &host->scripts_in_order)
        if ((*script)->renewed && faults_arose_in(type, (*script)->label)) return true;
    return false;
}

void scripts_reload(Host *host, const FileList *changed) {
    bool content_changed = false;
    bool scripts_changed = false;
    array_each (file, changed) {
        scripts_changed = scripts_changed || is_script(*file);
        content_changed = content_changed || !is_script(*file);
    }
    size_t known_types = host->types_in_order.count;
    bool any_due = scripts_changed;
    array_each (script, &host->scripts_in_order)
        any_due = any_due || (*script)->failed || has_read_any(*script, changed);
    if (any_due) baselines_begin(host);
    if (any_due) rerun_scripts(host, changed);
    types_settle(host);
    if (any_due) baselines_end(host);
    host->types_changed = false;

    /* A fault may have come from a missing prototype, action or component. */
    content_changed = content_changed || host->types_in_order.count > known_types;
    array_each (type, &host->types_in_order) {
        if (!may_be_fixed(host, *type, content_changed)) continue;
        faults_forgive(*type);
        instances_wake(*type);
    }
}
