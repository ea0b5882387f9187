/* What editors need in order to start `troupe debug`. */
#include "cli/api.h"
#include "files/zip_writer.h"
#include "platform/platform.h"
#include "session/debug_client.h"

static const char OPEN_FOLDER[] = "${workspaceFolder}";

/* Takes the value. */
static void append_json(Buffer *text, json_t *value) {
    char *json = json_dumps(value, JSON_ENCODE_ANY | JSON_INDENT(2));
    buffer_printf(text, "%s\n", json);
    free(json);
    json_decref(value);
}

static void append_lua_string(Buffer *lua, const char *text) {
    buffer_append_text(lua, "\"");
    for (; *text; text++) {
        if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ')
            buffer_printf(lua, "\\%03d", *text);
        else
            buffer_append(lua, text, 1);
    }
    buffer_append_text(lua, "\"");
}

static char *this_program(void) {
    char *path = path_of_program();
    return path ? path : memory_copy_text("troupe");
}

void api_write_vscode_extension(const Content *content, Buffer *vsix) {
    static const struct {
        const char *template, *path;
    } PARTS[] = {
        {"templates/debugger/content_types.xml", "[Content_Types].xml"},
        {"templates/debugger/extension.vsixmanifest", "extension.vsixmanifest"},
        {"templates/debugger/package.json", "extension/package.json"},
        {"templates/debugger/extension.js", "extension/extension.js"},
    };
    const Package *built_in = files_package(content->files, LAYER_STD);
    ZipFiles files = {0};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        files_read(content->files, files_find_in(built_in, PARTS[i].template),
                   &zip_files_add(&files, PARTS[i].path)->bytes);
    char *program = this_program();
    append_json(&zip_files_add(&files, "extension/program.json")->bytes, json_of_text(program));
    free(program);
    Buffer why = {0};
    if (!zip_files_write(&files, vsix, &why))
        report_error(content->diagnostics, NO_SOURCE, "cannot make the .vsix: %s", why.bytes);
    buffer_free(&why);
    zip_files_free(&files);
}

void api_write_vscode_launch(const char *game_of_mod, Buffer *json) {
    json_t *arguments = game_of_mod ? json_pack("[ss]", "--mod", OPEN_FOLDER) : json_array();
    json_t *game = json_of_text(game_of_mod ? game_of_mod : OPEN_FOLDER);
    append_json(json, json_pack("{ss s[{ss ss ss so so}]}", "version", "0.2.0", "configurations",
                                "type", "troupe", "request", "launch", "name", "Troupe", "game",
                                game, "args", arguments));
}

void api_write_neovim_lines(const char *game_of_mod, Buffer *lua) {
    char *program = this_program();
    buffer_append_text(lua, "-- For Neovim with nvim-dap. Copy these lines into your init.lua, or "
                            ":luafile this file.\n"
                            "---@diagnostic disable\n"
                            "local dap = require \"dap\"\n"
                            "dap.adapters.troupe = { type = \"executable\", command = ");
    append_lua_string(lua, program);
    buffer_append_text(lua,
                       ", args = { \"debug\" } }\n"
                       "dap.configurations.lua = dap.configurations.lua or {}\n"
                       "table.insert(dap.configurations.lua, {\n"
                       "  type = \"troupe\", request = \"launch\", name = \"Troupe\", game = ");
    append_lua_string(lua, game_of_mod ? game_of_mod : OPEN_FOLDER);
    if (game_of_mod) buffer_printf(lua, ", args = { \"--mod\", \"%s\" }", OPEN_FOLDER);
    buffer_append_text(lua, ",\n})\n");
    free(program);
}
