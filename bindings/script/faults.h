/* A fault is reported once and pauses the instance that made it, until its type is forgiven. */
#pragma once
#include "bindings/host.h"

/* Under the topic being checked, at `fallback` if no script was running. */
void fault_report(Host *host, Diagnostics *diagnostics, const VmFault *fault, Source fallback);
void instance_fault(Instance *instance, const VmFault *fault);
/* For what goes wrong after a call has returned. Without a file, the declaration is blamed. */
void instance_mistake(Instance *instance, Source source, const char *message);
void instance_warn(const Instance *instance, const char *message);

bool faults_stop_type(const ScriptType *type);
bool faults_stop_drawing(const Instance *instance);
bool faults_arose_in(const ScriptType *type, Name file);
void faults_forgive(ScriptType *type); /* retracts its reports; waking is up to the caller */

/* Where the Lua function at `index` was written, or `fallback` for any other value. */
Source function_source(lua_State *L, int index, Source fallback);
