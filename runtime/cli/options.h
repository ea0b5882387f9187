/* The command line, parsed. Text points into argv; what was not given is NULL, zero or false. */
#pragma once
#include "base/array.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *game; /* as given, else the current folder if it is a game, else the sample */
    bool game_given;
    const char *operands[2]; /* the command's own: TYPE; LEVEL and PNG; the kind and NAME */
    ARRAY(const char *) mods;
    ARRAY(const char *) evals;
    const char *level, *input, *screenshot, *save, *load, *record, *replay;
    const char *output; /* --output, for api and pack */
    const char *filter; /* --filter, for test */
    uint64_t seed, ticks;
    bool has_seed, has_ticks;
    bool headless, hash, profile, tiles_only;
} Options;
