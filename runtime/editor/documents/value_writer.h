/* Makes an element say a new value, and changes only the attributes and children that differ. */
#pragma once
#include "editor/documents/value_parts.h"
#include "xml/xml_text.h"

/* `old` is what this element itself now gives the part. */
void write_part(XmlText *text, const XmlNode *node, const Part *part, Value old);
/* For a patch, whose children are edits of the list before it. This makes it give the whole list.
 */
void write_whole_list(XmlText *text, const XmlNode *node, const Part *list);
/* This adds only the edits that lead from `before`, so that other mods' edits and the game's next
 * version still count. Edits cannot reorder, so look at what comes of it. */
void write_list_edits(XmlText *text, const XmlNode *node, const Part *list, Value own,
                      Value before);
const XmlNode *next_setter(const XmlNode *child, const Property *property); /* from this one on */
