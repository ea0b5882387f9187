/* What the parts of a level's <Patch> share. */
#pragma once
#include "levels/reading.h"

/* Finds the placements that a <Change> or a <Remove> means. Start from all zero but the first two.
 * Those that were removed can still be found, so that two mods may remove the same one. */
typedef struct {
    Content *content;
    Reading *reading;
    Map last_by_name;       /* placements of one name form a chain; links hold an index plus one */
    ARRAY(size_t) previous; /* for each placement, the one before it in its chain */
    ARRAY(size_t) found;
} Selector;

/* Replaces `found` with their indexes, and reports if there are none. */
void selector_find(Selector *selector, const XmlNode *node);
void selector_free(Selector *selector);

void patch_tiles(Reading *reading, const XmlNode *patch, const XmlNode *tiles);
