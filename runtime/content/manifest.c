/* Reads mod.xml. */
#include "base/text.h"
#include "content/actor_files.h"
#include "content/mods.h"
#include "content/xml_values.h"

#include <ctype.h>
#include <string.h>

enum { ID, VERSION, TITLE, AUTHOR, DESCRIPTION };

static const Property ATTRIBUTES[] = {
    [ID] = {"id", PROPERTY_STRING, "What other mods, settings and messages call it. Required."},
    [VERSION] = {"version", PROPERTY_STRING, "Numbers with dots between them.", "0"},
    [TITLE] = {"title", PROPERTY_STRING, "Its name for players. The default is the id."},
    [AUTHOR] = {"author", PROPERTY_STRING, "Who made it."},
    [DESCRIPTION] = {"description", PROPERTY_STRING, "A line or two for players."},
};

const SchemaDef MOD_ATTRIBUTES = {"Mod", .properties = ATTRIBUTES,
                                  .property_count = COUNT_OF(ATTRIBUTES)};

int version_compare(const char *a, const char *b) {
    while (*a || *b) {
        char *a_end, *b_end;
        unsigned long long left = strtoull(a, &a_end, 10);
        unsigned long long right = strtoull(b, &b_end, 10);
        if (left != right) return left < right ? -1 : 1;
        a = a_end + (*a_end != '\0');
        b = b_end + (*b_end != '\0');
    }
    return 0;
}

static bool check_version(Diagnostics *diagnostics, Source source, const char *version) {
    bool fine = version && isdigit((unsigned char)*version) &&
                !version[strspn(version, "0123456789.")] && !strstr(version, "..") &&
                !text_ends_with(version, ".");
    if (!fine)
        report_error(diagnostics, source, "a version is numbers with dots, such as 1.2.0, not '%s'",
                     version ? version : "");
    return fine;
}

static bool check_id(Diagnostics *diagnostics, const XmlNode *node, Name id) {
    if (!id)
        report_error(diagnostics, node->source, "<%s> needs an id", node->name);
    else if (!text_is_id(id))
        report_error(diagnostics, node->source, "'%s' cannot be an id: " ID_RULE, id);
    return id && text_is_id(id);
}

static bool read_dependency(Manifest *manifest, Names *names, Diagnostics *diagnostics,
                            const XmlNode *node) {
    Dependency dependency = {text_name(names, xml_attribute(node, "id")),
                             text_name(names, xml_attribute(node, "min")), node->source};
    bool fine = xml_check_attributes(diagnostics, node, "id min optional");
    fine = xml_read_flag(diagnostics, node, "optional", &dependency.optional) && fine;
    fine = check_id(diagnostics, node, dependency.id) && fine;
    if (dependency.min_version)
        fine = check_version(diagnostics, node->source, dependency.min_version) && fine;
    array_push(&manifest->dependencies, dependency);
    return fine;
}

static bool read_conflict(Manifest *manifest, Names *names, Diagnostics *diagnostics,
                          const XmlNode *node) {
    Conflict conflict = {text_name(names, xml_attribute(node, "id")), node->source};
    bool fine = xml_check_attributes(diagnostics, node, "id");
    if (!check_id(diagnostics, node, conflict.id)) return false;
    array_push(&manifest->conflicts, conflict);
    return fine;
}

static bool read_setting(Manifest *manifest, Names *names, Diagnostics *diagnostics,
                         const XmlNode *node) {
    if (manifest->settings.count == MOD_MAX_SETTINGS) {
        report_error(diagnostics, (Source){node->source.file}, "a mod has at most %d settings",
                     MOD_MAX_SETTINGS);
        return false;
    }
    ModSetting setting = {0};
    bool fine = mod_setting_read(&setting, names, diagnostics, node);
    if (fine && manifest_setting(manifest, setting.property.name)) {
        report_error(diagnostics, node->source, "there is already a setting called '%s'",
                     setting.property.name);
        fine = false;
    }
    if (fine)
        array_push(&manifest->settings, setting);
    else
        mod_setting_free(&setting);
    return fine;
}

static bool read_child(Manifest *manifest, Names *names, Diagnostics *diagnostics,
                       const XmlNode *node) {
    if (xml_is(node, "Depends")) return read_dependency(manifest, names, diagnostics, node);
    if (xml_is(node, "Conflicts")) return read_conflict(manifest, names, diagnostics, node);
    return !xml_is(node, "Setting") || read_setting(manifest, names, diagnostics, node);
}

static bool read_root(Manifest *manifest, Names *names, Diagnostics *diagnostics,
                      const XmlNode *root) {
    Schema *schema = schema_create(names, &MOD_ATTRIBUTES);
    ComponentSpec *spec = spec_of_defaults(schema);
    ValueReader reader = {diagnostics, .reserved = "Depends Conflicts Setting Action Bus Global"};
    bool fine = xml_read_values(&reader, root, spec);
    manifest->source = root->source;
    manifest->id = text_name(names, value_text(spec->values[ID]));
    manifest->version = text_name(names, value_text(spec->values[VERSION]));
    manifest->title = text_name(names, value_text(spec->values[TITLE]));
    manifest->author = text_name(names, value_text(spec->values[AUTHOR]));
    manifest->description = text_name(names, value_text(spec->values[DESCRIPTION]));
    if (!manifest->title) manifest->title = manifest->id;
    fine = check_id(diagnostics, root, manifest->id) && fine;
    fine = check_version(diagnostics, spec->sources[VERSION], manifest->version) && fine;
    spec_release(spec);
    schema_release(schema);
    for (const XmlNode *child = root->children; child; child = child->next)
        fine = read_child(manifest, names, diagnostics, child) && fine;
    return game_read_additions(&manifest->additions, names, diagnostics, root) && fine;
}

bool manifest_read(Manifest *manifest, Files *files, Names *names, Diagnostics *diagnostics,
                   const File *file) {
    Arena arena = {0};
    const XmlNode *root = xml_read_file(&arena, names, diagnostics, files, file);
    if (root && !xml_is(root, "Mod")) xml_report_unexpected(diagnostics, root, "Mod");
    bool fine = root && xml_is(root, "Mod") && read_root(manifest, names, diagnostics, root);
    arena_free(&arena);
    return fine;
}

const Dependency *manifest_dependency(const Manifest *manifest, const char *id) {
    array_each (dependency, &manifest->dependencies)
        if (text_is_same(dependency->id, id)) return dependency;
    return NULL;
}

const Conflict *manifest_conflict(const Manifest *manifest, const char *id) {
    array_each (conflict, &manifest->conflicts)
        if (text_is_same(conflict->id, id)) return conflict;
    return NULL;
}

const ModSetting *manifest_setting(const Manifest *manifest, const char *name) {
    array_each (setting, &manifest->settings)
        if (names_alike(setting->property.name, name)) return setting;
    return NULL;
}

void manifest_free(Manifest *manifest) {
    array_each (setting, &manifest->settings)
        mod_setting_free(setting);
    array_free(&manifest->settings);
    array_free(&manifest->conflicts);
    array_free(&manifest->dependencies);
    game_free(&manifest->additions);
    *manifest = (Manifest){0};
}
