/* Which OpenGL to ask SDL for, and what came of it. */
#pragma once
#include <stdbool.h>

/* Sets what the next window and its context are asked to be. False past the last, from zero. */
bool context_choose_dialect(int dialect);
bool context_is_emulated(void); /* whether the processor draws for the current one */
