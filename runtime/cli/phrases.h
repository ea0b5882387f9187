/* The texts that a game may show, as far as its files spell them out: for `troupe strings`, and for
 * `troupe check` to look for their letters in the fonts. */
#pragma once
#include "base/text.h"
#include "content/content.h"

typedef struct {
    const char *text;   /* with any [context=...] */
    const char *plural; /* may be NULL */
    Source source;
    bool is_translated; /* false if it is given straight to `draw.text` */
} Phrase;

typedef struct {
    Name list;
    Source source; /* none unless it is surely a list of fonts */
} FontUse;

/* All zero but for the content is an empty one. */
typedef struct {
    Content *content;
    Arena arena;
    ARRAY(Phrase) all;
    ARRAY(FontUse) fonts;
    Map keys; /* of the fields that hold text, by `text_key_alike` */
    Map seen;
} Phrases;

/* A field of a Lua table or of a JSON object holds text if it is named as any property that is
 * translated, or by this. */
void phrases_add_key(Phrases *phrases, Span key);
/* Components' defaults, prototypes, scripts and JSON files: everything but levels. */
void phrases_take_files(Phrases *phrases);
void phrases_take_blueprint(Phrases *phrases, const Blueprint *blueprint);
void phrases_free(Phrases *phrases);
