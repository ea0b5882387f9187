/* What the parts of a level's <Patch> share. */
#pragma once
#include "levels/reading.h"

typedef ARRAY(size_t) Indexes; /* of placements */

/* Finds the placements that a <Change> or a <Remove> means. Start from all zero but the first two.
 * Those that were removed can still be found, so that two mods may remove the same one. */
typedef struct {
    Content *content;
    Reading *reading;
    Map last_by_name;   /* placements of one name form a chain; links hold an index plus one */
    Indexes previous;   /* for each placement, the one before it in its chain */
    Map by_type;        /* to the Indexes, in order, of those of that type or an heir of it */
    size_t typed_count; /* so many placements are listed there */
    Indexes found;
} Selector;

/* Replaces `found` with their indexes, and reports if there are none. */
void selector_find(Selector *selector, const XmlNode *node);
void selector_free(Selector *selector);

void patch_tiles(Reading *reading, const XmlNode *patch, const XmlNode *tiles);
