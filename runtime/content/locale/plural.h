/* gettext's rule for which plural form a number takes: an expression in C's syntax, of `n`. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum { PLURAL_MAX_LENGTH = 1000, PLURAL_MAX_DEPTH = 100 };

/* The rule ends at a semicolon or with the text. False if it is malformed, whatever `n` is.
 * Dividing by zero gives zero. */
bool plural_form(const char *rule, uint64_t n, uint64_t *form);
