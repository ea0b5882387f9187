/* A game in a temporary folder, with a few components declared, for tests of the content layer. */
#pragma once
#include "content/content.h"

typedef struct {
    char folder[64];
    Names *names;
    Diagnostics diagnostics;
    Content *content; /* NULL until `scratch_open` */
    Buffer path, text;
} Scratch;

int scratch_set_up(void **state);
int scratch_tear_down(void **state);
#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_set_up, scratch_tear_down)

/* These two give text that is valid until their next call. */
const char *scratch_path(Scratch *scratch, const char *name);
const char *scratch_read(Scratch *scratch, const char *name);
void scratch_write_bytes(Scratch *scratch, const char *name, const char *bytes, size_t size);
void scratch_write(Scratch *scratch, const char *name, const char *text);

void scratch_open(Scratch *scratch);
size_t scratch_reload(Scratch *scratch, const char *name); /* how many files changed */
Value scratch_value(Scratch *scratch, const char *type, const char *component,
                    const char *property);
