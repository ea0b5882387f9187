/* A search for what a wrong name was meant to be visits every prototype, file or word of a game. */
#pragma once
#include "base/diagnostics.h"

enum { SUGGESTING_MAX_PROBLEMS = 100 };

/* False in a flood of problems, which would otherwise take quadratic time. */
static inline bool may_suggest(const Diagnostics *diagnostics) {
    return diagnostics->current.count < SUGGESTING_MAX_PROBLEMS;
}
