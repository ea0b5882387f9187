/* The parts of the XML level reader. */
#pragma once
#include "levels/reading.h"

void xml_level_read_settings(Reading *reading, const XmlNode *root); /* its attributes */
uint32_t xml_level_color(Reading *reading, const XmlNode *node, const char *name,
                         uint32_t otherwise);
/* What <Spawn>, <Actor> and a spawning <Key> have in common: all but the type and the position. */
Placement xml_level_placement(Reading *reading, const XmlNode *node);
bool xml_level_is_spawn(const XmlNode *node); /* <Spawn> or <Actor> */
void xml_level_read_spawn(Reading *reading, const XmlNode *node);
void xml_level_read_tiles(Reading *reading, const XmlNode *root); /* its <Tiles> and <Key>s */
