/* A class for each component, for lua-language-server. */
#include "cli/api.h"
#include "content/assets.h"

#include <ctype.h>
#include <string.h>

static void append_record_name(const char *owner, const Property *property, Buffer *lua) {
    buffer_printf(lua, "%s.%s", owner, property->element ? property->element : property->name);
}

static void append_choices(const Property *property, Buffer *lua) {
    for (const char *const *choice = property->choices; choice && *choice; choice++) {
        if (choice != property->choices) buffer_append_text(lua, "|");
        if (strpbrk(*choice, "\"\\\r\n"))
            buffer_append_text(lua, "string");
        else
            buffer_printf(lua, "\"%s\"", *choice);
    }
}

static void append_type(const char *owner, const Property *property, Buffer *lua) {
    Property item = property_of_items(property);
    switch (property->type) {
    case PROPERTY_NUMBER:
    case PROPERTY_INTEGER:
    case PROPERTY_BOOLEAN: buffer_append_text(lua, property_type_name(property->type)); break;
    case PROPERTY_ENUM: append_choices(property, lua); break;
    case PROPERTY_COLOR: buffer_append_text(lua, "Color"); break;
    case PROPERTY_ACTOR: buffer_append_text(lua, "ActorId"); break;
    case PROPERTY_PATH: buffer_append_text(lua, "PathPoint[]"); break;
    case PROPERTY_IMAGE: buffer_append_text(lua, "ImageName"); break;
    case PROPERTY_SOUND: buffer_append_text(lua, "SoundName"); break;
    case PROPERTY_PROTOTYPE: buffer_append_text(lua, "PrototypeName"); break;
    case PROPERTY_STRING: buffer_append_text(lua, "string"); break;
    case PROPERTY_LIST:
        if (item.type == PROPERTY_ENUM) buffer_append_text(lua, "(");
        append_type(owner, &item, lua);
        buffer_append_text(lua, item.type == PROPERTY_ENUM ? ")[]" : "[]");
        break;
    case PROPERTY_TABLE:
        if (property->fields)
            append_record_name(owner, property, lua);
        else
            buffer_append_text(lua, "table");
    }
}

/* Its fields, and then the classes of the records that they hold. */
static void append_fields(const char *owner, const Property *properties, size_t count,
                          Buffer *lua) {
    for (size_t i = 0; i < count; i++) {
        Buffer doc = {0};
        api_describe(&properties[i], &doc);
        buffer_printf(lua, "---@field %s ", properties[i].name);
        append_type(owner, &properties[i], lua);
        buffer_printf(lua, "%s%s\n", doc.size ? " # " : "", buffer_text(&doc));
        buffer_free(&doc);
    }
    for (size_t i = 0; i < count; i++) {
        if (!properties[i].fields) continue;
        buffer_append_text(lua, "\n---@class ");
        append_record_name(owner, &properties[i], lua);
        buffer_append_text(lua, "\n");
        append_fields(owner, properties[i].fields, properties[i].field_count, lua);
    }
}

static bool is_plain(const char *name) {
    while (*name && !iscntrl((unsigned char)*name) && !strchr("\"\\", *name))
        name++;
    return !*name;
}

static void append_asset_names(const Content *content, PropertyType type, const char *alias,
                               Buffer *lua) {
    AssetNames names = {0};
    assets_list(content->assets, type, &names);
    buffer_printf(lua, "---@alias %s string\n", alias);
    array_each (name, &names)
        if (is_plain(*name)) buffer_printf(lua, "---| \"%s\"\n", *name);
    array_free(&names);
}

static void append_class(const Content *content, const Schema *schema, Buffer *lua) {
    buffer_append_text(lua, "\n");
    Buffer doc = {0};
    api_describe_component(content, schema, &doc);
    if (doc.size) buffer_printf(lua, "---%s\n", doc.bytes);
    buffer_free(&doc);
    for (const Name *required = schema->requires; *required; required++)
        buffer_printf(lua, "%s%s%s", required == schema->requires ? "---Requires " : ", ",
                      *required, required[1] ? "" : ".\n");
    for (size_t i = 0; i < schema->extension_count; i++)
        if (schema->extensions[i].file && is_plain(schema->extensions[i].file))
            buffer_printf(lua, "---Extended at %s:%d.\n", schema->extensions[i].file,
                          schema->extensions[i].line);
    const char *base = schema->source.file ? "Component" : "ComponentRef";
    buffer_printf(lua, "---@class %s: %s\n", schema->name,
                  schema->extends ? schema->extends : base);
    if (schema->source.file)
        buffer_printf(lua, "---@field states? table<string, StateOf<%s>|string>\n", schema->name);
    append_fields(schema->name, schema->properties, schema->property_count, lua);
}

void api_write_lua_classes(const Content *content, Buffer *lua) {
    buffer_append_text(
        lua, "---@meta\n"
             "-- Written by `troupe api`. Run it again when properties change.\n\n"
             "---@class StateOf<T>: State, { enter?: (fun(self: T): string?), "
             "update?: (fun(self: T, dt: number): string?), exit?: (fun(self: T): string?), "
             "run?: (fun(self: T): string?) }\n\n"
             "---@alias PathPoint { x: number, y: number }\n");
    append_asset_names(content, PROPERTY_IMAGE, "ImageName", lua);
    append_asset_names(content, PROPERTY_SOUND, "SoundName", lua);
    buffer_append_text(lua, "---@alias PrototypeName string\n");
    for (size_t i = 0; i < content_prototype_count(content); i++) {
        Name type = content_prototype_at(content, i)->type;
        if (is_plain(type)) buffer_printf(lua, "---| \"%s\"\n", type);
    }
    for (size_t i = 0; i < schemas_count(content->schemas); i++)
        append_class(content, schemas_at(content->schemas, i), lua);
}
