/* Tiled's JSON maps, tilesets and templates, as the trees of their XML twins. */
#pragma once
#include "levels/reading.h"
#include "levels/split_json.h"

/* "map", "tileset" or "template"; NULL if it is none of them. */
const char *tiled_json_kind(const json_t *root);
XmlNode *tiled_json_tree(Reading *reading, SplitJson *json); /* of one of those kinds */
