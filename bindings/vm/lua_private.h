/* Only the files in private/ know Lua's own structs. Others pass their types around and never look
 * inside them. A new version of Lua needs those files to be read against its source. */
#pragma once
#include "bindings/vm/private/calls.h"
#include "bindings/vm/private/collector.h"
#include "bindings/vm/private/threads.h"
