/* Lua's own messages say what went wrong. For the commonest slips, these add what was meant. */
#pragma once
#include "bindings/script/loader.h"

/* Appends the fault's message, and any hint. `instance` is NULL for a script's top level. */
void hints_explain(Host *host, const Package *package, const Instance *instance,
                   const VmFault *fault, Buffer *message);
