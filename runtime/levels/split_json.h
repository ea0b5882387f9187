/* A level's JSON, with its bulk set aside as text: Tiled's tile numbers, and the layers of each
 * LDtk level. Those are then read without a value for each number, or only for the level that is
 * wanted.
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
/* The object's "data" or "layerInstances". NULL if that is no list. */
const JsonPart *split_json_part(const SplitJson *json, const json_t *object, const char *key);
/* As `json_file_read`. */
bool split_json_parse_part(const SplitJson *json, const JsonPart *part, JsonFile *parsed);
