/* The command line, parsed. Text points into argv; what was not given is NULL, zero or false. */
#pragma once
#include "base/array.h"

#include <stdbool.h>
#include <stdint.h>

typedef ARRAY(const char *) Texts;

typedef struct {
    const char *game; /* as given, else the current folder if it is a game, else the sample */
    bool game_given;
    bool is_packed;          /* the game is the one that was packed with this program */
    const char *operands[2]; /* the command's own: TYPE; LEVEL and PNG; the kind and NAME */
    Texts mods, evals;
    const char *level, *input, *screenshot, *save, *load, *record, *replay, *timings;
    const char *output;   /* --output, for api, strings and pack */
    const char *template; /* --template, for new game */
    const char *keys;     /* --keys, for strings */
    const char *target;   /* --target, for pack */
    const char *filter;   /* --filter, for test */
    uint64_t seed, ticks;
    bool has_seed, has_ticks;
    bool headless, hash, profile, tiles_only, developer_tools;
    struct Debugger *debugger; /* for a run that an editor has launched */
} Options;

typedef struct {
    const char *name;
    int (*run)(const Options *options);
    const char *operands; /* as in the help, such as "LEVEL PNG" */
    int operand_count;
    const char *flags; /* the options that it takes, each between spaces */
    const char *summary;
} Command;

/* Takes what follows the program's name in argv, and gives the command to run. NULL once help, the
 * version or a usage error is printed: exit with `status`. */
const Command *options_parse(char **words, Options *options, int *status);
