/* One of gettext's PO files: a language's words for the game's own. */
#pragma once
#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/text.h"

enum { MAX_PLURAL_FORMS = 16 };

typedef struct {
    const char *context; /* NULL without one */
    const char *original, *original_plural;
    const char **forms; /* one, unless it has a plural */
    size_t form_count;
    int line;
} Message;

/* All zero is an empty one. */
typedef struct {
    Arena arena;
    ARRAY(Message) messages; /* without those that are untranslated or marked fuzzy */
    Map places;              /* in `messages`, by `message_key` */
    const char *plural_rule;
    const char *language_name; /* NULL unless the header has an X-Language-Name */
} Catalog;

uint64_t message_key(Span context, Span original); /* no context has no start */
/* False after a report, and the catalog is then empty. */
bool catalog_read(Catalog *catalog, const Buffer *bytes, Name file, Diagnostics *diagnostics);
const char *catalog_find(const Catalog *catalog, uint64_t key, uint64_t count); /* or NULL */
void catalog_free(Catalog *catalog);

/* Appends a keyword and its text, as in: msgid "Play" */
void catalog_append_field(Buffer *po, const char *keyword, Span text);
