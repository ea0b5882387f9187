#include "bindings/script/faults.h"

#include "bindings/script/hints.h"
#include "bindings/script/instance.h"
#include "bindings/script/loader.h"

#include <string.h>

enum { MOST_COSTLY_FAULTS = 3 };

Source function_source(lua_State *L, int index, Source fallback) {
    if (!lua_isfunction(L, index)) return fallback;
    lua_Debug function;
    lua_pushvalue(L, index);
    lua_getinfo(L, ">S", &function);
    if (function.source[0] != '@') return fallback;
    return (Source){names_intern(bound_world(L)->names, function.source + 1), function.linedefined};
}

static Source source_of(const Host *host, const VmFault *fault, Source fallback) {
    if (!fault->file[0]) return fallback;
    return (Source){names_intern(host->bound.world->names, fault->file), fault->line};
}

static void append_traceback(Buffer *detail, const char *traceback) {
    while (*traceback) {
        int length = (int)strcspn(traceback, "\n");
        buffer_printf(detail, "%s    %.*s", detail->size ? "\n" : "", length, traceback);
        traceback += length + (traceback[length] == '\n');
    }
}

/* Or else the game would go on with a million actors that nobody wanted. */
static void remove_runaway_spawns(Host *host, const VmFault *fault) {
    if (fault->kind != VM_FAULT_ERROR && fault->mark)
        actors_unload_from(host->bound.world, (uint32_t)fault->mark);
}

void fault_report(Host *host, Diagnostics *diagnostics, const VmFault *fault, Source fallback) {
    Buffer detail = {0};
    Buffer message = {0};
    append_traceback(&detail, fault->traceback);
    hints_explain(host, host->loading ? host->loading->package : game_package(host), NULL, fault,
                  &message);
    diagnostics_add(diagnostics, (Diagnostic){.severity = SEVERITY_ERROR,
                                              .source = source_of(host, fault, fallback),
                                              .message = buffer_text(&message),
                                              .detail = buffer_text(&detail),
                                              .locals = fault->locals});
    buffer_free(&message);
    buffer_free(&detail);
    remove_runaway_spawns(host, fault);
}

bool faults_arose_in(const ScriptType *type, Name file) {
    array_each (each, &type->fault_files)
        if (*each == file) return true;
    return false;
}

static void set_text(lua_State *L, const char *field, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, field);
}

static void announce_fault(const Instance *instance, Source source, const char *message) {
    Host *host = instance->type->host;
    World *world = instance_world(instance);
    lua_State *L = vm_state(host->vm);
    if (!lua_checkstack(L, 3)) return;
    vm_lift_cap(host->vm);
    lua_createtable(L, 0, 5);
    set_text(L, "component", instance->type->type->name);
    set_text(L, "file", source.file);
    set_text(L, "message", message);
    lua_pushinteger(L, source.line);
    lua_setfield(L, -2, "line");
    push_actor(L, instance->base.actor);
    lua_setfield(L, -2, "actor");
    Event event = {.name = names_intern(world->names, SCRIPT_ERROR_EVENT),
                   .payload = (uint32_t)keep(L)};
    vm_restore_cap(host->vm);
    events_send(world, &event);
}

static void pause_instance(Instance *instance, Source source, const char *message,
                           const VmFault *fault) {
    ScriptType *type = instance->type;
    World *world = instance_world(instance);
    const Package *package = type->current->script->package;
    Buffer detail = {0};
    buffer_printf(&detail, "  in %s of ", type->type->name);
    actor_describe(world, instance->base.actor, &detail);
    buffer_printf(&detail, " (package %s); %s until this is fixed", package->id,
                  world->drawing ? "its drawing is paused" : "paused");
    if (fault) append_traceback(&detail, fault->traceback);
    diagnostics_add(world->diagnostics, (Diagnostic){.severity = SEVERITY_ERROR,
                                                     .source = source,
                                                     .message = message,
                                                     .detail = detail.bytes,
                                                     .locals = fault ? fault->locals : NULL,
                                                     .topic = type->fault_topic});
    buffer_free(&detail);
    if (!faults_arose_in(type, source.file)) array_push(&type->fault_files, source.file);
    if (world->drawing) {
        instance->flags |= INSTANCE_DRAWING_PAUSED;
        return;
    }
    component_suspend(world, &instance->base, true);
    announce_fault(instance, source, message);
    if (type->first_fault.size) return;
    type->first_fault_source = source;
    buffer_append_text(&type->first_fault, message);
}

static void pause_type(ScriptType *type) {
    World *world = type->host->bound.world;
    Buffer message = {0};
    buffer_printf(&message, "%s has run out of time or memory %d times, so %s paused",
                  type->type->name, MOST_COSTLY_FAULTS,
                  world->drawing ? "all its drawing is" : "every instance is");
    diagnostics_add(world->diagnostics, (Diagnostic){.severity = SEVERITY_ERROR,
                                                     .source = type->current->schema->source,
                                                     .message = message.bytes,
                                                     .topic = type->fault_topic});
    buffer_free(&message);
    if (world->drawing) return;
    const ComponentList *instances = type_instances(type->type);
    array_each (entry, instances)
        component_suspend(world, entry->component, true);
}

void instance_fault(Instance *instance, const VmFault *fault) {
    ScriptType *type = instance->type;
    Source source = source_of(type->host, fault, type->current->schema->source);
    Buffer message = {0};
    hints_explain(type->host, type->current->script->package, instance, fault, &message);
    pause_instance(instance, source, buffer_text(&message), fault);
    buffer_free(&message);
    if (fault->kind == VM_FAULT_ERROR) return;
    remove_runaway_spawns(type->host, fault);
    if (fault->kind == VM_FAULT_TIME && !instance_world(instance)->drawing)
        timeline_interrupt(type->host->bound.session->timeline, "a time-out");
    int *count =
        instance_world(instance)->drawing ? &type->costly_draw_faults : &type->costly_faults;
    if (++*count == MOST_COSTLY_FAULTS) pause_type(type);
}

void instance_mistake(Instance *instance, Source source, const char *message) {
    if (!source.file) source = instance->type->current->schema->source;
    pause_instance(instance, source, message, NULL);
}

void instance_warn(const Instance *instance, const char *message) {
    const ScriptType *type = instance->type;
    diagnostics_add(host_diagnostics(type->host),
                    (Diagnostic){.severity = SEVERITY_WARNING,
                                 .source = type->current->schema->source,
                                 .message = message,
                                 .topic = type->fault_topic});
}

bool faults_stop_type(const ScriptType *type) {
    return type->costly_faults >= MOST_COSTLY_FAULTS;
}

bool faults_stop_drawing(const Instance *instance) {
    return instance->flags & INSTANCE_DRAWING_PAUSED ||
           instance->type->costly_draw_faults >= MOST_COSTLY_FAULTS;
}

void faults_forgive(ScriptType *type) {
    diagnostics_retract(host_diagnostics(type->host), type->fault_topic);
    type->fault_files.count = 0;
    buffer_truncate(&type->first_fault, 0);
    type->costly_faults = type->costly_draw_faults = 0;
}
