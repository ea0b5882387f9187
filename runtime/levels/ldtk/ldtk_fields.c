/* An entity's fields, and the overrides that they become: `Health_max` is <Health max="…"/>. */
#include "levels/ldtk/ldtk.h"
#include "levels/overrides.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { MAX_FIELDS = 200 };

typedef struct {
    Ldtk *ldtk;
    const LdtkLayer *layer;
    const json_t *entity, *field;
    Overrider overrider;
    Buffer text, tags;
} Fields;

/* Or a list of it. */
static bool has_type(const Fields *fields, const char *type) {
    const char *own = json_file_text(fields->ldtk->json, fields->field, "__type", "");
    if (text_starts_with(own, "Array<")) own += strlen("Array<");
    return text_starts_with(own, type);
}

/* From the entity's own cell, so that a path is walked as it was drawn whatever the pivot is. */
static void append_point(Fields *fields, const json_t *point) {
    JsonFile *json = fields->ldtk->json;
    Point own = ldtk_pair(json, fields->entity, "__grid", (Point){0});
    double size = fields->layer->look.projection.cell_width;
    buffer_printf(&fields->text, "%.9g,%.9g",
                  (json_file_number(json, point, "cx", 0) - own.x) * size,
                  (json_file_number(json, point, "cy", 0) - own.y) * size);
}

static void append_reference(Fields *fields, const json_t *reference) {
    const char *iid = json_file_text(fields->ldtk->json, reference, "entityIid", NULL);
    buffer_printf(&fields->text, "#%" PRIu64, ldtk_key(iid));
}

static void append_value(Fields *fields, const json_t *value) {
    Reading *reading = fields->ldtk->reading;
    if (json_is_number(value))
        buffer_append_number(&fields->text, json_number_value(value));
    else if (json_is_boolean(value))
        buffer_append_text(&fields->text, json_is_true(value) ? "true" : "false");
    else if (json_is_string(value) && has_type(fields, "FilePath"))
        override_append_path(reading->files, reading->file, json_string_value(value),
                             &fields->text);
    else if (json_is_string(value))
        buffer_append_text(&fields->text, json_string_value(value));
    else if (json_object_get(value, "cx"))
        append_point(fields, value);
    else if (json_object_get(value, "entityIid"))
        append_reference(fields, value);
    else
        json_file_error(fields->ldtk->json, fields->field, "__value",
                        "a property cannot take a field of this type");
}

static const char *text_of(Fields *fields, const json_t *value) {
    buffer_truncate(&fields->text, 0);
    append_value(fields, value);
    return buffer_text(&fields->text);
}

/* One value, or a list of them with spaces between. */
static const char *words_of(Fields *fields, const json_t *value) {
    if (!json_is_array(value)) return text_of(fields, value);
    buffer_truncate(&fields->text, 0);
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (json_is_null(json_array_get(value, i))) continue;
        if (fields->text.size) buffer_append_text(&fields->text, " ");
        append_value(fields, json_array_get(value, i));
    }
    return buffer_text(&fields->text);
}

/* A level of this project is "#Name", or the one that holds an entity, which is then the entrance.
 */
static bool set_level(Fields *fields, const char *component, const json_t *value) {
    const LdtkProject *project = fields->ldtk->project;
    const char *name = json_string_value(value);
    const LdtkLevel *level = NULL;
    Buffer why = {0};
    if (name && *name == '#') level = ldtk_find_level(project, name + 1, &why);
    if (json_object_get(value, "levelIid")) {
        uint64_t key = ldtk_key(json_file_text(fields->ldtk->json, value, "levelIid", ""));
        const MapSlot *index = map_find(&project->level_by_iid, key);
        level = index ? &project->levels.items[index->number] : NULL;
        if (!level) buffer_append_text(&why, "this refers to a level that the project lacks");
        if (level && names_alike(component, "Exit"))
            override_text(&fields->overrider, component, "at", text_of(fields, value));
    }
    if (level) override_text(&fields->overrider, component, "level", level->path);
    bool is_of_project = level || why.size;
    if (why.size) json_file_error(fields->ldtk->json, fields->field, "__value", "%s", why.bytes);
    buffer_free(&why);
    return is_of_project;
}

/* A list is repeated children, so that an item may hold spaces and commas. */
static void set_property(Fields *fields, Name component, Name property, const json_t *value) {
    Arena *arena = fields->overrider.arena;
    Source source = json_file_source(fields->ldtk->json, fields->field);
    XmlNode *node = override_child(arena, fields->overrider.spawn, component, source);
    node->source = source;
    if (names_alike(property, "level") && set_level(fields, component, value)) return;
    if (!json_is_array(value) || has_type(fields, "Point")) {
        xml_set_attribute(arena, node, property, words_of(fields, value));
        return;
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *item = json_array_get(value, i);
        if (json_is_null(item)) continue;
        xml_add_child(arena, node, property, source)->text =
            arena_copy_text(arena, text_of(fields, item));
    }
}

static void add_tags(Fields *fields, const json_t *value) {
    const char *words = value ? words_of(fields, value) : "";
    if (*words) buffer_printf(&fields->tags, "%s ", words);
}

static void read_field(Fields *fields, PlacementDetails *details) {
    Ldtk *ldtk = fields->ldtk;
    Names *names = ldtk->reading->names;
    Name name = ldtk_name(ldtk, fields->field, "__identifier");
    const json_t *value = json_object_get(fields->field, "__value");
    if (!name || !value || json_is_null(value)) return;
    const char *split = strchr(name, '_');
    if (names_alike(name, "name") && json_is_string(value))
        details->name = ldtk_name(ldtk, fields->field, "__value");
    else if (names_alike(name, "tags"))
        add_tags(fields, value);
    else if (split && split[1] && isupper((unsigned char)*name) && !has_type(fields, "Tile"))
        set_property(fields, names_intern_bytes(names, name, split - name),
                     names_intern(names, split + 1), value);
}

PlacementDetails ldtk_read_fields(Ldtk *ldtk, const LdtkLayer *from, const json_t *entity) {
    Reading *reading = ldtk->reading;
    Arena *arena = &reading->level->arena;
    XmlNode spawn = {names_intern(reading->names, "Spawn"), "",
                     .source = json_file_source(ldtk->json, entity)};
    Fields fields = {ldtk, from, entity, entity, {arena, reading->names, &spawn}};
    PlacementDetails details = {.may_name_others = true};
    add_tags(&fields, json_file_list(ldtk->json, entity, "__tags"));
    const json_t *list = json_file_objects(ldtk->json, entity, "fieldInstances");
    if (json_array_size(list) > MAX_FIELDS) {
        json_file_error(ldtk->json, entity, NULL, "an entity has at most %d fields", MAX_FIELDS);
        list = NULL;
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        fields.field = json_array_get(list, i);
        read_field(&fields, &details);
    }
    if (fields.tags.size)
        xml_set_attribute(arena, &spawn, names_intern(reading->names, "tags"), fields.tags.bytes);
    if (spawn.children || spawn.attributes)
        details.overrides = arena_copy(arena, &spawn, sizeof spawn);
    buffer_free(&fields.text);
    buffer_free(&fields.tags);
    return details;
}
