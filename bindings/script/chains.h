/* A component's chain is what its class is put together from, innermost first: the component that
 * it `extends`, its own declaration, its script's `extend(class)`s, and every `extend "Name"` in
 * load order. A component with none of those is not composed, and pays nothing. */
#pragma once
#include "bindings/script/types.h"

bool chain_is_plain(const Declaration *base);
/* The component that it extends, once that is in force. NULL if it is not, or leads back to it. */
ScriptType *chain_parent(const Declaration *base);
/* A new Declaration that stands for the whole chain, less any extension that no longer fits, which
 * is reported. NULL after a report, or while the parent is missing. */
Declaration *chain_compose(Declaration *base);
/* For a script that has just run, before it takes effect: whether what it declares for this type
 * fits with the rest. False after a report. What cannot be told yet passes. */
bool chain_check(ScriptType *type, const Script *script);
