#include "bindings/script/types.h"

#include "bindings/script/faults.h"
#include "bindings/script/instance.h"
#include "bindings/script/loader.h"

ScriptType *script_type_of(const ComponentType *type) {
    return type->hooks.create == INSTANCE_HOOKS.create ? type->context : NULL;
}

ScriptType *types_obtain(Host *host, Name name) {
    const World *world = host->bound.world;
    const ComponentType *defined = world_find_type(world, name);
    if (defined) return script_type_of(defined);
    MapSlot *slot = map_insert(&host->types, map_key(names_fold(world->names, name)));
    if (slot->pointer) return slot->pointer;

    ScriptType *type = slot->pointer = memory_zeroed(1, sizeof *type);
    array_push(&host->types_in_order, type);
    lua_State *L = host_state(host);
    vm_lift_cap(host->vm);
    type->host = host;
    type->fault_topic = names_intern(world->names, lua_pushfstring(L, "faults of %s", name));
    lua_newtable(L);
    type->class_link = keep(L);
    lua_pop(L, 1);
    vm_restore_cap(host->vm);
    return type;
}

bool declaration_has_field(const Declaration *declaration, Name name) {
    for (size_t i = 0; i < declaration->schema->property_count; i++)
        if (declaration->schema->properties[i].name == name) return true;
    array_each (var, &declaration->var_names)
        if (*var == name) return true;
    return false;
}

static void declaration_free(Declaration *declaration) {
    lua_State *L = host_state(declaration->type->host);
    behaviour_free(L, &declaration->behaviour);
    forget(L, &declaration->class);
    forget(L, &declaration->vars);
    array_free(&declaration->var_names);
    schema_release(declaration->schema);
    free(declaration);
}

/* ---- Putting a declaration in force ---- */

static void listen(ScriptType *type, const Handlers *handlers) {
    for (size_t i = 0; i < handlers->any.capacity; i++)
        if (handlers->any.slots[i].key)
            events_listen(type->host->bound.world, type->type,
                          (Name)(uintptr_t)handlers->any.slots[i].key);
}

static void apply_behaviour(ScriptType *type) {
    const Behaviour *behaviour = &type->current->behaviour;
    type->type->hooks.draw = behaviour->hooks[HOOK_DRAW] ? INSTANCE_HOOKS.draw : NULL;
    type->type->hooks.draw_ui = behaviour->hooks[HOOK_DRAW_UI] ? INSTANCE_HOOKS.draw_ui : NULL;
    listen(type, &behaviour->handlers);
    array_each (state, &behaviour->states)
        listen(type, &state->handlers);
}

static void note_vars(ScriptType *type, const Declaration *declaration) {
    Map versions = {0};
    array_each (var, &declaration->var_names) {
        const MapSlot *known = map_find(&type->var_versions, map_key(*var));
        map_insert(&versions, map_key(*var))->number = known ? known->number : type->version;
    }
    map_free(&type->var_versions);
    type->var_versions = versions;
}

static void define(ScriptType *type, Declaration *declaration) {
    Host *host = type->host;
    const Schema *schema = declaration->schema;
    ComponentTypeDef def = {
        .schema = {.name = schema->name,
                   .doc = schema->doc,
                   .source = schema->source,
                   .properties = schema->properties,
                   .property_count = schema->property_count,
                   .requires = schema->requires},
        .size = sizeof(Instance),
        .phase = declaration->phase,
        .hooks = INSTANCE_HOOKS,
        .context = type,
        .saves_properties = true,
    };
    bool replaces = type->type && type->type->schema;
    ComponentType *defined = world_define_type(host->bound.world, &def);
    if (!defined) {
        report_error(host_diagnostics(host), schema->source, "there are more than %d components",
                     MAX_COMPONENT_TYPES);
        return;
    }
    if (type->current && !type->current->standing) declaration_free(type->current);
    host->types_changed = host->types_changed || replaces;
    type->type = defined;
    type->current = declaration;
    type->version++;
    note_vars(type, declaration);
    faults_forgive(type);

    lua_State *L = host_state(host);
    vm_lift_cap(host->vm);
    push_kept(L, type->class_link);
    push_kept(L, declaration->class);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
    vm_restore_cap(host->vm);
    apply_behaviour(type);
}

/* The newest of the latest layer. */
static Declaration *winner_of(const ScriptType *type) {
    Declaration *winner = NULL;
    array_each (candidate, &type->candidates)
        if (!winner || script_layer((*candidate)->script) >= script_layer(winner->script))
            winner = *candidate;
    return winner;
}

void declaration_stand(Declaration *declaration) {
    ScriptType *type = declaration->type;
    if (!declaration->standing) array_push(&type->candidates, declaration);
    declaration->standing = true;
    if (declaration == type->current) {
        apply_behaviour(type);
        instances_catch_up(type); /* those made while the class was unfinished */
    } else if (declaration == winner_of(type)) {
        define(type, declaration);
    }
}

/* ---- Taking one away ---- */

void declaration_drop(Declaration *declaration) {
    ScriptType *type = declaration->type;
    size_t kept = 0;
    array_each (candidate, &type->candidates)
        if (*candidate != declaration) type->candidates.items[kept++] = *candidate;
    type->candidates.count = kept;
    declaration->standing = false;
    if (declaration != type->current) declaration_free(declaration);
}

/* A file that an editor has half written may be good Lua that declares nothing. So a component
 * with instances outlasts its declaration, unless the whole file is gone. */
static void settle_undeclared(ScriptType *type) {
    Host *host = type->host;
    if (type->type->count && !type->current->script->removed) {
        report_warning(host_diagnostics(host), type->current->schema->source,
                       "%s is no longer declared; it stays as it was while actors have it",
                       type->type->name);
        return;
    }
    world_forget_type(host->bound.world, type->type);
    faults_forgive(type);
    host->types_changed = true;
}

void types_settle(Host *host) {
    Diagnostics *diagnostics = host_diagnostics(host);
    Name outer =
        diagnostics_begin(diagnostics, names_intern(host->bound.world->names, "declarations"));
    for (size_t i = 0; i < host->types_in_order.count; i++) {
        ScriptType *type = host->types_in_order.items[i];
        Declaration *winner = winner_of(type);
        if (winner && winner != type->current)
            define(type, winner);
        else if (!winner && type->type && type->type->schema)
            settle_undeclared(type);
    }
    diagnostics_end(diagnostics, outer);
}

void types_publish(Host *host) {
    if (!host->types_changed) return;
    host->types_changed = false;
    content_resolve(host->bound.world->content);
    world_reload(host->bound.world, NULL, false);
}

void script_types_free(Host *host) {
    array_each (each, &host->types_in_order) {
        ScriptType *type = *each;
        if (type->current && !type->current->standing) declaration_free(type->current);
        array_each (candidate, &type->candidates)
            declaration_free(*candidate);
        array_free(&type->candidates);
        array_free(&type->state_names);
        array_free(&type->fault_files);
        buffer_free(&type->first_fault);
        map_free(&type->var_versions);
        free(type);
    }
    array_free(&host->types_in_order);
    map_free(&host->types);
}
