/* A Name is a string that is kept once: equal Names are the same pointer, and live as long as their
 * table. It is for the names of things (events, types, tags, files), never for running text. */
#pragma once
#include "base/buffer.h"

typedef const char *Name;
typedef struct Names Names;

enum { NAME_MAX_LENGTH = 1024, NAME_MAX_COUNT = 1 << 20 };

Names *names_create(void);
void names_destroy(Names *names);
Name names_intern(Names *names, const char *text);
Name names_intern_bytes(Names *names, const char *text, size_t length);
Name names_find(const Names *names, const char *text, size_t length); /* NULL if never interned */
/* For text that a script or a save makes up: NULL past the limits above, or with a zero byte. */
Name names_admit(Names *names, const char *text, size_t length);

/* Small and dense, so it can index an array. It differs between runs: never sort or save by it. */
static inline uint32_t name_index(Name name) {
    return ((const uint32_t *)(const void *)name)[-1];
}

/* Equal when letter case and underscores are ignored, as scoreValue and score_value are. */
bool names_alike(const char *a, const char *b);
Name names_fold(Names *names, const char *text); /* one Name for all spellings that are alike */
int compare_names(const void *a, const void *b); /* for sorting an array of Names */

void buffer_put_name(Buffer *buffer, Name name); /* NULL is written as "" */
Name reader_name(Reader *reader, Names *names);  /* NULL for "" */
