/* Small helpers for the names, paths and values that people type. Case means ASCII case. */
#pragma once
#include "base/names.h"

#define WHITESPACE " \t\r\n"

/* A stretch of someone else's text. */
typedef struct {
    const char *start;
    size_t length;
} Span;

size_t text_bom_size(const char *text, size_t length); /* of a UTF-8 byte order mark, or zero */
Span text_trim(const char *text, size_t length);
Name text_name(Names *names, const char *text); /* trimmed; NULL if it is NULL or blank */
bool text_is_blank(const char *text);
/* The next stretch between separators, trimmed; false at the end. Empty ones are skipped. */
bool text_next(const char **text, const char *separators, Span *word);
bool text_starts_with(const char *text, const char *prefix); /* ignoring case */
bool text_ends_with(const char *text, const char *suffix);   /* likewise */
const char *text_until(const char *text, char letter); /* where it first is, or else the end */
const char *text_find(Span text, const char *wanted);  /* NULL if it is not there */
const char *text_find_any_case(const char *text, const char *wanted);
/* In the pattern `*` stands for any bytes and `?` for one. It ignores case. */
bool text_matches(const char *text, Span pattern);
/* A Map key that ignores case in any script, and whether an accent is written apart from its
 * letter, as a Mac writes file names. */
uint64_t text_key(const char *text, size_t length);
bool text_is_same(const char *a, const char *b); /* by that key */
uint64_t text_key_alike(Span text); /* one that ignores underscores too, as `names_alike` does */
/* Ignores case, and compares runs of digits as numbers: "run2" is before "run10". */
int text_compare_naturally(const char *a, const char *b);
/* Whether it can name a game or a mod, in a label and as a folder. */
bool text_is_id(const char *text);
#define ID_RULE "use up to 64 of a-z, A-Z, 0-9, '-', '_' and '.'; the name std is taken"
