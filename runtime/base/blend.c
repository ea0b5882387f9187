#include "base/blend.h"

#include <stddef.h>

const char *const BLEND_NAMES[] = {
    "alpha",       "add",        "multiply",   "screen",     "overlay",    "darken",    "lighten",
    "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion", NULL};
