#include "base/hash.h"
#include "base/suggestion.h"
#include "levels/identity.h"
#include "levels/ldtk/ldtk.h"

#include <limits.h>
#include <string.h>

bool ldtk_is_project(const json_t *root) {
    return json_object_get(root, "jsonVersion");
}

uint64_t ldtk_key(const char *iid) {
    return iid ? key_of_id(iid, 0) : 0;
}

static uint64_t read_uid(JsonFile *json, const json_t *object, const char *key) {
    return (uint64_t)(json_file_integer(json, object, key, -1, 0, INT_MAX) + 1);
}

const json_t *ldtk_definition(JsonFile *json, const Map *by_uid, const json_t *object,
                              const char *key) {
    uint64_t uid = read_uid(json, object, key);
    const json_t *definition = uid ? map_get(by_uid, uid) : NULL;
    if (uid && !definition)
        json_file_error(json, object, key, "\"%s\" is %d, which the project does not define", key,
                        (int)(uid - 1));
    return definition;
}

static void index_definitions(JsonFile *json, const json_t *defs, const char *key, Map *by_uid) {
    const json_t *list = json_file_objects(json, defs, key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *definition = json_array_get(list, i);
        uint64_t uid = read_uid(json, definition, "uid");
        if (uid) map_put(by_uid, uid, definition);
    }
}

static void add_levels(LdtkProject *project, Names *names, const json_t *owner, const char *world,
                       bool names_world) {
    JsonFile *json = &project->json->outline;
    const json_t *levels = json_file_objects(json, owner, "levels");
    Buffer path = {0};
    for (size_t i = 0; i < json_array_size(levels); i++) {
        LdtkLevel level = {.world = world, .json = json_array_get(levels, i)};
        if (!json_file_require(json, level.json, "identifier")) continue;
        level.identifier = json_file_text(json, level.json, "identifier", "");
        buffer_truncate(&path, 0);
        buffer_printf(&path, "%s#", json->file->path);
        if (names_world) buffer_printf(&path, "%s/", world);
        buffer_append_text(&path, level.identifier);
        level.path = names_admit(names, path.bytes, path.size);
        if (!level.path)
            json_file_error(json, level.json, "identifier", "a level's path has at most %d bytes",
                            NAME_MAX_LENGTH);
        uint64_t key = ldtk_key(json_file_text(json, level.json, "iid", NULL));
        if (key) map_insert(&project->level_by_iid, key)->number = project->levels.count;
        array_push(&project->levels, level);
    }
    buffer_free(&path);
}

bool ldtk_project_open(LdtkProject *project, SplitJson *split, Names *names) {
    *project = (LdtkProject){split};
    JsonFile *json = &split->outline;
    const char *version = json_file_text(json, json->root, "jsonVersion", "");
    if (text_starts_with(version, "0.")) {
        json_file_error(json, json->root, "jsonVersion",
                        "projects of LDtk %.20s are not read; save it with LDtk 1.0 or later",
                        version);
        return false;
    }
    json_file_require(json, json->root, "defs");
    const json_t *defs = json_file_object(json, json->root, "defs");
    index_definitions(json, defs, "layers", &project->layer_by_uid);
    index_definitions(json, defs, "tilesets", &project->tileset_by_uid);
    index_definitions(json, defs, "entities", &project->entity_by_uid);
    add_levels(project, names, json->root, "World", false);
    const json_t *worlds = json_file_objects(json, json->root, "worlds");
    for (size_t i = 0; i < json_array_size(worlds); i++) {
        const json_t *world = json_array_get(worlds, i);
        add_levels(project, names, world, json_file_text(json, world, "identifier", "World"),
                   json_array_size(worlds) > 1);
    }
    if (!json->failed && !project->levels.count)
        json_file_error(json, json->root, "levels", "the project has no levels");
    return !json->failed;
}

void ldtk_project_free(LdtkProject *project) {
    array_free(&project->levels);
    map_free(&project->level_by_iid);
    map_free(&project->layer_by_uid);
    map_free(&project->tileset_by_uid);
    map_free(&project->entity_by_uid);
}

static bool is_called(const LdtkLevel *level, const char *name) {
    size_t length = strlen(level->world);
    if (text_starts_with(name, level->world) && name[length] == '/') name += length + 1;
    return text_is_same(name, level->identifier);
}

const LdtkLevel *ldtk_find_level(const LdtkProject *project, const char *name, Buffer *why) {
    if (!name || !*name) return project->levels.items;
    array_each (level, &project->levels)
        if (is_called(level, name)) return level;
    Suggestion suggestion = {name};
    array_each (level, &project->levels) {
        if (text_is_same(name, level->world)) return level;
        suggestion_offer(&suggestion,
                         strchr(name, '/') ? level_path_part(level->path) : level->identifier);
    }
    buffer_printf(why, "%s has no level '%s'%s", project->json->outline.file->label, name,
                  suggestion_text(&suggestion));
    return NULL;
}
