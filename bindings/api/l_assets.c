/* The `assets` table: data files under assets/. Tables are filled with the memory cap lifted, so
 * that nothing raises while there is something to free, and the cap is looked at afterwards. */
#include "bindings/api/arguments.h"
#include "bindings/script/loader.h"
#include "content/data_files.h"
#include "content/json_file.h"

#include <string.h>

/* The whole path, in the scratch text. A loading script then depends on it. */
static const char *check_path(lua_State *L, const char *written) {
    Buffer *path = scratch_text(L);
    if (!data_path(written, path)) luaL_error(L, "'%s' leads out of assets/", written);
    loader_note_path(host_of(L), path->bytes);
    return path->bytes;
}

static const File *check_file(lua_State *L) {
    Files *files = bound_world(L)->content->files;
    const char *path = check_path(L, luaL_checkstring(L, 1));
    const File *file = files_find(files, path);
    if (file) return file;
    Buffer why = {0};
    files_explain_missing(files, "assets", path, &why);
    raise_buffer(L, &why);
    return NULL;
}

/* assets.read(path, options?) -> string */
static int l_read(lua_State *L) {
    bool is_binary = false;
    if (!is_left_out(L, 2)) {
        luaL_checktype(L, 2, LUA_TTABLE);
        check_keys(L, 2, "option", (const char *const[]){"binary", NULL});
        lua_getfield(L, 2, "binary");
        is_binary = lua_toboolean(L, -1);
    }
    const File *file = check_file(L);
    Buffer *bytes = scratch_text(L);
    if (!files_read(bound_world(L)->content->files, file, bytes))
        return luaL_error(L, "%s cannot be read", file->label);
    int bad_line = is_binary ? 0 : data_make_text(bytes);
    if (bad_line)
        return luaL_error(L,
                          "%s:%d: this is not UTF-8 text; save it as UTF-8, or read it with "
                          "{ binary = true }",
                          file->label, bad_line);
    lua_pushlstring(L, buffer_text(bytes), bytes->size);
    buffer_free(bytes);
    return 1;
}

static void push_json(lua_State *L, json_t *value) {
    const char *key;
    json_t *member;
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        lua_createtable(L, 0, (int)json_object_size(value));
        json_object_foreach(value, key, member) {
            push_json(L, member);
            lua_setfield(L, -2, key);
        }
        break;
    case JSON_ARRAY:
        lua_createtable(L, (int)json_array_size(value), 0);
        for (size_t i = 0; i < json_array_size(value); i++) {
            push_json(L, json_array_get(value, i));
            lua_rawseti(L, -2, (lua_Integer)i + 1);
        }
        break;
    case JSON_STRING: lua_pushstring(L, json_string_value(value)); break;
    case JSON_INTEGER: lua_pushinteger(L, json_integer_value(value)); break;
    case JSON_REAL: lua_pushnumber(L, json_real_value(value)); break;
    case JSON_NULL: lua_pushnil(L); break;
    default: lua_pushboolean(L, json_is_true(value));
    }
}

/* assets.json(path) -> any. A mistake is reported at its own line, for the writer to find. */
static int l_json(lua_State *L) {
    const File *file = check_file(L);
    luaL_checkstack(L, JSON_MAX_DEPTH + 2, NULL);
    Content *content = bound_world(L)->content;
    Name outer = diagnostics_begin(content->diagnostics, file->label);
    JsonFile json;
    bool is_read = json_file_read(&json, content->files, content->diagnostics, file);
    diagnostics_end(content->diagnostics, outer);
    if (is_read) {
        vm_lift_cap(vm_of(L));
        push_json(L, json.root);
        vm_restore_cap(vm_of(L));
    }
    json_file_free(&json);
    if (!is_read) return luaL_error(L, "%s cannot be read as JSON", file->label);
    check_memory(L);
    return 1;
}

/* assets.list(folder?) -> string[] */
static int l_list(lua_State *L) {
    const char *folder = check_path(L, luaL_optstring(L, 1, ""));
    FileList found = {0};
    data_list(bound_world(L)->content->files, folder, &found);
    vm_lift_cap(vm_of(L));
    lua_createtable(L, (int)found.count, 0);
    for (size_t i = 0; i < found.count; i++) {
        lua_pushstring(L, strchr(found.items[i]->path, '/') + 1);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    vm_restore_cap(vm_of(L));
    array_free(&found);
    check_memory(L);
    return 1;
}

void open_assets(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"read", l_read},
        {"json", l_json},
        {"list", l_list},
        {NULL, NULL},
    };
    push_api_table(L, "assets", functions, NULL);
    vm_share(L, "assets");
}
