/* Runs a game's Lua tests. Each file runs in its package's globals, where `test` declares its
 * tests; then each of those runs in an empty world. */
#pragma once
#include "session/session.h"

typedef struct {
    const char *filter; /* only the tests with this in their name or their file's; may be NULL */
    uint64_t seed;
    size_t passed, failed;
} TestRun;

/* Prints a line for each test, and why it failed. A file that cannot run is one failure. */
void testing_run_file(Session *session, const File *file, TestRun *run);
