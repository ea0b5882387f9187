/* An LDtk project: its levels, and the definitions that they share. */
#pragma once
#include "levels/reading.h"
#include "levels/split_json.h"

typedef struct {
    Name path; /* the project's, "#", and "Level", or "World/Level" if there are several worlds */
    const char *world, *identifier;
    const json_t *json;
} LdtkLevel;

typedef struct {
    SplitJson *json; /* borrowed */
    ARRAY(LdtkLevel) levels;
    Map level_by_iid; /* to an index */
    Map layer_by_uid, tileset_by_uid, entity_by_uid;
} LdtkProject;

bool ldtk_is_project(const json_t *root);
/* False after a report. Call `ldtk_project_free` either way. */
bool ldtk_project_open(LdtkProject *project, SplitJson *json, Names *names);
void ldtk_project_free(LdtkProject *project);
/* By what follows the "#" of a path; the first for NULL. NULL, and the cause, without it. */
const LdtkLevel *ldtk_find_level(const LdtkProject *project, const char *name, Buffer *why);
bool ldtk_read(Reading *reading, LdtkProject *project, const LdtkLevel *level);
