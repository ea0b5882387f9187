/* A level's JSON, with its bulk set aside as text: Tiled's tile numbers, the layers of each LDtk
 * level, and their tiles. So only the level that is wanted is parsed, and its tiles one at a time.
 */
#pragma once
#include "base/text.h"
#include "content/json_file.h"

typedef struct {
    Span text; /* a list, with its brackets */
    int line;
} JsonPart;

typedef struct {
    JsonFile outline; /* in which each part is a list that holds its index */
    Buffer whole;
    ARRAY(JsonPart) parts;
} SplitJson;

/* Takes the bytes. False after a report. Call `split_json_free` either way. */
bool split_json_parse(SplitJson *json, Diagnostics *diagnostics, const File *file, Buffer *bytes);
void split_json_free(SplitJson *json);
/* The object's "data", "layerInstances", "gridTiles" or "autoLayerTiles". NULL if that is no list.
 */
const JsonPart *split_json_part(const SplitJson *json, const json_t *object, const char *key);
/* As `split_json_parse`. */
bool split_json_parse_part(const SplitJson *json, const JsonPart *part, SplitJson *parsed);

typedef struct {
    Span before; /* the text since the last one */
    json_t *value;
} JsonInteger;

/* The objects of a part, one at a time. Set `rest` to the part, and leave all else zero. */
typedef struct {
    JsonPart rest;
    JsonFile item;
    ARRAY(JsonInteger) integers; /* the item's, in the order of its text */
    Span ending;                 /* its text after them */
} JsonObjects;

/* Puts the next in `item`. False at the end, or after a report. */
bool split_json_next_object(const SplitJson *json, JsonObjects *objects);
void json_objects_free(JsonObjects *objects);
