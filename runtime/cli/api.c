/* troupe api: writes editor support for a game or a mod. */
#include "cli/api.h"

#include "base/text.h"
#include "cli/authoring.h"
#include "platform/platform.h"

#include <string.h>

static const char LUALS_SETTINGS[] =
    "{\n"
    "  \"runtime.version\": \"Lua 5.4\",\n"
    "  \"runtime.path\": [\"scripts/?.lua\", \"scripts/?/init.lua\", \"?.lua\"],\n"
    "  \"runtime.builtin\": {\n"
    "    \"io\": \"disable\", \"debug\": \"disable\", \"os\": \"disable\", "
    "\"package\": \"disable\"\n"
    "  },\n"
    "  \"workspace.library\": [\"editor/lua\"],\n"
    "  \"workspace.ignoreDir\": [\"editor/neovim.lua\"],\n"
    "  \"diagnostics.disable\": [\"inject-field\", \"duplicate-doc-field\"],\n"
    "  \"workspace.checkThirdParty\": false\n"
    "}\n";

void api_append_line(Buffer *text, const char *prose) {
    bool is_first = true;
    for (Span line; prose && text_next(&prose, "\r\n", &line); is_first = false)
        buffer_printf(text, "%s%.*s", is_first ? "" : " ", (int)line.length, line.start);
}

static void describe_bound(const char *words, double bound, Buffer *text) {
    if (bound <= -COORDINATE_LIMIT || bound >= COORDINATE_LIMIT) return;
    buffer_printf(text, "%s%s ", text->size ? " " : "", words);
    buffer_append_number(text, bound);
    buffer_append_text(text, ".");
}

void api_describe(const Property *property, Buffer *text) {
    api_append_line(text, property->doc);
    if (property->read_only) {
        buffer_printf(text, "%sRead-only.", text->size ? " " : "");
        return;
    }
    if (property->type == PROPERTY_NUMBER || property->type == PROPERTY_INTEGER) {
        describe_bound("At least", property->min, text);
        describe_bound("At most", property->max, text);
    }
    Buffer initial = {0};
    if (!property->fields && (property->type != PROPERTY_TABLE || value_count(property->initial)))
        property_format(property, property->initial, &initial);
    if (initial.size) {
        buffer_printf(text, "%sDefault `", text->size ? " " : "");
        api_append_line(text, initial.bytes);
        buffer_append_text(text, "`.");
    }
    buffer_free(&initial);
}

void api_describe_component(const Content *content, const Schema *schema, Buffer *text) {
    api_append_line(text, schema->doc);
    const File *file = files_find_label(content->files, schema->source.file);
    Buffer script = {0};
    if (!schema->doc && file) files_read(content->files, file, &script);
    const char *start = buffer_text(&script);
    for (int number = 1; *start && number < schema->source.line; number++) {
        const char *end = text_until(start, '\n');
        Span line = text_trim(start, end - start);
        start = *end ? end + 1 : end;
        if (!line.length || !text_starts_with(line.start, "---")) {
            buffer_truncate(text, 0);
        } else if (line.start[3] != '@') {
            Span words = text_trim(line.start + 3, line.length - 3);
            buffer_printf(text, "%s%.*s", text->size ? " " : "", (int)words.length, words.start);
        }
    }
    buffer_free(&script);
}

typedef struct {
    Content *content;
    const char *folder;
    bool failed;
} Output;

/* Frees the bytes. */
static void put(Output *output, const char *name, Buffer *bytes) {
    output->failed =
        output->failed || !write_output(output->content->diagnostics, output->folder, name, bytes);
    if (!output->failed) printf("%s/%s\n", output->folder, name);
    buffer_free(bytes);
}

static void put_generated(Output *output, const char *name,
                          void (*write)(const Content *, Buffer *)) {
    Buffer bytes = {0};
    write(output->content, &bytes);
    put(output, name, &bytes);
}

