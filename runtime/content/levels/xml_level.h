/* The parts of the XML level reader. */
#pragma once
#include "content/levels/reading.h"

/* These report each name that is not among the known ones, which end in NULL. */
void xml_level_check_attributes(Reading *reading, const XmlNode *node, const char *const *known);
void xml_level_check_children(Reading *reading, const XmlNode *node, const char *const *known);
uint32_t xml_level_color(Reading *reading, const XmlNode *node, const char *name,
                         uint32_t otherwise);
/* What <Spawn>, <Actor> and a spawning <Key> have in common: all but the type and the position. */
Placement xml_level_placement(Reading *reading, const XmlNode *node);
void xml_level_read_tiles(Reading *reading, const XmlNode *root); /* its <Tiles> and <Key>s */
