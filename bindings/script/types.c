#include "bindings/script/types.h"

#include "bindings/script/chains.h"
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
    type->chain_topic = names_intern(world->names, lua_pushfstring(L, "chain of %s", name));
    lua_newtable(L);
    type->class_link = keep(L);
    lua_pop(L, 2);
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

void declaration_free(Declaration *declaration) {
    array_each (mixin, &declaration->mixins)
        declaration_free(*mixin);
    array_free(&declaration->mixins);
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
    for (size_t i = 0; i < handlers->own.capacity; i++)
        if (handlers->own.slots[i].key)
            type->type->ignored_events &= ~event_bit((Name)(uintptr_t)handlers->own.slots[i].key);
    if (handlers->catch_all) type->type->ignored_events = 0;
}

static void apply_behaviour(ScriptType *type) {
    const Behaviour *behaviour = &type->current->behaviour;
    type->type->hooks.draw = behaviour->hooks[HOOK_DRAW] ? INSTANCE_HOOKS.draw : NULL;
    type->type->hooks.draw_ui = behaviour->hooks[HOOK_DRAW_UI] ? INSTANCE_HOOKS.draw_ui : NULL;
    type->type->ignored_events = UINT64_MAX;
    listen(type, &behaviour->handlers);
    array_each (state, &behaviour->states) {
        listen(type, &state->handlers);
        if (state->run) type->type->ignored_events = 0; /* it may wait for any */
    }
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
                   .requires = schema->requires,
                   .before = schema->before,
                   .extends = schema->extends,
                   .extensions = schema->extensions,
                   .extension_count = schema->extension_count},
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
        if (declaration->is_composed) declaration_free(declaration);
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
Declaration *types_winner(const ScriptType *type) {
    Declaration *winner = NULL;
    array_each (candidate, &type->candidates)
        if (!winner || script_layer((*candidate)->script) >= script_layer(winner->script))
            winner = *candidate;
    return winner;
}

bool declaration_check(Declaration *declaration) {
    bool is_alone =
        !declaration->is_extension && !declaration->extends && !declaration->mixins.count;
    if (is_alone)
        return behaviour_read(host_state(declaration->type->host), declaration,
                              declaration->schema->source);
    return chain_check(declaration->type, declaration->script);
}

static Declarations *list_for(const Declaration *declaration) {
    ScriptType *type = declaration->type;
    return declaration->is_extension ? &type->extensions : &type->candidates;
}

static void mark_stale(ScriptType *type) {
    if (!type->stale) array_push(&type->host->stale_types, type);
    type->stale = true;
}

void declaration_stand(Declaration *declaration) {
    if (!declaration->standing) array_push(list_for(declaration), declaration);
    if (!declaration->standing && declaration->extends) declaration->type->host->has_heirs = true;
    declaration->standing = true;
    bool matters = declaration->is_extension || declaration == types_winner(declaration->type);
    if (matters) mark_stale(declaration->type);
}

static void mark_heirs_stale(const ScriptType *parent) {
    if (!parent->host->has_heirs) return;
    array_each (type, &parent->host->types_in_order) {
        const Declaration *winner = types_winner(*type);
        if (winner && winner->extends && chain_parent(winner) == parent) mark_stale(*type);
    }
}

static void define_composed(ScriptType *type, Declaration *base) {
    Diagnostics *diagnostics = host_diagnostics(type->host);
    Name outer = diagnostics_begin(diagnostics, type->chain_topic);
    Declaration *whole = chain_compose(base);
    diagnostics_end(diagnostics, outer);
    if (whole) define(type, whole);
}

static void put_in_force(ScriptType *type) {
    Declaration *winner = types_winner(type);
    if (!winner) return;
    uint32_t version = type->version;
    if (!chain_is_plain(winner)) {
        define_composed(type, winner);
    } else if (winner != type->current) {
        if (type->current && type->current->is_composed)
            diagnostics_retract(host_diagnostics(type->host), type->chain_topic);
        define(type, winner);
    } else {
        apply_behaviour(type);
        instances_catch_up(type); /* those made while the class was unfinished */
        mark_heirs_stale(type);
    }
    if (type->version != version) mark_heirs_stale(type);
}

void types_put_in_force(Host *host) {
    /* Composing may run a script, which comes back here. */
    while (host->stale_types.count > host->stale_types_done) {
        ScriptType *type = host->stale_types.items[host->stale_types_done++];
        type->stale = false;
        put_in_force(type);
    }
    host->stale_types.count = host->stale_types_done = 0;
}

/* ---- Taking one away ---- */

void declaration_drop(Declaration *declaration) {
    ScriptType *type = declaration->type;
    if (declaration->standing) {
        if (declaration->is_extension || declaration == types_winner(type)) mark_stale(type);
        Declarations *list = list_for(declaration);
        size_t kept = 0;
        array_each (other, list)
            if (*other != declaration) list->items[kept++] = *other;
        list->count = kept;
    }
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

static void report_unknown(const Declaration *declaration, const char *lead, Name name) {
    const World *world = declaration->type->host->bound.world;
    Buffer why = {0};
    if (world_find_type(world, name))
        buffer_printf(&why, "%s is built in, or extends it in turn", name);
    else
        schemas_explain_unknown(world->content->schemas, name, &why);
    report_error(world->diagnostics, declaration->schema->source, "%s: %s", lead, why.bytes);
    buffer_free(&why);
}

static void report_loose_ends(const ScriptType *type, const Declaration *winner) {
    if (winner && winner->extends && !chain_parent(winner))
        report_unknown(winner, "'extends' names nothing that can be extended", winner->extends);
    if (winner || (type->type && type->type->schema)) return;
    array_each (extension, &type->extensions)
        report_unknown(*extension, "cannot extend it", (*extension)->schema->name);
}

void types_settle(Host *host) {
    types_put_in_force(host);
    Diagnostics *diagnostics = host_diagnostics(host);
    Name outer =
        diagnostics_begin(diagnostics, names_intern(host->bound.world->names, "declarations"));
    for (size_t i = 0; i < host->types_in_order.count; i++) {
        ScriptType *type = host->types_in_order.items[i];
        if (!types_winner(type) && type->type && type->type->schema) settle_undeclared(type);
    }
    array_each (type, &host->types_in_order)
        report_loose_ends(*type, types_winner(*type));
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
        array_each (extension, &type->extensions)
            declaration_free(*extension);
        array_free(&type->extensions);
        array_free(&type->state_names);
        array_free(&type->fault_files);
        buffer_free(&type->first_fault);
        map_free(&type->var_versions);
        free(type);
    }
    array_free(&host->types_in_order);
    array_free(&host->stale_types);
    map_free(&host->types);
}