/* Settings are the user's once they exist. */
static void put_settings(Output *output, const char *name, const char *text) {
    if (folder_has(output->folder, name)) return;
    Buffer bytes = {0};
    buffer_append_text(&bytes, text);
    put(output, name, &bytes);
}

/* From version 1.9, Tiled merges the linked types into the project as it opens it, and then saves
 * it without the link. So the link is put back each time, and the rest stays the user's. */
static void put_tiled_project(Output *output) {
    static const char NAME[] = "troupe.tiled-project";
    enum { LARGEST = 64 << 20 };
    Buffer path = {0};
    Buffer old = {0};
    buffer_printf(&path, "%s/%s", output->folder, NAME);
    if (!disk_has(path.bytes)) buffer_append_text(&old, "{\n    \"folders\": [\"..\"]\n}\n");
    if (!old.size) disk_read(path.bytes, LARGEST, &old);
    const char *inside = strchr(buffer_text(&old), '{');
    if (inside && !strstr(inside, "\"objectTypesFile\"")) {
        Buffer bytes = {0};
        buffer_printf(&bytes, "{\n    \"objectTypesFile\": \"objecttypes.xml\"%s%s",
                      strchr(inside, '"') ? "," : "", inside + 1);
        put(output, NAME, &bytes);
    }
    buffer_free(&old);
    buffer_free(&path);
}

static void put_definitions(Output *output) {
    Files *files = output->content->files;
    FileList definitions = {0};
    files_list_in(files_package(files, LAYER_STD), "bindings/definitions", ".lua", &definitions);
    files_list_in(files_package(files, LAYER_STD), "templates/editor", ".lua", &definitions);
    array_each (file, &definitions) {
        Buffer name = {0};
        Buffer bytes = {0};
        buffer_printf(&name, "lua%s", strrchr((*file)->path, '/'));
        if (files_read(files, *file, &bytes)) put(output, name.bytes, &bytes);
        buffer_free(&name);
    }
    array_free(&definitions);
}

/* So that an editor can follow `require "std.lib.ui"`, and knows the components' methods. */
static void put_standard_library(Output *output) {
    Content *content = output->content;
    FileList scripts = {0};
    files_list_in(files_package(content->files, LAYER_STD), "scripts/std", ".lua", &scripts);
    array_each (file, &scripts) {
        Buffer name = {0};
        Buffer bytes = {0};
        buffer_printf(&name, "lua%s", strchr((*file)->path, '/'));
        output->failed = output->failed || !files_read(content->files, *file, &bytes) ||
                         !write_output(content->diagnostics, output->folder, name.bytes, &bytes);
        buffer_free(&name);
        buffer_free(&bytes);
    }
    if (!output->failed) printf("%s/lua/std/\n", output->folder);
    array_free(&scripts);
}

int command_api(const Options *options) {
    Session *session = open_with_all_mods(options);
    if (!session) return EXIT_REPORTED;
    const char *root = authors_folder(options) ? authors_folder(options) : ".";
    Buffer folder = {0};
    buffer_printf(&folder, "%s/editor", root);
    Output output = {session->content, options->output ? options->output : folder.bytes};
    put_definitions(&output);
    put_standard_library(&output);
    put_generated(&output, "lua/components.lua", api_write_lua_classes);
    put_generated(&output, "troupe.xsd", api_write_xml_schema);
    put_generated(&output, "objecttypes.xml", api_write_tiled_types);
    put_tiled_project(&output);
    char *game_of_mod = options->mods.count && options->game ? path_resolve(options->game) : NULL;
    Buffer text = {0};
    put_generated(&output, "troupe.vsix", api_write_vscode_extension);
    api_write_neovim_lines(game_of_mod, &text);
    put(&output, "neovim.lua", &text);
    output.folder = root;
    if (!options->output) {
        put_settings(&output, ".luarc.json", LUALS_SETTINGS);
        api_write_vscode_launch(game_of_mod, &text);
        put_settings(&output, ".vscode/launch.json", text.bytes);
    }
    free(game_of_mod);
    buffer_free(&text);
    buffer_free(&folder);
    return command_close(session);
}
