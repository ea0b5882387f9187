/* Small helpers for the names, paths and values that people type. Case means ASCII case. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WHITESPACE " \t\r\n"

/* A stretch of someone else's text. */
typedef struct {
    const char *start;
    size_t length;
} Span;

Span text_trim(const char *text, size_t length);
bool text_is_blank(const char *text);
/* The next stretch between separators, trimmed; false at the end. Empty ones are skipped. */
bool text_next(const char **text, const char *separators, Span *word);
bool text_starts_with(const char *text, const char *prefix); /* ignoring case */
bool text_ends_with(const char *text, const char *suffix);   /* likewise */
/* A Map key that ignores case. */
uint64_t text_key(const char *text, size_t length);
uint64_t text_key_alike(Span text); /* one that ignores underscores too, as `names_alike` does */
/* Ignores case, and compares runs of digits as numbers: "run2" is before "run10". */
int text_compare_naturally(const char *a, const char *b);
/* Whether it is made of ASCII letters, digits, "-", "_" and inner dots, and is 1 to 64 long. */
bool text_is_id(const char *text);
