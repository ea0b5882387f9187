/* A JSON file, read by Jansson, whose values can be traced back to their lines.
 *
 * The getters take an object, which may be NULL, and a key. A member that is absent or null gives
 * the fallback. So does one of the wrong kind, after an error at its line, which sets `failed`: a
 * reader may go on and check once, at the end. */
#pragma once
#include "files/files.h"

#include <jansson.h>

enum { JSON_MAX_DEPTH = 100, JSON_MAX_VALUES = 10000000, JSON_MAX_CONTAINERS = 2000000 };

typedef struct {
    json_t *root;
    const File *file;
    Diagnostics *diagnostics;
    bool failed;
    Buffer text;
    int lines_before; /* in the file, if the text is only a part of it */
    Map places;       /* of objects and lists; filled when first needed */
} JsonFile;

/* False after a report. Call `json_file_free` either way. */
bool json_file_read(JsonFile *json, Files *files, Diagnostics *diagnostics, const File *file);
/* The same, once the caller has set the file, the diagnostics and the text. */
bool json_file_parse(JsonFile *json);
void json_file_free(JsonFile *json);

/* Where an object or a list begins. For any other value, the file as a whole. */
Source json_file_source(JsonFile *json, const json_t *container);
/* An error at the line of the member `key`, or of the container if the key is NULL or absent. */
void json_file_error(JsonFile *json, const json_t *container, const char *key, const char *format,
                     ...) __attribute__((format(printf, 4, 5)));
/* Whether the member is there, and is not null. If not, that is an error. */
bool json_file_require(JsonFile *json, const json_t *object, const char *key);

double json_file_number(JsonFile *json, const json_t *object, const char *key, double fallback);
int64_t json_file_integer(JsonFile *json, const json_t *object, const char *key, int64_t fallback,
                          int64_t lowest, int64_t highest);
bool json_file_boolean(JsonFile *json, const json_t *object, const char *key, bool fallback);
const char *json_file_text(JsonFile *json, const json_t *object, const char *key,
                           const char *fallback);
json_t *json_file_object(JsonFile *json, const json_t *object, const char *key); /* or NULL */
json_t *json_file_list(JsonFile *json, const json_t *object, const char *key);   /* or NULL */
/* A list in which every item is an object, or NULL. */
json_t *json_file_objects(JsonFile *json, const json_t *object, const char *key);
