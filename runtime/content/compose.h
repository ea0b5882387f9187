/* Builds a blueprint up from elements shaped like <Actor>: prototypes, patches and placements. */
#pragma once
#include "content/overwrites.h"
#include "content/xml_values.h"

typedef struct {
    Names *names;
    const Schemas *schemas;
    ValueReader reader;
    Overwrites *overwrites; /* set by `compose_patch` */
} Composer;

/* A draft that shares the parts of `base`, or that has only a Position if that is NULL. */
Blueprint *compose_start(const Composer *composer, const Blueprint *base, Name type, Source source);
/* Applies the element's tags and components. False after reporting everything that is wrong. */
bool compose_apply(const Composer *composer, Blueprint *draft, const XmlNode *node);
/* As `compose_apply`, but lists are edited, not replaced. Give all patches of one draft the same
 * Overwrites. */
bool compose_patch(const Composer *composer, Blueprint *draft, const XmlNode *node,
                   Overwrites *overwrites);
/* Whether each component has what it requires, and nothing that it excludes. Likewise. */
bool compose_verify(const Composer *composer, const Blueprint *draft);
/* A game may replace any standard component, and the standard prototypes then make do: they set
 * only the properties that fit, and this drops what has lost a requirement by it. */
void compose_make_do(const Composer *composer, Blueprint *draft);
